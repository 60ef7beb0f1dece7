"""The hash chain, then every rule over the whole campaign."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.chain import GENESIS, verified
from ledger.entry import end_of
from ledger.errors import BrokenChain, DamagedEntry
from ledger.events.campaign import SETTING_STREAM
from projections.basics.violations import Finding
from projections.engine.campaign import Campaign
from projections.engine.cursors import Cursors
from projections.engine.editions import stranded
from projections.engine.fold import findings_in
from projections.engine.rulings import Rulings
from projections.engine.setting import SettingHistory
from projections.engine.streams import system_of
from projections.views.faults import Fault, broken_deeds, is_short_of_a_pool, once_allowed, overdrawn, stretched


class Problem(NamedTuple):
    entry: int | None
    message: str


class Verdict(NamedTuple):
    entries: int
    head: str
    problems: list[Problem]
    chain_is_whole: bool = True
    # Things that format 1 could record and this release cannot. They change no sheet.
    warnings: Sequence[Fault] = ()


def verify(campaign: Campaign, known_head: str | None = None) -> Verdict:
    head, streams, has_known_head = GENESIS, set(), known_head is None
    end_of_format_1 = end_of_format_2 = 0
    try:
        for row in verified(campaign.log.rows()):
            head = row.hash
            streams.add(row.stream)
            if row.version == 1:
                end_of_format_1 = row.seq
            if row.version == 2:
                end_of_format_2 = row.seq
            has_known_head = has_known_head or head.startswith(known_head or "")
    except BrokenChain as error:
        message = "".join(word for word in error.words if isinstance(word, str))
        return Verdict(campaign.log.head, head, [Problem(error.seq, message)], chain_is_whole=False)
    if not streams:
        return Verdict(0, head, [Problem(1, "Every entry was removed.")], chain_is_whole=False)
    problems = []
    if not has_known_head:
        problems.append(Problem(None, f"No entry has the hash {known_head}: the log was cut short or rewritten since."))
    campaign.log.require_known_events()
    warnings = []
    try:
        for each in _faults(campaign, sorted(streams), end_of_format_1):
            if isinstance(each, Fault):
                warnings.append(each)
            elif each.entry.seq <= end_of_format_2 and (fault := once_allowed(each)):
                warnings.append(fault)
            else:
                seq, violation = each.entry.seq, each.violation
                problems.append(Problem(seq, f"Entry {seq} breaks {violation.rule}: {violation.message}"))
    except DamagedEntry as error:
        problems.append(Problem(error.seq, f"Entry {error.seq} matches its hash but cannot be read."))
    problems.sort(key=lambda problem: problem.entry or 0)
    return Verdict(campaign.log.head, head, problems, warnings=sorted(warnings, key=lambda fault: fault.entry))


def require_readable(campaign: Campaign) -> None:
    """Hashes can be forged, so rows from outside must also decode, and begin with a founding."""
    for _ in campaign.log.newest_first():
        pass
    SettingHistory(campaign.registry, campaign.timeline(SETTING_STREAM).standing)


def _faults(campaign: Campaign, streams: list[str], end_of_format_1: int) -> Iterator[Finding | Fault]:
    for stream in filter(system_of, streams):
        timeline = campaign.timelines.passing_foldable(stream)
        story = stream, timeline.standing, campaign.setting_history
        if findings := [*findings_in(*story), *stranded(*story)]:
            rulings = Rulings(campaign, stream, timeline)
            for finding in rulings.unexcused(findings):
                excuses = rulings.standing[finding.pair] + rulings.lapsed[finding.pair]
                old = next((excuse for excuse in excuses if excuse.size is None), None)
                if old:
                    yield stretched(campaign, finding, old)
                elif finding.entry.seq <= end_of_format_1 and is_short_of_a_pool(campaign, finding):
                    yield overdrawn(campaign, finding)
                else:
                    yield finding
    yield from _false_rules(campaign)
    yield from campaign.directory.findings()
    yield from campaign.sessions.findings
    for audit in campaign.registry.audits:
        yield from audit(campaign, streams)
    yield from broken_deeds(campaign)


def _false_rules(campaign: Campaign) -> Iterator[Fault]:
    """A rule of a GM's own game can be false though no entry broke it, as under an effect."""
    own = {game.system for game in campaign.setting_history.latest.games if not game.is_printed}
    for stream, listing in campaign.directory.listings.items():
        if system_of(stream) in own:
            for task in Cursors().character_at(campaign, stream, end_of(campaign.reading_date)).tasks():
                if task.kind == "false-rule":
                    yield Fault(listing.namings[0].seq, f"{listing.name} now {task.brief}.", task.how)
