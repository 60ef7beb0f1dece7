"""Amounts as people write them, such as "12 gp 5 sp"."""

import re
from collections.abc import Sequence
from fractions import Fraction

from ledger.errors import InputError
from projections.basics import limits
from projections.basics.money import Coins
from projections.basics.names import pick
from projections.basics.numbers import read_number

AMOUNT = re.compile(r"\s*(?:and\s+)?([0-9][0-9,.]*)\s*([^\W\d][^0-9,]*?)\s*(?:,\s*|(?=and\s+[0-9])|(?=[0-9])|$)")


def amounts_written(text: str) -> list[tuple[str, Fraction]]:
    """Each unit and number of a text such as "12 gp 5 sp". Empty if it is anything else."""
    if len(text) > limits.NAME or AMOUNT.sub("", text):
        return []
    return [(unit, _number(number.rstrip(","))) for number, unit in AMOUNT.findall(text)]


def _number(text: str) -> Fraction:
    """Reads a decimal such as 2.5. Three figures after a dot could be thousands, so `read_number` judges those."""
    return Fraction(text if re.fullmatch(r"[0-9]{1,12}\.[0-9]{1,2}", text) else read_number(text))


def read_amounts(text: str, counters: Sequence[str], coins: Coins, money: str | None) -> dict[str, int]:
    """Returns the amount of each counter. Coins are added up into the money counter."""
    if not (written := amounts_written(text)):
        raise InputError(
            f'"{text[:40]}" is not an amount. Write it as in "5 {next(iter([*coins, *counters]), "gold")}".'
        )
    amounts: dict[str, int] = {}
    for text, number in written:
        unit = pick(text, dict.fromkeys([*coins, *counters]), "coin or counter" if coins else "counter")
        counter = money if unit in coins and money else unit
        if (worth := number * coins.get(unit, 1)).denominator > 1:
            raise InputError(f"{float(number):g} {unit} is not a whole number of {counter}.")
        amounts[counter] = limits.checked_number(amounts.get(counter, 0) + int(worth), "amount")
    return amounts
