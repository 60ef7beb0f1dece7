"""The whole campaign, ready to be published. It is made from one view, so it holds only what its readers may see."""

import datetime as dt
from collections.abc import Sequence
from functools import cached_property

from ledger.entry import Entry
from ledger.events import Departure
from projections.engine.streams import is_stash
from projections.views.careers import career
from projections.views.lines import Line
from projections.views.recap import Recap, every_recap, news_lines
from projections.views.story import Dossier, Note, dossiers, notes_in, notes_on
from projections.views.typed_texts import texts_in, texts_of_entries, texts_of_lines
from projections.views.view import View


class Chronicle:
    def __init__(self, view: View, earlier: Sequence[Recap] = ()) -> None:
        """`earlier` has the recaps of its first sessions, if those are known already."""
        history, self._view = view.setting_history, view
        self._everyone = [view.kept(career, stream).brought_up_to(view.sessions) for stream in view.streams()]
        self.name, self.date, self.for_players = history.founding.name, view.moment.date, view.for_players
        self.story_date = str(history.clock.now) if history.clock and history.clock.now else None
        self.careers = [each for each in self._everyone if not is_stash(each.stream)]
        self.stashes = [each for each in self._everyone if is_stash(each.stream)]
        self.journal = notes_in(view)
        departures = (entry for stream in view.streams() for entry in view.kept(_departures, stream))
        self.operations = dossiers(view, departures, self.journal)
        self.sessions = view.sessions
        self.recaps = every_recap(view, self._everyone, earlier)

    @property
    def latest_evening(self) -> list[Recap]:
        """Every session of the last date played, since a club has several tables."""
        return [each for each in self.recaps if each.session.date == self.recaps[-1].session.date]

    @cached_property
    def last_day(self) -> dt.date:
        """The last day on which a character did anything, which may be long before the day of publishing."""
        return max((each.lines[-1].date for each in self.careers), default=self.date)

    @cached_property
    def operation_called(self) -> dict[str, Dossier]:
        """A name that was used more than once means the last operation to have it."""
        return {each.operation.name: each for each in self.operations}

    @cached_property
    def entry_notes(self) -> list[Note]:
        own = (line for each in self._everyone for line in each.lines if _is_noted(line))
        return notes_on(self._view, [*news_lines(self._view), *own])

    @cached_property
    def typed_texts(self) -> frozenset[str]:
        view = self._view
        names = [self.name, [each.names for each in self._everyone], [each.title for each in self.sessions]]
        own = (text for stream in view.streams() for text in view.kept(_typed_texts, stream))
        return frozenset([*texts_in(names), *texts_of_entries(view, [*view.news, *view.story()]), *own])


def _departures(view: View, stream: str) -> list[Entry]:
    lines = view.kept(career, stream).lines
    return [line.entry for line in lines if line.entry and isinstance(line.entry.event, Departure)]


def _is_noted(line: Line) -> bool:
    return bool(line.entry and (line.entry.note or line.entry.gm_note))


def _typed_texts(view: View, stream: str) -> list[str]:
    return list(texts_of_lines(view, view.kept(career, stream).lines))
