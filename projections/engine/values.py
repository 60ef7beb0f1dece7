"""A character's values: what follows from a build, the gear, the effects and the setting."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from ledger.entry import Position
from ledger.events import EMPTY
from projections.basics.names import key_of
from projections.basics.terms import Term, total
from projections.engine.game import Definition
from projections.engine.setting import Setting


class Holding(NamedTuple):
    name: str
    quantity: int


class Worn(NamedTuple):
    name: str
    entry: int


class Learned(NamedTuple):
    """An ability that a character knows."""

    table: str
    name: str
    entry: int | None = None
    paid: Mapping[str, int] = EMPTY

    @property
    def key(self) -> tuple[str, str]:
        return self.table, key_of(self.name)


Abilities = Mapping[tuple[str, str], Learned]


class Effect(NamedTuple):
    name: str
    modifiers: Mapping[str, int]
    until: date | None
    secret: bool
    entry: int
    # The turns that it has left, and what it does as each starts.
    turns: int | None = None
    each_turn: Mapping[str, int] = EMPTY
    # How many days of the story it lasts, from where, and the story's date on which it ends. A fold fills those in.
    days: int | None = None
    since: Position | None = None
    ends: str | None = None
    skips_turns: bool = False
    # The damage to each pool that it can still take.
    absorbs: Mapping[str, int] = EMPTY


class Source(NamedTuple):
    """Something that modifies values: an item, a class, a tech, an effect."""

    label: str
    modifiers: Mapping[str, int]
    entry: int | None = None
    # The kind of weapon that its attack modifiers are limited to.
    only_for: str | None = None


def running(effects: Iterable[Effect], day: date) -> list[Effect]:
    return [effect for effect in effects if effect.until is None or day <= effect.until]


B = TypeVar("B")
D = TypeVar("D", bound=Definition)


class Values(ABC, Generic[B]):
    """Each is worked out when it is first asked for."""

    def __init__(
        self,
        build: B,
        counters: Mapping[str, int],
        effects: tuple[Effect, ...],
        equipped: Mapping[str, Worn],
        learned: tuple[Learned, ...],
        things_revealed: frozenset[str],
        setting: Setting,
        day: date,
        conceals: Callable[[str], bool],
    ) -> None:
        self.basis = build, counters, effects, equipped, learned, things_revealed, setting
        self.learned = learned
        self.build, self.counters, self.equipped, self.setting = build, counters, equipped, setting
        self.effects = running(effects, day)
        # They hold until the first of the effects wears off.
        self.last_day = min([effect.until for effect in self.effects if effect.until], default=date.max)
        self._totals: dict[str, int] = {}
        self.sources = [
            *(each for each in self._sources() if not (each.modifiers and conceals(each.label))),
            *(Source(effect.name, effect.modifiers, effect.entry) for effect in self.effects),
        ]

    @abstractmethod
    def _sources(self) -> Iterator[Source]: ...

    @abstractmethod
    def terms(self, key: str) -> list[Term]: ...

    def _granted(self) -> Iterable[Learned]:
        """The abilities that come with the build."""
        return ()

    @cached_property
    def abilities(self) -> Abilities:
        return {each.key: each for each in (*self._granted(), *self.learned)}

    def known(self, cls: type[D]) -> list[tuple[D, int | None]]:
        """The abilities of one table, each with the entry that brought it."""
        own = (each for each in self.abilities.values() if each.table == cls.table)
        return [(found, each.entry) for each in own if (found := self.setting.find(cls, each.name))]

    def __getitem__(self, key: str) -> int:
        if key not in self._totals:
            self._totals[key] = total(self.terms(key))
        return self._totals[key]

    def bonuses(self, key: str) -> list[Term]:
        return [Term(each.label, each.modifiers[key], each.entry) for each in self.sources if key in each.modifiers]
