"""Who came to a game session."""

from collections.abc import Sequence
from datetime import date

from attrs import frozen

from ledger.entry import end_of
from ledger.errors import InputError
from ledger.events.campaign import ATTENDANCE_STREAM
from ledger.events.story import AttendanceMarked
from projections.basics.advice import Command
from projections.basics.wording import listed
from projections.engine.commands import StartSession
from projections.engine.deeds import Decision, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.mechanics.party import absent_now, session_of


@frozen
class MarkAbsent(Command):
    names: Sequence[str]


@frozen
class MarkPresent(Command):
    names: Sequence[str]


def mark(situation: Situation, command: MarkAbsent | MarkPresent) -> Decision:
    if (session := session_of(situation)) is None:
        raise InputError(f"There is no session on {situation.position()[0]}. Start one with ", StartSession, ".")
    is_absent = isinstance(command, MarkAbsent)
    players, absent = players_called(situation, command.names), absent_now(situation)
    if already := [name for stream, name in players.items() if (stream in absent) == is_absent]:
        raise InputError(f"Session {session} already has {listed(already)} as {_word(is_absent)}.")
    return [deed(ATTENDANCE_STREAM, AttendanceMarked(players, is_absent))]


def players_called(situation: Situation, names: Sequence[str]) -> dict[str, str]:
    if not (listings := situation.find_each(list(names))):
        raise InputError("Say who: one or more names.")
    for listing in listings:
        character = situation.cursors.character_at(situation.campaign, listing.stream, end_of(date.max))
        if character.npc or character.role is not character.game.member:
            raise InputError(f"{listing.name} is no player's character, so is never absent.")
    return {each.stream: each.name for each in listings}


def _word(is_absent: bool) -> str:
    return "absent" if is_absent else "present"


def _told(event: AttendanceMarked) -> str:
    return f"marked {listed(event.names.values())} {_word(event.is_absent)}"


def _command(event: AttendanceMarked, deed: Recalled) -> Command:
    return (MarkAbsent if event.is_absent else MarkPresent)([*event.names.values()])


SUBJECT = Subject(
    events=[AttendanceMarked],
    handlers=[mark],
    sentences=[_told],
    commands=[_command],
)
