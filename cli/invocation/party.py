"""The options that say whom a command is for."""

from typing import Annotated

from cli.invocation.option_groups import From
from cli.invocation.options import (
    character,
    named,
    switch,
)
from projections.mechanics import party

Names = Annotated[list[str] | None, character("[NAME...]", "The characters.")]
GameName = Annotated[
    str | None, named("--game", "GAME", "Whose characters --all means. Else the first game that has any.")
]


def _circle(
    everyone: Annotated[bool, switch("--all", "Every active character of a player.")] = False,
    operation: Annotated[str | None, named("--operation", "OPERATION", "Those deployed on it.")] = None,
    excepted: Annotated[list[str] | None, named("--except", "NAME", "Leave this character out. Repeatable.")] = None,
) -> party.Who:
    return party.Who((), everyone, operation, excepted or ())


def _of_one_game(circle: Annotated[party.Who, From(_circle)], names: Names = None) -> party.Who:
    return circle._replace(names=names or ())


def _of_any_game(who: Annotated[party.Who, From(_of_one_game)], game: GameName = None) -> party.Who:
    return who._replace(game=game)


# For a command that is one game's own.
Members = Annotated[party.Who, From(_of_one_game)]
Who = Annotated[party.Who, From(_of_any_game)]
