"""The whole campaign, ready to be published. It holds only what its readers may see, and no way back to the rest."""

import datetime as dt
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from attrs import frozen

from projections.engine.streams import is_stash
from projections.views.careers import Career, career
from projections.views.lines import Line
from projections.views.recap import Recap, every_recap, news_lines
from projections.views.story import Dossier, Note, dossiers, notes_in, notes_on
from projections.views.typed_texts import texts_in, texts_of_lines
from projections.views.view import View


@frozen(kw_only=True)
class Chronicle:
    name: str
    date: dt.date
    for_players: bool
    # What the story's clock shows, with its weekday.
    story_date: str | None
    careers: list[Career]
    stashes: list[Career]
    journal: list[Note]
    # They are worked out only for the page that shows them.
    _entry_notes: Callable[[], list[Note]]
    operations: list[Dossier]
    # One for each session, in the order played.
    recaps: list[Recap]
    typed_texts: frozenset[str]

    @property
    def latest_evening(self) -> list[Recap]:
        """Every session of the last date played, since a club has several tables."""
        return [each for each in self.recaps if each.session.date == self.recaps[-1].session.date]

    @property
    def entry_notes(self) -> list[Note]:
        return self._entry_notes()

    @property
    def last_day(self) -> dt.date:
        """Of the story, which may be long before the day of publishing."""
        return max((each.lines[-1].date for each in self.careers), default=self.date)


class _Part(NamedTuple):
    """What one character brings to it."""

    career: Career
    noted: list[Line]
    typed_texts: frozenset[str]


def _part_of(view: View, stream: str) -> _Part:
    own = career(view, stream)
    noted = [line for line in own.lines if line.entry and (line.entry.note or line.entry.gm_note)]
    return _Part(own, noted, frozenset(texts_of_lines(view, own.lines)))


def chronicle(view: View, earlier: Sequence[Recap] = ()) -> Chronicle:
    """Given the recaps of its first sessions, if those are known already."""
    parts = [view.kept(_part_of, stream) for stream in view.streams()]
    careers = [each.career for each in parts]
    clock = view.setting_history.clock
    name, news = view.setting_history.founding.name, news_lines(view)
    names = [name, [each.names for each in careers], [session.title for session in view.sessions]]
    texts = [*texts_in(names), *texts_of_lines(view, news), *(text for each in parts for text in each.typed_texts)]
    return Chronicle(
        name=name,
        date=view.moment.date,
        for_players=view.for_players,
        story_date=str(clock.now) if clock and clock.now else None,
        careers=[each for each in careers if not is_stash(each.stream)],
        stashes=[each for each in careers if is_stash(each.stream)],
        journal=notes_in(view),
        entry_notes=cache(lambda: notes_on(view, [*news, *(line for each in parts for line in each.noted)])),
        operations=dossiers(view, (line.entry for each in careers for line in each.lines if line.entry)),
        recaps=every_recap(view, careers, earlier),
        typed_texts=frozenset(texts),
    )
