"""Approving and retiring."""

from typing import Annotated

from cli.invocation.options import (
    Character,
    switch,
)
from cli.invocation.party import Names, Party
from projections.mechanics.status import Approve, Reject, Retire


def approve(names: Names = None, everyone: Annotated[bool, switch("--all", "Every pending sheet.")] = False) -> Approve:
    """Approve pending sheets, or bring a retired character back.

    registrar approve Mira Tobin
    """
    return Approve(names or (), everyone)


def retire(who: Party, dead: Annotated[bool, switch("--dead", "They died.")] = False) -> Retire:
    """Retire characters.

    registrar retire Tobin --dead --note "Held the gate"
    """
    return Retire(who, dead)


def reject(character: Character) -> Reject:
    """Send a pending sheet back to its player.

    registrar reject Mira --note "Too many points in AGI"
    """
    return Reject(character)
