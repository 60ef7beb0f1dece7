"""Enrolling a cadet, and sending a sheet back."""

import sys
from typing import Annotated

from cli.games.academy.choices import Element, FinalScores, Scores, Species, Squad
from cli.games.academy.interview import Answers, interview
from cli.invocation import options
from cli.invocation.choices import Profile
from cli.invocation.option_groups import AmendedBy
from cli.invocation.options import (
    Pair,
    given,
    number,
    option,
    pair,
    switch,
    whole,
)
from cli.invocation.workspace import Workspace
from ledger.errors import InputError
from projections.basics import limits
from projections.basics.wording import listed
from projections.games.academy.commands import Enroll
from projections.games.academy.vocabulary import STATS


def enroll(
    workspace: Workspace,
    *,
    name: Annotated[str | None, options.name("NAME", "The new cadet's name."), AmendedBy("--name")] = None,
    squad: Squad = None,
    species: Species = None,
    scores: Scores,
    element: Element = None,
    profile: Profile,
    npc: Annotated[bool, switch("--npc", "An NPC: left out of --all, recaps and the site.")] = False,
    approved: Annotated[bool, switch("--approve", "Approve the sheet at once.")] = False,
    level: Annotated[
        int, number("--level", "Starting level, for a cadet who has already played.", 1, limits.LEVEL)
    ] = 1,
    xp: Annotated[int, number("--xp", "Starting XP.", 0)] = 0,
    jp: Annotated[int | None, number("--jp", "Starting JP. Default: all that their levels earned.", 0)] = None,
    credits: Annotated[int | None, number("--credits", "Starting Credits.", 0)] = None,
    fame: Annotated[int, number("--fame", "Starting Fame.")] = 0,
    classes: Annotated[
        list[Pair] | None,
        option(
            "--class",
            "CLASS=LEVELS",
            pair("Scout=2", whole(1, limits.LEVEL)),
            "Starting levels in a class. Repeatable.",
        ),
    ] = None,
    scores_are_final: FinalScores = False,
) -> Enroll:
    """Enroll a cadet. At a terminal, it asks for what is missing.

    registrar enroll "Mira Voss" --squad scout --str 10 --con 12 --agi 16 --dex 16 --int 8 --spr 8
    """
    answers = Answers(name, squad, species, element, scores, scores_are_final)
    wanted = {"NAME": name, "--squad": squad} | {f"--{stat.lower()}": scores.get(stat) for stat in STATS}
    if missing := [flag for flag, value in wanted.items() if value is None]:
        if workspace.notes_folder or not sys.stdin.isatty():
            raise InputError(f"enroll needs {listed(missing)}. At a terminal it asks for what is missing.")
        answers = interview(workspace, answers, level)
    return Enroll(
        **given(**answers._asdict()),
        profile=profile,
        npc=npc,
        approved=approved,
        level=level,
        xp=xp,
        jp=jp,
        credits=credits,
        fame=fame,
        classes=classes or (),
    )
