"""A value is a sum of labelled terms. The sheet shows the sum and `explain` the terms."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from typing import Generic, NamedTuple, TypeVar

from projections.campaign.setting import Setting


class Term(NamedTuple):
    label: str
    amount: int
    entry: int | None = None


class Explanation(NamedTuple):
    terms: list[Term]
    formula: str | None = None


class Effect(NamedTuple):
    name: str
    modifiers: Mapping[str, int]
    until: date | None
    secret: bool
    entry: int


class Source(NamedTuple):
    """Something that modifies values: an item, a class, a tech, an effect."""

    label: str
    modifiers: Mapping[str, int]
    entry: int | None = None
    # The kind of weapon that its attack modifiers are limited to.
    only_for: str | None = None


def total(terms: Iterable[Term]) -> int:
    return sum([term.amount for term in terms])


def at_least_zero(terms: list[Term]) -> list[Term]:
    shortfall = -total(terms)
    return [*terms, Term("never below 0", shortfall)] if shortfall > 0 else terms


def running(effects: Iterable[Effect], day: date) -> list[Effect]:
    return [effect for effect in effects if effect.until is None or day <= effect.until]


B = TypeVar("B")


class Reckoning(ABC, Generic[B]):
    """The values that follow from a build, its effects and the setting, each worked out when first asked for."""

    def __init__(self, build: B, effects: tuple[Effect, ...], setting: Setting, day: date) -> None:
        self.build = build
        self.setting = setting
        self.effects = running(effects, day)
        self._all_effects = effects
        self._last_day = min([effect.until for effect in self.effects if effect.until], default=date.max)
        self._totals: dict[str, int] = {}
        self.sources = [
            *self._sources(),
            *(Source(effect.name, effect.modifiers, effect.entry) for effect in self.effects),
        ]

    def holds_for(self, build: B, effects: tuple[Effect, ...], setting: Setting, day: date) -> bool:
        """The inputs are immutable, so while they are the same objects nothing can be stale."""
        same = build is self.build and effects is self._all_effects and setting is self.setting
        return same and day <= self._last_day

    @abstractmethod
    def _sources(self) -> Iterator[Source]: ...

    @abstractmethod
    def terms(self, key: str) -> list[Term]: ...

    def __getitem__(self, key: str) -> int:
        if key not in self._totals:
            self._totals[key] = total(self.terms(key))
        return self._totals[key]

    def bonuses(self, key: str) -> list[Term]:
        return [Term(each.label, each.modifiers[key], each.entry) for each in self.sources if key in each.modifiers]
