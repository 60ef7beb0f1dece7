"""The options that say whom a command is for."""

from typing import Annotated

from cli.invocation.option_groups import From
from cli.invocation.options import (
    character,
    named,
    switch,
)
from projections.mechanics.party import Who

Names = Annotated[list[str] | None, character("[NAME...]", "The characters.")]
GameName = Annotated[str | None, named("--game", "GAME", "The game that --all applies to, if you run several.")]


Everyone = Annotated[bool, switch("--all", "All the players' active characters.")]
Operation = Annotated[str | None, named("--operation", "OPERATION", "Everyone deployed on this operation.")]
Excepted = Annotated[list[str] | None, named("--except", "NAME", "Leave this character out. Repeatable.")]


def of_one_game(
    everyone: Everyone = False, operation: Operation = None, excepted: Excepted = None, names: Names = None
) -> Who:
    return Who(names or (), everyone, operation, excepted or ())


def of_any_game(
    everyone: Everyone = False,
    operation: Operation = None,
    excepted: Excepted = None,
    names: Names = None,
    game: GameName = None,
) -> Who:
    return Who(names or (), everyone, operation, excepted or (), game)


def several(
    everyone: Everyone = False,
    excepted: Excepted = None,
    also: Annotated[list[str] | None, named("--also", "NAME", "Do the same for this character. Repeatable.")] = None,
) -> Who:
    """The options that let a command on one character take more."""
    return Who(also or (), everyone, excepted=excepted or ())


# For a command that is one game's own.
Members = Annotated[Who, From(of_one_game)]
Party = Annotated[Who, From(of_any_game)]
