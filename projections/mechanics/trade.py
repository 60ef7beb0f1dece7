"""Buying, selling, finding and losing items."""

import re
from fractions import Fraction
from math import floor

from attrs import evolve, frozen

from ledger.errors import InputError, Word
from ledger.events import Event
from ledger.events.holdings import AmmunitionSpent, Bought, Dropped, Equipped, Granted, Sold
from projections.basics import limits
from projections.basics.advice import Command, Input, Look, Page, unfilled
from projections.basics.names import by_words, match, nearest, only_one, pick_by_words, quoted, words_of
from projections.basics.violations import Violations
from projections.basics.wording import in_units
from projections.engine.character import Character, Status
from projections.engine.deeds import Decision, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.mechanics.amounts import by_unit_key, price_of
from projections.mechanics.belongings import (
    checked_quantity,
    defined,
    goods_text,
    known_item,
    known_names,
    must_own,
    stock,
)
from projections.mechanics.counters import Award, gain, must_afford
from projections.mechanics.equipment import one_who_equips, putting_on
from projections.mechanics.party import Who
from projections.mechanics.status import must_be_active

# A letter or two apart.
NEAR = 0.85
COUNTED = re.compile(r"(?P<name>.+) [x×] ?(?P<count>[0-9]{1,9})", re.IGNORECASE)


@frozen
class Buy(Command):
    character: str
    item: str
    quantity: int = 1
    # In a game with coins it may name them, as in "2 gp 5 sp".
    price: int | str | None = None
    equip: bool = False
    unlisted: bool = False


def buy(situation: Situation, command: Buy) -> Decision:
    """With a price, which is for one, the item need not be in the catalog."""
    buyer: Character = situation.character(command.character)
    item, known = command.item, known_names(buyer)
    if command.price is None:
        catalog = Look(Page.CATALOG, as_of=buyer.date)
        item = pick_by_words(
            item, known, "item", ("See ", catalog, ", or buy it with ", Input(Buy, "price", unfilled("N")), ".")
        )
    else:
        # A price is how "Iron Sword +1" is bought, and that is no slip.
        others = [each for each in known if defined(buyer, each) and not set(words_of(each)) < set(words_of(item))]
        item = _maybe_new(situation, buyer, item, others, command.unlisted)
    paid = _price(buyer, item, command.price) * checked_quantity(command.quantity)
    bought = Bought(item, command.quantity, paid, _money(buyer))
    return [
        deed(one_who_equips(buyer).stream, bought, *putting_on(situation, buyer, item))
        if command.equip
        else deed(buyer.stream, bought)
    ]


@frozen
class Sell(Command):
    character: str
    item: str
    quantity: int = 1
    # In a game with coins it may name them, as in "2 gp 5 sp".
    price: int | str | None = None


def sell(situation: Situation, command: Sell) -> Decision:
    seller: Character = situation.character(command.character)
    item, ratio = known_item(seller, command.item), _sell_ratio(seller) if command.price is None else 1
    received = floor(_price(seller, item, command.price) * checked_quantity(command.quantity) * ratio)
    return [deed(seller.stream, Sold(item, command.quantity, received, _money(seller), command.price is None))]


def _sell_ratio(seller: Character) -> Fraction:
    return seller.setting[rule] if (rule := seller.game.sell_ratio) else Fraction(1, 2)


@frozen
class Grant(Command):
    character: str
    item: str
    quantity: int = 1
    unlisted: bool = False
    equip: bool = False


def grant(situation: Situation, command: Grant) -> Decision:
    """Loot need not be in the catalog."""
    finder: Character = situation.character(command.character)
    item = command.item
    if not (command.unlisted or _is_kept(situation, item)) and (fits := by_words(item, known_names(finder))):
        item = only_one(item, fits)
    granted = Granted(
        _maybe_new(situation, finder, item, known_names(finder), command.unlisted), checked_quantity(command.quantity)
    )
    if command.equip:
        return [deed(one_who_equips(finder).stream, granted, *putting_on(situation, finder, granted.item))]
    return [deed(finder.stream, granted)]


def _is_kept(situation: Situation, item: str) -> bool:
    """The entry that is being replaced settled this name."""
    replaced = situation.previous(Granted) or situation.previous(Bought)
    return bool(replaced and replaced.item == item)


def _maybe_new(situation: Situation, owner: Character, text: str, alike: list[str], unlisted: bool) -> str:
    """An item outside the catalog does nothing, so a name that is more likely a slip is not taken for one."""
    name = limits.checked_name(text)
    if (found := match(name, known_names(owner))) or unlisted or _is_kept(situation, name):
        return found or name
    if meant := _more_likely(owner, name, alike):
        raise InputError(
            f'There is no item "{name}". Did you mean ', meant, "? If not, add ", Input(Grant, "unlisted"), "."
        )
    return name


def _more_likely(owner: Character, name: str, known: list[str]) -> Word | None:
    amount, _, unit = name.partition(" ")
    counters = [*owner.game.coins, *(each.name for each in owner.game.counters)]
    if counter := match(name, counters):
        return Award(Who([owner.name]), by_unit_key({counter: unfilled("N")}))
    counter = match(unit, counters)
    if counter and re.fullmatch("[0-9][0-9,]{0,11}", amount):
        return Award(Who([owner.name]), by_unit_key({counter: int(amount.replace(",", ""))}))
    if counted := COUNTED.fullmatch(name):
        return Input(Grant, "quantity", int(counted["count"]))
    reordered = (each for each in by_words(name, known) if len(words_of(name)) > 1)
    near = nearest(name, known, cutoff=NEAR) or next(reordered, None)
    return near and quoted(near)


@frozen
class Drop(Command):
    character: str
    item: str
    quantity: int = 1


def drop(situation: Situation, command: Drop) -> Decision:
    owner: Character = situation.character(command.character)
    return [deed(owner.stream, Dropped(known_item(owner, command.item), checked_quantity(command.quantity)))]


def _price(character: Character, name: str, given: int | str | None) -> int:
    if given is not None:
        return price_of(given, character.game)
    item = defined(character, name)
    if item is None or item.price is None:
        raise InputError(
            f"{name} has no catalog price. Give the price of one with ", Input(Buy, "price", unfilled("N")), "."
        )
    return item.price


def _money(character: Character) -> str:
    if character.game.money is None:
        raise InputError(f"{character.game.title} has no money. Use ", Grant, " and ", Drop, ".")
    return character.game.money


def _can_trade(character: Character, event: Bought | Sold | Granted | Dropped) -> Violations:
    yield from must_be_active(character, Status.PENDING)
    if isinstance(event, Bought):
        yield from must_afford(character, {event.money: event.paid})
    elif not isinstance(event, Granted):
        yield from must_own(character, event.item, event.quantity)


def _trade(character: Character, event: Bought | Sold | Granted | Dropped, seq: int) -> None:
    stock(character, event.item, event.quantity if isinstance(event, Bought | Granted) else -event.quantity)
    if isinstance(event, Bought | Sold):
        gain(character, {event.money: -event.paid if isinstance(event, Bought) else event.received})


def _for_what_there_was(event: Bought, character: Character) -> Event:
    return evolve(event, paid=min(event.paid, character.total(event.money)))


def _told(event: Bought | Sold | Granted | Dropped) -> str:
    goods = goods_text(event.item, event.quantity)
    match event:
        case Bought(paid=paid, money=money):
            return f"bought {goods} for {in_units(paid, money)}"
        case Sold(received=received, money=money):
            return f"sold {goods} for {in_units(received, money)}"
        case AmmunitionSpent():
            return f"used up {goods}"
    return f"{'received' if isinstance(event, Granted) else 'dropped'} {goods}"


def _command(event: Bought | Sold | Granted | Dropped, deed: Recalled) -> Command:
    goods = deed.name, event.item, event.quantity
    match event:
        case Bought():
            return Buy(*goods, event.paid // event.quantity, equip=deed.has(Equipped))
        case Sold():
            return Sell(*goods, None if event.at_list_price else event.received // event.quantity)
    return Grant(*goods, equip=deed.has(Equipped)) if isinstance(event, Granted) else Drop(*goods)


SUBJECT = Subject(
    events=[Bought, Sold, Granted, Dropped, AmmunitionSpent],
    handlers=[buy, sell, grant, drop],
    checks=[_can_trade],
    applies=[_trade],
    sentences=[_told],
    as_it_went=[_for_what_there_was],
    commands=[_command],
)
