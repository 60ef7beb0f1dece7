"""What a character of any game gains and parts with: counters, such as XP or money, and items."""

from collections.abc import Mapping

from attrs import frozen

from ledger.events import EMPTY, Combat, Event, event


@event("awarded")
@frozen
class Awarded(Event):
    """One character's award. If a group shared it, the other fields say how, except in format 1."""

    amounts: Mapping[str, int]
    each: bool = False
    split_of: Mapping[str, int] = EMPTY
    # How many characters split it, if its remainder can go to a stash. Otherwise 0.
    among: int = 0


@event("spent")
@frozen
class Spent(Event):
    amounts: Mapping[str, int]


@event("item-bought")
@frozen
class Bought(Event):
    item: str
    quantity: int
    paid: int
    money: str


@event("item-sold")
@frozen
class Sold(Event):
    item: str
    quantity: int
    received: int
    money: str
    # The price came from the catalog, so the total may not divide evenly by the quantity.
    at_list_price: bool = False


@frozen
class Gift:
    items: Mapping[str, int]
    amounts: Mapping[str, int]
    # It was all that the giver had.
    is_everything: bool = False
    # For each item, how many charges each used copy has lost.
    spent: Mapping[str, tuple[int, ...]] = EMPTY


@event("gift-given")
@frozen
class GiftGiven(Event):
    receiver: str
    gift: Gift


@event("gift-received")
@frozen
class GiftReceived(Event):
    giver: str
    gift: Gift


@event("item-granted")
@frozen
class Granted(Event):
    item: str
    quantity: int


@event("item-dropped")
@frozen
class Dropped(Event):
    item: str
    quantity: int


@event("ammunition-spent")
class AmmunitionSpent(Dropped, Combat):
    """It is part of an attack's deed."""

    __slots__ = ()


@event("item-equipped")
@frozen
class Equipped(Event):
    item: str


@event("item-unequipped")
@frozen
class Unequipped(Event):
    item: str


@event("item-used")
@frozen
class ItemUsed(Event):
    """A character used an item. What it did to each target follows in the same deed."""

    item: str
    is_used_up: bool
    # Empty when it acted on its user.
    targets: tuple[str, ...] = ()
    # What the dice showed, without bonuses. None if it has no dice.
    roll: int | None = None
    quantity: int = 1
    charges: int = 0
    working: str | None = None
