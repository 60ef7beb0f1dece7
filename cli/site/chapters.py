"""A history or the journal as a page tells it: the latest session first, and within each the story's days in order."""

from collections.abc import Iterable
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from projections.views.lines import Line
from projections.views.story import Note


class Day(NamedTuple):
    story_date: str | None
    items: list[Line | Note]


class Chapter(NamedTuple):
    date: date
    session: int | None
    days: list[Day]


def chapters(told: Iterable[Line | Note]) -> list[Chapter]:
    return [
        Chapter(played, session, [Day(day, list(items)) for day, items in groupby(own, attrgetter("story_date"))])
        for (played, session), own in groupby(told, attrgetter("date", "session"))
    ][::-1]
