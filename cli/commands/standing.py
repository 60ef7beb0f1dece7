"""Approving and retiring."""

from typing import Annotated

from cli.invocation.options import (
    switch,
)
from cli.invocation.party import Names, Who
from cli.invocation.recording import Recording
from projections.mechanics import status


def approve(
    draft: Recording, names: Names = None, everyone: Annotated[bool, switch("--all", "Every pending sheet.")] = False
) -> None:
    """Approve pending sheets, or bring a retired character back.

    registrar approve Mira Tobin
    """
    draft.record(status.approve(draft, names or (), everyone))


def retire(draft: Recording, who: Who, dead: Annotated[bool, switch("--dead", "They died.")] = False) -> None:
    """Retire characters.

    registrar retire Tobin --dead --note "Held the gate"
    """
    draft.record(status.retire(draft, who, dead))
