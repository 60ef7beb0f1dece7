"""The lines of a notes file, and which of them is which in a file that was edited."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from attrs import frozen

from ledger.chain import digest
from ledger.errors import Words
from projections.basics.advice import Command
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Instruction

# How many leading characters of two digests must match for: the same line, the same first two words, the same first
# word, and any line.
LIKENESSES = (None, 8, 4, 0)


@lru_cache(maxsize=2**16)
def digest_of(words: tuple[str, ...]) -> str:
    return digest(words[:1])[:4] + digest(words[:2])[:4] + digest(words)[:16]


class Line(NamedTuple):
    number: int
    words: tuple[str, ...]
    # The command's name, which is its first word or two.
    verb: str
    # Whether the line gives its own date, so that its place in the file does not matter.
    is_dated: bool = False
    # Why the line cannot be split into words. That matters only if it is not recorded yet.
    problem: Words = ()

    @property
    def digest(self) -> str:
        return digest_of(self.words)

    def has_command_of(self, other_digest: str) -> bool:
        width = 4 * len(self.verb.split())
        return self.digest[:width] == other_digest[:width]


class ParsedLine(NamedTuple):
    # Its first argument, such as the name that an enrollment gives.
    subject: str | None
    # Builds the command. It needs the campaign so far, for words such as "tomorrow".
    read: Callable[[Campaign], Instruction]


class Pairing(NamedTuple):
    """For each new line that has one, the index of its old self."""

    in_place: dict[int, int]
    moved: dict[int, int]

    @property
    def all(self) -> dict[int, int]:
        return self.in_place | self.moved


def pair(old: Sequence[str], new: Sequence[str], known: Mapping[int, int] | None = None) -> Pairing:
    """Pairs old lines with new: first the equal and the known ones, then similar ones, then neighbours."""
    new = [old[known[index]] if known and index in known else each for index, each in enumerate(new)]
    lefts, rights, pairs = dict(enumerate(old)), dict(enumerate(new)), [(-1, -1), (len(old), len(new))]
    moved = {}
    for width in LIKENESSES:
        found: list[tuple[int, int]] = []
        for (old_start, new_start), (old_end, new_end) in pairwise(pairs):
            left = [index for index in range(old_start + 1, old_end) if index in lefts]
            right = [index for index in range(new_start + 1, new_end) if index in rights]
            if left and right:
                matcher = SequenceMatcher(None, [old[a][:width] for a in left], [new[b][:width] for b in right])
                for a, b, size in matcher.get_matching_blocks():
                    found += zip(left[a : a + size], right[b : b + size], strict=True)
        for a, b in found:
            del lefts[a], rights[b]
        pairs = sorted(pairs + found)
        if width is None:
            moved = _take_equals(lefts, rights)
    return Pairing({b: a for a, b in pairs[1:-1]}, moved)


def _take_equals(lefts: dict[int, str], rights: dict[int, str]) -> dict[int, int]:
    waiting = defaultdict(list)
    for index, each in reversed(lefts.items()):
        waiting[each].append(index)
    equals = {index: waiting[each].pop() for index, each in rights.items() if waiting[each]}
    for new, old in equals.items():
        del lefts[old], rights[new]
    return equals


class NotesFile(NamedTuple):
    name: str
    path_digest: str


@frozen
class RunNotes(Command):
    """Records all of the lines or none."""

    lines: Sequence[Line]
    # Only a line that has yet to be recorded is parsed.
    parse: Callable[[Line], ParsedLine]
    # If None, the run is not remembered, and running the lines again records them again.
    file: NotesFile | None = None
    redo: bool = False
    again: bool = False
