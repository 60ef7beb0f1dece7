"""Folds that are kept from one command to the next."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from typing import NamedTuple

from ledger.entry import Foldable, Position
from ledger.events import Event
from ledger.events.campaign import CLOCK_STREAM, SETTING_STREAM
from ledger.events.corrections import Correction
from ledger.timeline import POSITION, FoldableTimeline
from projections.engine.campaign import Campaign
from projections.engine.character import Character
from projections.engine.fold import blank, bring_to, fold
from projections.engine.streams import system_of

# A trail keeps two folds for about this many entries.
STRIDE = 50


class Cursor(NamedTuple):
    character: Character
    position: Position
    folded: int


def split(entries: Sequence[Foldable], position: Position) -> int:
    """How many of them take effect before this position. Most often all do."""
    if not entries or entries[-1].position < position:
        return len(entries)
    return bisect_left(entries, position, key=POSITION)


class Cursors:
    """Each stream has a trail of folds, so an entry that lands out of order sends it back only a little way."""

    def __init__(self) -> None:
        self._trails: dict[str, list[Cursor]] = defaultdict(list)
        # What each trail was last folded from.
        self._timelines: dict[str, FoldableTimeline] = {}

    def character_at(self, campaign: Campaign, stream: str, position: Position) -> Character:
        """A copy of the character just before this position."""
        trail = self._trails[stream]
        self._rewind(stream, position)
        if trail and not trail[-1].character.status:
            # It was folded before their debut, perhaps before their game was added, so it may be of the wrong class.
            trail.clear()
        character, _, folded = trail[-1] if trail else Cursor(blank(stream, campaign.setting_history), position, 0)
        self._timelines[stream] = campaign.foldable(stream)
        standing = self._timelines[stream].standing
        end = split(standing, position)
        # The first fold of a stride stays, so that a step back does not start from the very beginning.
        if trail[1:] and trail[-2].folded // STRIDE == end // STRIDE:
            trail.pop()
        else:
            character = copy(character)
        trail.append(Cursor(fold(character, standing[folded:end], campaign.setting_history), position, end))
        return bring_to(copy(character), campaign.setting_history, position)

    def event_as_it_went(self, campaign: Campaign, entry: Foldable) -> Event:
        """With the amounts that really moved."""
        if not system_of(entry.stream) or isinstance(entry.event, Correction):
            return entry.event
        character = self.character_at(campaign, entry.stream, entry.position)
        return campaign.registry.as_it_went(entry.event, character) if character.status else entry.event

    def forget(self, old: Campaign, new: Campaign) -> None:
        """Drop the folds that a change has outdated."""
        if new.references.may_differ_from(old.references):
            self.clear()
        for stream in new.changed_since(old):
            if stream in (SETTING_STREAM, CLOCK_STREAM):
                self.clear()
            elif start := old.foldable(stream).first_difference(new.foldable(stream)):
                self._rewind(stream, start)

    def _rewind(self, stream: str, position: Position) -> None:
        trail = self._trails[stream]
        while trail and position < trail[-1].position:
            trail.pop()

    def branch(self) -> "Cursors":
        """A copy for trying out entries that may never be recorded."""
        other = Cursors()
        for stream, trail in self._trails.items():
            other._trails[stream] = [each._replace(character=copy(each.character)) for each in trail[-2:]]
        return other

    def catch_up(self, campaign: Campaign, streams: Iterable[str]) -> "Cursors":
        """Drops the folds that entries in these streams, recorded by another transaction, have outdated."""
        for stream in self._timelines.keys() & streams:
            if start := self._timelines[stream].first_difference(campaign.foldable(stream)):
                self._rewind(stream, start)
        return self

    def clear(self) -> None:
        self._trails.clear()
