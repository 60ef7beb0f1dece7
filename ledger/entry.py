"""The envelope around an event, and the order in which entries take effect."""

import sys
from datetime import date
from typing import Final, NamedTuple

from attrs import define, frozen

from ledger.events import Event

# The date of what holds from the very beginning.
BEGINNING = date.min

# A place in a day. Entry 12 is at (12,); entry 40, recorded to take effect just before it, is at (12, 40).
Place = tuple[int, ...]
Position = tuple[date, Place, int]


def position(day: date, place: Place, seq: int) -> Position:
    # The end marker sorts (12, 40) ahead of (12,).
    return day, (*place, sys.maxsize), seq


def end_of(day: date) -> Position:
    return position(day, (sys.maxsize,), 0)


@frozen
class Marks:
    """What few entries have, kept together in one column."""

    place: Place = ()
    # The first entry of the version of a deed that this one belongs to, unless it is that version's only one.
    bundle: int | None = None
    # The (entry, rule) pairs that this entry's ruling excuses, and how large each violation was. Format 1 has no sizes.
    excuses: tuple[tuple[int, str], ...] = ()
    sizes: tuple[int, ...] = ()


UNMARKED = Marks()


@define(weakref_slot=False)
class BareEntry:
    """As much of an entry as a character's fold needs, which is far quicker to read: no session, notes or author.

    Only the type checker keeps it from changing. A tuple or a frozen class would add a tenth to a replay.
    """

    seq: Final[int]
    stream: Final[str]
    date: Final[date]
    event: Final[Event]
    target: Final[int | None]
    marks: Final[Marks]

    @property
    def position(self) -> Position:
        return position(self.date, self.marks.place or (self.seq,), self.seq)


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
        """What the entries of one version of a deed have in common: the number of the first."""
        return self.marks.bundle or self.seq

    @property
    def place(self) -> Place:
        return self.marks.place or (self.seq,)

    @property
    def position(self) -> Position:
        return position(self.date, self.place, self.seq)


AnyEntry = Entry | BareEntry
