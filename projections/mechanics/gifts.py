"""Passing items and money from one character to another."""

from attrs import evolve

from ledger.advice import Blank, Option, Step
from ledger.errors import InputError
from ledger.events import Event
from ledger.events.holdings import Gift, GiftGiven, GiftReceived
from projections.basics import wording
from projections.basics.violations import Violations
from projections.engine.character import SHARED_RULES, Character, Status
from projections.engine.deeds import Deed, joint
from projections.engine.draft import Draft
from projections.engine.sentences import as_it_went, step_of, tell
from projections.mechanics.amounts import Amounts, as_options, in_own_units
from projections.mechanics.belongings import checked_quantity, goods_text, known_item, must_own, stock
from projections.mechanics.counters import affordable, gain, must_afford, negated
from projections.mechanics.status import must_be_active


def give(
    draft: Draft,
    giver: str,
    receiver: str,
    item: str | None = None,
    quantity: int | None = None,
    amounts: Amounts | None = None,
    everything: bool = False,
) -> list[Deed]:
    pair: list[Character] = draft.characters([giver, receiver])
    source, destination = pair
    source.game.require_same_game(destination.stream, destination.name, source.setting)
    if everything and (item or quantity or amounts):
        raise InputError(Option("everything"), " is all of their money and items, so it needs no item or amount.")
    gift = _estate(source) if everything else _chosen(source, item, quantity, amounts)
    if draft.circumstances.ruling:
        gift = _within_means(draft, gift, source, destination)
    return [
        joint((source.stream, GiftGiven(destination.name, gift)), (destination.stream, GiftReceived(source.name, gift)))
    ]


def _within_means(draft: Draft, gift: Gift, source: Character, destination: Character) -> Gift:
    """A ruling makes no money, so only what the giver has is passed on."""
    passed = affordable(source, gift.amounts)
    if missing := {unit: amount - passed[unit] for unit, amount in gift.amounts.items() if amount > passed[unit]}:
        lead = f"{source.name} is {wording.amounts(missing)} short, and a gift passes on only what there is. "
        rest = Step("award", destination.name, **as_options(missing))
        draft.advice.append((lead, "To make up the rest: ", rest))
    return evolve(gift, amounts=passed)


def _estate(source: Character) -> Gift:
    items, money = {name: count for name, count in source.inventory.values() if count}, source.game.money
    amounts = {money: source.total(money)} if money and source.total(money) > 0 else {}
    if not (items or amounts):
        raise InputError(f"{source.name} has nothing to give.")
    return Gift(items, amounts, is_everything=True)


def _chosen(source: Character, item: str | None, quantity: int | None, amounts: Amounts | None) -> Gift:
    units = [counter.name for counter in source.game.counters if counter.is_given]
    if not item and (not amounts or quantity is not None):
        money = Option(source.game.money or "amount", Blank("N"))
        raise InputError("Say what is given: an ITEM, ", money, ", or both.")
    return Gift(
        {known_item(source, item): checked_quantity(1 if quantity is None else quantity)} if item else {},
        in_own_units(source, amounts, units) if amounts else {},
    )


@SHARED_RULES.check
def _can_give(character: Character, event: GiftGiven) -> Violations:
    yield from must_be_active(character, Status.PENDING, Status.RETIRED)
    # The receiver has it all, so a giver who is let off would make money.
    yield from (violation._replace(is_firm=True) for violation in must_afford(character, event.gift.amounts))
    for item, quantity in event.gift.items.items():
        yield from must_own(character, item, quantity)


@SHARED_RULES.check
def _can_receive(character: Character, event: GiftReceived) -> Violations:
    return must_be_active(character, Status.PENDING)


@SHARED_RULES.apply
def _pass_on(character: Character, event: GiftGiven | GiftReceived, seq: int) -> None:
    is_received = isinstance(event, GiftReceived)
    gain(character, event.gift.amounts if is_received else negated(event.gift.amounts))
    for item, quantity in event.gift.items.items():
        stock(character, item, quantity if is_received else -quantity)


@as_it_went.register
def _what_there_was(event: GiftGiven, character: Character) -> Event:
    return evolve(event, gift=evolve(event.gift, amounts=affordable(character, event.gift.amounts)))


@tell.register
def _told(event: GiftGiven | GiftReceived) -> str:
    items = [goods_text(item, quantity) for item, quantity in event.gift.items.items()]
    money = [wording.in_units(amount, unit) for unit, amount in event.gift.amounts.items() if amount]
    gift = wording.listed(items + money) or "nothing"
    return f"gave {gift} to {event.receiver}" if isinstance(event, GiftGiven) else f"received {gift} from {event.giver}"


@step_of.register
def _step(event: GiftGiven | GiftReceived) -> Step:
    if event.gift.is_everything:
        return Step("give", everything=True)
    item, quantity = next(iter(event.gift.items.items()), (None, 1))
    return Step("give", item, quantity=quantity if quantity > 1 else None, **as_options(event.gift.amounts))
