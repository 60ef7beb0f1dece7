"""The story's clock: which day it showed at any place in the order of play."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import accumulate
from typing import NamedTuple

from ledger.codec import CONVERTER
from ledger.entry import Entry, Position
from ledger.errors import InputError
from ledger.events.story import CalendarLoaded, ClockPassed, ClockSet
from ledger.timeline import POSITION
from projections.basics.advice import unfilled
from projections.basics.calendar import GREGORIAN, LAST_YEAR, Calendar, StoryDate
from projections.basics.violations import Finding, Violation, Violations
from projections.engine.commands import SetClock, Void

SET_IT = "Set it first: ", SetClock(unfilled("DATE"))


class Reading(NamedTuple):
    year: int
    month: str
    day: int
    weekday: str | None
    text: str

    def __str__(self) -> str:
        return f"{self.weekday}, {self.text}" if self.weekday else self.text


def _calendar_in(entries: list[Entry]) -> Calendar | None:
    """The calendar that was loaded last. It holds for the whole story, so that each day has one name."""
    loaded = [entry.event.calendar for entry in entries if isinstance(entry.event, CalendarLoaded)]
    return CONVERTER.structure(loaded[-1], Calendar) if loaded else None


class Clock:
    def __init__(self, entries: list[Entry], earlier: "Clock | None" = None) -> None:
        """It goes on from an earlier one if moves were only added at the end, so a long notes file stays quick."""
        added = entries[len(earlier.entries) :] if earlier else entries
        if earlier and (entries[: len(earlier.entries)] != earlier.entries or _calendar_in(added)):
            earlier, added = None, entries
        self.entries: list[Entry] = entries
        self.calendar: Calendar = earlier.calendar if earlier else _calendar_in(entries) or GREGORIAN
        self.moves: list[Entry] = earlier.moves.copy() if earlier else []
        self.days: list[int] = earlier.days.copy() if earlier else []
        self._positions: list[Position] = earlier._positions.copy() if earlier else []
        self._last_day = self.calendar.last_day
        self.findings: list[Finding] = earlier.findings.copy() if earlier else []
        self.findings += [Finding(entry, violation) for entry in added for violation in self._move(entry)]
        self._positions += map(POSITION, self.moves[len(self._positions) :])
        self.reading = cache(self._reading)
        self.ending = cache(self._ending)

    def _move(self, entry: Entry) -> Violations:
        """Applies one move. An impossible move is a violation, and leaves the clock as it is."""
        match entry.event:
            case ClockPassed() if not self.days:
                yield Violation("clock-not-set", f"The clock is not set on {entry.date}, so no days can pass.", SET_IT)
            case ClockPassed(days) if self.days[-1] + days > self._last_day:
                yield Violation("no-such-date", f"The clock would go past the year {LAST_YEAR:,}.")
            case ClockPassed(days):
                self.days.append(self.days[-1] + days)
                self.moves.append(entry)
            case ClockSet(year, month, day):
                try:
                    self.days.append(self.calendar.number_of(StoryDate(year, month, day)))
                    self.moves.append(entry)
                except InputError as error:
                    yield Violation(
                        "no-such-date", error.text, ("Keep that day in the calendar, or ", Void([entry.seq]))
                    )

    def _reading(self, day: int) -> Reading:
        date = self.calendar.date_of(day)
        return Reading(*date, self.calendar.weekday_of(day), self.calendar.written(date))

    @property
    def now(self) -> Reading | None:
        return self.reading(self.days[-1]) if self.days else None

    def _moves_through(self, position: Position) -> int:
        return bisect_right(self._positions, position)

    def day_at(self, position: Position) -> int | None:
        """The day on the clock at this position. At a move's own position, it is the day after the move."""
        count = self._moves_through(position)
        return self.days[count - 1] if count else None

    def date_at(self, position: Position) -> str | None:
        day = self.day_at(position)
        return self.reading(day).text if day else None

    def due(self, since: Position, days: int) -> int | None:
        """The day on which a count of days ends. A count that began before the clock was set starts when it is set."""
        start = self.day_at(since) or next(iter(self.days), None)
        return start + days if start and start + days <= self._last_day else None

    def _ending(self, since: Position, days: int) -> Entry | None:
        """The move that brings a count of days to its end."""
        due, first = self.due(since, days), self._moves_through(since)
        later = range(first, len(self.days)) if due else ()
        return next((self.moves[index] for index in later if due and self.days[index] >= due), None)

    def last_recorded_through(self, move: Entry) -> int:
        """The highest entry number among this move and those before it."""
        return self._newest_so_far[self._moves_through(move.position) - 1]

    @cached_property
    def _newest_so_far(self) -> list[int]:
        return list(accumulate((move.seq for move in self.moves), max))

    def leap_past(self, day: int) -> Entry | None:
        """The last move, if it set the clock forward and beyond this day."""
        is_past = len(self.days) > 1 and self.days[-1] > max(day, self.days[-2])
        return self.moves[-1] if is_past and isinstance(self.moves[-1].event, ClockSet) else None

    def leaving(self, day: int) -> Entry | None:
        """The first move past a day. For a day that the clock has always been past, its first setting."""
        crossings = (move for move, old, new in self._steps() if old <= day < new)
        return next(crossings, self.moves[0] if self.days and self.days[-1] > day else None)

    def _steps(self) -> Iterator[tuple[Entry, int, int]]:
        return zip(self.moves[1:], self.days, self.days[1:], strict=False)
