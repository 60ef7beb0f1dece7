"""What a game's file says, key by key."""

from collections.abc import Mapping
from functools import cache, cached_property
from graphlib import TopologicalSorter
from itertools import pairwise
from typing import Annotated, Any, ClassVar

from attrs import frozen

from ledger.errors import InputError
from ledger.events import EMPTY
from projections.basics import limits
from projections.basics.formulas import WORD, formula, symbol_of
from projections.basics.names import pick
from projections.basics.strict import Count, Name, text_or_number
from projections.mechanics.acts import Bestowed, Healing, require_known_keys

SHORT_NAME = 40


def _short_name(text: str) -> str:
    return limits.checked_text(limits.checked_name(text), SHORT_NAME, "name")


def _quantity_name(text: str) -> str:
    """It has to serve in a formula, and as an option."""
    name = _short_name(text)
    if not (name[0].isalpha() and WORD.fullmatch(symbol_of(name))) or name.endswith(("_", "-")):
        raise InputError(f'"{name}" cannot be a name. Start with a letter, and use letters, digits and spaces.')
    return name


def _bounds(numbers: tuple[int, ...]) -> tuple[int, ...]:
    if len(numbers) != 2 or numbers[0] > numbers[1]:
        raise InputError("give the lowest and the highest, as in [3, 18].")
    return numbers


def _slots(written: object) -> tuple[str, ...]:
    return tuple(
        limits.checked_name(text_or_number(each)) for each in (written if type(written) is list else [written])
    )


ShortName = Annotated[str, _short_name]
Quantity = Annotated[str, _quantity_name]
FormulaText = Annotated[Any, lambda written: formula(text_or_number(written)).text]


@frozen
class Item:
    table: ClassVar[str]
    name: Name
    price: Count | None = None
    # One, or a list.
    slot: Annotated[Any, _slots] = ()
    modifiers: Mapping[Name, int] = EMPTY
    heal: Healing = EMPTY
    effect: Bestowed | None = None
    description: str | None = None
    secret: bool = False

    @property
    def slots(self) -> tuple[str, ...]:
        return tuple(self.slot)


@cache
def items_of(system: str) -> type[Item]:
    """Each game's items are a table of their own in the catalog."""
    return type("Item", (Item,), {"table": f"{system}.item", "__slots__": ()})


@frozen
class Levels:
    counter: Name
    # For level 2, level 3 and so on.
    needs: tuple[Count, ...]
    spends: bool = False

    def require_sense(self) -> None:
        limits.checked_number(len(self.needs) + 1, "highest level", 1, limits.LEVEL)
        if not self.spends and any(lower > higher for lower, higher in pairwise(self.needs)):
            raise InputError("these are totals, so none can be below the last. For costs, write spends = true.")


@frozen
class Rule:
    name: ShortName
    holds: FormulaText
    message: str | None = None


@frozen(slots=False)
class Rulebook:
    name: ShortName
    noun: ShortName = "character"
    money: Name | None = None
    pools: tuple[Name, ...] = ()
    stats: Mapping[Quantity, Annotated[tuple[int, ...], _bounds]] = EMPTY
    counters: Mapping[Quantity, Count] = EMPTY
    levels: Levels | None = None
    values: Mapping[Quantity, FormulaText] = EMPTY
    rule: tuple[Rule, ...] = ()
    item: tuple[Item, ...] = ()

    @property
    def highest_level(self) -> int:
        return len(self.levels.needs) + 1 if self.levels else 1

    def needs(self, level: int) -> dict[str, int]:
        """Empty for a level that the game does not have."""
        return (
            {self.levels.counter: self.levels.needs[level - 2]}
            if self.levels and 1 < level <= self.highest_level
            else {}
        )

    @property
    def modifiable(self) -> list[str]:
        return [*self.stats, *self.values]

    def require_known_names(self, item: Item) -> None:
        require_known_keys(item, self.pools, self.modifiable)
        for key in item.modifiers:
            pick(key, self.modifiable, "modifier")

    @cached_property
    def working_order(self) -> list[str]:
        """The stats, and then each value after those that it uses. Raises CycleError if there is no such order."""
        named = {symbol_of(name): name for name in self.values}
        uses = {
            name: [named[each] for each in formula(text).symbols if each in named] for name, text in self.values.items()
        }
        return [*self.stats, *TopologicalSorter(uses).static_order()]
