"""Who came to a game session."""

from collections.abc import Iterable, Sequence
from datetime import date

from ledger.advice import Step
from ledger.entry import Entry, end_of
from ledger.errors import InputError
from ledger.events.campaign import ATTENDANCE_STREAM
from ledger.events.story import AttendanceMarked
from projections.basics.wording import listed
from projections.engine.deeds import Deed, deed
from projections.engine.draft import Draft
from projections.engine.sentences import step_of, tell
from projections.story.session_changes import start_session


def mark(draft: Draft, names: Sequence[str], is_absent: bool) -> list[Deed]:
    if (session := _session_of(draft)) is None:
        raise InputError(f"There is no session on {draft.position()[0]}. Start one with ", Step("session start"), ".")
    players, absent = _players(draft, names), absent_now(draft)
    if already := [name for stream, name in players.items() if (stream in absent) == is_absent]:
        raise InputError(f"Session {session} already has {listed(already)} as {_word(is_absent)}.")
    return [deed(ATTENDANCE_STREAM, AttendanceMarked(players, is_absent))]


def start_without(draft: Draft, title: str | None, names: Sequence[str]) -> list[Deed]:
    (start,) = start_session(draft, title)
    return [
        start,
        deed(ATTENDANCE_STREAM, AttendanceMarked(_players(draft, names), True), on=start.on, session=start.session),
    ]


def _players(draft: Draft, names: Sequence[str]) -> dict[str, str]:
    if not (listings := draft.find_each(list(names))):
        raise InputError("Say who: one or more names.")
    for listing in listings:
        character = draft.cursors.character_at(draft.campaign, listing.stream, end_of(date.max))
        if character.npc or character.role is not character.game.member:
            raise InputError(f"{listing.name} is no player's character, so is never absent.")
    return {each.stream: each.name for each in listings}


def _session_of(draft: Draft) -> int | None:
    replaced = draft.circumstances.replace
    return draft.timing.session_for(draft.campaign.entry(replaced) if replaced else None, draft.position()[0])


def absent_now(draft: Draft) -> set[str]:
    """Their streams, where the command lands."""
    marks, position = draft.campaign.timeline(ATTENDANCE_STREAM).standing, draft.position()
    return absent_from(_session_of(draft), (entry for entry in marks if entry.position < position))


def absent_from(session: int | None, marks: Iterable[Entry]) -> set[str]:
    absent = set[str]()
    for entry in marks:
        if session and entry.session == session and isinstance(event := entry.event, AttendanceMarked):
            absent = absent.union(event.names) if event.is_absent else absent.difference(event.names)
    return absent


def _word(is_absent: bool) -> str:
    return "absent" if is_absent else "present"


@tell.register
def _told(event: AttendanceMarked) -> str:
    return f"marked {listed(event.names.values())} {_word(event.is_absent)}"


@step_of.register
def _step(event: AttendanceMarked) -> Step:
    return Step(f"session {_word(event.is_absent)}", *event.names.values())
