"""What a character of any game gains and parts with: counters, such as XP or money, and items."""

from collections.abc import Mapping

from attrs import frozen

from ledger.events import EMPTY, Combat, Event, event


@event("awarded")
@frozen
class Awarded(Event):
    """One character's share. Of a group's award it says how that was shared, except in format 1."""

    amounts: Mapping[str, int]
    each: bool = False
    split_of: Mapping[str, int] = EMPTY
    # How many shared a split that can leave a remainder for a stash.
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
    # The price came from the catalog, so the total need not be a whole number for each.
    at_list_price: bool = False


@frozen
class Gift:
    items: Mapping[str, int]
    amounts: Mapping[str, int]
    # It was all that the giver had.
    is_everything: bool = False
    # By item: how many charges are gone from each copy that has lost any.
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
    """What it did to each target is in the same deed."""

    item: str
    is_used_up: bool
    # Empty when it acted on its user.
    targets: tuple[str, ...] = ()
    # The total of the dice alone, if it has any.
    roll: int | None = None
    quantity: int = 1
    charges: int = 0
    working: str | None = None
