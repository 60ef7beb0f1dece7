"""One character's entries in order of effect, each with what it changed."""

from collections.abc import Iterator, Sequence
from copy import copy
from datetime import timedelta
from itertools import groupby
from typing import NamedTuple

from ledger.entry import Entry, Position, end_of
from ledger.events.campaign import Defined
from projections.basics.fields import Fields
from projections.engine.character import Character
from projections.engine.fold import WoreOff, blank, fold, passing
from projections.engine.setting import Setting
from projections.views.glimpses import PoolsSeen
from projections.views.lines import Changes, Line, changes_between, plain_line
from projections.views.view import View


class _Stop(NamedTuple):
    """Something that time did to a character, and the character just after it."""

    cause: Entry | WoreOff
    character: Character


class Walk:
    """Folds an entry at a time and compares the fields after each."""

    def __init__(self, view: View, stream: str) -> None:
        self._view = view
        self._name = view.name_of(stream)
        self._fields: Fields = {}
        self.character = blank(stream, view.setting_history)

    def skip(self, entries: Sequence[Entry]) -> "Walk":
        self._fields = fold(self.character, entries, self._view.setting_history).fields()
        return self

    def lines(self, entries: Sequence[Entry], *, to_the_end: bool = True) -> Iterator[Line]:
        view, character, registry = self._view, self.character, self._view.registry
        for setting, stretch in view.setting_history.stretches(entries):
            for entry in stretch:
                if isinstance(event := entry.event, PoolsSeen):
                    yield from self._count_again(entry, event)
                    continue
                yield from self._time_passing(setting, entry.position)
                # The players' entries come with what really moved, which their own sheets could not tell.
                went = registry.as_it_went(event, character) if character.status and not view.for_players else event
                phrase = registry.sets_off(event, character) or (
                    None if went is event else view.setting_history.tell(went)
                )
                fold(character, [entry], view.setting_history)
                line = plain_line(
                    view.setting_history,
                    entry,
                    self._name,
                    for_players=view.for_players,
                    changes=self._changes(character),
                )
                yield line._replace(phrase=phrase) if phrase else line
        if to_the_end:
            yield from self._time_passing(view.setting_history.latest, view.moment.end)

    def _count_again(self, entry: Entry, event: PoolsSeen) -> Iterator[Line]:
        """It comes just ahead of what accounts for it. At the start of a day, that is an effect that wears off."""
        to = end_of(entry.date - timedelta(days=1)) if entry.place == (0,) else entry.position
        if to[0] >= self.character.date:
            yield from self._time_passing(self._view.setting_history.at(to), to)
        self.character.seen_pools = event.current
        if event.is_unexplained:
            self._changes(self.character)

    def _time_passing(self, setting: Setting, to: Position) -> Iterator[Line]:
        stops = (
            _Stop(each, copy(self.character))
            for each in passing(self.character, self._view.setting_history, setting, to)
        )
        for load, run in groupby(stops, _catalog_load):
            for stop, then in self._that_matter(list(run)) if load else run:
                changes = self._changes(then)
                if isinstance(stop, WoreOff):
                    phrase = f"{' and '.join(stop.names)} wore off"
                    yield Line(None, stop.date, "effect-expired", self._name, phrase, changes=changes, cause=stop.move)
                elif changes:
                    yield plain_line(
                        self._view.setting_history,
                        stop,
                        self._name,
                        for_players=self._view.for_players,
                        changes=changes,
                    )

    def _that_matter(self, definitions: list[_Stop]) -> Iterator[_Stop]:
        """Few of a catalog's definitions change a character, and each look reads the catalog. So it looks by halves."""
        if not definitions[1:]:
            yield from definitions
        elif definitions[-1].character.fields() != self._fields:
            yield from self._that_matter(definitions[: len(definitions) // 2])
            yield from self._that_matter(definitions[len(definitions) // 2 :])

    def _changes(self, character: Character) -> Changes:
        before, self._fields = self._fields, character.fields()
        return changes_between(before, self._fields)


def _catalog_load(stop: _Stop) -> int | None:
    """The command, if it is a definition."""
    return stop.cause.command if isinstance(stop.cause, Entry) and isinstance(stop.cause.event, Defined) else None
