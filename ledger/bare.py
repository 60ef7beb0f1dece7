"""Entries read without their session, notes and author, in half the time. Other modules know them as `Foldable`."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any, Final, Self

from attrs import define, evolve

from ledger.codec import Codec, decode_marks, read_day
from ledger.entry import END, UNMARKED, Foldable, Marks, Position
from ledger.events import Event


@define(weakref_slot=False)
class _BareEntry:
    """Its fields are `Final` and not frozen, because a frozen class or a tuple would make a replay a tenth slower."""

    seq: Final[int]
    stream: Final[str]
    date: Final[date]
    event: Final[Event]
    target: Final[int | None]
    marks: Final[Marks]

    @property
    def position(self) -> Position:
        place, seq = self.marks.place, self.seq
        return self.date, (*place, END) if place else (seq, END), seq

    def _replace(self, **changes: Any) -> Self:
        return evolve(self, **changes)


def bare_entries(codec: Codec, stream: str, rows: Sequence[Any]) -> Iterator[Foldable]:
    for seq, day, kind, version, payload, target, marks in rows:
        event = codec.decode(kind, version, payload)
        yield _BareEntry(seq, stream, read_day(day), event, target, decode_marks(marks) if marks else UNMARKED)
