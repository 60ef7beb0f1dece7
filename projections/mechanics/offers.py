"""What a catalog offers to characters."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple, Protocol

from attrs import frozen

from ledger.events import Event
from ledger.events.holdings import Bought
from projections.basics.wording import counted, in_units, listed, signed
from projections.engine.game import Definition, Game, Goods
from projections.engine.setting import Setting
from projections.mechanics.acts import Acting


class Shelf(StrEnum):
    ABILITIES = "abilities"
    CLASSES = "classes"
    ITEMS = "items"


class Described(Definition, Protocol):
    @property
    def description(self) -> str | None: ...
    @property
    def secret(self) -> bool: ...


class DescribedGoods(Goods, Described, Protocol): ...


class Price(NamedTuple):
    amount: int
    unit: str

    def __str__(self) -> str:
        return in_units(*self) if self.amount else "free"


@frozen(kw_only=True)
class Offer:
    definition: Described
    # What it is listed under, in the game's words.
    heading: str
    # Short phrases, such as "tier 2". Empty ones are dropped.
    figures: Sequence[object] = ()
    # None for what is only described, since it cannot be taken up in play.
    shelf: Shelf | None = None
    # None for an item that is not for sale.
    price: Price | None = None
    # What taking it would record.
    event: Event | None = None
    # Given a character: what taking it along with their next level would record.
    with_next_level: Callable[[Any], Event] | None = None
    # The other definitions that its figures, or a refusal of it, may name.
    mentions: Sequence[Described | None] = ()


class Offering(NamedTuple):
    """A game's part in `options` and the site's armory."""

    offers: Callable[[Any, Setting], Iterator[Offer]]
    # All that a character has or is, except for the inventory.
    held_by: Callable[[Any], Iterable[Definition | None]]


def for_sale(item: DescribedGoods, game: Game[Any], heading: str, figures: Iterable[object]) -> Offer:
    return Offer(
        definition=item,
        heading=heading,
        figures=list(figures),
        shelf=Shelf.ITEMS,
        price=None if item.price is None or game.money is None else Price(item.price, game.money),
        event=Bought(item.name, 1, item.price or 0, game.money) if game.money else None,
    )


def slots_taken(item: Goods) -> str:
    return f"{listed(item.slots)} slot{'s' * (len(item.slots) > 1)}" if item.slots else ""


def modifying(modifiers: Mapping[str, int], only_with: str | None = None) -> str:
    return signed(modifiers) + (f" ({only_with} weapons)" if modifiers and only_with else "")


def when_used(thing: Acting) -> Iterator[str]:
    if thing.heal:
        yield "heals " + listed(f"{amount} {pool}" for pool, amount in thing.heal.items())
    if effect := thing.effect:
        terms = [signed(effect.modifiers), effect.each_turn and f"{signed(effect.each_turn)} each turn"]
        details = ", ".join(str(each) for each in terms if each)
        lasting = f" for {counted(effect.turns, 'turn')}" if effect.turns else ""
        yield f"gives {effect.name}{lasting}" + (details and f" ({details})")
