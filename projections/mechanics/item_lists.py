"""One command for several items. Each is a deed of its own, so that it can be corrected alone."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, cast

from attrs import evolve, frozen

from ledger.errors import InputError
from projections.basics.advice import Command, Input
from projections.basics.names import by_words
from projections.engine.deeds import Decision
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.mechanics.belongings import known_names
from projections.mechanics.equipment import Equip, Unequip
from projections.mechanics.trade import Buy, Drop, Grant, Sell

MOST_WORDS = 100


class Wanted(NamedTuple):
    item: str
    # None where no number was given for it.
    quantity: int | None


@frozen
class ForEachItem(Command):
    """Repeats `trade` for each item in `words`. The item in `trade` itself is ignored."""

    trade: Buy | Sell | Grant | Drop | Equip | Unequip
    # The words as typed. "Marsh" and "Longbow" may be one item, and a number counts the item beside it.
    words: Sequence[str | int]


def for_each_item(situation: Situation, command: ForEachItem) -> Decision:
    trade = command.trade
    if len(command.words) > MOST_WORDS:
        raise InputError(f"A command can have {MOST_WORDS} words for its items. Give the rest in another.")
    known, has_price = known_names(situation.character(trade.character)), getattr(trade, "price", None) is not None
    is_one_name = has_price or getattr(trade, "unlisted", False)
    names = list(_names_in(command.words, known, is_one_name=is_one_name))
    wanted = _counted(names)
    handler = cast(Callable[..., Decision], situation.campaign.registry.handlers[type(trade)])
    if isinstance(trade, Equip | Unequip):
        return [deed for item, _ in wanted for deed in handler(situation, evolve(trade, item=item))]
    if trade.quantity != 1 and (wanted[1:] or wanted[0].quantity):
        raise InputError(Input(Buy, "quantity"), " is for one item with no number. Put a number before each instead.")
    if wanted[1:] and has_price:
        raise InputError(Input(Buy, "price"), " is for one item. Give each in a command of its own.")
    if isinstance(trade, Grant):
        _require_no_doubt(names, known)
    trades = (evolve(trade, item=item, quantity=quantity or trade.quantity) for item, quantity in wanted)
    return [deed for each in trades for deed in handler(situation, each)]


def _names_in(words: Sequence[str | int], known: list[str], *, is_one_name: bool) -> Iterator[str | int]:
    """Joins neighbouring words that belong to one item's name."""
    name = None
    for word in words:
        is_single = isinstance(word, str) and " " not in word
        if name and is_single and (is_one_name or by_words(f"{name} {word}", known)):
            name = f"{name} {word}"
            continue
        yield from [name] if name else []
        name = str(word) if is_single else None
        yield from [] if is_single else [word]
    yield from [name] if name else []


def _counted(words: list[str | int]) -> list[Wanted]:
    """Numbers come before their items, unless the last word is one: then they all come after."""
    step = -1 if isinstance(words[-1], int) else 1
    wanted, quantity = list[Wanted](), None
    for word in words[::step]:
        if isinstance(word, str):
            wanted.append(Wanted(word, quantity))
        elif quantity is not None:
            break
        quantity = word if isinstance(word, int) else None
    if quantity is not None:
        raise InputError(f"{quantity:,} counts no item. Put each number before the item that it counts.")
    return wanted[::step]


def _require_no_doubt(names: Sequence[str | int], known: list[str]) -> None:
    """Refuses unknown words side by side. Loot can have any name, so Silver Charm could be one item or two."""
    for first, second in pairwise(names):
        singles = [each for each in (first, second) if isinstance(each, str) and " " not in each]
        if len(singles) == 2 and not all(by_words(each, known) for each in singles):
            raise InputError(
                f'{first} {second} could be one item or two. Put one name in quotes, as in "{first} {second}", '
                f"or give each a number, as in 1 {first} 1 {second}."
            )


SUBJECT = Subject(handlers=[for_each_item])
