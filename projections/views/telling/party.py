"""Whom a recap may call "the party"."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping
from itertools import accumulate

from ledger.entry import Position
from projections.basics.fields import STATUS
from projections.engine.character import Status
from projections.engine.game import Sheet
from projections.engine.streams import is_stash
from projections.views.telling.beats import Happening

THE_PARTY = "The party"


class Party:
    """The players' characters who are present and in active service, which can change in the course of an evening."""

    def __init__(self, sheets: Mapping[str, Sheet], happenings: Iterable[Happening], absent: Collection[str]) -> None:
        """Given everyone's sheet from after these happenings."""
        self._in_the_end = {
            stream: sheet.status == Status.ACTIVE
            for stream, sheet in sheets.items()
            if not (sheet.npc or is_stash(stream) or stream in absent)
        }
        self._own_moves: dict[str, list[Position]] = {stream: [] for stream in self._in_the_end}
        self._moves: list[Position] = []
        steps = []
        for each in happenings:
            if (
                (change := each.changes.get(STATUS))
                and Status.ACTIVE in change
                and each.entry.stream in self._own_moves
            ):
                self._own_moves[each.entry.stream].append(each.entry.position)
                self._moves.append(each.entry.position)
                steps.append(1 if change.after == Status.ACTIVE else -1)
        self._sizes = list(accumulate(steps, initial=sum(self._in_the_end.values()) - sum(steps)))

    def names_for(self, names: Mapping[str, str], position: Position) -> list[str]:
        """Given names by stream. Those of the whole party, as it was just before this position, become one."""
        others = [name for stream, name in names.items() if not self._has(stream, position)]
        size = self._sizes[bisect_left(self._moves, position)]
        return [THE_PARTY, *others] if 1 < size == len(names) - len(others) else list(names.values())

    def _has(self, stream: str, position: Position) -> bool:
        moves = self._own_moves.get(stream, [])
        moves_to_come = len(moves) - bisect_left(moves, position)
        return self._in_the_end.get(stream, False) != bool(moves_to_come % 2)
