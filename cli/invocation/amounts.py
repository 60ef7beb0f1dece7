"""Options that name an amount by its unit, such as --xp 600, for whichever games have them."""

from collections.abc import Callable, Mapping
from typing import Annotated

from cli.games import EXTENSIONS
from cli.invocation.option_groups import keyword, taking
from cli.invocation.options import Pair, given, number, option, pair, whole
from cli.invocation.shorthand import ANY_AMOUNT
from ledger.errors import InputError
from projections.basics.advice import Amount
from projections.mechanics.amounts import NO_UNIT


def _read_amount(text: str) -> tuple[str, int]:
    return pair("pearls=4", whole())(text) if "=" in text else (NO_UNIT, whole()(text))


def amounts_for(verb: str) -> Callable[..., dict[str, int]]:
    return amounts_in(
        {unit: about for extension in EXTENSIONS.values() for unit, about in extension.amounts.get(verb, {}).items()}
    )


def amounts_in(units: Mapping[str, str]) -> Callable[..., dict[str, int]]:
    def amounts(other_amounts: list[tuple[str, int]] | None, **listed: int | None) -> dict[str, int]:
        found = given(**listed)
        for unit, amount in other_amounts or ():
            if NO_UNIT in (unit, *found) and found:
                raise InputError("A number with no unit cannot go with other amounts. Give each its unit.")
            if unit.lower() in found:
                raise InputError(Amount(unit), " is given twice. Give it once.")
            found[unit.lower()] = amount
        return found

    other = option(
        ANY_AMOUNT, "UNIT=N", _read_amount, "An amount in your own game: --amount silver=5, or just --silver 5."
    )
    return taking(
        amounts,
        [
            *(keyword(unit, Annotated[int | None, number(f"--{unit}", about)], None) for unit, about in units.items()),
            keyword("other_amounts", Annotated[list[Pair] | None, other], None),
        ],
    )
