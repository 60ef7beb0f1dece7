"""The geometry of a chart over time. Across is in percent, so that it fits any screen; down is in pixels."""

from collections.abc import Sequence
from datetime import date
from itertools import count
from typing import NamedTuple

from projections.views.chronicle import Tour

TOP, BOTTOM = 30, 190
# Lines run on past the last day, so that a change on that day shows.
LEFT, RIGHT = 2, 94
MOST_GRIDLINES = 4

Point = tuple[date, int]


class Chart:
    height = BOTTOM + 26
    top, bottom = TOP, BOTTOM

    def __init__(self, series: Sequence[Sequence[Point]], last_day: date) -> None:
        self.first_day = min((points[0][0] for points in series if points), default=last_day)
        self.last_day = last_day
        highest = max((value for points in series for _, value in points), default=0)
        steps = (base * 10**power for power in count() for base in (1, 2, 5))
        step = next(step for step in steps if highest <= step * MOST_GRIDLINES)
        self.gridlines = list(range(0, max(highest, 1) + step, step))

    def x(self, day: date) -> float:
        span = (self.last_day - self.first_day).days
        return round(LEFT + (RIGHT - LEFT) * ((day - self.first_day).days / span if span else 0), 2)

    def y(self, value: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * max(0, value) / self.gridlines[-1], 1)

    def path(self, points: Sequence[Point]) -> str:
        """Steps, because a total jumps on the day of an entry."""
        (first_day, first_value), *later = dict(points).items()
        steps = "".join(f"H{self.x(day)}V{self.y(value)}" for day, value in later)
        return f"M{self.x(first_day)} {self.y(first_value)}{steps}H100"

    def band(self, tour: Tour) -> "Band":
        start = self.x(tour.start)
        end = 100 if tour.end > self.last_day else self.x(tour.end)
        return Band(start, round(max(0.8, end - start), 2))


class Band(NamedTuple):
    x: float
    width: float
