"""What a story may say of a fight, beyond its characters' own entries. It holds none of a foe's numbers."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ledger.entry import Entry, Position


class Fall(NamedTuple):
    name: str
    position: Position
    session: int | None


class Aside(NamedTuple):
    """A foe's coming or going, which no character's entries tell."""

    text: str
    note: str | None
    position: Position
    session: int | None

    def __str__(self) -> str:
        return f"{self.text} ({self.note})" if self.note else self.text


class Tale(NamedTuple):
    title: str | None
    start: Position
    # None while it goes on.
    end: Entry | None
    streams: frozenset[str]
    # Such as "2 × Ash Hound". Players know a hidden one by name once one of theirs has had to do with them.
    opponents: Sequence[str]
    falls: Sequence[Fall]
    asides: Sequence[Aside]
    # Of the opponents, as it ended: how many were down, had left, and were standing.
    down: int
    gone: int
    standing: int
    # By session, the last round in which an opponent had a turn.
    rounds: Mapping[int | None, int]


def fights_in(entries: Iterable[Entry | None]) -> list[str]:
    """It goes by the field, so that a story with no fight loads nothing of them."""
    return list(dict.fromkeys(fight for entry in entries if entry and (fight := getattr(entry.event, "fight", None))))
