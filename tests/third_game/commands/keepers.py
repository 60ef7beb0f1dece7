"""A command's function turns words into the command."""

from typing import Annotated

from cli.invocation import options
from cli.invocation.options import number
from tests.third_game.rules.lamps import Hire


def keeper_hire(
    name: Annotated[str, options.name("NAME", "The new keeper's name.")],
    wits: Annotated[int, number("--wits", "From 1 to 6.")],
) -> Hire:
    """Hire a keeper.

    registrar keeper hire Wren --wits 4
    """
    return Hire(name, wits)
