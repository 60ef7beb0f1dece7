"""A cadet's gear and abilities."""

from typing import Annotated

from cli.invocation.options import Character, character, name, number, switch
from cli.invocation.recording import Recording
from projections.games.academy import abilities, armory
from projections.games.academy.events import Dropped, Equipped, GiftGiven, GiftReceived, Granted, Rested, Unequipped
from projections.games.academy.game import GAME

Item = Annotated[str, name("ITEM", "The item.")]
Ability = Annotated[str, name("ABILITY", "The ability.")]
Quantity = Annotated[int, number("--quantity", "How many. One if not given.", 1)]
Price = Annotated[int | None, number("--price", "The price of one, instead of the catalog's.", 0)]


def buy(draft: Recording, cadet: Character, item: Item, quantity: Quantity = 1, price: Price = None) -> None:
    """Buy from the Armory. With --price, the item need not be in the catalog.

    registrar buy Tobin Ration --quantity 3
    """
    found = draft.character(cadet, GAME)
    draft.add(found.stream, armory.buy(found, item, quantity, price))


def sell(draft: Recording, cadet: Character, item: Item, quantity: Quantity = 1, price: Price = None) -> None:
    """Sell an item, for half its catalog price unless a house rule says otherwise.

    registrar sell Tobin "Training Sabre"
    """
    found = draft.character(cadet, GAME)
    draft.add(found.stream, armory.sell(found, item, quantity, price))


def grant(
    draft: Recording,
    cadet: Character,
    item: Item,
    quantity: Quantity = 1,
    unlisted: Annotated[
        bool, switch("--unlisted", "It is a new item, though its name is close to a known one.")
    ] = False,
) -> None:
    """Hand out loot or a reward. It need not be in the catalog.

    registrar grant Mira "Ox Charm" --note "From the relay keeper"
    """
    found = draft.character(cadet, GAME)
    draft.add(found.stream, Granted(armory.any_item(found, item, unlisted), quantity))


def drop(draft: Recording, cadet: Character, item: Item, quantity: Quantity = 1) -> None:
    """Lose, use up or throw away an item.

    registrar drop Tobin Ration
    """
    found = draft.character(cadet, GAME)
    draft.add(found.stream, Dropped(armory.known_item(found, item), quantity))


def give(
    draft: Recording,
    giver: Annotated[str, character("FROM", "Who gives.")],
    receiver: Annotated[str, character("TO", "Who receives.")],
    item: Annotated[str | None, name("[ITEM]", "The item.")] = None,
    quantity: Annotated[int | None, number("--quantity", "How many. One if not given.", 1)] = None,
    credits: Annotated[int | None, number("--credits", "Credits to give.", 0)] = None,
) -> None:
    """Pass an item or Credits from one cadet to another.

    registrar give Mira Tobin "Ox Charm" --credits 50
    """
    source, destination = draft.characters([giver, receiver], GAME)
    gift = armory.gift(source, item, quantity, credits)
    draft.add(source.stream, GiftGiven(destination.name, gift), bundle="gift")
    draft.add(destination.stream, GiftReceived(source.name, gift), bundle="gift")


def equip(draft: Recording, cadet: Character, item: Item) -> None:
    """Equip an item. Only equipped items change the sheet.

    registrar equip Tobin "Padded Jacket"
    """
    found = draft.character(cadet, GAME)
    draft.add(found.stream, Equipped(armory.known_item(found, item)))


def unequip(draft: Recording, cadet: Character, item: Item) -> None:
    """Put an equipped item away.

    registrar unequip Tobin "Padded Jacket"
    """
    found = draft.character(cadet, GAME)
    draft.add(found.stream, Unequipped(armory.known_item(found, item)))


def learn(draft: Recording, cadet: Character, ability: Ability) -> None:
    """Learn an ability, paying its JP.

    registrar learn Tobin "Sword Drill"
    """
    found = draft.character(cadet, GAME)
    draft.add(found.stream, abilities.learn(found, ability))


def use(draft: Recording, cadet: Character, ability: Ability) -> None:
    """Use an ability, paying its KI.

    registrar use Zoë Mend
    """
    found = draft.character(cadet, GAME)
    draft.add(found.stream, abilities.use(found, ability, draft.previous(Rested)))
