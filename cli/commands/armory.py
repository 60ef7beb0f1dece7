"""Buying, giving and equipping."""

from typing import Annotated, Any

from cli.invocation import options
from cli.invocation.amounts import amounts_for
from cli.invocation.option_groups import From
from cli.invocation.options import (
    Character,
    name,
    number,
    option,
    switch,
    whole,
)
from projections.basics.coins import amounts_written
from projections.mechanics.equipment import Equip, Unequip
from projections.mechanics.gifts import Give
from projections.mechanics.trade import Buy, Drop, Grant, Sell


def _read_price(text: str) -> int | str:
    return text if amounts_written(text) else whole(0)(text)


Item = Annotated[str, name("ITEM", "The item.")]
Quantity = Annotated[int, number("--quantity", "How many. One if not given.", 1)]
Price = Annotated[
    Any, option("--price", "N", _read_price, "The price of one, instead of the catalog's. It may name coins.")
]
Unlisted = Annotated[bool, switch("--unlisted", "It is a new item, though its name is close to a known one.")]
AndEquip = Annotated[bool, switch("--equip", "Equip it too.")]


def buy(
    character: Character,
    item: Item,
    quantity: Quantity = 1,
    price: Price = None,
    equip: AndEquip = False,
    unlisted: Unlisted = False,
) -> Buy:
    """Buy an item. With --price, the item need not be in the catalog.

    registrar buy Tobin Ration --quantity 3
    """
    return Buy(character, item, quantity, price, equip, unlisted)


def sell(character: Character, item: Item, quantity: Quantity = 1, price: Price = None) -> Sell:
    """Sell an item, for half its catalog price unless a house rule says otherwise.

    registrar sell Tobin "Training Sabre"
    """
    return Sell(character, item, quantity, price)


def grant(
    character: Character,
    item: Item,
    quantity: Quantity = 1,
    unlisted: Unlisted = False,
    equip: AndEquip = False,
) -> Grant:
    """Hand out loot or a reward. It need not be in the catalog.

    registrar grant Mira "Ox Charm" --note "From the relay keeper"
    """
    return Grant(character, item, quantity, unlisted, equip)


def drop(character: Character, item: Item, quantity: Quantity = 1) -> Drop:
    """Lose, use up or throw away an item.

    registrar drop Tobin Ration
    """
    return Drop(character, item, quantity)


def give(
    giver: Annotated[str, options.character("FROM", "Who gives.")],
    receiver: Annotated[str, options.character("TO", "Who receives.")],
    *,
    item: Annotated[str | None, name("[ITEM]", "The item.")] = None,
    quantity: Annotated[int | None, number("--quantity", "How many. One if not given.", 1)] = None,
    amounts: Annotated[dict[str, int], From(amounts_for("give"))],
    everything: Annotated[bool, switch("--everything", "All of their money and items.")] = False,
) -> Give:
    """Pass an item or money from one character to another.

    registrar give Mira Tobin "Ox Charm" --credits 50
    """
    return Give(giver, receiver, item, quantity, amounts, everything)


def equip(character: Character, item: Item) -> Equip:
    """Equip an item. Only equipped items change the sheet.

    registrar equip Tobin "Padded Jacket"
    """
    return Equip(character, item)


def unequip(character: Character, item: Item) -> Unequip:
    """Put an equipped item away.

    registrar unequip Tobin "Padded Jacket"
    """
    return Unequip(character, item)
