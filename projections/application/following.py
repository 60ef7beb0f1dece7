"""What must follow a correction, so that no deed or session is left in pieces. It joins the correction's version."""

from collections.abc import Iterator
from datetime import date, timedelta

from ledger.deeds import Deeds
from ledger.entry import BEGINNING, Entry, Foldable
from ledger.events.campaign import SESSION_STREAM, SessionStarted
from ledger.events.corrections import Correction, Redated, Voided
from ledger.timeline import original_of
from projections.application.writing import Writer
from projections.engine.campaign import Campaign
from projections.engine.seating import session_on
from projections.engine.sessions import Session


def members_of(campaign: Campaign, session: int) -> list[Entry]:
    """A session's entries. Voided ones are included, so that they have the right date if they come back."""
    members = {}
    for stored in campaign.log.session(session):
        seq = stored.target if isinstance(stored.event, Redated) else stored.seq
        entry = campaign.timeline(stored.stream).get(seq or 0)
        if entry and entry.session == session and entry.date != BEGINNING and not isinstance(entry.event, Correction):
            members[entry.seq] = entry
    return list(members.values())


def moved_with(campaign: Campaign, session: Session, entry: Entry, day: date) -> date:
    """An entry's date once its session starts on another day. In-world, it keeps its distance from the start."""
    later = max(entry.date - session.date, timedelta()) if campaign.is_in_world else timedelta()
    return day + min(later, date.max - day)


def follow(campaign: Campaign, writer: Writer) -> None:
    corrections = [entry for entry in writer.entries if entry.target is not None]
    voids = [entry for entry in corrections if isinstance(entry.event, Voided)]
    # A deed can come apart only when a correction or a later version is voided.
    if parting := [each for each in voids if (target := _target(campaign, each)) and target.target is not None]:
        related = campaign.log.related([each.target or 0 for each in parting])
        read = {entry.seq for entry in related}
        before, after = Deeds(related), Deeds(related + [each for each in corrections if each.target in read])
        writer.version(_later_versions(writer, before, after), joining=parting[0].version)
        _complete_versions(writer, before, after)
        back = [each for deed in after.played() for each in deed.standing if not before.timeline.stands(each.seq)]
        writer.version(_strays(writer, campaign.extended(writer.entries), back), joining=parting[0].version)
    if cause := next((entry for entry in corrections if entry.stream == SESSION_STREAM), None):
        writer.version(_rest_of_sessions(writer, campaign, campaign.extended(writer.entries)), joining=cause.version)


def _target(campaign: Campaign, correction: Entry) -> Foldable | None:
    return campaign.foldable(correction.stream).get(correction.target or 0)


def _later_versions(writer: Writer, before: Deeds, after: Deeds) -> Iterator[Entry]:
    """When a redate is voided or restored, moves the later versions that copied their date from it."""
    for deed in after.played():
        pairs = [(old, new) for new in deed.parts if (old := before.timeline.get(new.seq))]
        if moved := [(old, new) for old, new in pairs if old.position != new.position]:
            source, goal = moved[-1]
            for old, new in pairs:
                if old == new and new.seq > goal.seq and (old.date, old.session) == (source.date, source.session):
                    place = after.version(goal.seq)[0].place
                    yield writer.move(new, goal.date, goal.session, place)


def _complete_versions(writer: Writer, before: Deeds, after: Deeds) -> None:
    """Adds the blanks that a format 1 version lacks, once the older version that had them is voided."""
    for deed in after.played():
        if not deed.is_whole and before.deed(deed.entries[0].seq).is_whole:
            stale = [entry for entry in deed.standing if entry not in deed.latest]
            writer.version(map(writer.blank, stale), joining=deed.lead.version)


def _rest_of_sessions(writer: Writer, before: Campaign, after: Campaign) -> Iterator[Entry]:
    for number, session in after.sessions.by_number.items():
        old = before.sessions.by_number.get(number)
        if not old or old.date == session.date:
            continue
        if _start_of(before, number) != _start_of(after, number):
            yield from _strays(writer, after, members_of(after, number))
        else:
            for entry in members_of(after, number):
                is_left_behind = before.timeline(entry.stream).get(entry.seq) == entry and before.is_in_world
                if (entry.date == old.date and not before.is_in_world) or is_left_behind:
                    yield writer.move(entry, moved_with(before, old, entry, session.date), number, entry.place)


def _starts(entries: list[Entry], number: int) -> list[int]:
    starts = (each for each in entries if isinstance(each.event, SessionStarted) and each.event.number == number)
    return [original_of(each) for each in starts]


def _start_of(campaign: Campaign, number: int) -> list[int]:
    return _starts(campaign.timeline(SESSION_STREAM).standing, number)


def _strays(writer: Writer, campaign: Campaign, entries: list[Entry]) -> Iterator[Entry]:
    """Moves entries out of a session that has only the number of theirs. A voided session's number is used again."""
    recorded = campaign.timeline(SESSION_STREAM).entries
    for entry in (campaign.corrected(each) for each in entries):
        session = campaign.sessions.by_number.get(entry.session or 0)
        if session and session.date != entry.date and entry.stream != SESSION_STREAM:
            own = [seq for seq in _starts(recorded, session.number) if seq < entry.seq]
            if own and max(own) not in _start_of(campaign, session.number):
                yield writer.move(entry, entry.date, session_on(campaign, entry.date, entry.author, ()), entry.place)
