"""What a game brings so that a table of its characters can be imported: `roster(game)` in its `roster` module."""

from collections.abc import Callable
from typing import Any, NamedTuple

from attrs import AttrsInstance, frozen

from cli.invocation.menu import part_of
from cli.readers.shapes import Shape
from cli.readers.tables import Row
from projections.basics.advice import Command
from projections.basics.names import pick
from projections.engine.game import Game

YES = ("yes", "y", "true", "1", "x", "npc")
NO = ("no", "n", "false", "0", "pc")


@frozen
class Choices:
    """What the GM has said about how to record a table's rows."""

    approve: bool
    scores_are_final: bool
    unlisted: bool
    grid_amount: str = "xp"
    split: bool = False


class Newcomer(NamedTuple):
    # What the row says, and none of the GM's choices. The row is known by those of its fields that are filled in.
    facts: AttrsInstance
    command: Command


class Roster(NamedTuple):
    # Its synonyms for "name" and for its amounts serve in tables of awards too.
    shape: Shape
    read: Callable[[Row, Choices], Newcomer]


def roster_of(game: Game[Any]) -> Roster | None:
    roster = part_of(game.ruleset, "roster", "roster")
    return roster(game) if roster else None


def read_yes(text: str) -> bool:
    return pick(text, YES + NO, "answer", "Write yes or no.") in YES
