"""Starting, ending and resuming game sessions."""

from collections.abc import Iterator
from datetime import date

from attrs import frozen

from ledger.errors import InputError
from ledger.events.campaign import ATTENDANCE_STREAM, SESSION_STREAM, SessionEnded, SessionResumed, SessionStarted
from ledger.events.story import AttendanceMarked
from projections.basics import limits
from projections.basics.advice import Command, Page, see, unfilled
from projections.basics.wording import listed
from projections.engine.circumstances import Circumstances, Instruction
from projections.engine.commands import Redate, ResumeSession, StartSession
from projections.engine.deeds import Advice, Decision, Deed, Part, deed
from projections.engine.fights import open_fight
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.fights.commands import EndFight
from projections.story.attendance import at_other_tables, players_called


def start_session(situation: Situation, command: StartSession) -> Decision:
    previous = situation.previous(SessionStarted)
    number = previous.number if previous else _next_session_number(situation)
    day = situation.timing.date_outside_sessions
    if previous and situation.circumstances.replace is not None:
        day = situation.position()[0]
    if (last := situation.campaign.sessions.by_number.get(number - 1)) and day < last.date:
        mend = Redate(session=number, on=unfilled("DATE"))
        yield Advice(f"That is before session {last.number}, on {last.date}. If the date is a slip: ", mend)
    yield from _mention_an_open_fight(situation)
    started = SessionStarted(number, None if command.title is None else limits.checked_name(command.title))
    seated, absent = (players_called(situation, each) if each else {} for each in (command.seated, command.absent))
    if both := [name for stream, name in seated.items() if stream in absent]:
        raise InputError(f"That has {listed(both)} both at the table and absent.")
    yield from at_other_tables(situation, seated, number, day)
    seating = [Part(ATTENDANCE_STREAM, AttendanceMarked(seated, False, is_whole_table=True))] if seated else []
    yield Deed((Part(SESSION_STREAM, started), *seating), on=day, session=number)
    if absent:
        yield deed(ATTENDANCE_STREAM, AttendanceMarked(absent, is_absent=True), on=day, session=number)


def _next_session_number(situation: Situation) -> int:
    """A session that was undone gives its number back, unless entries still stand in it."""
    campaign = situation.campaign
    timeline = campaign.timeline(SESSION_STREAM)
    last = max(campaign.sessions.by_number, default=0)
    for seq, void in timeline.voided.items():
        start = timeline.get(seq)
        if start and isinstance(start.event, SessionStarted) and start.event.number > last:
            members = campaign.log.session(start.event.number)
            if void.batch == situation.batch or any(campaign.stands(each) for each in members):
                last = start.event.number
    return last + 1


@frozen
class EndSession(Command):
    pass


def end_session(situation: Situation, command: EndSession) -> Decision:
    if (session := situation.timing.open_session) is None:
        raise InputError(f"{situation.campaign.author} has no session open.", *see(Page.SESSIONS))
    if (given := situation.circumstances.session) not in (None, session.number):
        raise InputError(f"{situation.campaign.author} has session {session.number} open, not session {given}.")
    yield from _mention_an_open_fight(situation)
    yield from _on_its_own_date(situation, SessionEnded(session.number), session.date)


def _mention_an_open_fight(situation: Situation) -> Iterator[Advice]:
    if fight := open_fight(situation.campaign):
        still_open, numbers = situation.timing.open_session, situation.campaign.sessions.by_number
        session = still_open.number if still_open else max(numbers, default=None)
        way_out = Instruction(EndFight(award=True), Circumstances(session=session))
        yield Advice(f"The fight of entry {fight.start.seq} is still open. If it is over: ", way_out)


def resume_session(situation: Situation, command: ResumeSession) -> Decision:
    sessions, given, number = situation.campaign.sessions, situation.circumstances.session, command.number
    if number is not None and given and number != given:
        raise InputError(f"That names both session {number} and session {given}. Give only one of them.")
    if (number := given if number is None else number) is None:
        own = [each.number for each in sessions.by_number.values() if each.author == situation.campaign.author]
        still_open = situation.timing.open_session
        number = still_open.number if still_open else max(own or sessions.by_number, default=None)
    if number is None:
        raise InputError("There is no session to resume. Start one with ", StartSession, ".")
    return _on_its_own_date(situation, SessionResumed(number), sessions.require(number).date)


def _on_its_own_date(situation: Situation, event: SessionEnded | SessionResumed, day: date) -> Decision:
    """A night that ran past midnight is still one session, so another date is no reason to refuse."""
    if (given := situation.circumstances.on) and given != day:
        move = Redate(session=event.number, on=given)
        yield Advice(f"Session {event.number} keeps its date, {day}. To move all of it: ", move)
    yield deed(SESSION_STREAM, event, on=day, session=event.number)


def _session_started(event: SessionStarted) -> str:
    return f"started session {event.number}" + (f": {event.title}" if event.title else "")


def _session_resumed(event: SessionResumed) -> str:
    return f"resumed session {event.number}"


def _session_ended(event: SessionEnded) -> str:
    return f"ended session {event.number}"


def _command(event: SessionStarted | SessionResumed | SessionEnded, deed: Recalled) -> Command:
    if isinstance(event, SessionStarted):
        seated = [name for each in deed.events if isinstance(each, AttendanceMarked) for name in each.names.values()]
        return StartSession(event.title, seated=seated)
    return ResumeSession(event.number) if isinstance(event, SessionResumed) else EndSession()


SUBJECT = Subject(
    events=[SessionStarted, SessionResumed, SessionEnded],
    handlers=[start_session, end_session, resume_session],
    sentences=[_session_started, _session_resumed, _session_ended],
    commands=[_command],
)
