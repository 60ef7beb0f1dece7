"""Buying, giving and equipping."""

from typing import Annotated

from cli.invocation import options
from cli.invocation.amounts import amounts_for
from cli.invocation.option_groups import From
from cli.invocation.options import (
    Character,
    name,
    number,
    switch,
)
from cli.invocation.recording import Recording
from projections.mechanics import equipment, gifts, trade

Item = Annotated[str, name("ITEM", "The item.")]
Quantity = Annotated[int, number("--quantity", "How many. One if not given.", 1)]
Price = Annotated[int | None, number("--price", "The price of one, instead of the catalog's.", 0)]
Unlisted = Annotated[bool, switch("--unlisted", "It is a new item, though its name is close to a known one.")]
AndEquip = Annotated[bool, switch("--equip", "Equip it too.")]


def buy(
    draft: Recording,
    character: Character,
    item: Item,
    quantity: Quantity = 1,
    price: Price = None,
    and_equip: AndEquip = False,
    unlisted: Unlisted = False,
) -> None:
    """Buy an item. With --price, the item need not be in the catalog.

    registrar buy Tobin Ration --quantity 3
    """
    draft.record(trade.buy(draft, character, item, quantity, price, and_equip, unlisted))


def sell(draft: Recording, character: Character, item: Item, quantity: Quantity = 1, price: Price = None) -> None:
    """Sell an item, for half its catalog price unless a house rule says otherwise.

    registrar sell Tobin "Training Sabre"
    """
    draft.record(trade.sell(draft, character, item, quantity, price))


def grant(
    draft: Recording,
    character: Character,
    item: Item,
    quantity: Quantity = 1,
    unlisted: Unlisted = False,
    and_equip: AndEquip = False,
) -> None:
    """Hand out loot or a reward. It need not be in the catalog.

    registrar grant Mira "Ox Charm" --note "From the relay keeper"
    """
    draft.record(trade.grant(draft, character, item, quantity, unlisted, and_equip))


def drop(draft: Recording, character: Character, item: Item, quantity: Quantity = 1) -> None:
    """Lose, use up or throw away an item.

    registrar drop Tobin Ration
    """
    draft.record(trade.drop(draft, character, item, quantity))


def give(
    draft: Recording,
    giver: Annotated[str, options.character("FROM", "Who gives.")],
    receiver: Annotated[str, options.character("TO", "Who receives.")],
    *,
    item: Annotated[str | None, name("[ITEM]", "The item.")] = None,
    quantity: Annotated[int | None, number("--quantity", "How many. One if not given.", 1)] = None,
    amounts: Annotated[dict[str, int], From(amounts_for("give"))],
    everything: Annotated[bool, switch("--everything", "All of their money and items.")] = False,
) -> None:
    """Pass an item or money from one character to another.

    registrar give Mira Tobin "Ox Charm" --credits 50
    """
    draft.record(gifts.give(draft, giver, receiver, item, quantity, amounts, everything=everything))


def equip(draft: Recording, character: Character, item: Item) -> None:
    """Equip an item. Only equipped items change the sheet.

    registrar equip Tobin "Padded Jacket"
    """
    draft.record(equipment.equip(draft, character, item))


def unequip(draft: Recording, character: Character, item: Item) -> None:
    """Put an equipped item away.

    registrar unequip Tobin "Padded Jacket"
    """
    draft.record(equipment.unequip(draft, character, item))
