"""One character's entries in order of effect, each with what it changed."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from ledger.entry import Entry, Position, end_of
from projections.basics.fields import Fields
from projections.engine.fold import WoreOff, blank, first_ending, fold, passing
from projections.engine.setting import Setting
from projections.views.glimpses import PoolsSeen
from projections.views.lines import Changes, Line, changes_between, plain_line
from projections.views.view import View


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
        view, character = self._view, self.character
        for setting, stretch in view.setting_history.stretches(entries):
            for entry in stretch:
                if isinstance(event := entry.event, PoolsSeen):
                    yield from self._count_again(entry, event)
                    continue
                yield from self._time_passing(setting, entry.position)
                # The players' entries come with what really moved, which their own sheets could not tell.
                went = (
                    view.registry.as_it_went(event, character) if character.status and not view.for_players else event
                )
                phrase = view.registry.sets_off(event, character) or (
                    None if went is event else view.registry.tell(went)
                )
                fold(character, [entry], view.setting_history)
                line = plain_line(
                    view.registry, entry, self._name, for_players=view.for_players, changes=self._changes()
                )
                yield line._replace(phrase=phrase) if phrase else line
        if to_the_end:
            yield from self._time_passing(view.setting_history.latest, view.moment.end)

    def _count_again(self, entry: Entry, event: PoolsSeen) -> Iterator[Line]:
        """What is due on this very day is yet to come, and accounts for the new count."""
        if entry.date > self.character.date:
            eve = entry.date - timedelta(days=1)
            yield from self._time_passing(self._view.setting_history.at(end_of(eve)), end_of(eve))
        history = self._view.setting_history
        if (ending := first_ending(self.character, history)) and ending < entry.position:
            yield from self._time_passing(history.at(entry.position), entry.position)
        self.character.seen_pools = event.current
        if event.is_unexplained:
            self._changes()

    def _time_passing(self, setting: Setting, to: Position) -> Iterator[Line]:
        for stop in passing(self.character, self._view.setting_history, setting, to):
            changes = self._changes()
            if isinstance(stop, WoreOff):
                yield Line(
                    None,
                    stop.date,
                    "effect-expired",
                    self._name,
                    f"{' and '.join(stop.names)} wore off",
                    changes=changes,
                    cause=stop.move,
                )
            elif changes:
                yield plain_line(
                    self._view.registry, stop, self._name, for_players=self._view.for_players, changes=changes
                )

    def _changes(self) -> Changes:
        before, self._fields = self._fields, self.character.fields()
        return changes_between(before, self._fields)
