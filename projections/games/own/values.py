"""A character's stats and values, by the game's formulas."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple, cast

from projections.basics.formulas import Number, formula, symbol_of
from projections.basics.names import as_spelled, match
from projections.basics.terms import Term, at_least_zero, total
from projections.engine.setting import Setting
from projections.engine.values import Learned, Source, Values
from projections.games.own.definitions import CharacterClass, Origin, tables_of
from projections.games.own.events import ClassLevel
from projections.games.own.rulebook import Rulebook
from projections.mechanics.pools import remaining


class Build(NamedTuple):
    level: int = 1
    # Each score as it was written, and then the changes to it.
    stats: Mapping[str, tuple[Term, ...]] = {}
    # The name of each origin, by its kind.
    origins: Mapping[str, str] = {}
    # Each with the entry that took it.
    class_levels: tuple[tuple[ClassLevel, int], ...] = ()
    # A foe's values that take the place of their formulas.
    written: Mapping[str, int] = {}

    @property
    def classes(self) -> dict[str, int]:
        levels: dict[str, int] = {}
        for each, _ in self.class_levels:
            name = match(each.class_name, levels) or each.class_name
            levels[name] = levels.get(name, 0) + 1
        return levels


class ValueInputs(NamedTuple):
    system: str
    book: Rulebook
    build: Build
    # These three are empty unless the game's formulas read them.
    situational: Mapping[str, Number]
    losses: Mapping[str, int]
    seen_pools: Mapping[str, int]


@lru_cache(maxsize=64)
def _not_taken(setting: Setting, system: str) -> dict[str, int]:
    tables = tables_of(system)
    return {symbol_of(each.name): 0 for each in (*setting.all(tables.class_), *setting.all(tables.origin))}


class OwnValues(Values[ValueInputs]):
    @cached_property
    def origins(self) -> list[Origin]:
        table = tables_of(self.build.system).origin
        return [found for name in self.build.build.origins.values() if (found := self.setting.find(table, name))]

    @cached_property
    def classes(self) -> list[CharacterClass]:
        table = tables_of(self.build.system).class_
        return [found for name in self.build.build.classes if (found := self.setting.find(table, name))]

    def _granted(self) -> Iterator[Learned]:
        tables, levels = tables_of(self.build.system), dict[str, int]()
        grants: list[tuple[str, int | None]] = [(name, None) for origin in self.origins for name in origin.grants]
        for each, entry in self.build.build.class_levels:
            if taken := self.setting.find(tables.class_, each.class_name):
                levels[taken.name] = levels.get(taken.name, 0) + 1
                grants += [(name, entry) for name in taken.grants.get(str(levels[taken.name]), ())]
        for name, since in grants:
            if ability := self.setting.find(tables.ability, name):
                yield Learned(ability.table, ability.name, since)

    def _sources(self) -> Iterator[Source]:
        tables, names = tables_of(self.build.system), self.build.book.modifiable
        worn = [(self.setting.find(tables.item, each.name), each.entry) for each in self.equipped.values()]
        lasting: list[tuple[Origin | CharacterClass, int | None]] = [(each, None) for each in self.origins]
        lasting += [(each, None) for each in self.classes]
        for source, entry in (*lasting, *self.known(tables.ability), *worn):
            if source and source.modifiers:
                yield Source(source.name, as_spelled(source.modifiers, names), entry)

    @cached_property
    def numbers(self) -> dict[str, Number]:
        """The values and the numbers that they use, by symbol. None for a formula with no value, or an unset stat."""
        system, book, build, situational, losses, seen_pools = self.build
        # The game's own names come last, since they win over any others.
        numbers: dict[str, Number] = {
            "level": build.level,
            "rolled": sum(each.gain for each, _ in build.class_levels),
            **situational,
            **_not_taken(self.setting, system),
            **{symbol_of(name): 1 for name in build.origins.values()},
            **{symbol_of(name): levels for name, levels in build.classes.items()},
            **{symbol_of(name): table for name, table in book.tables.items()},
            **{symbol_of(name): amount for name, amount in self.counters.items()},
        }
        for key in book.working_order:
            terms = self._terms(key, numbers)
            numbers[symbol_of(key)] = total(terms) if terms else None
            if book.reads_pools and terms and key in book.pools:
                numbers[f"current.{symbol_of(key)}"] = seen_pools.get(key, remaining(losses, key, total(terms)))
        return numbers

    def number(self, key: str) -> int | None:
        return cast(int | None, self.numbers.get(symbol_of(key)))

    def terms(self, key: str) -> list[Term]:
        return self._terms(key, self.numbers)

    def _terms(self, key: str, numbers: Mapping[str, Number]) -> list[Term]:
        book, build = self.build.book, self.build.build
        if key in book.stats and key in build.stats:
            terms = [*build.stats[key]]
        elif key in build.written:
            terms = [Term("as written", build.written[key])]
        elif key in book.values and (amount := formula(book.values[key]).value(numbers.get)) is not None:
            terms = [Term(book.values[key], amount)]
        else:
            return []
        terms += self.bonuses(key)
        return at_least_zero(terms) if key in book.pools else terms

    def trained_score(self, stat: str) -> int:
        """What counts toward the training cap."""
        inborn = (as_spelled(each.modifiers, [stat]).get(stat, 0) for each in self.origins)
        return total(self.build.build.stats.get(stat, ())) + sum(inborn)
