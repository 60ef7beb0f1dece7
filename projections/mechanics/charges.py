"""Charges: how many times an ability, or one copy of an item, can be used before a rest refills it."""

from functools import lru_cache
from typing import Any

from projections.basics.names import key_of, match
from projections.basics.violations import Violation, Violations
from projections.basics.wording import counted
from projections.engine.character import Character
from projections.engine.setting import Setting
from projections.mechanics.belongings import defined, held
from projections.mechanics.definitions import Ability, Item, Thing
from projections.mechanics.figures import value_for
from projections.mechanics.party import Who
from projections.mechanics.pools import Recover

# A sheet lists the charges of this many copies at most.
MOST_COPIES = 1_000


def _charged(character: Character, name: str) -> Item | None:
    item = defined(character, name)
    return item if isinstance(item, Item) and item.charges else None


def left_in_copies(character: Character, name: str) -> list[int]:
    """The charges left in each copy, the emptiest first. Empty for an item that has no charges."""
    if not ((item := _charged(character, name)) and item.charges):
        return []
    spent, copies = character.item_charges_spent.get(key_of(name), ()), min(held(character, name), MOST_COPIES)
    return [max(0, item.charges - each) for each in (*spent, *[0] * (copies - len(spent)))]


def must_be_charged(character: Character, name: str, charges: int) -> Violations:
    if (item := _charged(character, name)) and (copies := left_in_copies(character, name)) and sum(copies) < charges:
        yield _no_charges(f"{character.name}'s {name} has", sum(copies), charges, item, character)


def _no_charges(lead: str, left: int, needed: int, thing: Thing, character: Character) -> Violation:
    message = f"{lead} {counted(left, 'charge')} and needs {needed:,}." if left else f"{lead} no charges left."
    rest = Recover(Who([character.name]), thing.recharge[0]) if thing.recharge else None
    return Violation("no-charges", message, ("To refill it: ", rest) if rest else (), needed - left)


def spend_from_item(character: Character, name: str, charges: int) -> None:
    """Spends each charge from the emptiest copy that has one."""
    item, key = _charged(character, name), key_of(name)
    spent = [*character.item_charges_spent.get(key, ())]
    for _ in range(charges if item else 0):
        spent += [0] * (len(spent) < held(character, name) and 0 not in spent)
        if item and (working := [index for index, each in enumerate(spent) if each < (item.charges or 0)]):
            spent[working[0]] += 1
    character.item_charges_spent = {**character.item_charges_spent, key: tuple(filter(None, spent))}


def _key(ability: Ability) -> tuple[str, str]:
    return ability.table, key_of(ability.name)


def left_in_ability(character: Character, ability: Ability) -> int:
    spent = character.ability_charges_spent.get(_key(ability), 0)
    return max(0, value_for(character, ability.charges or 0) - spent)


def must_be_ready(character: Character, ability: Ability) -> Violations:
    if ability.charges and not left_in_ability(character, ability):
        yield _no_charges(f"{character.name}'s {ability.name} has", 0, 1, ability, character)


def spend_from_ability(character: Character, ability: Ability) -> None:
    if ability.charges and left_in_ability(character, ability):
        spent = character.ability_charges_spent
        character.ability_charges_spent = {**spent, _key(ability): spent.get(_key(ability), 0) + 1}


def _charged_abilities(character: Character) -> list[Ability]:
    return _charged_among(tuple(character.abilities), character.setting, character.system)


@lru_cache(maxsize=256)
def _charged_among(keys: tuple[tuple[str, str], ...], setting: Setting, system: str) -> list[Ability]:
    """Cached, since a history asks after every entry."""
    tables: dict[str, Any] = {cls.table: cls for cls in setting.game(system).tables}
    found = (setting.find(tables[table], name) for table, name in keys)
    return [each for each in found if each and each.charges]


def left_in_abilities(character: Character) -> dict[str, int]:
    return {each.name: left_in_ability(character, each) for each in _charged_abilities(character)}


def recharge(character: Character, rest: str) -> None:
    if character.ability_charges_spent:
        ready = {_key(each) for each in _charged_abilities(character) if match(rest, each.recharge)}
        spent = character.ability_charges_spent
        character.ability_charges_spent = {key: count for key, count in spent.items() if key not in ready}
    character.item_charges_spent = {
        key: copies
        for key, copies in character.item_charges_spent.items()
        if not ((item := _charged(character, key)) and match(rest, item.recharge))
    }
