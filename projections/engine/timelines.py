"""Each stream's timeline, read when it is first wanted, and no more of it than is wanted."""

from collections.abc import Mapping
from copy import copy
from itertools import chain
from typing import NamedTuple, cast

from ledger.entry import Entry
from ledger.log import Log
from ledger.timeline import BareTimeline, Timeline
from projections.games import system_of


class Growth(NamedTuple):
    streams: tuple[str, ...]
    previous: "Growth | None"


class Timelines:
    """The snapshots of one transaction share what was stored before it began, and differ in what they add."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._stored: dict[str, Timeline] = {}
        self._stored_bare: dict[str, BareTimeline] = {}
        self._made_whole: dict[BareTimeline, Timeline] = {}
        self._changed: dict[str, BareTimeline] = {}
        self._last: Growth | None = None

    def extended(self, added: Mapping[str, list[Entry]]) -> "Timelines":
        later = copy(self)
        later._last = Growth(tuple(added), self._last)
        later._changed = self._changed | {stream: self.bare(stream).extended([*more]) for stream, more in added.items()}
        return later

    def is_changed(self, stream: str) -> bool:
        return stream in self._changed

    def changed_since(self, earlier: "Timelines") -> list[str]:
        """It looks only at the steps between, since a long file may change thousands of streams."""
        steps, step = [], self._last
        while step and step is not earlier._last:
            steps.append(step.streams)
            step = step.previous
        return list(dict.fromkeys(chain.from_iterable(reversed(steps))))

    def whole(self, stream: str) -> Timeline:
        if (stored := self._stored.get(stream)) is None:
            stored = self._stored[stream] = Timeline(self._log.stream(stream))
        if (changed := self._changed.get(stream)) is None:
            return stored
        # The stored entries come first, and only they can be bare.
        if isinstance(changed.entries[0], Entry):
            return cast(Timeline, changed)
        if changed not in self._made_whole:
            added = cast(list[Entry], changed.entries[len(stored.entries) :])
            self._made_whole[changed] = Timeline(stored.entries + added)
        return self._made_whole[changed]

    def bare(self, stream: str) -> BareTimeline:
        if stream in self._stored or not system_of(stream):
            return cast(BareTimeline, self.whole(stream))
        if stream not in self._stored_bare:
            self._stored_bare[stream] = self.passing_bare(stream)
        return self._changed.get(stream) or self._stored_bare[stream]

    def passing(self, stream: str) -> Timeline:
        """For going through everyone: it is not kept, so memory holds one character at a time."""
        return self.whole(stream) if self._is_kept(stream) else Timeline(self._log.stream(stream))

    def passing_bare(self, stream: str) -> BareTimeline:
        return self.bare(stream) if self._is_kept(stream) else BareTimeline([*self._log.bare_stream(stream)])

    def _is_kept(self, stream: str) -> bool:
        return stream in self._stored or stream in self._stored_bare
