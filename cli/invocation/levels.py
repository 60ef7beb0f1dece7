"""The options of a level-up in the games that have classes and stat points."""

from typing import Annotated

from cli.invocation.options import named, number
from projections.mechanics.verbs import LevelChoices


def level_choices(
    stats: Annotated[
        list[str] | None, named("--train", "STAT", "A stat for a Class Credit or a stat point, or two, as in STR,CON.")
    ] = None,
    class_name: Annotated[str | None, named("--class", "CLASS", "The class that the level is taken in.")] = None,
    roll: Annotated[int | None, number("--roll", "In your own game, what the class's dice showed.")] = None,
) -> LevelChoices:
    return LevelChoices(stats or (), class_name, roll)
