"""Who came to a game session."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from attrs import frozen

from ledger.entry import end_of
from ledger.errors import InputError
from ledger.events.campaign import ATTENDANCE_STREAM
from ledger.events.story import AttendanceMarked
from projections.basics.advice import Command, Input, Page, see, unfilled
from projections.basics.wording import listed
from projections.engine.circumstances import Circumstances, Instruction
from projections.engine.commands import StartSession
from projections.engine.deeds import Decision, Notice, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.seating import seating_of
from projections.engine.situation import Situation
from projections.mechanics.party import seating_now, session_of, with_players_named


@frozen
class MarkAbsent(Command):
    names: Sequence[str]


@frozen
class MarkPresent(Command):
    names: Sequence[str]
    # Nobody else is at this table.
    only: bool = False


def mark(situation: Situation, command: MarkAbsent | MarkPresent) -> Decision:
    players, day = players_called(situation, command.names), situation.position()[0]
    if (session := session_of(situation, players)) is None:
        if situation.campaign.sessions.on(day):
            which = Input(Circumstances, "session", unfilled("N"))
            raise InputError(f"You have no session on {day}. Say whose it is with ", which, ".", *see(Page.SESSIONS))
        raise InputError(f"There is no session on {day}. Start one with ", StartSession, ".")
    seating = seating_now(situation, session)
    event = AttendanceMarked(
        players, isinstance(command, MarkAbsent), isinstance(command, MarkPresent) and command.only
    )
    is_so = seating.is_absent if event.is_absent else seating.sits_at
    if not event.is_whole_table and (already := [name for stream, name in players.items() if is_so(stream, session)]):
        raise InputError(f"Session {session} already has {listed(already)} as {_word(event.is_absent)}.")
    if not event.is_absent:
        yield from at_other_tables(situation, players, session, day)
    yield deed(ATTENDANCE_STREAM, event, session=session)


def at_other_tables(situation: Situation, players: Mapping[str, str], session: int, day: date) -> Iterator[Notice]:
    campaign = situation.campaign
    seating = seating_of(campaign, day)
    for other in campaign.sessions.open_beside(campaign.author, day):
        names = [name for stream, name in players.items() if seating.was_given_a_seat(stream, other.number)]
        if names and other.number != session:
            leaving = Instruction(MarkAbsent(names), Circumstances(session=other.number))
            lead = f"Also at {other.author}'s table, in session {other.number}: {listed(names)}. To unseat them there: "
            yield Notice(lead, leaving)


def players_called(situation: Situation, names: Sequence[str]) -> dict[str, str]:
    if not (listings := situation.find_each(with_players_named(situation, names))):
        raise InputError("Say who: one or more names.")
    for listing in listings:
        character = situation.cursors.character_at(situation.campaign, listing.stream, end_of(date.max))
        if character.npc or character.role is not character.game.member:
            raise InputError(f"{listing.name} is no player's character, so is never absent.")
    return {each.stream: each.name for each in listings}


def _word(is_absent: bool) -> str:
    return "absent" if is_absent else "present"


def _told(event: AttendanceMarked) -> str:
    if event.is_whole_table:
        return f"seated {listed(event.names.values())}"
    return f"marked {listed(event.names.values())} {_word(event.is_absent)}"


def _command(event: AttendanceMarked, deed: Recalled) -> Command:
    names = [*event.names.values()]
    return MarkAbsent(names) if event.is_absent else MarkPresent(names, event.is_whole_table)


SUBJECT = Subject(
    events=[AttendanceMarked],
    handlers=[mark],
    sentences=[_told],
    commands=[_command],
)
