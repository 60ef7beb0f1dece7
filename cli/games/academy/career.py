"""A cadet's career: operations and advancement."""

from typing import Annotated

from cli.commands.sites import SiteKind
from cli.invocation.options import (
    Character,
    argument,
    name,
    named,
    option,
    switch,
)
from cli.invocation.party import Members
from cli.invocation.recording import Recording
from projections.games.academy import abilities, advancement, deployment, retraining
from projections.games.academy.vocabulary import read_stat

ClassName = Annotated[str, name("CLASS", "The class.")]


def _each_of(stats: list[str] | None) -> list[str]:
    return [stat for text in stats or () for stat in text.split(",")]


def _checked_stats(text: str) -> str:
    return ",".join(map(read_stat, _each_of([text.strip(", ")])))


def deploy(draft: Recording, who: Members, to: Annotated[str, named("--to", "OPERATION", "The operation.")]) -> None:
    """Send cadets on an operation.

    registrar deploy --all --to "Glass Marsh"
    """
    draft.record(deployment.deploy(draft, who, to))


def arrive(
    draft: Recording,
    who: Members,
    at: Annotated[str, named("--at", "SITE", "The training site.")],
    stopover: Annotated[bool, switch("--stopover", "The deployment goes on.")] = False,
    kind: SiteKind = None,
) -> None:
    """Bring cadets to a training site, which ends their deployment.

    registrar arrive Mira Tobin --at "Reedwatch Post" --kind field-post
    """
    draft.record(deployment.arrive(draft, who, at, stopover, kind))


def return_(draft: Recording, who: Members) -> None:
    """End a deployment away from any site.

    registrar return --operation "Glass Marsh"
    """
    draft.record(deployment.come_back(draft, who))


def level_up(
    draft: Recording,
    cadet: Character,
    stats: Annotated[
        list[str] | None,
        option("--train", "STAT", _checked_stats, "A cadet's stat for a Class Credit, or two, as in STR,CON."),
    ] = None,
    class_name: Annotated[str | None, named("--class", "CLASS", "A cadet's class for the new class level.")] = None,
) -> None:
    draft.record(advancement.level_up(draft, cadet, _each_of(stats), class_name))


def train(
    draft: Recording,
    cadet: Character,
    stats: Annotated[list[str], argument("STAT...", _checked_stats, "One for each credit.")],
) -> None:
    """Spend saved Class Credits.

    registrar train Tobin STR CON
    """
    draft.record(advancement.train(draft, cadet, _each_of(stats)))


def certify(draft: Recording, cadet: Character, class_name: ClassName) -> None:
    """Assign a saved class level.

    registrar certify Tobin Infantry
    """
    draft.record(advancement.certify(draft, cadet, class_name))


def unlock(draft: Recording, cadet: Character, class_name: ClassName) -> None:
    """Gain a level of a special class.

    registrar unlock Zoë Chemist
    """
    draft.record(advancement.unlock(draft, cadet, class_name))


def retrain(
    draft: Recording,
    cadet: Character,
    stats: Annotated[list[str] | None, option("--stat", "STAT", read_stat, "A trained point. Repeatable.")] = None,
    classes: Annotated[list[str] | None, named("--class", "CLASS", "A class level. Repeatable.")] = None,
    learned: Annotated[list[str] | None, named("--ability", "ABILITY", "An ability, for its JP. Repeatable.")] = None,
) -> None:
    """Take back a Class Credit, a class level or an ability's JP.

    registrar retrain Mira --stat CON --class Sage
    """
    draft.record(retraining.retrain(draft, cadet, stats or (), classes or (), learned or ()))


def learn(draft: Recording, cadet: Character, thing: Annotated[str, name("ABILITY", "The ability or tech.")]) -> None:
    draft.record(abilities.learn(draft, cadet, thing))
