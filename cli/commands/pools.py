"""Losing and regaining HP and the other pools."""

from typing import Annotated

from cli.invocation.amounts import amounts_for
from cli.invocation.option_groups import From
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
    """Raise current HP or another pool. It stops at the maximum.

    registrar heal Mira Tobin --hp 10
    """
    return Heal(who, amounts)


def recover(who: Party) -> Recover:
    """Restore every pool in full.

    registrar recover --all
    """
    return Recover(who)
