"""The geometry of a chart over time. Across is in percent, so that it fits any screen; down is in pixels."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import cache
from itertools import count, groupby
from operator import itemgetter
from typing import NamedTuple

from projections.views.careers import Tour

TOP, BOTTOM = 16, 176
# Lines run on past the last day, so that a change on that day shows.
LEFT, RIGHT = 2, 96
NARROWEST_BAND = 2
MOST_GRIDLINES = 4
DATE_INTERVALS = 4

Point = tuple[date, int]


class Band(NamedTuple):
    x: float
    width: float


class Milestone(NamedTuple):
    date: date
    levels: list[int]


class Chart:
    height = BOTTOM + 40
    top, bottom = TOP, BOTTOM

    def __init__(self, series: Sequence[Sequence[Point]], last_day: date) -> None:
        self.first_day = min((points[0][0] for points in series if points), default=last_day)
        self.last_day = last_day
        self._span = (last_day - self.first_day).days
        self.is_empty = not self._span or all(len({value for _, value in points}) < 2 for points in series)
        highest = max((value for points in series for _, value in points), default=0)
        steps = (base * 10**power for power in count() for base in (1, 2, 5))
        step = next(step for step in steps if highest <= step * MOST_GRIDLINES)
        self.gridlines = list(range(0, max(highest, 1) + step, step))
        # A club's lines share most of their days, and many of their values.
        self._across, self._down = cache(lambda day: f"H{self.x(day)}"), cache(lambda value: f"V{self.y(value)}")

    @property
    def dates(self) -> list[date]:
        days = (self._span * index // DATE_INTERVALS for index in range(DATE_INTERVALS + 1))
        return [self.first_day + timedelta(each) for each in dict.fromkeys(days)]

    def x(self, day: date) -> float:
        return round(LEFT + (RIGHT - LEFT) * max(0, (day - self.first_day).days) / self._span, 2)

    def y(self, value: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * max(0, value) / self.gridlines[-1], 1)

    def path(self, points: Sequence[Point]) -> str:
        """The line is drawn in steps, because a total jumps on the day of an entry."""
        steps = "".join([self._across(day) + self._down(value) for day, value in dict(points).items()])
        return f"M{self.x(points[0][0])} {self.y(points[0][1])}{steps}H100"

    def y_on(self, day: date, points: Sequence[Point]) -> float:
        return self.y(next((value for then, value in reversed(points) if then <= day), 0))

    def band(self, tour: Tour) -> Band:
        start = self.x(tour.start)
        return Band(start, round(max(NARROWEST_BAND, (self.x(tour.end) if tour.end else 100) - start), 2))


def milestones(levels: Sequence[Point]) -> list[Milestone]:
    """The levels reached on each day, after the one that the character joined with."""
    return [Milestone(day, [level for _, level in reached]) for day, reached in groupby(levels[1:], itemgetter(0))]
