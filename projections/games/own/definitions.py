"""What a game's file, or a catalog for that game, can define."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from attrs import evolve, frozen

from ledger.errors import InputError
from ledger.events import EMPTY
from projections.basics import limits
from projections.basics.formulas import formula, symbol_of
from projections.basics.strict import Name, between, key_in_file, mistakes_under, one_of, text_or_number
from projections.basics.violations import Violations
from projections.basics.wording import listed
from projections.engine.character import Character
from projections.engine.game import Game
from projections.mechanics import definitions as shared
from projections.mechanics.amounts import amounts_in_text, price_of
from projections.mechanics.definitions import Bestowed, EffectKind, Figures, Listed, Names, table_of
from projections.mechanics.figures import Condition, Fixed, Harm, PlainDice
from projections.mechanics.levels import not_eligible

# The names of the die that is thrown for each target.
DIE = {"d20", "die"}
# The names by which a formula asks where a character is.
WHEREABOUTS = {"at_site", "deployed"}


def _price(written: object) -> int | str:
    if type(written) is int:
        return limits.checked_number(written, least=0)
    return limits.checked_name(text_or_number(written))


def _level(text: str) -> str:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise InputError(f'"{text}" is not a level. Write it as in {{ 1 = ["Second Wind"] }}.')
    return str(limits.checked_number(int(text), "level", 1, limits.LEVEL))


Price = Annotated[Any, _price]


def why_false(text: str, character: Character, verb: str = "is") -> str:
    """The condition and the numbers in it, such as "Wits >= 13, but Wits is 8"."""
    condition, facts = formula(text), list[str]()
    for name in condition.names:
        number = character.number(symbol := symbol_of(name))
        if not isinstance(number, Sequence):
            shown = "unknown" if number is None else f"{number:,}"
            shown = {"0": "false", "1": "true"}.get(shown, shown) if symbol in WHEREABOUTS else shown
            facts.append(f"{name} {shown}" if facts else f"{name} {verb} {shown}")
    return f"{condition.text}, but {listed(facts) or 'that is never true'}"


def must_meet(character: Character, thing: str, requires: str | None) -> Violations:
    if requires and not formula(requires).value(character.number):
        yield not_eligible(character, thing, why_false(requires, character))


@frozen(kw_only=True, slots=False)
class Attacking(shared.Thing):
    lands: Condition = None
    damage: Harm = None
    critical: Condition = None
    otherwise: Annotated[str, one_of(["half"], "choice")] | None = None

    @property
    def blow_figures(self) -> Figures:
        return {key: text for key in ("lands", "damage", "critical") if (text := getattr(self, key))}

    @property
    def strikes(self) -> bool:
        return bool(self.lands or self.damage)

    @property
    def throws_a_die(self) -> bool:
        return any(DIE.intersection(formula(each).symbols) for each in self.figures.values() if isinstance(each, str))

    @property
    def can_be_resisted(self) -> bool:
        return bool(self.lands)


@frozen(kw_only=True, slots=False)
class Item(shared.Item, Attacking):
    price: Price = None
    slot: Names = ()
    modifiers: Mapping[Name, int] = EMPTY
    traits: Mapping[Name, int] = EMPTY
    ammunition: Name | None = None

    @property
    def slots(self) -> tuple[str, ...]:
        return tuple(self.slot)

    @property
    def is_weapon(self) -> bool:
        return bool(self.slot and self.damage)

    @property
    def is_usable(self) -> bool:
        return super().is_usable and not self.is_weapon

    @property
    def can_be_resisted(self) -> bool:
        return bool(self.lands) or self.is_weapon

    def as_stored_in(self, game: Game[Any]) -> Self:
        with mistakes_under("price"):
            return self if self.price is None else evolve(self, price=price_of(self.price, game))


@frozen(kw_only=True, slots=False)
class Ability(shared.Ability, Attacking):
    requires: Condition = None
    price: Price = None
    cost: Mapping[Name, Fixed] = EMPTY
    modifiers: Mapping[Name, int] = EMPTY

    def price_in(self, game: Game[Any]) -> Mapping[str, int]:
        if isinstance(self.price, str):
            return amounts_in_text(self.price, game)
        if self.price and not game.money:
            raise InputError(f'{game.title} has no money. Name the counter, as in "{self.price} xp".')
        return {game.money: self.price} if self.price and game.money else {}

    @property
    def costs(self) -> Figures:
        return self.cost

    def must_qualify(self, character: Character) -> Violations:
        return must_meet(character, self.name, self.requires)


@frozen(kw_only=True, slots=False)
class Origin(Listed):
    kind: Name = "origin"
    modifiers: Mapping[Name, int] = EMPTY
    grants: Names = ()


@frozen(kw_only=True, slots=False)
class CharacterClass(Listed):
    roll: PlainDice = None
    requires: Condition = None
    modifiers: Mapping[Name, int] = EMPTY
    # The abilities that each level of the class gives.
    grants: Mapping[Annotated[str, _level], Names] = EMPTY


@frozen(kw_only=True, slots=False)
class FoeKind(shared.FoeKind):
    caveats: ClassVar = {
        "effect": " That goes to whoever the foe hits. Give the foe an effect of its own in the fight."
    }

    level: Annotated[int, between(1, limits.LEVEL)] = 1
    lands: Condition = None
    damage: Harm = None
    critical: Condition = None
    effect: Bestowed | None = None
    abilities: tuple[Name, ...] = ()

    @property
    def known(self) -> Sequence[tuple[type[shared.Ability], str]]:
        return [(tables_of(self.table.partition(".")[0]).ability, name) for name in self.abilities]


class Tables(NamedTuple):
    """The definition classes of one game. Each game has its own tables in the catalog."""

    item: type[Item]
    ability: type[Ability]
    origin: type[Origin]
    class_: type[CharacterClass]
    foe: type[FoeKind]
    effect: type[EffectKind]


@cache
def tables_of(system: str) -> Tables:
    sorts: list[Any] = [Item, Ability, Origin, CharacterClass, FoeKind, EffectKind]
    return Tables(*(table_of(cls, system, key_in_file(word)) for cls, word in zip(sorts, Tables._fields, strict=True)))
