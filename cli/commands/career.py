"""A cadet's career: awards, operations and advancement."""

from typing import Annotated

from cli.commands.sites import SiteKind
from cli.invocation.option_groups import From
from cli.invocation.options import Character, argument, at_least_one, character, name, named, number, option, switch
from cli.invocation.recording import Recording
from projections.campaign import changes
from projections.games.academy import advancement, awards, party, retraining
from projections.games.academy.events import Arrived, Awarded, Deployed, Returned, Spent, Trained
from projections.games.academy.game import GAME
from projections.games.academy.vocabulary import read_stat
from projections.words.wording import amounts


def _who(
    names: Annotated[list[str] | None, character("[NAME...]", "The cadets.")] = None,
    everyone: Annotated[bool, switch("--all", "Every active cadet who is not an NPC.")] = False,
    operation: Annotated[str | None, named("--operation", "OPERATION", "Those deployed on it.")] = None,
    excepted: Annotated[list[str] | None, named("--except", "NAME", "Leave this cadet out. Repeatable.")] = None,
) -> party.Who:
    return party.Who(names or [], everyone, operation, excepted or [])


Who = Annotated[party.Who, From(_who)]
ClassName = Annotated[str, name("CLASS", "The class.")]


def award(
    draft: Recording,
    who: Who,
    xp: Annotated[int | None, number("--xp", "XP.")] = None,
    jp: Annotated[int | None, number("--jp", "Job Points.")] = None,
    credits: Annotated[int | None, number("--credits", "Credits.")] = None,
    fame: Annotated[int | None, number("--fame", "Fame.")] = None,
    split: Annotated[bool, switch("--split", "Divide it among them, rounding down.")] = False,
) -> None:
    """Give XP, JP, Credits or Fame. A negative amount is a penalty.

    registrar award --all --xp 600 --note "Cleared the pump house"
    registrar award Mira Tobin --credits 1,000 --split
    """
    share = Awarded(**at_least_one(xp=xp, jp=jp, credits=credits, fame=fame))
    cadets = party.gather(draft, who)
    if split:
        share, left_over = awards.split(share, len(cadets))
        draft.notices.append(f"Left over: {amounts(awards.by_unit(left_over)) or 'nothing'}.")
    for cadet in cadets:
        draft.add(cadet.stream, share)


def deploy(draft: Recording, who: Who, to: Annotated[str, named("--to", "OPERATION", "The operation.")]) -> None:
    """Send cadets on an operation.

    registrar deploy --all --to "Glass Marsh"
    """
    for cadet in party.gather(draft, who):
        draft.add(cadet.stream, Deployed(to))


def arrive(
    draft: Recording,
    who: Who,
    at: Annotated[str, named("--at", "SITE", "The training site.")],
    stopover: Annotated[bool, switch("--stopover", "The deployment goes on.")] = False,
    kind: SiteKind = None,
) -> None:
    """Bring cadets to a training site, which ends their deployment.

    registrar arrive Mira Tobin --at "Reedwatch Post" --kind field-post
    """
    cadets = party.gather(draft, who)
    site = changes.approve_site(draft, at, kind) if kind else changes.known_site(draft, at).name
    for cadet in cadets:
        draft.add(cadet.stream, Arrived(site, stopover))


def return_(draft: Recording, who: Who) -> None:
    """End a deployment away from any site.

    registrar return --operation "Glass Marsh"
    """
    for cadet in party.gather(draft, who):
        draft.add(cadet.stream, Returned())


def level_up(
    draft: Recording,
    cadet: Character,
    stats: Annotated[
        list[str] | None, option("--train", "STAT", read_stat, "Spend a Class Credit on it. Repeatable.")
    ] = None,
    class_name: Annotated[str | None, named("--class", "CLASS", "Assign the new class level.")] = None,
) -> None:
    """Gain one level, at a training site. What is not spent is saved.

    registrar level-up Mira --train AGI --train DEX --class Scout
    """
    found = draft.character(cadet, GAME)
    draft.add(found.stream, advancement.level_up(found, stats or [], class_name))


def train(
    draft: Recording,
    cadet: Character,
    stats: Annotated[list[str], argument("STAT...", read_stat, "One for each credit.")],
) -> None:
    """Spend saved Class Credits.

    registrar train Tobin STR CON
    """
    draft.add(draft.find(cadet, GAME).stream, Trained(tuple(stats)))


def certify(draft: Recording, cadet: Character, class_name: ClassName) -> None:
    """Assign a saved class level.

    registrar certify Tobin Infantry
    """
    found = draft.character(cadet, GAME)
    draft.add(found.stream, advancement.certify(found, class_name))


def unlock(draft: Recording, cadet: Character, class_name: ClassName) -> None:
    """Gain a level of a special class.

    registrar unlock Zoë Chemist
    """
    found = draft.character(cadet, GAME)
    draft.add(found.stream, advancement.unlock(found, class_name))


def retrain(
    draft: Recording,
    cadet: Character,
    stats: Annotated[list[str] | None, option("--stat", "STAT", read_stat, "A trained point. Repeatable.")] = None,
    classes: Annotated[list[str] | None, named("--class", "CLASS", "A class level. Repeatable.")] = None,
    abilities: Annotated[list[str] | None, named("--ability", "ABILITY", "An ability, for its JP. Repeatable.")] = None,
) -> None:
    """Take back a Class Credit, a class level or an ability's JP.

    registrar retrain Mira --stat CON --class Sage
    """
    found = draft.character(cadet, GAME)
    draft.add(found.stream, retraining.retrain(found, stats or [], classes or [], abilities or []))


def spend(
    draft: Recording,
    cadet: Character,
    credits: Annotated[int | None, number("--credits", "Credits.", 0)] = None,
    jp: Annotated[int | None, number("--jp", "Job Points.", 0)] = None,
) -> None:
    """Spend Credits or JP on something that the sheet does not track.

    registrar spend Tobin --credits 150 --note "New boots"
    """
    draft.add(draft.find(cadet, GAME).stream, Spent(**at_least_one(credits=credits, jp=jp)))
