"""A character's stats and values, by the game's formulas."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from projections.basics.formulas import formula, symbol_of
from projections.basics.names import match
from projections.basics.terms import Term, at_least_zero, total
from projections.engine.values import Source, Values
from projections.games.own.rulebook import Rulebook, items_of


class Build(NamedTuple):
    level: int = 1
    # Each score as it was written, and then the changes to it.
    stats: Mapping[str, tuple[Term, ...]] = {}


class Basis(NamedTuple):
    system: str
    book: Rulebook
    build: Build


class OwnValues(Values[Basis]):
    def _sources(self) -> Iterator[Source]:
        for worn in self.equipped.values():
            if item := self.setting.find(items_of(self.build.system), worn.name):
                names = self.build.book.modifiable
                yield Source(item.name, {match(key, names) or key: n for key, n in item.modifiers.items()}, worn.entry)

    @cached_property
    def numbers(self) -> dict[str, int | None]:
        """Under the names that formulas know. None where a formula has no value, or a stat was never set."""
        _, book, build = self.build
        numbers: dict[str, int | None] = {symbol_of(name): self.counters.get(name, 0) for name in book.counters}
        numbers["level"] = build.level
        for key in book.working_order:
            terms = self._terms(key, numbers)
            numbers[symbol_of(key)] = total(terms) if terms else None
        return numbers

    def number(self, key: str) -> int | None:
        return self.numbers.get(symbol_of(key))

    def terms(self, key: str) -> list[Term]:
        return self._terms(key, self.numbers)

    def _terms(self, key: str, numbers: Mapping[str, int | None]) -> list[Term]:
        _, book, build = self.build
        if key in book.stats and key in build.stats:
            terms = [*build.stats[key], *self.bonuses(key)]
        elif key in book.values and (amount := formula(book.values[key]).value(numbers.get)) is not None:
            terms = [Term(book.values[key], amount), *self.bonuses(key)]
        else:
            return []
        return at_least_zero(terms) if key in book.pools else terms
