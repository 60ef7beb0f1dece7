"""What a story may say of a fight, beyond its characters' own entries. It holds none of a foe's numbers."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ledger.entry import Entry, Position


class Fate(Enum):
    JOINED = auto()
    FELL = auto()
    FLED = auto()
    TURNED = auto()


class Aside(NamedTuple):
    """An opponent's coming, falling, going or changing sides."""

    fate: Fate
    name: str
    note: str | None
    position: Position
    session: int | None
    # Of the deed that brought it about.
    version: int


class TurnEnd(NamedTuple):
    position: Position
    session: int | None
    version: int
    round: int


class FoeAct(NamedTuple):
    stream: str
    name: str
    # A blow in words, or the name of an ability.
    text: str


class Tale(NamedTuple):
    title: str | None
    start: Position
    # None while it goes on.
    end: Entry | None
    streams: frozenset[str]
    # The streams of the other side.
    against: frozenset[str]
    # Such as "2 × Ash Hound". Players know a hidden one by name once one of theirs has had to do with them.
    opponents: Sequence[str]
    # Every opponent is a player's character.
    is_sparring: bool
    asides: Sequence[Aside]
    # Of the opponents, as it ended: how many were down, had fled, and were standing.
    down: int
    gone: int
    standing: int
    # The opponents' turns.
    turn_ends: Sequence[TurnEnd]
    # What foes did to characters: blows by the entry of whoever took them, and abilities by the version of the deed.
    blows: Mapping[int, FoeAct]
    uses: Mapping[int, FoeAct]


def fights_in(entries: Iterable[Entry | None]) -> list[str]:
    """It goes by the field, so that a story with no fight loads nothing of them."""
    return list(dict.fromkeys(fight for entry in entries if entry and (fight := getattr(entry.event, "fight", None))))
