"""What a game's file says, key by key."""

from collections.abc import Mapping
from functools import cached_property
from graphlib import TopologicalSorter
from itertools import pairwise
from typing import Annotated, Any

from attrs import frozen

from ledger.errors import InputError
from ledger.events import EMPTY
from projections.basics import limits
from projections.basics.formulas import WORD, formula, symbol_of
from projections.basics.strict import Count, Name, between, text_or_number
from projections.games.own.definitions import WHEREABOUTS, Ability, Attacking, CharacterClass, FoeKind, Item, Origin
from projections.mechanics.definitions import EffectKind, Rest
from projections.mechanics.figures import Condition, Fixed, Harm, PlainDice

# The name of the one ruleset that all such games share.
ENGINE = "own"
SHORT_NAME = 40
# A formula can add up a trait over these items, as in carried.weight.
TRAITS = ("carried", "equipped")


def _short_name(text: str) -> str:
    return limits.checked_text(limits.checked_name(text), SHORT_NAME, "name")


def _quantity_name(text: str) -> str:
    """The name of a stat, counter or value. It must work in a formula and as an option."""
    name = _short_name(text)
    if not (name[0].isalpha() and WORD.fullmatch(symbol_of(name))) or name.endswith(("_", "-")):
        raise InputError(f'"{name}" cannot be a name. Start with a letter, and use letters, digits and spaces.')
    return name


def _bounds(numbers: tuple[int, ...]) -> tuple[int, ...]:
    if len(numbers) != 2 or numbers[0] > numbers[1]:
        raise InputError("give the lowest and the highest, as in [3, 18].")
    return numbers


def _filled(numbers: tuple[int, ...]) -> tuple[int, ...]:
    limits.checked_number(len(numbers), "length of a table", 1, limits.LEVEL)
    return numbers


ShortName = Annotated[str, _short_name]
Quantity = Annotated[str, _quantity_name]
FormulaText = Annotated[Any, lambda written: formula(text_or_number(written)).text]


@frozen
class Levels:
    counter: Name
    # For level 2, level 3 and so on.
    needs: tuple[Count, ...]
    spends: bool = False
    requires: Condition = None
    message: str | None = None
    # The stat points for reaching a level.
    train: Fixed = 0
    train_cap: int | None = None

    def require_sense(self) -> None:
        limits.checked_number(len(self.needs) + 1, "highest level", 1, limits.LEVEL)
        if not self.spends and any(lower > higher for lower, higher in pairwise(self.needs)):
            raise InputError("these are totals, so none can be below the last. For costs, write spends = true.")


@frozen
class Rule:
    name: ShortName
    holds: FormulaText
    message: str | None = None


@frozen
class FightRules:
    # Without it, turns go by the order of joining.
    initiative: Condition = "0"
    # The pool that damage goes to, if not HP or else the first.
    down: Name | None = None
    die: PlainDice = "1d20"
    lands: Condition = None
    damage: Harm = None
    critical: Condition = None


def attack_with(rules: FightRules, means: Item | FoeKind | None = None) -> Attacking:
    """The game's attack, with any keys that a weapon or a foe gives in their place. With no weapon it has no name."""
    keys = {key: (means and getattr(means, key)) or getattr(rules, key) for key in ("lands", "damage", "critical")}
    keys["lands"] = keys["lands"] or "1"
    if isinstance(means, Item):
        return Attacking(name=means.name, effect=means.effect, otherwise=means.otherwise, **keys)
    return Attacking(name="", effect=means.effect if means else None, **keys)


@frozen(slots=False)
class Rulebook:
    name: ShortName
    noun: ShortName = "character"
    money: Name | None = None
    coins: Mapping[Quantity, Annotated[int, between(1, limits.AMOUNT)]] = EMPTY
    pools: tuple[Name, ...] = ()
    stats: Mapping[Quantity, Annotated[tuple[int, ...], _bounds]] = EMPTY
    counters: Mapping[Quantity, Count] = EMPTY
    tables: Mapping[Quantity, Annotated[tuple[int, ...], _filled]] = EMPTY
    levels: Levels | None = None
    values: Mapping[Quantity, FormulaText] = EMPTY
    rule: tuple[Rule, ...] = ()
    fight: FightRules | None = None
    rest: tuple[Rest, ...] = ()
    # These go into the catalog, so a stored rulebook keeps them under "catalog".
    item: tuple[Item, ...] = ()
    ability: tuple[Ability, ...] = ()
    origin: tuple[Origin, ...] = ()
    class_: tuple[CharacterClass, ...] = ()
    foe: tuple[FoeKind, ...] = ()
    effect: tuple[EffectKind, ...] = ()

    @property
    def highest_level(self) -> int:
        return len(self.levels.needs) + 1 if self.levels else 1

    def needs(self, level: int) -> dict[str, int]:
        """What reaching a level needs. Empty for a level that the game does not have."""
        if self.levels and 1 < level <= self.highest_level:
            return {self.levels.counter: self.levels.needs[level - 2]}
        return {}

    @property
    def modifiable(self) -> list[str]:
        return [*self.stats, *self.values]

    @cached_property
    def working_order(self) -> list[str]:
        """The stats, and then each value after those that it uses. Raises CycleError if there is no such order."""
        named = {symbol_of(name): name for name in self.values}
        named |= {f"current.{symbol}": name for symbol, name in named.items()}
        uses = {
            name: [named[each] for each in formula(text).symbols if each in named] for name, text in self.values.items()
        }
        return [*self.stats, *TopologicalSorter(uses).static_order()]

    @cached_property
    def situational_names(self) -> list[str]:
        """The names in the values' formulas that depend on where a character is or on what they carry."""
        symbols = self._symbols_in_values - {symbol_of(name) for name in (*self.modifiable, *self.counters)}
        return [each for each in symbols if each in WHEREABOUTS or each.partition(".")[0] in TRAITS]

    @cached_property
    def counters_by_symbol(self) -> dict[str, str]:
        return {symbol_of(name): name for name in self.counters}

    @cached_property
    def counters_in_values(self) -> list[str]:
        """The counters that the values' formulas use. A change to any other leaves the values as they are."""
        return [name for symbol, name in self.counters_by_symbol.items() if symbol in self._symbols_in_values]

    @cached_property
    def _symbols_in_values(self) -> set[str]:
        return {symbol for text in self.values.values() for symbol in formula(text).symbols}

    @cached_property
    def reads_pools(self) -> bool:
        texts = *self.values.values(), *(rule.holds for rule in self.rule)
        return any(symbol.startswith("current.") for text in texts for symbol in formula(text).symbols)
