"""What a game lets players ask for, and the forms on which they ask."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from attrs import frozen

from ledger.errors import Hint, InputError
from ledger.events import EMPTY
from projections.basics.advice import Amount, Command, Input
from projections.engine.setting import Setting
from projections.mechanics.offers import Shelf


class NotAllowed(InputError):
    """The actor may not do that."""


def for_the_gm(what: Hint | type[Hint] | str) -> NotAllowed:
    return NotAllowed("Only a GM can give ", what, ".")


@frozen
class Permit:
    """A command that a player may ask for, or a game's choices in one. A field that is not listed here is refused."""

    of: type
    # What the log calls it. This and the names of its fields are part of the stored format.
    name: str
    # The field that names the player's own character.
    own: str | None = None
    # The fields that name other characters, those that name what the catalog defines, and the rest.
    others: Sequence[str] = ()
    things: Sequence[str] = ()
    plain: Sequence[str] = ()
    # The fields that name a character, a site or an operation.
    topics: Sequence[str] = ()
    # It waits for the GM, even from a trusted player, if a character with nothing at all could do it.
    must_be_earned: bool = False
    # (command, setting) raises NotAllowed for what a list of fields cannot tell apart.
    check: Callable[[Any, Setting], None] = lambda command, setting: None

    @property
    def fields(self) -> list[str]:
        return [*filter(None, [self.own]), *self.others, *self.things, *self.plain, *self.topics]


def only_descriptions(command: Any, setting: Setting) -> None:
    if "player" in command.profile:
        raise for_the_gm(Input(type(command), "player"))


class Kind(StrEnum):
    NAME = "name"
    PROSE = "prose"
    NUMBER = "number"
    # A number that is chosen, and that counts against the form's points if it has any.
    SCORE = "score"
    # Rolled if it is left empty.
    DIE = "die"
    # Several of those, with spaces between.
    DICE = "dice"
    SWITCH = "switch"
    ONE = "one"
    SEVERAL = "several"


class Option(NamedTuple):
    value: str
    label: str | None = None
    about: str | None = None


@frozen
class Question:
    label: str
    # The field of the form's command that it fills, or the unit of an amount.
    field: str | Amount
    kind: Kind = Kind.NAME
    # For a field that holds several numbers by name.
    key: str | None = None
    options: Sequence[Option] = ()
    # Its options come from the catalog: what the character could take of a shelf, or all that is under a heading.
    source: Shelf | str | None = None
    # Given a definition from there: whether it is one of the options.
    only: Callable[[Any], bool] = lambda definition: True
    least: int | None = None
    most: int | None = None
    start: int | str | None = None
    is_required: bool = False
    hint: str | None = None
    # What to call the choice of none of its options.
    unanswered: str = "Leave it out"


@frozen
class Form:
    """One command, with a question for each field that it leaves to the player."""

    title: str
    command: Command
    questions: Sequence[Question] = ()
    # What its scores must add up to.
    points: int | None = None


def spread(points: int, keys: Sequence[str]) -> dict[str, int]:
    """As evenly as they go, so that a form starts out valid."""
    return {key: points // len(keys) + (index < points % len(keys)) for index, key in enumerate(keys)}


class Asking(NamedTuple):
    """A game's part in what players do."""

    permits: Sequence[Permit]
    # Given the setting: the form for a new character.
    builder: Callable[[Setting], Form]
    # Given a character: the choices of their next level, or None if there is no next level.
    level_up: Callable[[Any], Sequence[Question] | None]
    # Given a character: the forms of the game's own commands.
    errands: Callable[[Any], Sequence[Form]] = lambda character: ()
    # Given a character: what an attack of theirs asks beyond its target.
    attack: Callable[[Any], Sequence[Question]] = lambda character: ()
    # The parts of a profile that its characters have, with their labels.
    descriptions: Mapping[str, str] = EMPTY
