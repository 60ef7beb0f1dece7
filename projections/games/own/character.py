"""A game that a GM wrote, and one of its characters inside a fold."""

import re
from collections.abc import Mapping, Sequence
from typing import cast

from attrs import define, field, frozen

from ledger.events import EMPTY, Document
from projections.basics.formulas import Formula, Number, symbol_of
from projections.engine.character import Character
from projections.engine.game import Game
from projections.engine.values import Abilities
from projections.games.own.definitions import Tables, tables_of
from projections.games.own.rulebook import TRAITS, Rulebook
from projections.games.own.values import Build, OwnValues, ValueInputs


@define
class OwnCharacter(Character):
    build: Build = field(factory=Build)
    stat_points: int = 0

    @property
    def book(self) -> Rulebook:
        return cast(OwnGame, self.game).book

    @property
    def tables(self) -> Tables:
        return tables_of(self.system)

    @property
    def values(self) -> OwnValues:
        book = self.book
        situational = {symbol: self._situational_number(symbol) for symbol in book.situational_names}
        pools = (self.losses, self.seen_pools or EMPTY) if book.reads_pools else (EMPTY, EMPTY)
        counters = {name: self.total(name) for name in book.counters_in_values}
        return self.worked_out(OwnValues, ValueInputs(self.system, book, self.build, situational, *pools), counters)

    @property
    def level(self) -> int:
        return self.build.level

    @property
    def abilities(self) -> Abilities:
        """In the order in which they came."""
        return dict(sorted(self.values.abilities.items(), key=lambda each: each[1].entry or 0))

    def number(self, symbol: str) -> Number:
        if counter := self.book.counters_by_symbol.get(symbol):
            return self.total(counter)
        numbers = self.values.numbers
        return numbers[symbol] if symbol in numbers else self._situational_number(symbol)

    def _situational_number(self, symbol: str) -> Number:
        group, _, trait = symbol.partition(".")
        if group not in TRAITS:
            return super().number(symbol)
        copies = (
            (self.setting.find(self.tables.item, name), quantity if group == "carried" else int(key in self.equipped))
            for key, (name, quantity) in self.inventory.items()
        )
        traits = ((each, count) for item, count in copies if item for each in item.traits.items())
        return sum(amount * count for (name, amount), count in traits if symbol_of(name) == trait)

    def has_score(self, stat: str) -> bool:
        return stat in self.build.stats

    def maximum(self, pool: str) -> int:
        return self.values.number(pool) or 0


@frozen(eq=False, kw_only=True)
class OwnGame(Game[OwnCharacter]):
    book: Rulebook
    # As its file defines them, by table.
    definitions: Document = EMPTY

    def names_in(self, formula: Formula, catalog: Mapping[str, Sequence[str]]) -> list[str]:
        """Any trait may be named. One that no item has adds up to 0."""
        tables = tables_of(self.system)
        traits = [each for each in formula.symbols if re.fullmatch(rf"(target\.)?({'|'.join(TRAITS)})\.\w+", each)]
        others = "rolled", *catalog[tables.class_.table], *catalog[tables.origin.table]
        return [
            *super().names_in(formula, catalog),
            *self.book.modifiable,
            *others,
            *(each.removeprefix("target.") for each in traits),
        ]
