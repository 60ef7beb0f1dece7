"""What is used, on whom, and with what roll."""

from typing import Annotated

from cli.invocation.options import character, name, named, number

Thing = Annotated[str, name("THING", "An ability, a tech, a power or an item.")]
Targets = Annotated[list[str] | None, character("[TARGET...]", "Whom it acts on. Default: its user.")]
Roll = Annotated[int | None, number("--roll", "What the dice showed, without bonuses. Rolled if not given.")]
D20s = Annotated[
    list[int] | None, number("--d20", "The d20, or your game's die, for each target in order. Rolled if not given.")
]
Weapon = Annotated[str | None, named("--weapon", "ITEM", "An equipped weapon, or unarmed.")]
