"""A command's body turns words into one call."""

from typing import Annotated

from cli.invocation.options import Character, name, number
from cli.invocation.recording import Recording
from tests.third_game.rules import lamps


def keeper_hire(
    draft: Recording,
    keeper: Annotated[str, name("NAME", "The new keeper's name.")],
    wits: Annotated[int, number("--wits", "From 1 to 6.")],
) -> None:
    """Hire a keeper.

    registrar keeper hire Wren --wits 4
    """
    draft.record(lamps.hire(draft, keeper, wits))


def level_up(draft: Recording, keeper: Character) -> None:
    draft.record(lamps.light(draft, keeper))
