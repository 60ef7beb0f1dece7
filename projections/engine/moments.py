"""A point in the campaign up to which it is read."""

import datetime as dt
from collections.abc import Iterable
from typing import NamedTuple

from ledger.entry import Entry, Position, end_of, position
from ledger.errors import InputError
from projections.basics.advice import unfilled
from projections.engine.campaign import Campaign
from projections.engine.commands import SetClock


class Moment(NamedTuple):
    """The end of a day, or of one game session in it, or of a day of the story."""

    date: dt.date
    session: int | None = None
    # The move of the clock that left the story's day behind, and that day's name.
    before: Position | None = None
    story_date: str | None = None

    def covers(self, day: dt.date, session: int | None) -> bool:
        if day != self.date or self.session is None:
            return day <= self.date
        return session is None or session <= self.session

    @property
    def end(self) -> Position:
        return self.before or end_of(self.date)

    def holds(self, entry: Entry) -> bool:
        return entry.position < self.before if self.before else self.covers(entry.date, entry.session)

    def of(self, entries: Iterable[Entry]) -> list[Entry]:
        return [entry for entry in entries if entry.date < self.date or self.holds(entry)]

    def __str__(self) -> str:
        if self.story_date:
            return f"{self.story_date} ({self.date})"
        return f"the end of session {self.session} ({self.date})" if self.session else str(self.date)


class StoryDay(NamedTuple):
    """As it was typed, since only the campaign knows its calendar."""

    text: str


# A date, the number of a session, a day of the story, or nothing for the present.
When = dt.date | int | StoryDay | None


def _end_of_story_day(campaign: Campaign, text: str) -> Moment:
    clock = campaign.setting_history.clock_or_blank
    if not clock.moves:
        raise InputError("The story has no dates yet. Its clock starts with ", SetClock(unfilled("DATE")), ".")
    name = clock.reading(day := clock.calendar.read(text)).text
    if move := clock.leaving(day):
        return Moment(move.date, before=position(move.date, move.place, 0), story_date=name)
    return Moment(campaign.reading_date, story_date=name)


def moment_of(campaign: Campaign, when: When) -> Moment:
    if isinstance(when, StoryDay):
        return _end_of_story_day(campaign, when.text)
    if isinstance(when, int):
        return Moment(campaign.session(when).date, when)
    return Moment(when or campaign.reading_date)
