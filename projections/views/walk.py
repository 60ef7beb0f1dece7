"""One character's entries in order of effect, each with what it changed."""

from collections.abc import Iterator, Sequence
from copy import copy
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from ledger.entry import Entry, Position, end_of
from ledger.events.campaign import Defined
from projections.engine.character import Character
from projections.engine.fold import WoreOff, blank, fold, passing
from projections.engine.setting import Setting
from projections.views.glimpses import PoolsSeen
from projections.views.lines import Changes, Line, changes_between, plain_line
from projections.views.view import View


class _Step(NamedTuple):
    """Something that time did to a character, and the character just after it."""

    cause: Entry | WoreOff
    character: Character


def is_up_to_date(character: Character, setting: Setting, day: date) -> bool:
    """Whether time can do nothing to the character before their next entry of this day."""
    is_there = character.date == day and character.setting is setting
    return is_there and not (character.effects and any(each.days for each in character.effects))


class Walk:
    """Folds an entry at a time and compares the fields after each."""

    def __init__(self, view: View, stream: str, start: Character | None = None) -> None:
        self._view = view
        self._name = view.name_of(stream)
        self.character = copy(start) if start else blank(stream, view.setting_history)
        self._fields = self.character.fields()

    def skip(self, entries: Sequence[Entry]) -> "Walk":
        self._fields = fold(self.character, entries, self._view.setting_history).fields()
        return self

    def lines(self, entries: Sequence[Entry], *, to_the_end: bool = True) -> Iterator[Line]:
        view, character = self._view, self.character
        history, registry, for_players = view.setting_history, view.registry, view.for_players
        for setting, stretch in history.stretches(entries):
            for entry in stretch:
                if isinstance(event := entry.event, PoolsSeen):
                    yield from self._count_again(entry, event)
                    continue
                if not is_up_to_date(character, setting, entry.date):
                    yield from self._time_passing(setting, entry.position)
                # The players' entries already hold the amounts that really moved.
                went = registry.as_it_went(event, character) if character.status and not for_players else event
                phrase = registry.sets_off(event, character) or history.tell(went)
                working = None if for_players else registry.working(event)
                changes = self._changes(fold(character, [entry], history))
                yield Line(entry, entry.date, event.kind, self._name, phrase, working, changes=changes)
        if to_the_end:
            yield from self._time_passing(view.setting_history.latest, view.moment.end)

    def _count_again(self, entry: Entry, event: PoolsSeen) -> Iterator[Line]:
        """Takes in a new count of the pools. Its cause follows it: an entry, or an effect that wears off overnight."""
        to = end_of(entry.date - timedelta(days=1)) if entry.place == (0,) else entry.position
        if to[0] >= self.character.date:
            yield from self._time_passing(self._view.setting_history.at(to), to)
        self.character.seen_pools = event.current
        if event.is_unexplained:
            self._changes(self.character)

    def _time_passing(self, setting: Setting, to: Position) -> Iterator[Line]:
        steps = (
            _Step(each, copy(self.character))
            for each in passing(self.character, self._view.setting_history, setting, to)
        )
        for load, run in groupby(steps, _catalog_load):
            for step, then in self._that_matter(list(run)) if load else run:
                changes = self._changes(then)
                if isinstance(step, WoreOff):
                    phrase = f"{' and '.join(step.names)} wore off"
                    yield Line(None, step.date, "effect-expired", self._name, phrase, changes=changes, cause=step.move)
                elif changes:
                    yield plain_line(
                        self._view.setting_history,
                        step,
                        self._name,
                        for_players=self._view.for_players,
                        changes=changes,
                    )

    def _that_matter(self, definitions: list[_Step]) -> Iterator[_Step]:
        """The definitions that change the character. Few do, and each look is slow, so it searches by halves."""
        if not definitions[1:]:
            yield from definitions
        elif definitions[-1].character.fields() != self._fields:
            yield from self._that_matter(definitions[: len(definitions) // 2])
            yield from self._that_matter(definitions[len(definitions) // 2 :])

    def _changes(self, character: Character) -> Changes:
        before, self._fields = self._fields, character.fields()
        return changes_between(before, self._fields)


def _catalog_load(step: _Step) -> int | None:
    """For a definition, the command that loaded it. It is None for any other step."""
    return step.cause.command if isinstance(step.cause, Entry) and isinstance(step.cause.event, Defined) else None
