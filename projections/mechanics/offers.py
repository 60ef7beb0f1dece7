"""What a catalog offers to characters."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from attrs import frozen

from ledger.events import Event
from ledger.events.holdings import Bought
from projections.basics.wording import counted, in_units, listed, signed
from projections.engine.game import Definition, Game
from projections.engine.setting import Setting
from projections.mechanics.definitions import Ability, Figures, Goods, Listed, Thing


class Shelf(StrEnum):
    ABILITIES = "abilities"
    CLASSES = "classes"
    ITEMS = "items"


class Price(NamedTuple):
    amount: int
    unit: str

    def __str__(self) -> str:
        return in_units(*self) if self.amount else "free"


@frozen(kw_only=True)
class Offer:
    definition: Listed
    # What it is listed under, in the game's words.
    heading: str
    # Short phrases, such as "tier 2". Empty ones are dropped.
    figures: Sequence[object] = ()
    # None for something that is only described, and cannot be gained in play.
    shelf: Shelf | None = None
    # None for an item that is not for sale.
    price: Price | None = None
    # What taking it would record.
    event: Event | None = None
    # What taking it with a character's next level would record.
    with_next_level: Callable[[Any], Event] | None = None
    # The other definitions that its figures, or a refusal of it, may name.
    mentions: Sequence[Listed | None] = ()


class Offering(NamedTuple):
    """What a game gives to `options` and to the site's armory."""

    offers: Callable[[Any, Setting], Iterator[Offer]]
    # The definitions that a character has, such as classes and abilities, apart from the inventory.
    held_by: Callable[[Any], Iterable[Definition | None]]


def for_sale(item: Goods, game: Game[Any], heading: str, figures: Iterable[object]) -> Offer:
    money = game.money
    price = Price(game.shown(money, item.price), money) if money and item.price is not None else None
    event = Bought(item.name, 1, item.price or 0, money) if money else None
    return Offer(definition=item, heading=heading, figures=list(figures), shelf=Shelf.ITEMS, price=price, event=event)


def slots_taken(item: Goods) -> str:
    return f"{listed(item.slots)} slot{'s' * (len(item.slots) > 1)}" if item.slots else ""


def modifier_phrase(modifiers: Mapping[str, int], only_with: str | None = None) -> str:
    return signed(modifiers) + (f" ({only_with} weapons)" if modifiers and only_with else "")


def phrases_of_use(thing: Thing) -> Iterator[str]:
    if thing.heal:
        yield "heals " + listed(f"{amount} {pool}" for pool, amount in thing.heal.items())
    if effect := thing.effect:
        terms = [
            _signed(effect.modifiers),
            effect.each_turn and f"{_signed(effect.each_turn)} each turn",
            effect.skips_turns and "skips turns",
            effect.absorbs and "absorbs " + listed(f"{amount} {pool}" for pool, amount in effect.absorbs.items()),
            effect.resistible and "resistible",
        ]
        details = ", ".join(str(each) for each in terms if each)
        lasting = "".join(
            f" for {_so_many(n, noun)}" for n, noun in ((effect.turns, "turn"), (effect.days, "day")) if n
        )
        yield f"gives {effect.name}{lasting}" + (details and f" ({details})")
    if thing.targets:
        yield _so_many(thing.targets, "target")
    if thing.charges:
        rests = thing.recharge and f", refilled by the rest {listed(thing.recharge, 'or')}"
        yield _so_many(thing.charges, "charge") + (rests or "")


def cost_per_use(ability: Ability) -> str:
    """Such as "4 KI a use"."""
    costs = listed(f"{figure_shown(cost)} {unit}" for unit, cost in ability.costs.items() if cost)
    return costs and f"{costs} a use"


def figure_shown(figure: int | str, sign: str = "") -> str:
    return f"{figure:{sign},}" if isinstance(figure, int) else f"{sign}({figure})" if " " in figure else sign + figure


def _so_many(figure: int | str, noun: str) -> str:
    return counted(figure, noun) if isinstance(figure, int) else f"{figure_shown(figure)} {noun}s"


def _signed(figures: Figures) -> str:
    return ", ".join(f"{key.replace('_', ' ')} {figure_shown(each, '+')}" for key, each in figures.items())
