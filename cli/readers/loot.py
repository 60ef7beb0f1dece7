"""What a loot list's item says, which may hold its own count or be money: "Potion x3", "200 silver"."""

import re
from typing import NamedTuple

from cli.readers.numbers import read_number
from cli.readers.shapes import COINS, plain
from ledger.advice import Option
from ledger.errors import InputError
from projections.basics.names import match
from projections.engine.character import Character
from projections.engine.draft import Draft
from projections.mechanics import counters, trade
from projections.mechanics.belongings import known_names

COUNT = r"(?P<count>[0-9](?:[0-9.,' ]*[0-9])?)"
# These can only be counts.
TIMES = (rf"(?P<name>.+?)(?:,? +[(\[]?x| *[(\[]?[×*]) ?{COUNT}[)\]]?", rf"{COUNT} ?(?:x +|[×*] *)(?P<name>.+)")
# These are counts only of what is known, since "10 foot pole" and "Wand (3)" are names.
BESIDE = (rf"{COUNT} *(?P<name>.+)", rf"(?P<name>.+?):? *\(?{COUNT}\)?")
BETWEEN_THINGS = re.compile(r",(?![0-9]{3}| *[x×] ?[0-9])|;| [&+] | and ", re.IGNORECASE)


class Find(NamedTuple):
    name: str
    # None where the text has no count.
    number: int | None = None
    is_counter: bool = False


def hand_over(name: str, text: str, quantity: int, shares: int, unlisted: bool, draft: Draft) -> None:
    """One of its equal shares."""
    holder: Character = draft.character(name)
    find = _find_in(text, holder, unlisted)
    if find.number is not None and quantity > 1:
        raise InputError(f'"{text}" has a count, and the quantity is {quantity:,}. Give only one of them.')
    whole = quantity if find.number is None else find.number
    share, left_over = divmod(whole, shares)
    if left_over:
        raise InputError(f"{whole:,} cannot be split evenly among {shares}. Give each their own row.")
    if find.is_counter:
        draft.record(counters.shares(draft, [holder.stream], {find.name: share}, split=False))
    else:
        draft.record(trade.grant(draft, name, find.name, share, unlisted))


def _find_in(text: str, holder: Character, unlisted: bool) -> Find:
    if match(text, known_names(holder)):
        return Find(text)
    several = [each.strip() for each in BETWEEN_THINGS.split(text)]
    if len(several) > 1 and any(_one_thing(each, holder, unlisted).number for each in several):
        if unlisted:
            return Find(text)
        raise InputError(f'"{text}" looks like several things. Give each its own row, or add ', Option("unlisted"), ".")
    return _one_thing(text, holder, unlisted)


def _one_thing(text: str, holder: Character, unlisted: bool) -> Find:
    for pattern in (*TIMES, *BESIDE):
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            name = found["name"]
            known = _known(name, holder)
            if not (known or unlisted) and COINS.fullmatch(_coin(name)):
                raise InputError(
                    f'"{text}" looks like money, and {holder.name} has no such counter. ',
                    "Write it as one of theirs, or keep it as an item with ",
                    Option("unlisted"),
                    ".",
                )
            if known or pattern in TIMES:
                return (known or Find(name))._replace(number=read_number(found["count"]))
    counter = _known(text, holder)
    return counter if counter and counter.is_counter else Find(text)


def _known(name: str, holder: Character) -> Find | None:
    singular, items = re.sub(r"(?i)s\b", "", name, count=1), known_names(holder)
    if item := match(name, items) or match(singular, items):
        return Find(item)
    coin = _coin(name)
    spellings = (coin, coin.removesuffix("s"), coin + "s", {"gp": "gold", "sp": "silver", "cp": "copper"}.get(coin))
    named = {plain(each.name): each.name for each in holder.game.counters}
    return next((Find(named[each], is_counter=True) for each in (plain(name), *spellings) if each in named), None)


def _coin(name: str) -> str:
    return re.sub("(?<=.)(coins?|pieces?)$", "", plain(name))
