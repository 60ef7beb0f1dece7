"""Buying, selling, giving and equipping."""

from math import floor

from ledger.errors import InputError
from projections.characters.status import PENDING, RETIRED, must_be_active
from projections.games.academy.build import Worn
from projections.games.academy.cadet import RULES, Cadet, Holding
from projections.games.academy.definitions import Item
from projections.games.academy.events import (
    Bought,
    Dropped,
    Equipped,
    Gift,
    GiftGiven,
    GiftReceived,
    Granted,
    Sold,
    Unequipped,
)
from projections.games.academy.vocabulary import TIERED_KINDS
from projections.rules.findings import Breach, Breaches, not_enough
from projections.words.names import key_of, match, nearest, pick, quoted
from projections.words.sentences import tell
from projections.words.wording import counted, listed


def _known_names(cadet: Cadet) -> list[str]:
    return [item.name for item in cadet.setting.all(Item)] + [each.name for each in cadet.inventory.values()]


def known_item(cadet: Cadet, text: str) -> str:
    return pick(text, _known_names(cadet), "item", f"See registrar sheet {quoted(cadet.name)}.")


def any_item(cadet: Cadet, text: str, is_unlisted: bool) -> str:
    """Loot need not be in the catalog, but a name a letter or two from a known one is more likely a slip."""
    known = _known_names(cadet)
    if not is_unlisted and not match(text, known) and (near := nearest(text, known, cutoff=0.85)):
        raise InputError(f'There is no item "{text}". Did you mean {quoted(near)}? If not, add --unlisted.')
    return match(text, known) or text


def _list_price(cadet: Cadet, name: str) -> int:
    item = cadet.setting.find(Item, name)
    if item is None or item.price is None:
        raise InputError(f"{name} has no catalog price. Give the price of one with --price N.")
    return item.price


def buy(cadet: Cadet, text: str, quantity: int, price: int | None) -> Bought:
    known = _known_names(cadet)
    if price is not None:
        return Bought(match(text, known) or text, quantity, price * quantity)
    name = pick(text, known, "item", f"See registrar catalog list --as-of {cadet.date}, or buy it with --price N.")
    return Bought(name, quantity, _list_price(cadet, name) * quantity)


def sell(cadet: Cadet, text: str, quantity: int, price: int | None) -> Sold:
    name = known_item(cadet, text)
    if price is None:
        price = floor(_list_price(cadet, name) * cadet.setting.factor("academy.sell_ratio"))
    return Sold(name, quantity, price * quantity)


def gift(giver: Cadet, text: str | None, quantity: int | None, credits: int | None) -> Gift:
    if text is None and (credits is None or quantity is not None):
        raise InputError("Say what is given: an ITEM, --credits N, or both.")
    return Gift(known_item(giver, text), quantity or 1, credits or 0) if text else Gift(credits=credits or 0)


def _held(cadet: Cadet, name: str) -> int:
    holding = cadet.inventory.get(key_of(name))
    return holding.quantity if holding else 0


def must_own(cadet: Cadet, name: str, quantity: int = 1) -> Breaches:
    if (held := _held(cadet, name)) < quantity:
        has = f"{held:,} of {name} and needs {quantity:,}" if held else f"no {name}"
        yield Breach("not-owned", f"{cadet.name} has {has}.")


def must_have_equipped(cadet: Cadet, name: str, way_out: str = "") -> Breaches:
    yield from must_own(cadet, name)
    if key_of(name) not in cadet.build.equipped:
        yield Breach("not-equipped", f"{cadet.name} does not have {name} equipped.", way_out)


def _must_be_permitted(cadet: Cadet, name: str) -> Breaches:
    item = cadet.setting.find(Item, name)
    if item and item.kind in TIERED_KINDS:
        allowed = max((each.permissions.get(item.kind, 0) for each in cadet.numbers.classes), default=0)
        if item.tier > allowed:
            yield Breach(
                "gear-permission",
                f"{item.name} is tier {item.tier} {item.kind}, and {cadet.name}'s classes allow tier {allowed}.",
            )


@RULES.check
def _can_trade(
    cadet: Cadet, event: Bought | Sold | Granted | Dropped | GiftReceived | Equipped | Unequipped
) -> Breaches:
    return must_be_active(cadet, PENDING)


@RULES.check
def _can_buy(cadet: Cadet, event: Bought) -> Breaches:
    yield from not_enough(cadet.name, "Credits", cadet.credits, event.paid)
    yield from _must_be_permitted(cadet, event.item)


@RULES.check
def _can_part_with(cadet: Cadet, event: Sold | Dropped) -> Breaches:
    return must_own(cadet, event.item, event.quantity)


@RULES.check
def _can_give(cadet: Cadet, event: GiftGiven) -> Breaches:
    yield from must_be_active(cadet, PENDING, RETIRED)
    yield from not_enough(cadet.name, "Credits", cadet.credits, event.gift.credits)
    if event.gift.item:
        yield from must_own(cadet, event.gift.item, event.gift.quantity)


@RULES.check
def _can_equip(cadet: Cadet, event: Equipped) -> Breaches:
    yield from must_own(cadet, event.item)
    yield from _must_be_permitted(cadet, event.item)
    slot = _slot_of(cadet, event.item)
    if rivals := [worn.name for worn in cadet.build.equipped.values() if slot and _slot_of(cadet, worn.name) == slot]:
        way_out = f"Free it first: registrar unequip {quoted(cadet.name)} {quoted(rivals[0])}"
        yield Breach("slot-taken", f"{cadet.name}'s {slot} slot holds {rivals[0]}.", way_out)
    elif key_of(event.item) in cadet.build.equipped:
        yield Breach("already-equipped", f"{cadet.name} already has {event.item} equipped.")


def _slot_of(cadet: Cadet, name: str) -> str | None:
    item = cadet.setting.find(Item, name)
    return key_of(item.slot) if item and item.slot else None


@RULES.check
def _can_unequip(cadet: Cadet, event: Unequipped) -> Breaches:
    return must_have_equipped(cadet, event.item)


def _trade(cadet: Cadet, name: str | None, quantity: int, credits: int) -> None:
    cadet.credits = max(0, cadet.credits + credits)
    if name:
        left = max(0, _held(cadet, name) + quantity)
        cadet.inventory = {**cadet.inventory, key_of(name): Holding(name, left)}
        if not left:
            _take_off(cadet, name)


def _take_off(cadet: Cadet, name: str) -> None:
    equipped = dict(cadet.build.equipped)
    if equipped.pop(key_of(name), None):
        cadet.build = cadet.build._replace(equipped=equipped)


@RULES.apply
def _buy(cadet: Cadet, event: Bought, seq: int) -> None:
    _trade(cadet, event.item, event.quantity, -event.paid)


@RULES.apply
def _sell(cadet: Cadet, event: Sold, seq: int) -> None:
    _trade(cadet, event.item, -event.quantity, event.received)


@RULES.apply
def _grant_or_drop(cadet: Cadet, event: Granted | Dropped, seq: int) -> None:
    _trade(cadet, event.item, event.quantity if isinstance(event, Granted) else -event.quantity, 0)


@RULES.apply
def _give_or_receive(cadet: Cadet, event: GiftGiven | GiftReceived, seq: int) -> None:
    sign = 1 if isinstance(event, GiftReceived) else -1
    _trade(cadet, event.gift.item, sign * event.gift.quantity, sign * event.gift.credits)


@RULES.apply
def _equip(cadet: Cadet, event: Equipped, seq: int) -> None:
    cadet.build = cadet.build._replace(equipped={**cadet.build.equipped, key_of(event.item): Worn(event.item, seq)})


@RULES.apply
def _unequip(cadet: Cadet, event: Unequipped, seq: int) -> None:
    _take_off(cadet, event.item)


def _goods(name: str, quantity: int) -> str:
    return name if quantity == 1 else f"{quantity:,} × {name}"


def _gift_text(gift: Gift) -> str:
    parts = [gift.item and _goods(gift.item, gift.quantity), gift.credits and counted(gift.credits, "Credit")]
    return listed(part for part in parts if part) or "nothing"


@tell.register
def _bought(event: Bought) -> str:
    return f"bought {_goods(event.item, event.quantity)} for {counted(event.paid, 'Credit')}"


@tell.register
def _sold(event: Sold) -> str:
    return f"sold {_goods(event.item, event.quantity)} for {counted(event.received, 'Credit')}"


@tell.register
def _granted_or_dropped(event: Granted | Dropped) -> str:
    return f"{'was granted' if isinstance(event, Granted) else 'dropped'} {_goods(event.item, event.quantity)}"


@tell.register
def _given(event: GiftGiven) -> str:
    return f"gave {_gift_text(event.gift)} to {event.receiver}"


@tell.register
def _received(event: GiftReceived) -> str:
    return f"received {_gift_text(event.gift)} from {event.giver}"


@tell.register
def _equipped_or_not(event: Equipped | Unequipped) -> str:
    return f"{'equipped' if isinstance(event, Equipped) else 'unequipped'} {event.item}"
