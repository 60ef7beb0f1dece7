"""Which entries stand after voids and replacements, and in what order they take effect.

A deed has a line in each stream that it touches: its first entry there, and one more for each later version. On every
line the newest entry that is not voided stands, so one stream is enough to tell what stands in it.
"""

from bisect import bisect_left, insort
from collections.abc import Iterable
from functools import cached_property
from itertools import compress, count
from operator import attrgetter, ne
from typing import Generic, TypeVar, cast

from attrs import evolve

from ledger.copying import copied
from ledger.entry import UNMARKED, Entry, Foldable, Position
from ledger.events.corrections import Amended, Correction, Redated, Voided

POSITION = attrgetter("position")
SEQ = attrgetter("seq")

E = TypeVar("E", bound=Foldable)


def is_remark(entry: Foldable) -> bool:
    """Whether it is a void, a redate or an amendment. These belong to no deed, and one command may aim at several."""
    return isinstance(entry.event, Voided | Redated | Amended)


def original_of(entry: Foldable) -> int:
    """The first entry of its line. A void, redate or amendment is its own line."""
    return entry.seq if entry.target is None or is_remark(entry) else entry.target


class TimelineOf(Generic[E]):
    """Works out which entries stand. Give it entries in the order recorded, with their corrections. It is immutable."""

    def __init__(self, entries: list[E]) -> None:
        self.entries = entries
        self.voided: dict[int, E] = {}
        self.replaced: dict[int, E] = {}
        # The entries that were redated or amended, as they now read.
        self.revised: dict[int, E] = {}
        self._aimed_at: dict[int, tuple[E, ...]] = {}
        unusual = [
            entry
            for entry in entries
            if entry.target is not None or (entry.marks is not UNMARKED and (entry.marks.place or entry.marks.excuses))
        ]
        self.excusing = [entry for entry in unusual if entry.marks.excuses]
        self._take_in(unusual)
        self.standing = self._in_order_of_effect(unusual)

    @cached_property
    def secretive(self) -> list[E]:
        """The entries that make something secret, whether or not they stand."""
        return [entry for entry in self.entries if entry.event.is_secret]

    def _take_in(self, entries: list[E]) -> set[int]:
        """Applies these corrections. Returns the numbers of the entries that they reach, directly or through others."""
        reached: set[int] = set()
        for entry in entries:
            if (seq := entry.target) is not None:
                self._aimed_at[seq] = (*self._aimed_at.get(seq, ()), entry)
            while seq is not None and seq not in reached:
                reached.add(seq)
                target = self._recorded(seq)
                seq = target.target if target else None
        # Newest first, because a correction counts only if no later one has voided it.
        for seq in sorted(reached, reverse=True):
            self._resolve(seq)
        return reached

    def _resolve(self, seq: int) -> None:
        self.voided.pop(seq, None)
        self.revised.pop(seq, None)
        if replacements := self._replacements(seq):
            for each in (seq, *map(SEQ, replacements)):
                self.replaced.pop(each, None)
        newest = seq
        for correction in self.corrections_of(seq):
            if isinstance(correction.event, Voided):
                self.voided.setdefault(seq, correction)
            elif original_of(correction) == seq:
                self.replaced[newest], newest = correction, correction.seq
            elif entry := self.get(seq):
                self.revised[seq] = cast(E, _revised(entry, correction))

    def _replacements(self, original: int) -> list[E]:
        return [each for each in self._aimed_at.get(original, ()) if original_of(each) == original]

    def _in_order_of_effect(self, unusual: list[E]) -> list[E]:
        gone = {entry.seq for entry in unusual if isinstance(entry.event, Correction)}
        gone.update(self.voided, self.replaced)
        placed = {entry.seq: entry for entry in unusual if entry.marks.place} | self.revised
        apart = gone.union(placed)
        # Most entries take effect in the order recorded within their day, so a quick stable sort by date orders them.
        plain = sorted([entry for entry in self.entries if entry.seq not in apart], key=attrgetter("date"))
        return _merged(plain, [entry for seq, entry in placed.items() if seq not in gone])

    def _recorded(self, seq: int) -> E | None:
        index = bisect_left(self.entries, seq, key=SEQ)
        return self.entries[index] if index < len(self.entries) and self.entries[index].seq == seq else None

    def get(self, seq: int) -> E | None:
        """An entry with its date and notes as corrected, whether or not it stands."""
        return self.revised.get(seq) or self._recorded(seq)

    def concerns(self, seq: int | None) -> bool:
        """Whether a correction of that entry would change this timeline."""
        return seq is not None and (seq in self._aimed_at or self.get(seq) is not None)

    def corrected(self, entry: E) -> E:
        return self.revised.get(entry.seq, entry)

    def corrections_of(self, seq: int) -> list[E]:
        """An entry's corrections that are not voided themselves, oldest first."""
        return [each for each in self._aimed_at.get(seq, ()) if each.seq not in self.voided]

    def stands(self, seq: int) -> bool:
        return seq not in self.voided and seq not in self.replaced

    def line_of(self, entry: E) -> list[E]:
        """An entry's original and all its replacements, oldest first."""
        original = original_of(entry)
        return [each for each in map(self.get, [original, *map(SEQ, self._replacements(original))]) if each]

    def standing_for(self, entry: E) -> E | None:
        return next((each for each in self.line_of(entry) if self.stands(each.seq)), None)

    def extended(self, entries: list[E]) -> "TimelineOf[E]":
        """A new timeline with these entries added. Only the entries that they correct are worked out again."""
        longer = copied(self)
        longer.entries = self.entries + entries
        if "secretive" in vars(self):
            longer.secretive = self.secretive + [entry for entry in entries if entry.event.is_secret]
        longer.excusing = self.excusing + [entry for entry in entries if entry.marks.excuses]
        if all(entry.target is None for entry in entries):
            longer.standing = _merged(self.standing.copy(), entries)
            return longer
        longer.voided, longer.replaced, longer.revised = self.voided.copy(), self.replaced.copy(), self.revised.copy()
        longer._aimed_at = self._aimed_at.copy()
        reached = longer._take_in(entries)
        reached.update([each.seq for seq in reached for each in longer._replacements(seq)])
        reached.update(map(SEQ, entries))
        standing = self.standing.copy()
        for entry in self._in_effect(reached):
            del standing[bisect_left(standing, entry.position, key=POSITION)]
        longer.standing = _merged(standing, longer._in_effect(reached))
        return longer

    def _in_effect(self, seqs: Iterable[int]) -> list[E]:
        entries = map(self.get, filter(self.stands, seqs))
        return [entry for entry in entries if entry and not isinstance(entry.event, Correction)]

    def first_difference(self, other: "TimelineOf[E]") -> Position | None:
        """The first position at which the two timelines' standing entries differ, or None if they are the same."""
        shorter, longer = sorted((self.standing, other.standing), key=len)
        index = len(shorter)
        if longer[:index] != shorter:
            index = next(compress(count(), map(ne, shorter, longer)))
        return min((side[index].position for side in (shorter, longer) if index < len(side)), default=None)


Timeline = TimelineOf[Entry]
FoldableTimeline = TimelineOf[Foldable]


def _revised(entry: Foldable, correction: Foldable) -> Foldable:
    event = correction.event
    if isinstance(event, Redated):
        moved = entry._replace(date=correction.date, marks=evolve(entry.marks, place=event.place))
        return moved._replace(session=cast(Entry, correction).session) if isinstance(moved, Entry) else moved
    if isinstance(event, Amended) and isinstance(entry, Entry):
        return entry._replace(
            note=entry.note if event.note is None else event.note or None,
            gm_note=entry.gm_note if event.gm_note is None else event.gm_note or None,
        )
    return entry


def _merged(ordered: list[E], more: list[E]) -> list[E]:
    if len(more) * 10 > len(ordered):
        return sorted(ordered + more, key=POSITION)
    for entry in more:
        insort(ordered, entry, key=POSITION)
    return ordered
