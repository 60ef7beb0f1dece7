"""Losing and regaining HP and the other pools."""

from typing import Annotated

from cli.invocation.acts import Roll
from cli.invocation.amounts import amounts_for
from cli.invocation.option_groups import From
from cli.invocation.options import named
from cli.invocation.party import Party
from projections.mechanics.pools import Damage, Heal, Recover

Losses = Annotated[dict[str, int], From(amounts_for("damage"))]
Healing = Annotated[dict[str, int], From(amounts_for("heal"))]


def damage(who: Party, amounts: Losses) -> Damage:
    """Lower current HP or another pool. It stops at 0.

    registrar damage Mira --hp 4 --note "Fell off the dyke"
    """
    return Damage(who, amounts)


def heal(who: Party, amounts: Healing) -> Heal:
    """Raise current HP or another pool, up to its maximum. With no amount, HP goes to full.

    registrar heal Mira Tobin --hp 10
    """
    return Heal(who, amounts)


def recover(
    who: Party,
    rest: Annotated[str | None, named("--rest", "REST", "One of the game's rests, in place of the full one.")] = None,
    roll: Roll = None,
) -> Recover:
    """Restore every pool in full, or take one of the game's rests.

    registrar recover --all
    registrar recover Bram --rest short --roll 5
    """
    return Recover(who, rest, roll)
