"""Losing and regaining HP and the other pools."""

from typing import Annotated

from cli.invocation.amounts import amounts_for
from cli.invocation.option_groups import From
from cli.invocation.party import Who
from cli.invocation.recording import Recording
from projections.mechanics import pools

Damage = Annotated[dict[str, int], From(amounts_for("damage"))]
Healing = Annotated[dict[str, int], From(amounts_for("heal"))]


def damage(draft: Recording, who: Who, amounts: Damage) -> None:
    """Lower current HP or another pool. It stops at 0.

    registrar damage Mira --hp 4 --note "Fell off the dyke"
    """
    draft.record(pools.damage(draft, who, amounts))


def heal(draft: Recording, who: Who, amounts: Healing) -> None:
    """Raise current HP or another pool. It stops at the maximum.

    registrar heal Mira Tobin --hp 10
    """
    draft.record(pools.heal(draft, who, amounts))


def recover(draft: Recording, who: Who) -> None:
    """Restore every pool in full.

    registrar recover --all
    """
    draft.record(pools.recover(draft, who))
