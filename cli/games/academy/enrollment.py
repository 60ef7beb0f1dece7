"""Enrolling and revising a cadet."""

import sys
from typing import Annotated, Any

from cli.invocation.option_groups import From
from cli.invocation.options import (
    Character,
    given,
    name,
    name_or_nothing,
    named,
    number,
    option,
    pair,
    prose,
    score,
    switch,
    whole,
)
from cli.invocation.recording import Recording
from cli.invocation.workspace import Workspace
from ledger.errors import InputError
from projections.basics import limits
from projections.basics.wording import listed
from projections.games.academy import enrollment, revision
from projections.games.academy.enrollment import Application
from projections.games.academy.vocabulary import ELEMENTS, SPECIES, STATS, read_element, read_species


def _scores(
    strength: Annotated[int | None, score("--str", "Strength.")] = None,
    constitution: Annotated[int | None, score("--con", "Constitution.")] = None,
    agility: Annotated[int | None, score("--agi", "Agility.")] = None,
    dexterity: Annotated[int | None, score("--dex", "Dexterity.")] = None,
    intellect: Annotated[int | None, score("--int", "Intellect.")] = None,
    spirit: Annotated[int | None, score("--spr", "Spirit.")] = None,
) -> dict[str, int]:
    return given(STR=strength, CON=constitution, AGI=agility, DEX=dexterity, INT=intellect, SPR=spirit)


def _profile(
    player: Annotated[str | None, option("--player", "P", name_or_nothing, "Who plays the character.")] = None,
    traits: Annotated[str | None, prose("--traits", "Visible traits.")] = None,
    background: Annotated[str | None, prose("--background", "Background.")] = None,
    bio: Annotated[str | None, prose("--bio", "Biography.", limits.BIOGRAPHY)] = None,
) -> dict[str, str]:
    return given(player=player, traits=traits, background=background, bio=bio)


def _carry_in(
    level: Annotated[int | None, number("--level", "Carry in at this level.", 1, limits.LEVEL)] = None,
    xp: Annotated[int | None, number("--xp", "Carry in this XP toward the next level.", 0)] = None,
    jp: Annotated[int | None, number("--jp", "Carry in this JP. Else all that the levels earned.", 0)] = None,
    credits: Annotated[int | None, number("--credits", "Carry in these Credits.", 0)] = None,
    fame: Annotated[int | None, number("--fame", "Carry in this Fame.")] = None,
    classes: Annotated[
        list[str] | None,
        option(
            "--class", "CLASS=LEVELS", pair("Scout=2", whole(1, limits.LEVEL)), "Carry in class levels. Repeatable."
        ),
    ] = None,
) -> dict[str, Any]:
    return given(level=level, xp=xp, jp=jp, credits=credits, fame=fame, classes=tuple(classes or ()))


Scores = Annotated[dict[str, int], From(_scores)]
Profile = Annotated[dict[str, str], From(_profile)]
Squad = Annotated[str | None, named("--squad", "SQUAD", "Infantry, Scout, Acolyte or Sage.")]
Species = Annotated[str | None, option("--species", "SPECIES", read_species, f"{listed(SPECIES, 'or')}.")]
Element = Annotated[str | None, option("--element", "ELEMENT", read_element, f"{listed(ELEMENTS, 'or')}.")]
FinalScores = Annotated[bool, switch("--final-scores", "The scores already include the species adjustment.")]


def _application(
    workspace: Workspace,
    *,
    cadet: Annotated[str | None, name("NAME", "The new cadet's name.")] = None,
    squad: Squad = None,
    species: Species = None,
    scores: Scores,
    element: Element = None,
    profile: Profile,
    npc: Annotated[bool, switch("--npc", "An NPC: left out of --all, recaps and the site.")] = False,
    approved: Annotated[bool, switch("--approve", "Approve the sheet at once.")] = False,
    carry_in: Annotated[dict[str, Any], From(_carry_in)],
    final_scores: FinalScores = False,
) -> Application:
    answers = given(
        name=cadet, squad=squad, species=species, element=element, scores=scores, scores_are_final=final_scores
    )
    wanted = {"NAME": cadet, "--squad": squad} | {f"--{stat.lower()}": scores.get(stat) for stat in STATS}
    if missing := [flag for flag, value in wanted.items() if value is None]:
        if workspace.notes_folder or not sys.stdin.isatty():
            raise InputError(f"enroll needs {listed(missing)}. At a terminal it asks for what is missing.")
        from cli.games.academy.interview import interview

        answers = interview(workspace, answers, carry_in.get("level", 1))
    return Application(**answers, **carry_in, profile=profile, npc=npc, approved=approved)


def enroll(draft: Recording, application: Annotated[Application, From(_application)]) -> None:
    """Enroll a cadet. At a terminal, it asks for what is missing.

    registrar enroll "Mira Voss" --squad scout --str 10 --con 12 --agi 16 --dex 16 --int 8 --spr 8
    """
    draft.record(enrollment.enroll(draft, application))


def reject(draft: Recording, cadet: Character) -> None:
    """Send a pending sheet back to its player.

    registrar reject Mira --note "Too many points in AGI"
    """
    draft.record(enrollment.reject(draft, cadet))


def revise(
    draft: Recording,
    cadet: Character,
    *,
    new_name: Annotated[str | None, named("--name", "NEW", "A new name. The history stays one.")] = None,
    squad: Squad = None,
    species: Species = None,
    scores: Scores,
    element: Element = None,
    profile: Profile,
    final_scores: FinalScores = False,
) -> None:
    wanted = revision.Revision(
        name=new_name,
        squad=squad,
        species=species,
        element=element,
        points=scores,
        scores_are_final=final_scores,
        profile=profile,
    )
    draft.record(revision.revise(draft, cadet, wanted))
