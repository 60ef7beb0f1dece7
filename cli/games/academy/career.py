"""A cadet's career: operations and advancement."""

from typing import Annotated

from cli.commands.sites import SiteKind
from cli.invocation.options import (
    Character,
    name,
    named,
    option,
    switch,
)
from cli.invocation.party import Members
from projections.games.academy.commands import Arrive, Certify, Deploy, Retrain, Return, Unlock
from projections.games.academy.vocabulary import read_stat

ClassName = Annotated[str, name("CLASS", "The class.")]


def deploy(who: Members, to: Annotated[str, named("--to", "OPERATION", "The operation.")]) -> Deploy:
    """Send cadets on an operation.

    registrar deploy --all --to "Glass Marsh"
    """
    return Deploy(who, to)


def arrive(
    who: Members,
    site: Annotated[str, named("--at", "SITE", "The training site.")],
    stopover: Annotated[bool, switch("--stopover", "The deployment goes on.")] = False,
    kind: SiteKind = None,
) -> Arrive:
    """Bring cadets to a training site, which ends their deployment.

    registrar arrive Mira Tobin --at "Reedwatch Post" --kind field-post
    """
    return Arrive(who, site, stopover, kind)


def return_(who: Members) -> Return:
    """End a deployment away from any site.

    registrar return --operation "Glass Marsh"
    """
    return Return(who)


def certify(character: Character, class_name: ClassName) -> Certify:
    """Assign a saved class level.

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
    """Take back a Class Credit, a class level or an ability's JP.

    registrar retrain Mira --stat CON --class Sage
    """
    return Retrain(character, stats or (), classes or (), abilities or ())
