"""What a game brings so that a table of its characters can be imported: `roster(game)` in its `roster` module."""

from collections.abc import Callable
from typing import Any, NamedTuple

from attrs import AttrsInstance, asdict, frozen

from cli.invocation.menu import part_of
from cli.readers.shapes import Shape
from cli.readers.tables import Row
from ledger.chain import digest
from projections.basics.advice import Command
from projections.basics.names import key_of, pick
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
    # What the row says, and none of the GM's choices.
    facts: AttrsInstance
    command: Command

    @property
    def digest(self) -> str:
        """Identifies the row. Digests are stored, so this must never change.

        Empty fields are left out, so that a game can add a field.
        """
        filled = sorted((key, value) for key, value in asdict(self.facts).items() if value)
        return digest(tuple(key_of(f"{key} {value}") for key, value in filled))[:20]


class Roster(NamedTuple):
    # Its synonyms for "name" and for its amounts are also used in tables of awards.
    shape: Shape
    read: Callable[[Row, Choices], Newcomer]


def roster_of(game: Game[Any]) -> Roster | None:
    roster = part_of(game.ruleset, "roster", "roster")
    return roster(game) if roster else None


def read_yes(text: str) -> bool:
    return pick(text, YES + NO, "answer", "Write yes or no.") in YES
