"""A cadet's career: classes and retraining."""

from typing import Annotated

from cli.invocation.options import (
    Character,
    name,
    named,
    option,
)
from projections.games.academy.commands import Certify, Retrain, Unlock
from projections.games.academy.vocabulary import read_stat

ClassName = Annotated[str, name("CLASS", "The class.")]


def certify(character: Character, class_name: ClassName) -> Certify:
    """Choose the class for a level that was gained without one.

    registrar certify Tobin Infantry
    """
    return Certify(character, class_name)


def unlock(character: Character, class_name: ClassName) -> Unlock:
    """Gain a level of a special class.

    registrar unlock Zoë Chemist
    """
    return Unlock(character, class_name)


def retrain(
    character: Character,
    stats: Annotated[list[str] | None, option("--stat", "STAT", read_stat, "A trained point. Repeatable.")] = None,
    classes: Annotated[list[str] | None, named("--class", "CLASS", "A class level. Repeatable.")] = None,
    abilities: Annotated[list[str] | None, named("--ability", "ABILITY", "An ability, for its JP. Repeatable.")] = None,
) -> Retrain:
    """Get back a Class Credit, a class level or an ability's JP, to spend again.

    registrar retrain Mira --stat CON --class Sage
    """
    return Retrain(character, stats or (), classes or (), abilities or ())
