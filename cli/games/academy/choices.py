"""A cadet's options in the commands that every game has, which the Academy's own commands share."""

from typing import Annotated

from cli.invocation.levels import level_choices
from cli.invocation.option_groups import by_key
from cli.invocation.options import named, option, score, switch
from projections.basics.wording import listed
from projections.games.academy.commands import CadetHit, CadetRevision
from projections.games.academy.vocabulary import (
    ELEMENTS,
    SPECIES,
    STAT_NAMES,
    STATS,
    read_element,
    read_species,
)

Squad = Annotated[str | None, named("--squad", "SQUAD", "Infantry, Scout, Acolyte or Sage.")]
Species = Annotated[str | None, option("--species", "SPECIES", read_species, f"{listed(SPECIES, 'or')}.")]
Element = Annotated[str | None, option("--element", "ELEMENT", read_element, f"{listed(ELEMENTS, 'or')}.")]
FinalScores = Annotated[bool, switch("--final-scores", "The scores already include the species adjustment.")]
Scores = Annotated[
    dict[str, int],
    by_key({stat: Annotated[int | None, score(f"--{stat.lower()}", f"{STAT_NAMES[stat]}.")] for stat in STATS}),
]
Magical = Annotated[bool, switch("--magical", "Against MR instead of PR. With bare hands, it uses INT.")]
Brk = Annotated[bool, switch("--brk", "A BRK attack: it lowers AR, never HP.")]
AttackElement = Annotated[str | None, option("--element", "ELEMENT", read_element, "The attack's element, or none.")]


def revise(
    *,
    squad: Squad = None,
    species: Species = None,
    scores: Scores,
    element: Element = None,
    scores_are_final: FinalScores = False,
) -> CadetRevision:
    return CadetRevision(
        squad=squad, species=species, element=element, scores=scores, scores_are_final=scores_are_final
    )


def hit(magical: Magical = False, brk: Brk = False, element: AttackElement = None) -> CadetHit:
    return CadetHit(magical, brk, element)


level_up = level_choices
