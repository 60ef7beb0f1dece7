"""A story's calendar. Its days are numbered from 1, the first day of year 1."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import takewhile
from math import lcm
from typing import Annotated, NamedTuple

from attrs import frozen

from ledger.errors import InputError
from projections.basics.names import key_of, match, pick, tidy
from projections.basics.strict import Name, between, mistakes_under
from projections.basics.wording import counted

LAST_YEAR = 999_999
MOST_MONTHS = MOST_WEEKDAYS = 100
LONGEST_MONTH = 1_000
SHORTEST_ABBREVIATION = 3
LONGEST_DATE = 500

DAY = r"(?P<day>[0-9]{1,9})(?:st|nd|rd|th)?"
YEAR = r"(?:, ?| )(?P<year>[0-9]{1,9}|[0-9]{1,3},[0-9]{3})"
IN_WORDS = (rf"{DAY} (?P<month>.+?){YEAR}", rf"{DAY} of (?P<month>.+?){YEAR}", rf"(?P<month>.+) {DAY}{YEAR}")
IN_FIGURES = r"([0-9]{1,9})[-–]([0-9]{1,3})[-–]([0-9]{1,4})"

Days = Annotated[int, between(0, LONGEST_MONTH)]
Years = Annotated[int, between(1, LAST_YEAR)]


class StoryDate(NamedTuple):
    year: int
    month: str
    day: int

    def __str__(self) -> str:
        return f"{self.day} {self.month} {self.year}"


@frozen
class Month:
    name: Name
    days: Days
    leap_days: Days = 0
    in_week: bool = True


@frozen
class Leap:
    """Which years are leap years. A period of 0 means never."""

    every: Years
    except_every: Years = 0
    but_every: Years = 0
    # The year that the whole rule counts from.
    offset: Annotated[int, between(0, LAST_YEAR)] = 0

    def years_through(self, year: int) -> int:
        periods = self.every, lcm(self.every, self.except_every), lcm(self.every, self.except_every, self.but_every)
        leaping, excepted, restored = (
            period and (year - self.offset) // period - -self.offset // period for period in periods
        )
        return leaping - excepted + restored


@frozen(kw_only=True)
class Calendar:
    name: Name
    weekdays: tuple[Name, ...] = ()
    first_weekday: Name = ""
    era: Name = ""
    leap: Leap = Leap(0)
    month: tuple[Month, ...]

    def _lengths(self, year: int) -> dict[str, int]:
        is_leap = self.leap.years_through(year) - self.leap.years_through(year - 1)
        return {each.name: each.days + each.leap_days * is_leap for each in self.month}

    def _days_through(self, year: int, months: Sequence[Month] | None = None) -> int:
        """The number of days from year 1 to the end of this year, in all months or only in those given."""
        months = self.month if months is None else months
        leap_days = self.leap.years_through(year) * sum(each.leap_days for each in months)
        return year * sum(each.days for each in months) + leap_days

    @property
    def last_day(self) -> int:
        return self._days_through(LAST_YEAR)

    def number_of(self, date: StoryDate) -> int:
        if not 1 <= date.year <= LAST_YEAR:
            raise InputError(f"Years run from 1 to {LAST_YEAR:,}, so there is no {date}.")
        lengths = self._lengths(date.year)
        if (month := match(date.month, lengths)) is None:
            raise InputError(f"The calendar {self.name} has no month {date.month}, so there is no {date}.")
        if not 1 <= date.day <= lengths[month]:
            raise InputError(f"{month} has {counted(lengths[month], 'day')} in {date.year}, so there is no {date}.")
        earlier = [*lengths.values()][: [*lengths].index(month)]
        return self._days_through(date.year - 1) + sum(earlier) + date.day

    def date_of(self, number: int) -> StoryDate:
        # The answer lies between the years that it would be if every year were a leap year, and if none were.
        common, extra = sum(each.days for each in self.month), sum(each.leap_days for each in self.month)
        first, last = (min(max(0, each), LAST_YEAR) for each in (number // (common + extra), number // common + 1))
        year = bisect_left(range(LAST_YEAR), number, first, last, key=self._days_through)
        day = number - self._days_through(year - 1)
        for month, length in self._lengths(year).items():
            if day <= length:
                return StoryDate(year, month, day)
            day -= length
        raise InputError(f"That is past the year {LAST_YEAR:,}, where the calendar ends.")

    def weekday_of(self, number: int) -> str | None:
        """None for a day outside the week, such as a festival."""
        date, in_week = self.date_of(number), [each for each in self.month if each.in_week]
        if not self.weekdays or all(each.name != date.month for each in in_week):
            return None
        lengths, earlier = self._lengths(date.year), takewhile(lambda each: each.name != date.month, in_week)
        before = self._days_through(date.year - 1, in_week) + sum(lengths[each.name] for each in earlier) + date.day - 1
        first = self.weekdays.index(match(self.first_weekday, self.weekdays) or self.weekdays[0])
        return self.weekdays[(first + before) % len(self.weekdays)]

    def written(self, date: StoryDate) -> str:
        return f"{date} {self.era}".rstrip()

    def read(self, text: str) -> int:
        """Reads a date as a GM typed it, and returns the day's number."""
        text, months = self._without_era(tidy(text[:LONGEST_DATE])), [each.name for each in self.month]
        if figures := re.fullmatch(IN_FIGURES, text):
            year, month, day = map(int, figures.groups())
            if not 1 <= month <= len(months):
                raise InputError(f'"{text}" has no month {month}: the calendar {self.name} has {len(months)}.')
            return self.number_of(StoryDate(year, months[month - 1], day))
        readings = [found for form in IN_WORDS if (found := re.fullmatch(form, text, re.IGNORECASE))]
        if not readings and (festival := self._festival_in(text)):
            return self.number_of(festival)
        if not readings:
            example = self.written(StoryDate(412, months[0], 1))
            raise InputError(f'"{text[:40]}" is not a date of the story. Write it as {example} or 412-01-01.')
        found = next((each for each in readings if _month_meant(each["month"], months)), readings[-1])
        name = _month_meant(found["month"], months) or pick(found["month"], months, "month")
        return self.number_of(StoryDate(int(found["year"].replace(",", "")), name, int(found["day"])))

    def _without_era(self, text: str) -> str:
        """Removes the era from the end of a date. Full stops are ignored, so D.R. is DR."""
        era = key_of(self.era).replace(".", "")
        endings = re.finditer(r"(?<=[0-9])(?![0-9]),? ?", text) if era else ()
        return next(
            (text[: each.start()] for each in endings if key_of(text[each.end() :]).replace(".", "") == era), text
        )

    def _festival_in(self, text: str) -> StoryDate | None:
        """Reads a month that has one day, which needs no day number."""
        if found := re.fullmatch(rf"(?P<month>.+?){YEAR}", text):
            lengths = self._lengths(year := int(found["year"].replace(",", "")))
            if (name := _month_meant(found["month"], [*lengths])) and lengths[name] <= 1:
                return StoryDate(year, name, 1)
        return None


def _month_meant(text: str, months: list[str]) -> str | None:
    start = key_of(text).removesuffix(".")
    begun = [each for each in months if len(start) >= SHORTEST_ABBREVIATION and key_of(each).startswith(start)]
    return match(text, months) or (begun[0] if len(begun) == 1 else None)


def require_sound(calendar: Calendar) -> None:
    """Refuses a calendar whose keys do not fit together."""
    months, leap = calendar.month, calendar.leap
    if len(months) > MOST_MONTHS or len(calendar.weekdays) > MOST_WEEKDAYS:
        raise InputError(f"A calendar can have {MOST_MONTHS} months and {MOST_WEEKDAYS} weekdays, and no more.")
    if not any(each.days for each in months):
        raise InputError("A year needs a [[month]] with some days in it.")
    for index, month in enumerate(months):
        if match(month.name, (each.name for each in months[:index])):
            raise InputError(f"There are two months called {month.name}. Give each a name of its own.")
        if not (month.days or month.leap_days):
            raise InputError(f"{month.name} never has a day. Give it days or leap_days.")
        if month.leap_days and not leap.every:
            raise InputError(f"{month.name} has leap_days, but no year leaps. Add leap = {{ every = 4 }} at the top.")
    if calendar.first_weekday:
        with mistakes_under("first_weekday"):
            pick(calendar.first_weekday, calendar.weekdays, "weekday")
    if calendar.era and not any(map(str.isalpha, calendar.era)):
        raise InputError(f'era: "{calendar.era}" has no letter, so it would read as part of the date.')
    if leap.but_every and not leap.except_every:
        raise InputError("leap: but_every undoes an except_every, and there is none.")


GREGORIAN = Calendar(
    name="Gregorian",
    weekdays=("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
    leap=Leap(4, 100, 400),
    month=(
        *(Month("January", 31), Month("February", 28, 1), Month("March", 31), Month("April", 30)),
        *(Month("May", 31), Month("June", 30), Month("July", 31), Month("August", 31)),
        *(Month("September", 30), Month("October", 31), Month("November", 30), Month("December", 31)),
    ),
)
