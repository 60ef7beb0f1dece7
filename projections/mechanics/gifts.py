"""Passing items and money from one character to another."""

from collections.abc import Iterator
from typing import cast

from attrs import evolve, frozen

from ledger.entry import Foldable
from ledger.errors import InputError
from ledger.events import EMPTY, Event
from ledger.events.holdings import Gift, GiftGiven, GiftReceived
from projections.basics import wording
from projections.basics.advice import Amount, Command, Input, unfilled
from projections.basics.money import in_coins
from projections.basics.violations import Violations
from projections.engine.character import Character, Status
from projections.engine.deeds import Advice, Deciding, Decision, Deed, Notice, joint
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.engine.sources import Change, Sources
from projections.engine.streams import is_stash, system_of
from projections.mechanics.amounts import Amounts, by_unit_key, in_own_units
from projections.mechanics.belongings import checked_quantity, goods_text, known_item, must_own, spent_from, stock
from projections.mechanics.counters import Award, affordable, gain, must_afford, negated
from projections.mechanics.party import Who, gather
from projections.mechanics.status import must_be_active


@frozen
class Give(Command):
    giver: str
    receiver: str | None = None
    item: str | None = None
    quantity: int | None = None
    amounts: Amounts = EMPTY
    everything: bool = False
    # Among the party, in place of a receiver.
    split: bool = False


def give(situation: Situation, command: Give) -> Decision:
    if command.split:
        yield from _share_out(situation, command)
        return
    if command.receiver is None:
        raise InputError("Say who receives it, or share money among the party with ", Input(Give, "split"), ".")
    pair: list[Character] = situation.characters([command.giver, command.receiver])
    source, destination = pair
    source.setting.require_same_game(source.game, destination.stream, destination.name)
    if command.everything and (command.item or command.quantity or command.amounts):
        raise InputError(Input(Give, "everything"), " is all of their money and items, so it needs no item or amount.")
    gift = _estate(source) if command.everything else _chosen(source, command.item, command.quantity, command.amounts)
    if command.everything:
        yield from _staying(source, gift)
    if situation.circumstances.ruling:
        gift = yield from _within_means(situation, gift, source, destination)
    gift = _with_charges(source, gift)
    yield joint(
        (source.stream, GiftGiven(destination.name, gift)), (destination.stream, GiftReceived(source.name, gift))
    )


def _share_out(situation: Situation, command: Give) -> Decision:
    """All of their money, unless an amount is given. What does not divide stays with the giver."""
    if command.receiver or command.item or command.quantity:
        raise InputError(Input(Give, "split"), " shares money among the party, so it takes no receiver and no item.")
    source: Character = situation.character(command.giver)
    party = yield from gather(
        situation, Who(everyone=True, excepted=[] if is_stash(source.stream) else [command.giver]), source.game
    )
    whole = (_chosen(source, None, None, command.amounts) if command.amounts else _estate(source)).amounts
    if not (share := {unit: amount // len(party) for unit, amount in whole.items() if amount >= len(party)}):
        raise InputError(
            f"{source.name} has too little to share among {len(party):,}: {wording.amounts(whole) or 'no money'}."
        )
    if rest := wording.amounts({unit: amount % len(party) for unit, amount in whole.items()}):
        yield Notice(f"{source.name} keeps the {rest} left over.")
    gift = Gift({}, share)
    for each in party:
        yield joint((source.stream, GiftGiven(each.name, gift)), (each.stream, GiftReceived(source.name, gift)))


def _within_means(situation: Situation, gift: Gift, source: Character, destination: Character) -> Deciding[Gift]:
    """A ruling makes no money, so only what the giver has is passed on."""
    passed = affordable(source, gift.amounts)
    if missing := {unit: amount - passed[unit] for unit, amount in gift.amounts.items() if amount > passed[unit]}:
        short = wording.amounts(in_coins(missing, source.game.purses))
        lead = f"{source.name} is {short} short, and a gift passes on only what there is. "
        rest = Award(Who([destination.name]), by_unit_key(missing))
        yield Advice(lead, "To make up the rest: ", rest)
    return evolve(gift, amounts=passed)


def _estate(source: Character) -> Gift:
    items, money = {name: count for name, count in source.inventory.values() if count}, source.game.money
    amounts = {money: source.total(money)} if money and source.total(money) > 0 else {}
    return Gift(items, amounts, is_everything=True)


def _staying(source: Character, estate: Gift) -> Decision:
    rest = wording.amounts({unit: total for unit, total in source.counters.items() if unit not in estate.amounts})
    said = f"Only money and items pass, so {source.name} keeps {rest}."
    if not (estate.items or estate.amounts):
        raise InputError(f"{source.name} has nothing to give.", f" {said}" * bool(rest))
    return [Notice(said)] * bool(rest)


def _with_charges(source: Character, gift: Gift) -> Gift:
    spent = {item: copies for item, quantity in gift.items.items() if (copies := spent_from(source, item, quantity))}
    return evolve(gift, spent=spent)


def _gifts_reached(change: Change) -> Iterator[Foldable]:
    """An estate follows from all that the giver had, and the charges of any gift from how it had been used."""
    setting = change.after.setting_history.latest
    for entry in change.downstream:
        if isinstance(event := entry.event, GiftGiven):
            goods = (
                setting.game(system_of(entry.stream) or "").goods if system_of(entry.stream) in setting.systems else ()
            )
            items = (setting.find(cls, name) for cls in goods for name in event.gift.items)
            if event.gift.is_everything or event.gift.spent or any(getattr(each, "charges", None) for each in items):
                yield entry


def _gift_again(event: GiftGiven, sources: Sources) -> Deed | None:
    if not (source := sources.folded(sources.lead.stream)).status:
        return None
    gift = _with_charges(source, _estate(source) if event.gift.is_everything else event.gift)
    sides = ((stream, cast(GiftGiven | GiftReceived, side)) for stream, side in sources.parts)
    return joint(*((stream, evolve(side, gift=gift)) for stream, side in sides))


def _chosen(source: Character, item: str | None, quantity: int | None, amounts: Amounts) -> Gift:
    units = [counter.name for counter in source.game.counters if counter.is_given]
    if not item and (not amounts or quantity is not None):
        money = Amount(source.game.money or "amount", unfilled("N"))
        raise InputError("Say what is given: an ITEM, ", money, ", or both.")
    return Gift(
        {known_item(source, item): checked_quantity(1 if quantity is None else quantity)} if item else {},
        in_own_units(source, amounts, units, source.game.money) if amounts else {},
    )


def _can_give(character: Character, event: GiftGiven) -> Violations:
    yield from must_be_active(character, Status.PENDING, Status.RETIRED)
    # The receiver has it all, so a giver who is let off would make money.
    yield from (violation._replace(is_firm=True) for violation in must_afford(character, event.gift.amounts))
    for item, quantity in event.gift.items.items():
        yield from must_own(character, item, quantity)


def _can_receive(character: Character, event: GiftReceived) -> Violations:
    return must_be_active(character, Status.PENDING)


def _pass_on(character: Character, event: GiftGiven | GiftReceived, seq: int) -> None:
    is_received = isinstance(event, GiftReceived)
    gain(character, event.gift.amounts if is_received else negated(event.gift.amounts))
    for item, quantity in event.gift.items.items():
        stock(
            character,
            item,
            quantity if is_received else -quantity,
            event.gift.spent.get(item, ()) if is_received else (),
        )


def _what_there_was(event: GiftGiven, character: Character) -> Event:
    return evolve(event, gift=evolve(event.gift, amounts=affordable(character, event.gift.amounts)))


def _told(event: GiftGiven | GiftReceived) -> str:
    items = [goods_text(item, quantity) for item, quantity in event.gift.items.items()]
    money = [wording.in_units(amount, unit) for unit, amount in event.gift.amounts.items() if amount]
    gift = wording.listed(items + money) or "nothing"
    return f"gave {gift} to {event.receiver}" if isinstance(event, GiftGiven) else f"received {gift} from {event.giver}"


def _command(event: GiftGiven | GiftReceived, deed: Recalled) -> Command:
    if event.gift.is_everything:
        return Give(deed.name, deed.other, everything=True)
    item, quantity = next(iter(event.gift.items.items()), (None, 1))
    return Give(deed.name, deed.other, item, quantity if quantity > 1 else None, by_unit_key(event.gift.amounts))


SUBJECT = Subject(
    events=[GiftGiven, GiftReceived],
    handlers=[give],
    checks=[_can_give, _can_receive],
    applies=[_pass_on],
    sentences=[_told],
    as_it_went=[_what_there_was],
    commands=[_command],
    dependents=[_gifts_reached],
    reworks=[_gift_again],
)
