"""Buying, selling, finding and losing items."""

import re
from math import floor

from attrs import evolve

from ledger.advice import Blank, Option, Step, Word
from ledger.errors import InputError
from ledger.events import Event
from ledger.events.holdings import Bought, Dropped, Equipped, Granted, Sold
from projections.basics import limits
from projections.basics.names import by_words, match, nearest, only_one, pick_by_words, quoted, words_of
from projections.basics.violations import Violations
from projections.basics.wording import in_units
from projections.engine.character import SHARED_RULES, Character, Status
from projections.engine.deeds import Deed, deed
from projections.engine.draft import Draft
from projections.engine.sentences import as_it_went, step_of, tell
from projections.mechanics.amounts import as_options
from projections.mechanics.belongings import (
    checked_quantity,
    defined,
    goods_text,
    known_item,
    known_names,
    must_own,
    stock,
)
from projections.mechanics.counters import gain, must_afford
from projections.mechanics.equipment import one_who_equips
from projections.mechanics.status import must_be_active

# A letter or two apart.
NEAR = 0.85
COUNTED = re.compile(r"(?P<name>.+) [x×] ?(?P<count>[0-9]{1,9})", re.IGNORECASE)


def buy(
    draft: Draft,
    name: str,
    item: str,
    quantity: int = 1,
    price: int | None = None,
    equip: bool = False,
    unlisted: bool = False,
) -> list[Deed]:
    """With a price, which is for one, the item need not be in the catalog."""
    buyer: Character = draft.character(name)
    known = known_names(buyer)
    if price is None:
        catalog = Step("catalog list", as_of=buyer.date)
        item = pick_by_words(
            item, known, "item", ("See ", catalog, ", or buy it with ", Option("price", Blank("N")), ".")
        )
    else:
        # A price is how "Iron Sword +1" is bought, and that is no slip.
        others = [each for each in known if defined(buyer, each) and not set(words_of(each)) < set(words_of(item))]
        item = _maybe_new(draft, buyer, item, others, unlisted)
    paid = _price(buyer, item, price) * checked_quantity(quantity)
    bought = Bought(item, quantity, paid, _money(buyer))
    return [deed(one_who_equips(buyer).stream, bought, Equipped(item)) if equip else deed(buyer.stream, bought)]


def sell(draft: Draft, name: str, item: str, quantity: int = 1, price: int | None = None) -> list[Deed]:
    seller: Character = draft.character(name)
    item, ratio = known_item(seller, item), seller.game.sell_ratio(seller.setting) if price is None else 1
    received = floor(_price(seller, item, price) * checked_quantity(quantity) * ratio)
    return [deed(seller.stream, Sold(item, quantity, received, _money(seller), price is None))]


def grant(
    draft: Draft, name: str, item: str, quantity: int = 1, unlisted: bool = False, equip: bool = False
) -> list[Deed]:
    """Loot need not be in the catalog."""
    finder: Character = draft.character(name)
    if not (unlisted or _is_kept(draft, item)) and (fits := by_words(item, known_names(finder))):
        item = only_one(item, fits)
    granted = Granted(_maybe_new(draft, finder, item, known_names(finder), unlisted), checked_quantity(quantity))
    if equip:
        return [deed(one_who_equips(finder).stream, granted, Equipped(granted.item))]
    return [deed(finder.stream, granted)]


def _is_kept(draft: Draft, item: str) -> bool:
    """The entry that is being replaced settled this name."""
    replaced = draft.previous(Granted) or draft.previous(Bought)
    return bool(replaced and replaced.item == item)


def _maybe_new(draft: Draft, owner: Character, text: str, alike: list[str], unlisted: bool) -> str:
    """An item outside the catalog does nothing, so a name that is more likely a slip is not taken for one."""
    name = limits.checked_name(text)
    if (found := match(name, known_names(owner))) or unlisted or _is_kept(draft, name):
        return found or name
    if meant := _more_likely(owner, name, alike):
        raise InputError(f'There is no item "{name}". Did you mean ', meant, "? If not, add ", Option("unlisted"), ".")
    return name


def _more_likely(owner: Character, name: str, known: list[str]) -> Word | None:
    amount, _, unit = name.partition(" ")
    counter = match(unit, (each.name for each in owner.game.counters))
    if counter and re.fullmatch("[0-9][0-9,]{0,11}", amount):
        return Step("award", owner.name, **as_options({counter: int(amount.replace(",", ""))}))
    if counted := COUNTED.fullmatch(name):
        return Option("quantity", int(counted["count"]))
    reordered = (each for each in by_words(name, known) if len(words_of(name)) > 1)
    near = nearest(name, known, cutoff=NEAR) or next(reordered, None)
    return near and quoted(near)


def drop(draft: Draft, name: str, item: str, quantity: int = 1) -> list[Deed]:
    owner: Character = draft.character(name)
    return [deed(owner.stream, Dropped(known_item(owner, item), checked_quantity(quantity)))]


def _price(character: Character, name: str, given: int | None) -> int:
    if given is not None:
        return limits.checked_number(given, "price", 0)
    item = defined(character, name)
    if item is None or item.price is None:
        raise InputError(f"{name} has no catalog price. Give the price of one with ", Option("price", Blank("N")), ".")
    return item.price


def _money(character: Character) -> str:
    if character.game.money is None:
        raise InputError(f"{character.game.title} has no money. Use ", Step("grant"), " and ", Step("drop"), ".")
    return character.game.money


@SHARED_RULES.check
def _can_trade(character: Character, event: Bought | Sold | Granted | Dropped) -> Violations:
    yield from must_be_active(character, Status.PENDING)
    if isinstance(event, Bought):
        yield from must_afford(character, {event.money: event.paid})
    elif not isinstance(event, Granted):
        yield from must_own(character, event.item, event.quantity)


@SHARED_RULES.apply
def _trade(character: Character, event: Bought | Sold | Granted | Dropped, seq: int) -> None:
    stock(character, event.item, event.quantity if isinstance(event, Bought | Granted) else -event.quantity)
    if isinstance(event, Bought | Sold):
        gain(character, {event.money: -event.paid if isinstance(event, Bought) else event.received})


@as_it_went.register
def _for_what_there_was(event: Bought, character: Character) -> Event:
    return evolve(event, paid=min(event.paid, character.total(event.money)))


@tell.register
def _told(event: Bought | Sold | Granted | Dropped) -> str:
    goods = goods_text(event.item, event.quantity)
    match event:
        case Bought(paid=paid, money=money):
            return f"bought {goods} for {in_units(paid, money)}"
        case Sold(received=received, money=money):
            return f"sold {goods} for {in_units(received, money)}"
    return f"{'was granted' if isinstance(event, Granted) else 'dropped'} {goods}"


@step_of.register
def _step(event: Bought | Sold | Granted | Dropped) -> Step:
    quantity = event.quantity if event.quantity > 1 else None
    match event:
        case Bought():
            return Step("buy", event.item, quantity=quantity, price=event.paid // event.quantity)
        case Sold():
            return Step(
                "sell",
                event.item,
                quantity=quantity,
                price=None if event.at_list_price else event.received // event.quantity,
            )
    return Step("grant" if isinstance(event, Granted) else "drop", event.item, quantity=quantity)
