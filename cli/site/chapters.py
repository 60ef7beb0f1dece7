"""A history or the journal as a page tells it: the latest session first, and within each the story's days in order."""

from collections.abc import Callable, Iterable
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, TypeVar

from projections.views.lines import Line
from projections.views.story import Note

Told = TypeVar("Told", Line, Note)


class Chapter(NamedTuple):
    date: date
    session: int | None
    # Each date of the story, with what the page draws under it.
    days: list[tuple[str | None, object]]


def chapters(told: Iterable[Told], arrange: Callable[[Iterable[Told]], object] = list) -> list[Chapter]:
    return [
        Chapter(played, session, [(day, arrange(items)) for day, items in groupby(own, attrgetter("story_date"))])
        for (played, session), own in groupby(told, attrgetter("date", "session"))
    ][::-1]
