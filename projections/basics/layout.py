"""A sheet as one list of facts, in no game's terms. The terminal and the site draw only from this."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from attrs import Factory, frozen

from ledger.errors import Words


class Fact(NamedTuple):
    """One fact, such as "STR 7 (-1)", "Ration ×6" or "Rest"."""

    label: str
    value: int | str | None = None
    # The field that explains it.
    field: str | None = None
    aside: str | None = None

    @property
    def figure(self) -> str:
        return f"{self.value:,}" if isinstance(self.value, int) else self.value or ""

    def __str__(self) -> str:
        return " ".join(filter(None, [self.label, self.figure, self.aside and f"({self.aside})"]))


class Measure(StrEnum):
    PROGRESS = "progress"
    HEALTH = "health"
    RESERVE = "reserve"


class Gauge(NamedTuple):
    label: str
    value: int
    # None where there is nothing more to reach.
    most: int | None
    field: str
    measure: Measure = Measure.RESERVE
    # Where room is short, its numbers are shown without the bar.
    is_minor: bool = False

    @property
    def figure(self) -> str:
        return f"{self.value:,}" + ("" if self.most is None else f" / {self.most:,}")

    def filled(self, length: int) -> int:
        """How much of a bar of this length is filled. It is full only at the maximum, and empty only at 0."""
        if self.value <= 0:
            return 0
        return length if not self.most or self.value >= self.most else max(1, self.value * length // self.most)


class Facts(NamedTuple):
    """Facts of one sort, such as attacks or gear."""

    label: str
    facts: Sequence[Fact]
    separator: str = " · "

    @property
    def text(self) -> str:
        return self.separator.join(map(str, self.facts))


class Detail(NamedTuple):
    """A few words, such as who plays the character."""

    label: str
    text: str | None


class Prose(NamedTuple):
    """Text of any length, as somebody wrote it."""

    label: str
    text: str | None


class CardLayout(NamedTuple):
    title: str
    subtitle: str
    facts: Sequence[Fact]
    # What sets this one apart from the others, such as "wielded".
    mark: str | None = None


@frozen(kw_only=True)
class Layout:
    """Any part may be left out, and a row with no text is not drawn."""

    name: str
    description: str = ""
    # Such as "NPC" or "dead".
    tags: Sequence[str] = ()
    # The first is also shown beside the character in a list.
    gauges: Sequence[Gauge] = ()
    counters: Sequence[Fact] = ()
    # Rows of short numbers, the most important row first.
    tiles: Sequence[Sequence[Fact]] = ()
    rows: Sequence[Facts | Detail | Prose] = ()
    cards: Sequence[CardLayout] = ()
    next: str | None = None
    # What the GM could type next. Players are not shown it.
    advice: Words = ()
    # Where the character is, in a game that has places.
    place: str | None = None
    # For a field or a group, the filter of the history that shows its changes, such as "Travel".
    kinds: Mapping[str, str] = Factory(dict)
