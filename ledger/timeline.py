"""Which entries stand after voids and replacements, and in what order they take effect."""

from bisect import bisect_left, insort
from collections import defaultdict
from copy import copy
from itertools import compress, count
from operator import attrgetter, ne

from attrs import evolve

from ledger.entry import UNMARKED, Entry, Position
from ledger.events.corrections import Amended, Correction, Redated, Voided

POSITION = attrgetter("position")


def original_of(entry: Entry) -> int:
    """The first of an entry's line of replacements. A void, redate or amendment is its own line."""
    if entry.target is None or isinstance(entry.event, Voided | Redated | Amended):
        return entry.seq
    return entry.target


class Timeline:
    """Entries in the order recorded, with all that corrects them. It never changes once made."""

    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self.voided: dict[int, Entry] = {}
        self.replaced: dict[int, Entry] = {}
        self._revised: dict[int, Entry] = {}
        self._replacements: dict[int, list[Entry]] = defaultdict(list)
        unusual = [entry for entry in entries if entry.target is not None or entry.marks is not UNMARKED]
        corrections = [(entry.target, entry) for entry in unusual if entry.target is not None]
        # Newest first, because a void counts only if no later one has voided it.
        for target, entry in reversed(corrections):
            if isinstance(entry.event, Voided) and entry.seq not in self.voided:
                self.voided[target] = entry
        for target, entry in corrections:
            if original_of(entry) == target:
                self._replacements[target].append(entry)
            elif entry.seq not in self.voided:
                self._revise(target, entry)
        for original, replacements in self._replacements.items():
            self._supersede(original, replacements)
        self.standing = self._in_order_of_effect(unusual)

    def _revise(self, target: int, correction: Entry) -> None:
        if (entry := self.get(target)) is None:
            return
        match correction.event:
            case Redated(place):
                self._revised[target] = entry._replace(
                    date=correction.date, session=correction.session, marks=evolve(entry.marks, place=place)
                )
            case Amended(note, gm_note):
                self._revised[target] = entry._replace(
                    note=entry.note if note is None else note or None,
                    gm_note=entry.gm_note if gm_note is None else gm_note or None,
                )

    def _supersede(self, original: int, replacements: list[Entry]) -> None:
        previous = original
        for entry in replacements:
            if entry.seq not in self.voided:
                self.replaced[previous] = entry
                previous = entry.seq

    def _in_order_of_effect(self, unusual: list[Entry]) -> list[Entry]:
        gone = {entry.seq for entry in unusual if isinstance(entry.event, Correction)}
        gone.update(self.voided, self.replaced)
        placed = {entry.seq: entry for entry in unusual if entry.marks.place} | self._revised
        apart = gone.union(placed)
        # Nearly every entry is at its own number, where a stable sort by date is enough and far quicker.
        plain = sorted([entry for entry in self.entries if entry.seq not in apart], key=attrgetter("date"))
        return _merged(plain, [entry for seq, entry in placed.items() if seq not in gone])

    def get(self, seq: int) -> Entry | None:
        """An entry with its date and notes as corrected, whether or not it stands."""
        index = bisect_left(self.entries, seq, key=attrgetter("seq"))
        if index < len(self.entries) and self.entries[index].seq == seq:
            return self.corrected(self.entries[index])
        return None

    def concerns(self, seq: int | None) -> bool:
        """Whether a correction of that entry would change this timeline."""
        return seq is not None and (seq in self._replacements or self.get(seq) is not None)

    def corrected(self, entry: Entry) -> Entry:
        return self._revised.get(entry.seq, entry)

    def stands(self, seq: int) -> bool:
        return seq not in self.voided and seq not in self.replaced

    def line_of(self, entry: Entry) -> list[Entry]:
        """An entry's original and all its replacements, oldest first."""
        original = original_of(entry)
        seqs = [original, *(each.seq for each in self._replacements.get(original, ()))]
        return [each for each in map(self.get, seqs) if each]

    def standing_for(self, entry: Entry) -> Entry | None:
        return next((each for each in self.line_of(entry) if self.stands(each.seq)), None)

    def predecessor_of(self, replacement: Entry) -> Entry:
        """The latest earlier replacement that is not voided, else the original."""
        original, *between = [each for each in self.line_of(replacement) if each.seq < replacement.seq]
        return next((each for each in reversed(between) if each.seq not in self.voided), original)

    def extended(self, entries: list[Entry]) -> "Timeline":
        if any(entry.target is not None for entry in entries):
            return Timeline(self.entries + entries)
        longer = copy(self)
        longer.entries = self.entries + entries
        longer.standing = _merged(self.standing.copy(), entries)
        return longer

    def first_difference(self, other: "Timeline") -> Position | None:
        """Everything before this position takes effect alike in both."""
        shorter, longer = sorted((self.standing, other.standing), key=len)
        index = len(shorter)
        if longer[:index] != shorter:
            index = next(compress(count(), map(ne, shorter, longer)))
        return min((side[index].position for side in (shorter, longer) if index < len(side)), default=None)


def _merged(ordered: list[Entry], more: list[Entry]) -> list[Entry]:
    if len(more) * 10 > len(ordered):
        return sorted(ordered + more, key=POSITION)
    for entry in more:
        insort(ordered, entry, key=POSITION)
    return ordered
