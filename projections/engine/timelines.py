"""Each stream's timeline, read on first use. A character's has only what a fold needs, until more is asked for."""

from collections.abc import Iterator, Mapping
from itertools import chain, takewhile
from typing import NamedTuple, cast

from ledger.copying import copied
from ledger.entry import Entry
from ledger.log import Log
from ledger.timeline import FoldableTimeline, Timeline
from projections.engine.streams import system_of


class Growth(NamedTuple):
    streams: tuple[str, ...]
    previous: "Growth | None"


class Timelines:
    """One snapshot's timelines. A transaction's snapshots share the stored entries, and each has its own additions."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._stored: dict[str, Timeline] = {}
        self._stored_foldable: dict[str, FoldableTimeline] = {}
        self._made_whole: dict[FoldableTimeline, Timeline] = {}
        self._changed: dict[str, FoldableTimeline] = {}
        self._last: Growth | None = None

    def extended(self, added: Mapping[str, list[Entry]]) -> "Timelines":
        later = copied(self)
        later._last = Growth(tuple(added), self._last)
        later._changed = self._changed | {
            stream: self.foldable(stream).extended([*more]) for stream, more in added.items()
        }
        return later

    def take_over(self, earlier: "Timelines", since: Mapping[str, list[Entry]]) -> None:
        self._stored_foldable = earlier._stored_foldable.copy()
        for stream in since.keys() & self._stored_foldable.keys():
            self._stored_foldable[stream] = self._stored_foldable[stream].extended([*since[stream]])

    def is_changed(self, stream: str) -> bool:
        return stream in self._changed

    def _steps(self) -> Iterator[Growth]:
        """Newest first."""
        step = self._last
        while step:
            yield step
            step = step.previous

    def grew_from(self, earlier: "Timelines") -> bool:
        return self._log is earlier._log and (not earlier._last or any(each is earlier._last for each in self._steps()))

    def changed_since(self, earlier: "Timelines") -> list[str]:
        """The streams that have grown since `earlier`. It walks only the steps since, so long files stay quick."""
        steps = [step.streams for step in takewhile(lambda step: step is not earlier._last, self._steps())]
        return list(dict.fromkeys(chain.from_iterable(reversed(steps))))

    def whole(self, stream: str) -> Timeline:
        if (stored := self._stored.get(stream)) is None:
            stored = self._stored[stream] = Timeline(self._log.stream(stream))
        if (changed := self._changed.get(stream)) is None:
            return stored
        # The stored entries come first, and only they can be less than whole.
        if isinstance(changed.entries[0], Entry):
            return cast(Timeline, changed)
        if changed not in self._made_whole:
            added = cast(list[Entry], changed.entries[len(stored.entries) :])
            self._made_whole[changed] = Timeline(stored.entries + added)
        return self._made_whole[changed]

    def foldable(self, stream: str) -> FoldableTimeline:
        if stream in self._stored or not system_of(stream):
            return cast(FoldableTimeline, self.whole(stream))
        if stream not in self._stored_foldable:
            self._stored_foldable[stream] = self.passing_foldable(stream)
        return self._changed.get(stream) or self._stored_foldable[stream]

    def originals_in(self, stream: str) -> Iterator[Entry]:
        """The entries that correct no other, newest first, voided or not. The whole stream is not read for this."""
        if stream in self._stored:
            return (each for each in reversed(self.whole(stream).entries) if each.target is None)
        return self._log.originals_in(stream)

    def passing(self, stream: str) -> Timeline:
        """A timeline that is not cached, so that going through every character holds only one in memory."""
        return self.whole(stream) if self._is_kept(stream) else Timeline(self._log.stream(stream))

    def passing_foldable(self, stream: str) -> FoldableTimeline:
        return self.foldable(stream) if self._is_kept(stream) else FoldableTimeline([*self._log.foldable(stream)])

    def _is_kept(self, stream: str) -> bool:
        return stream in self._stored or stream in self._stored_foldable
