"""XP, money and the other running totals."""

from typing import Annotated

from cli.invocation.amounts import amounts_for
from cli.invocation.option_groups import From
from cli.invocation.options import (
    Character,
    switch,
)
from cli.invocation.party import Party
from projections.mechanics.counters import Award, Spend

Spending = Annotated[dict[str, int], From(amounts_for("spend"))]


def award(
    who: Party,
    amounts: Annotated[dict[str, int], From(amounts_for("award"))],
    split: Annotated[bool, switch("--split", "Divide it among them, rounding down.")] = False,
    each: Annotated[bool, switch("--each", "Each gains the whole amount. This is the default.")] = False,
) -> Award:
    """Give XP, money or another counter. A negative amount is a penalty.

    registrar award --all --xp 600 --note "Cleared the pump house"
    registrar award Mira Tobin --credits 1,000 --split
    """
    return Award(who, amounts, split, each)


def spend(character: Character, amounts: Spending) -> Spend:
    """Spend money or points on something that the sheet does not track.

    registrar spend Tobin --credits 150 --note "New boots"
    """
    return Spend(character, amounts)
