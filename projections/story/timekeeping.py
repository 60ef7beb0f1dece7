"""Loading a calendar, and moving the story's clock."""

from collections.abc import Collection

from attrs import frozen

from ledger.codec import CONVERTER
from ledger.entry import BEGINNING
from ledger.errors import InputError
from ledger.events import Document
from ledger.events.campaign import CLOCK_STREAM
from ledger.events.story import CalendarLoaded, ClockPassed, ClockSet
from projections.basics.advice import Command, unfilled
from projections.basics.calendar import Calendar, StoryDate, require_sound
from projections.basics.strict import read_strictly
from projections.basics.violations import Finding
from projections.basics.wording import counted
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Circumstances, Instruction
from projections.engine.clock import Reading
from projections.engine.commands import SetClock, Undo
from projections.engine.deeds import Advice, Decision, Notice, Result, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.mechanics.effects import days_from_today


@frozen
class LoadCalendar(Command):
    document: Document


def load_calendar(situation: Situation, command: LoadCalendar) -> Decision:
    if situation.timing.given_date:
        raise InputError("A calendar holds for the whole story, so it takes no date, session or place in a day.")
    require_sound(calendar := read_strictly(Calendar, command.document))
    if calendar == situation.campaign.setting_history.clock_or_blank.calendar and not situation.previous(
        CalendarLoaded
    ):
        yield Notice("The calendar had not changed.")
        return
    yield deed(CLOCK_STREAM, CalendarLoaded(CONVERTER.unstructure(calendar)), on=BEGINNING)


def set_clock(situation: Situation, command: SetClock) -> Decision:
    clock = situation.campaign.setting_history.clock_or_blank
    yield from _announce(reading := clock.reading(day := clock.calendar.read(command.date)))
    if not situation.is_past and (leap := clock.leap_past(day)):
        yield Advice(
            f"This is a flashback, and what entry {leap.seq} ended stays ended. If that entry was a slip, use ",
            Undo,
            " and then ",
            Instruction(SetClock(reading.text), Circumstances(replace=leap.seq)),
        )
    yield deed(CLOCK_STREAM, ClockSet(reading.year, reading.month, reading.day))


@frozen
class PassDays(Command):
    days: int


def pass_days(situation: Situation, command: PassDays) -> Decision:
    yield from _announce(days_from_today(situation, command.days))
    yield deed(CLOCK_STREAM, ClockPassed(command.days))


def _announce(reading: Reading) -> Decision:
    return Result(reading), Notice(f"It is {reading}.")


def _told(event: CalendarLoaded | ClockSet | ClockPassed) -> str:
    match event:
        case CalendarLoaded(calendar):
            return f"loaded the calendar {calendar['name']}"
        case ClockSet(year, month, day):
            return f"set the clock to {StoryDate(year, month, day)}"
    return f"let {counted(event.days, 'day')} pass"


def _command(event: CalendarLoaded | ClockSet | ClockPassed, deed: Recalled) -> Command:
    match event:
        case CalendarLoaded():
            return LoadCalendar(unfilled("FILE"))
        case ClockSet(year, month, day):
            return SetClock(str(StoryDate(year, month, day)))
    return PassDays(event.days)


def _audit(campaign: Campaign, streams: Collection[str]) -> list[Finding]:
    return campaign.setting_history.clock_or_blank.findings if CLOCK_STREAM in streams else []


SUBJECT = Subject(
    events=[CalendarLoaded, ClockSet, ClockPassed],
    handlers=[load_calendar, set_clock, pass_days],
    sentences=[_told],
    audits=[_audit],
    commands=[_command],
)
