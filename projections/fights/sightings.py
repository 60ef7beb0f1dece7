"""Who in a fight is out of the players' sight."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from heapq import merge
from itertools import groupby
from typing import TypeVar

from ledger.entry import Foldable
from ledger.events import Event
from ledger.events.character import Hidden, Revealed
from ledger.events.fights import Acted, EnteredFight, FoeAppeared, OfFight
from ledger.timeline import POSITION
from projections.engine.fights import is_fighting

E = TypeVar("E", bound=Foldable)


def deeds_in(streams: Iterable[Sequence[E]]) -> Iterator[list[E]]:
    """The combatants' entries in order of effect, a deed at a time."""
    in_order = merge(*streams, key=POSITION)
    return (list(deed) for _, deed in groupby(in_order, lambda entry: entry.marks.bundle or entry.seq))


def is_dealing(event: Event) -> bool:
    """Whether its character acts or is acted on, rather than only coming, going or having a turn start."""
    return isinstance(event, Acted) or (is_fighting(event) and not isinstance(event, OfFight))


class Sightings:
    """A hidden combatant is unseen until they are revealed, or act on or are the target of somebody players see."""

    def __init__(self, hidden_now: Collection[str] = ()) -> None:
        self.unseen: set[str] = set()
        # For a view of the past. Only what players have read of these can have given them away.
        self._hidden_now = hidden_now

    def follow(self, deed: Sequence[E], knows_name: Callable[[E], bool], reads_entry: Callable[[E], bool]) -> None:
        """The two functions say what players know of an entry: who its character is, and the entry itself."""
        for entry in deed:
            match entry.event:
                case FoeAppeared(hidden=hidden):
                    self._set(entry.stream, is_seen=not hidden)
                case EnteredFight():
                    self._set(entry.stream, is_seen=knows_name(entry))
                case Hidden(None) | Revealed(None):
                    self._set(entry.stream, is_seen=isinstance(entry.event, Revealed))
        dealings = [entry for entry in deed if is_dealing(entry.event)] if self.unseen else []
        if any(map(reads_entry, dealings)):
            self.unseen.difference_update(entry.stream for entry in dealings)

    def _set(self, stream: str, *, is_seen: bool) -> None:
        (self.unseen.discard if is_seen and stream not in self._hidden_now else self.unseen.add)(stream)
