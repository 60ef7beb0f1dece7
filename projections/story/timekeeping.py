"""Loading a calendar, and moving the story's clock."""

from ledger.advice import Blank, Step
from ledger.codec import CONVERTER
from ledger.entry import BEGINNING
from ledger.errors import InputError
from ledger.events import Document
from ledger.events.campaign import CLOCK_STREAM
from ledger.events.story import CalendarLoaded, ClockPassed, ClockSet
from projections.basics import limits
from projections.basics.calendar import Calendar, StoryDate, require_sound
from projections.basics.wording import counted
from projections.engine.clock import SET_IT, Clock, Reading
from projections.engine.deeds import Deed, deed
from projections.engine.draft import Draft
from projections.engine.sentences import step_of, tell
from projections.engine.setting import SettingHistory


def clock_in(setting_history: SettingHistory) -> Clock:
    return setting_history.clock or Clock([])


def load_calendar(draft: Draft, document: Document) -> list[Deed]:
    from projections.basics.strict import read_strictly

    if draft.timing.given_date:
        raise InputError("A calendar holds for the whole story, so it takes no date, session or place in a day.")
    require_sound(calendar := read_strictly(Calendar, document))
    if calendar == clock_in(draft.campaign.setting_history).calendar and not draft.previous(CalendarLoaded):
        draft.notices.append("The calendar had not changed.")
        return []
    return [deed(CLOCK_STREAM, CalendarLoaded(CONVERTER.unstructure(calendar)), on=BEGINNING)]


def set_clock(draft: Draft, text: str) -> list[Deed]:
    clock = clock_in(draft.campaign.setting_history)
    _announce(draft, reading := clock.reading(day := clock.calendar.read(text)))
    if not draft.is_past and (leap := clock.leap_past(day)):
        draft.advice.append(
            (
                f"This is a flashback, and what entry {leap.seq} ended stays ended. If that entry was a slip, use ",
                *(Step("undo"), " and then ", Step("clock set", reading.text, replace=leap.seq)),
            )
        )
    return [deed(CLOCK_STREAM, ClockSet(reading.year, reading.month, reading.day))]


def pass_days(draft: Draft, days: int) -> list[Deed]:
    _announce(draft, days_from_today(draft, days))
    return [deed(CLOCK_STREAM, ClockPassed(days))]


def days_from_today(draft: Draft, days: int) -> Reading:
    clock = clock_in(draft.campaign.setting_history)
    if (day := clock.day_at(draft.position())) is None:
        raise InputError(f"The story's clock is not set on {draft.position()[0]}. ", *SET_IT)
    return clock.reading(day + limits.checked_number(days, "number of days", 1))


def _announce(draft: Draft, reading: Reading) -> None:
    draft.outcome = reading
    draft.notices.append(f"It is {reading}.")


@tell.register
def _told(event: CalendarLoaded | ClockSet | ClockPassed) -> str:
    match event:
        case CalendarLoaded(calendar):
            return f"loaded the calendar {calendar['name']}"
        case ClockSet(year, month, day):
            return f"set the clock to {StoryDate(year, month, day)}"
    return f"let {counted(event.days, 'day')} pass"


@step_of.register
def _step(event: CalendarLoaded | ClockSet | ClockPassed) -> Step:
    match event:
        case CalendarLoaded():
            return Step("calendar load", Blank("FILE"))
        case ClockSet(year, month, day):
            return Step("clock set", str(StoryDate(year, month, day)))
    return Step("clock pass", event.days)
