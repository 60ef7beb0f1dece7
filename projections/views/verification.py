"""The hash chain, then every rule over the whole campaign."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.chain import GENESIS, verified
from ledger.errors import BrokenChain, DamagedEntry
from ledger.events.campaign import SETTING_STREAM
from projections.campaign.campaign import Campaign
from projections.campaign.setting import SettingHistory
from projections.characters.fold import blank, fold
from projections.games.game import system_of
from projections.rules.findings import Finding


class Problem(NamedTuple):
    entry: int | None
    message: str


class Verdict(NamedTuple):
    entries: int
    head: str
    problems: list[Problem]
    chain_is_whole: bool = True


def verify(campaign: Campaign, known_head: str | None = None) -> Verdict:
    head, streams, has_known_head = GENESIS, set(), known_head is None
    try:
        for row in verified(campaign.log.rows()):
            head = row.hash
            streams.add(row.stream)
            has_known_head = has_known_head or head.startswith(known_head or "")
    except BrokenChain as error:
        return Verdict(campaign.log.head, head, [Problem(error.seq, str(error))], chain_is_whole=False)
    if not streams:
        return Verdict(0, head, [Problem(1, "Every entry was removed.")], chain_is_whole=False)
    problems = []
    if not has_known_head:
        problems.append(Problem(None, f"No entry has the hash {known_head}: the log was cut short or rewritten since."))
    campaign.log.require_known_events()
    try:
        for entry, breach in _unexcused_findings(campaign, sorted(filter(system_of, streams))):
            problems.append(Problem(entry.seq, f"Entry {entry.seq} breaks {breach.rule}: {breach.message}"))
    except DamagedEntry as error:
        problems.append(Problem(error.seq, f"Entry {error.seq} matches its hash but cannot be read."))
    return Verdict(campaign.log.head, head, sorted(problems, key=lambda problem: problem.entry or 0))


def require_readable(campaign: Campaign) -> None:
    """Hashes can be forged, so rows from outside must also decode, and begin with a founding."""
    for _ in campaign.log.newest_first():
        pass
    SettingHistory(campaign.timeline(SETTING_STREAM).standing)


def _unexcused_findings(campaign: Campaign, streams: list[str]) -> Iterator[Finding]:
    campaign_wide = {pair for entry in campaign.timeline(SETTING_STREAM).entries for pair in entry.marks.excuses}
    for stream in streams:
        timeline, findings = campaign.passing_timeline(stream, bare=True), list[Finding]()
        fold(blank(stream, campaign.setting_history), timeline.standing, campaign.setting_history, findings)
        excused = campaign_wide.union(*(entry.marks.excuses for entry in timeline.entries)) if findings else set()
        yield from (finding for finding in findings if finding.pair not in excused)
    yield from campaign.directory.findings()
    yield from campaign.sessions.findings
