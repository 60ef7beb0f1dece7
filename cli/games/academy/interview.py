"""Asking a GM at a terminal for what `enroll` was not given."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import typer

from cli.invocation.options import whole
from cli.invocation.workspace import Workspace
from cli.terminal.progress import PROGRESS
from cli.terminal.spelling import spelled
from ledger.errors import InputError
from projections.basics import limits
from projections.basics.names import pick
from projections.engine.setting import Setting
from projections.games.academy.house_rules import STAT_MAX, STAT_MIN, rulebook
from projections.games.academy.starting import points_allowed
from projections.games.academy.vocabulary import ELEMENTS, NO_ELEMENT, SPECIES, STATS, read_element, read_species

T = TypeVar("T")


class Answers(NamedTuple):
    """None for what has not been given yet."""

    name: str | None
    squad: str | None
    species: str | None
    element: str | None
    scores: dict[str, int]
    scores_are_final: bool


@PROGRESS.paused()
def interview(workspace: Workspace, given: Answers, level: int) -> Answers:
    """It holds no lock while it waits, so the answers are checked again when they are recorded."""
    with workspace.campaign() as campaign:
        setting = campaign.setting_history.latest
    squads = rulebook(setting).squads
    answers = given._replace(
        name=given.name or _ask("Name", limits.checked_name, None),
        squad=given.squad or _ask(f"Squad ({', '.join(squads)})", lambda text: pick(text, squads, "squad"), None),
        species=given.species or _ask(f"Species ({', '.join(SPECIES)})", read_species, "human"),
        element=given.element or _ask(f"Element ({', '.join(ELEMENTS)})", read_element, NO_ELEMENT),
    )
    return answers._replace(scores=_ask_scores(setting, answers, level))


def _ask_scores(setting: Setting, answers: Answers, level: int) -> dict[str, int]:
    adjustment = rulebook(setting).species[answers.species or "human"] if answers.scores_are_final else {}
    least, most = (points + sum(adjustment.values()) for points in points_allowed(level, setting))
    missing = [stat for stat in STATS if stat not in answers.scores]
    while True:
        scores = dict(answers.scores)
        for stat in missing:
            low, high = (setting[rule] + adjustment.get(stat, 0) for rule in (STAT_MIN, STAT_MAX))
            high += most - least
            left = most - sum(scores.values())
            rest = str(left) if stat == missing[-1] and low <= left <= high else None
            scores[stat] = _ask(f"{stat} ({low} to {high}, {left} points left)", whole(low, high), rest)
        if not missing or least <= sum(scores.values()) <= most:
            return scores
        wanted = least if least == most else f"from {least} to {most}"
        typer.echo(f"That totals {sum(scores.values())}, and it must be {wanted}. Once more:", err=True)


def _ask(question: str, read: Callable[[str], T], default: str | None) -> T:
    while True:
        try:
            return read(limits.checked_text(typer.prompt(question, default=default, err=True), noun="answer"))
        except InputError as error:
            typer.echo(spelled(error.words), err=True)
