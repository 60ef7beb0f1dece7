"""What a character carries: finding an item by name, and its coming and going."""

from collections.abc import Sequence

from ledger.events.holdings import AmmunitionSpent
from projections.basics import limits
from projections.basics.advice import Look, Page
from projections.basics.names import by_words, key_of, match, pick_by_words
from projections.basics.violations import Violation, Violations
from projections.engine.character import Character
from projections.engine.deeds import Part
from projections.engine.game import Goods
from projections.engine.values import Holding


def defined(character: Character, name: str) -> Goods | None:
    return next(filter(None, (character.setting.find(cls, name) for cls in character.game.goods)), None)


def known_names(character: Character) -> list[str]:
    in_catalog = [item.name for cls in character.game.goods for item in character.setting.all(cls)]
    return in_catalog + [each.name for each in character.inventory.values()]


def known_item(character: Character, text: str) -> str:
    """Finds an item by name. One word is enough if only one item fits, or the character has only one that does."""
    names = known_names(character)
    owned = [name for name in by_words(text, names) if held(character, name)]
    return pick_by_words(text, owned or names, "item", ("See ", Look(Page.SHEET, character.name), "."))


def checked_quantity(quantity: int) -> int:
    return limits.checked_number(quantity, "quantity", 1)


def held(character: Character, name: str) -> int:
    holding = character.inventory.get(key_of(name))
    return holding.quantity if holding else 0


def must_own(character: Character, name: str, quantity: int = 1) -> Violations:
    if (count := held(character, name)) < quantity:
        has = f"{count:,} of {name} and needs {quantity:,}" if count else f"no {name}"
        yield Violation("not-owned", f"{character.name} has {has}.")


def spent_from(character: Character, name: str, quantity: int) -> tuple[int, ...]:
    """The charges spent from the copies that would be given up. The emptiest copies go first."""
    return character.item_charges_spent.get(key_of(name), ())[:quantity]


def stock(character: Character, name: str, more: int, spent: Sequence[int] = ()) -> None:
    """Adds or removes copies of an item, and unequips it if none is left. New copies may have charges `spent`."""
    key, left = key_of(name), max(0, held(character, name) + more)
    character.inventory = {**character.inventory, key: Holding(name, left)}
    if spent or key in character.item_charges_spent:
        own = character.item_charges_spent.get(key, ())
        copies = own[-more:] if more < 0 else tuple(sorted([*own, *spent], reverse=True))
        character.item_charges_spent = {**character.item_charges_spent, key: copies}
    if not left:
        take_off(character, name)


def ammunition_for(attacker: Character, item: str | None) -> list[Part]:
    """What an attack spends, hit or miss."""
    if not item:
        return []
    return [Part(attacker.stream, AmmunitionSpent(match(item, known_names(attacker)) or item, 1))]


def take_off(character: Character, name: str) -> None:
    if key_of(name) in character.equipped:
        character.equipped = {key: worn for key, worn in character.equipped.items() if key != key_of(name)}


def goods_text(name: str, quantity: int) -> str:
    return name if quantity == 1 else f"{quantity:,} × {name}"
