"""The commands for a row of awards or loot. Loot may include its count, or be money such as "200 silver"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from attrs import frozen

from ledger.errors import InputError
from projections.basics.advice import Command, Input
from projections.basics.coins import amounts_written
from projections.basics.names import key_of, match
from projections.basics.numbers import read_number
from projections.engine.character import Character
from projections.engine.deeds import Decision
from projections.engine.situation import Situation
from projections.mechanics import counters, trade
from projections.mechanics.amounts import Amounts, price_of
from projections.mechanics.belongings import known_names
from projections.mechanics.counters import Award
from projections.mechanics.party import Who
from projections.mechanics.trade import Grant

COINS = {"gp": "gold", "sp": "silver", "cp": "copper", "ep": "electrum", "pp": "platinum"}
MONEY = re.compile("|".join([*COINS, *COINS.values(), "coins?|cash|money|funds|income|wages"]))

COUNT = r"(?P<count>[0-9](?:[0-9.,' ]*[0-9])?)"
# Forms such as "Rope x3" and "3 × Rope", where the number is always a count.
TIMES = (rf"(?P<name>.+?)(?:,? +[(\[]?x| *[(\[]?[×*]) ?{COUNT}[)\]]?", rf"{COUNT} ?(?:x +|[×*] *)(?P<name>.+)")
# In "3 Rope" and "Rope (3)" the number is a count only if the item is known: "10 foot pole" is a name.
BESIDE = (rf"{COUNT} *(?P<name>.+)", rf"(?P<name>.+?):? *\(?{COUNT}\)?")
PLURAL = re.compile(r".*\w[^\Ws]s( of .+)?", re.IGNORECASE)
BETWEEN_THINGS = re.compile(r",(?![0-9]{3}| *[x×] ?[0-9])|;| [&+] | and ", re.IGNORECASE)


class Loot(NamedTuple):
    name: str
    # None where the text has no count.
    number: int | None = None
    is_counter: bool = False


@frozen
class AwardRow(Command):
    # The streams of the characters who split it. Usually there is one.
    party: Sequence[str]
    amounts: Amounts


@frozen
class HandOver(Command):
    """Gives one character an equal share of a row's loot."""

    character: str
    text: str
    quantity: int
    shares: int
    unlisted: bool


def award_row(situation: Situation, command: AwardRow) -> Decision:
    party, amounts = command.party, command.amounts
    if len(party) > 1 and any(amount % len(party) for amount in amounts.values()):
        # An uneven split goes through the full award command, which deals with the remainder.
        names = [situation.campaign.directory.listings[stream].name for stream in party]
        return counters.award(situation, Award(Who(names), amounts, split=True))
    return counters.shares(situation, party, amounts, split=len(party) > 1)


def hand_over(situation: Situation, command: HandOver) -> Decision:
    holder: Character = situation.character(command.character)
    loot = _loot_in(command.text, holder, command.unlisted)
    if loot.number is not None and command.quantity > 1:
        raise InputError(
            f'"{command.text}" has a count, and the quantity is {command.quantity:,}. Give only one of them.'
        )
    whole = command.quantity if loot.number is None else loot.number
    share, left_over = divmod(whole, command.shares)
    if left_over:
        raise InputError(f"{whole:,} cannot be split evenly among {command.shares}. Give each their own row.")
    if loot.is_counter:
        return counters.shares(situation, [holder.stream], {loot.name: share}, split=False)
    return trade.grant(situation, Grant(command.character, loot.name, share, command.unlisted))


def _loot_in(text: str, holder: Character, unlisted: bool) -> Loot:
    if match(text, known_names(holder)):
        return Loot(text)
    written = amounts_written(text) if holder.game.coins else []
    if holder.game.money and written and all(match(unit, holder.game.coins) for unit, _ in written):
        return Loot(holder.game.money, price_of(text, holder.game), is_counter=True)
    several = [each.strip() for each in BETWEEN_THINGS.split(text)]
    if len(several) > 1 and any(_one_thing(each, holder, unlisted).number for each in several):
        if unlisted:
            return Loot(text)
        raise InputError(
            f'"{text}" looks like several things. Give each its own row, or add ', Input(Grant, "unlisted"), "."
        )
    return _one_thing(text, holder, unlisted)


def _one_thing(text: str, holder: Character, unlisted: bool) -> Loot:
    for pattern in (*TIMES, *BESIDE):
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            name = found["name"]
            known = _known(name, holder)
            if not (known or unlisted) and MONEY.fullmatch(_coin(name)):
                raise InputError(
                    f'"{text}" looks like money, and {holder.name} has no such counter. ',
                    "Write it as one of theirs, or keep it as an item with ",
                    Input(Grant, "unlisted"),
                    ".",
                )
            if not (known or unlisted) and pattern == BESIDE[0] and PLURAL.fullmatch(name):
                raise InputError(
                    f'"{text}" could be a count, or the name of one thing. ',
                    f'Write "{name} x{found["count"]}", or keep it as a name with ',
                    Input(Grant, "unlisted"),
                    ".",
                )
            if known or pattern in TIMES:
                return (known or Loot(name))._replace(number=read_number(found["count"]))
    counter = _known(text, holder)
    return counter if counter and counter.is_counter else Loot(text)


def _known(name: str, holder: Character) -> Loot | None:
    singular, items = re.sub(r"(?i)s\b", "", name, count=1), known_names(holder)
    if item := match(name, items) or match(singular, items):
        return Loot(item)
    coin = _coin(name)
    spellings = (coin, coin.removesuffix("s"), coin + "s", COINS.get(coin))
    named = {_letters(each): each for each in (*holder.game.coins, *(counter.name for counter in holder.game.counters))}
    return next((Loot(named[each], is_counter=True) for each in (_letters(name), *spellings) if each in named), None)


def _coin(name: str) -> str:
    return re.sub("(?<=.)(coins?|pieces?)$", "", _letters(name))


def _letters(name: str) -> str:
    return re.sub(r"[\W_]+", "", key_of(name))
