"""What a character carries: finding an item by name, and its coming and going."""

from collections.abc import Iterable
from typing import NamedTuple

from projections.basics import limits
from projections.basics.advice import Look, Page
from projections.basics.layout import Fact, Facts
from projections.basics.names import by_words, key_of, pick_by_words
from projections.basics.violations import Violation, Violations
from projections.engine.character import Character
from projections.engine.game import Goods
from projections.engine.values import Holding


def defined(character: Character, name: str) -> Goods | None:
    return next(filter(None, (character.setting.find(cls, name) for cls in character.game.goods)), None)


def known_names(character: Character) -> list[str]:
    in_catalog = [item.name for cls in character.game.goods for item in character.setting.all(cls)]
    return in_catalog + [each.name for each in character.inventory.values()]


def known_item(character: Character, text: str) -> str:
    """A word of its name will do, when only one item fits or the character has only one that does."""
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


def stock(character: Character, name: str, more: int) -> None:
    """The last of an item comes off as it goes."""
    left = max(0, held(character, name) + more)
    character.inventory = {**character.inventory, key_of(name): Holding(name, left)}
    if not left:
        take_off(character, name)


def take_off(character: Character, name: str) -> None:
    if key_of(name) in character.equipped:
        character.equipped = {key: worn for key, worn in character.equipped.items() if key != key_of(name)}


def goods_text(name: str, quantity: int) -> str:
    return name if quantity == 1 else f"{quantity:,} × {name}"


class Carried(NamedTuple):
    item: str
    quantity: int
    equipped: bool


def on_sheet(character: Character) -> list[Carried]:
    return [
        Carried(*holding, key in character.equipped) for key, holding in character.inventory.items() if holding.quantity
    ]


def gear_row(inventory: Iterable[Carried]) -> Facts:
    return Facts(
        "Gear",
        [
            Fact(
                each.item,
                None if each.quantity == 1 else f"×{each.quantity:,}",
                f"inventory.{each.item}",
                "equipped" if each.equipped else None,
            )
            for each in inventory
        ],
    )
