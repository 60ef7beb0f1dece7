"""The envelope around an event, and the order in which entries take effect."""

import sys
from datetime import date
from typing import NamedTuple, Protocol, Self

from attrs import frozen

from ledger.events import Event

# The date of an entry that applies from the very start of the campaign.
BEGINNING = date.min

Day = date
# A place in a day. Entry 12 is at (12,); entry 40, recorded to take effect just before it, is at (12, 40).
Place = tuple[int, ...]
Position = tuple[date, Place, int]
# It closes each place in a position, and so sorts (12, 40) ahead of (12,).
END = sys.maxsize


def position(day: date, place: Place, seq: int) -> Position:
    return day, (*place, END), seq


def end_of(day: date) -> Position:
    return position(day, (END,), 0)


@frozen
class Sender:
    """The player who asked for an entry, or took the turn that it belongs to."""

    player: str
    # None for a turn.
    request: int | None = None

    @property
    def author(self) -> str:
        """Of what they send. It is never a GM's, though a GM may play too, so nobody's undo reaches it."""
        return f"{self.player} (player)"


@frozen
class Marks:
    """Details that few entries have. They are stored together in one column."""

    place: Place = ()
    # When a version of a deed has several entries, each holds the number of the first.
    bundle: int | None = None
    # The (entry, rule) pairs that this entry's ruling excuses, and how large each violation was. Format 1 has no sizes.
    excuses: tuple[tuple[int, str], ...] = ()
    sizes: tuple[int, ...] = ()
    # In a version that no GM typed, but that followed from a change to its sources: the version that was typed.
    reworks: int | None = None
    sender: Sender | None = None


UNMARKED = Marks()


class Foldable(Protocol):
    """What a fold reads of an entry: all but its session, notes and author."""

    @property
    def seq(self) -> int: ...
    @property
    def stream(self) -> str: ...
    @property
    def date(self) -> date: ...
    @property
    def event(self) -> Event: ...
    @property
    def target(self) -> int | None: ...
    @property
    def marks(self) -> Marks: ...
    @property
    def position(self) -> Position: ...
    def _replace(self, *, seq: int = ..., date: Day = ..., marks: Marks = ...) -> Self: ...


class Entry(NamedTuple):
    seq: int
    stream: str
    date: date
    event: Event
    # The entry that this one corrects. A replacement points at the first of its line, never at a replacement.
    target: int | None = None
    marks: Marks = UNMARKED
    session: int | None = None
    note: str | None = None
    gm_note: str | None = None
    ruling: str | None = None
    author: str = ""
    recorded_at: str = ""
    # The first entry of its transaction, and of its command: a notes file is one batch of many commands.
    batch: int = 0
    command: int = 0

    @property
    def version(self) -> int:
        """Identifies the version of a deed that this entry belongs to, by the number of that version's first entry."""
        return self.marks.bundle or self.seq

    @property
    def typed_version(self) -> int:
        return self.marks.reworks or self.version

    @property
    def place(self) -> Place:
        return self.marks.place or (self.seq,)

    @property
    def position(self) -> Position:
        place, seq = self.marks.place, self.seq
        return self.date, (*place, END) if place else (seq, END), seq
