"""What an earlier format could record and this release cannot, each with the command that mends it."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.deeds import RecordedDeed
from ledger.errors import Hint
from ledger.events.campaign import SESSION_STREAM
from ledger.events.corrections import Redated
from ledger.timeline import original_of
from projections.basics.violations import Finding, shortage_of
from projections.basics.wording import listed
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Circumstances, Instruction
from projections.engine.commands import Redate, Void
from projections.engine.fold import blank
from projections.engine.recall import again_in_place
from projections.engine.rulings import Excuse
from projections.fights.commands import EndFight
from projections.views.lines import plain_line


class Fault(NamedTuple):
    entry: int
    message: str
    mend: Hint


def stretched(campaign: Campaign, finding: Finding, excuse: Excuse) -> Fault:
    seq, violation, ruled = finding.entry.seq, finding.violation, campaign.entry(excuse.by)
    why = "excused less than that" if campaign.stands(ruled) else "no longer stands"
    return Fault(
        seq,
        f"Entry {seq} breaks {violation.rule}: {violation.message} The ruling in entry {ruled.seq} {why}.",
        again_in_place(campaign, campaign.deeds([seq]).deed(seq).latest, ruled.ruling),
    )


def is_short_of_a_pool(campaign: Campaign, finding: Finding) -> bool:
    pools = blank(finding.entry.stream, campaign.setting_history).game.pools
    return finding.violation.rule in map(shortage_of, pools)


def overdrawn(campaign: Campaign, finding: Finding) -> Fault:
    seq, violation = finding.entry.seq, finding.violation
    why = "Release 1.0 gave back too much when a maximum returned"
    return Fault(
        seq,
        f"Entry {seq} breaks {violation.rule}: {violation.message} {why}.",
        again_in_place(campaign, campaign.deeds([seq]).deed(seq).latest, why),
    )


def once_allowed(finding: Finding) -> Fault | None:
    """A fault that format 2 allowed: leaving an earlier fight open, or missing that an effect downed somebody."""
    seq, violation = finding.entry.seq, finding.violation
    mends: dict[str, Hint] = {"fight-open": Instruction(EndFight(), Circumstances(before=seq)), "down": Void([seq])}
    mend = mends.get(violation.rule)
    return Fault(seq, f"Entry {seq} breaks {violation.rule}: {violation.message}", mend) if mend else None


def broken_deeds(campaign: Campaign) -> Iterator[Fault]:
    corrections = [entry for entry in campaign.log.corrections() if entry.target is not None]
    # A deed can be in pieces only if it has several versions, or several parts of which some were corrected.
    suspects = [entry for entry in corrections if original_of(entry) != entry.seq or entry.marks.bundle]
    session_moves = [each for each in corrections if each.stream == SESSION_STREAM and isinstance(each.event, Redated)]
    deeds = campaign.deeds([entry.seq for entry in suspects + session_moves])
    for deed in deeds.played():
        if not deed.is_whole:
            yield _in_pieces(campaign, deed)
    for move in deeds.of(session_moves):
        session = campaign.sessions.by_number.get(move.lead.session or 0)
        if session and not move.is_whole:
            moved = filter(None, (deeds.timeline.get(each.target or 0) for each in move.parts))
            if left := [each.seq for each in moved if each.session == session.number and each.date != session.date]:
                message = f"Part of a move was voided, so entry {left[0]} has parted from session {session.number}."
                yield Fault(left[0], message, Redate(session=session.number, on=session.date))


def _in_pieces(campaign: Campaign, deed: RecordedDeed) -> Fault:
    lead = deed.lead
    if stale := [str(entry.seq) for entry in deed.standing if entry not in deed.latest]:
        fault = f"what it replaced still counts too: {listed(stale)}"
    else:
        fault = "its parts are on different dates" if deed.standing == deed.latest else "only part of it counts"
    line = plain_line(campaign.setting_history, lead, campaign.directory.name_of(lead.stream))
    told = " ".join(filter(None, [line.character, line.phrase]))
    return Fault(lead.seq, f"Entry {lead.seq} ({told}) stands, but {fault}.", again_in_place(campaign, deed.latest))
