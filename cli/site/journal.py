"""The journal as its page tells it: the latest day first."""

from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from projections.views.story import Note
from projections.words.names import key_of


class Chapter(NamedTuple):
    date: date
    session: int | None
    story_date: str | None
    notes: list[Note]


class Journal:
    def __init__(self, notes: list[Note]) -> None:
        days = groupby(notes, attrgetter("date", "session", "story_date"))
        self.chapters = [Chapter(day, session, story_date, [*own]) for (day, session, story_date), own in days][::-1]
        self.subjects = sorted({name for note in notes for name in note.names}, key=key_of)
