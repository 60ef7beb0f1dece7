"""Buying, giving and equipping."""

from typing import Annotated, Any, TypeVar

from attrs import evolve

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
from cli.invocation.shorthand import number_in
from projections.basics.coins import amounts_written
from projections.mechanics.equipment import Equip, Unequip
from projections.mechanics.gifts import Give
from projections.mechanics.item_lists import ForEachItem
from projections.mechanics.trade import Buy, Drop, Grant, Sell


def _read_price(text: str) -> int | str:
    return text if amounts_written(text) else whole(0)(text)


Worn = Annotated[list[str], name("ITEM...", "The items.")]
Items = Annotated[list[str], name("ITEM...", "The items. A number before one says how many.")]
Quantity = Annotated[int, number("--quantity", "How many. One if not given.", 1)]
Price = Annotated[
    Any, option("--price", "N", _read_price, "The price of one, instead of the catalog's. It may name coins.")
]
Unlisted = Annotated[bool, switch("--unlisted", "Accept a new item whose name looks like a typo of a known one.")]
AndEquip = Annotated[bool, switch("--equip", "Equip it too.")]


Trade = TypeVar("Trade", Buy, Sell, Grant, Drop)


def _for_each(command: Trade, words: list[str]) -> Trade | ForEachItem:
    if len(words) == 1:
        return command
    read = [whole(1)(count) if (count := number_in(word)) else word for word in words]
    match read:
        case [int(quantity), str(item)] | [str(item), int(quantity)] if command.quantity == 1:
            return evolve(command, item=item, quantity=quantity)
    return ForEachItem(command, read)


def buy(
    character: Character,
    item: Items,
    quantity: Quantity = 1,
    price: Price = None,
    equip: AndEquip = False,
    unlisted: Unlisted = False,
) -> Buy | ForEachItem:
    """Buy items. With --price, an item need not be in the catalog.

    registrar buy Tobin "Training Sabre" 3 Ration
    """
    return _for_each(Buy(character, item[0], quantity, price, equip, unlisted), item)


def sell(character: Character, item: Items, quantity: Quantity = 1, price: Price = None) -> Sell | ForEachItem:
    """Sell an item, for half its catalog price unless a house rule says otherwise.

    registrar sell Tobin "Training Sabre"
    """
    return _for_each(Sell(character, item[0], quantity, price), item)


def grant(
    character: Character,
    item: Items,
    quantity: Quantity = 1,
    unlisted: Unlisted = False,
    equip: AndEquip = False,
) -> Grant | ForEachItem:
    """Hand out loot or a reward. It need not be in the catalog.

    registrar grant Mira "Ox Charm" --note "From the relay keeper"
    """
    return _for_each(Grant(character, item[0], quantity, unlisted, equip), item)


def drop(character: Character, item: Items, quantity: Quantity = 1) -> Drop | ForEachItem:
    """Lose, use up or throw away an item.

    registrar drop Tobin Ration
    """
    return _for_each(Drop(character, item[0], quantity), item)


def give(
    giver: Annotated[str, options.character("FROM", "Who gives.")],
    receiver: Annotated[str | None, options.character("[TO]", "Who receives.")] = None,
    *,
    item: Annotated[str | None, name("[ITEM]", "The item.")] = None,
    quantity: Annotated[int | None, number("--quantity", "How many. One if not given.", 1)] = None,
    amounts: Annotated[dict[str, int], From(amounts_for("give"))],
    everything: Annotated[bool, switch("--everything", "All of their money and items.")] = False,
    split: Annotated[
        bool, switch("--split", "Divide the giver's money, or the amount given, among the party.")
    ] = False,
) -> Give:
    """Pass an item or money from one character to another.

    registrar give Mira Tobin "Ox Charm" --credits 50
    registrar give Chest --split
    """
    return Give(giver, receiver, item, quantity, amounts, everything, split)


def equip(character: Character, item: Worn) -> Equip | ForEachItem:
    """Equip an item. It takes off what is in its slot. Only equipped items change the sheet.

    registrar equip Tobin "Padded Jacket"
    """
    return ForEachItem(Equip(character, item[0]), item) if item[1:] else Equip(character, item[0])


def unequip(character: Character, item: Worn) -> Unequip | ForEachItem:
    """Put an equipped item away.

    registrar unequip Tobin "Padded Jacket"
    """
    return ForEachItem(Unequip(character, item[0]), item) if item[1:] else Unequip(character, item[0])
