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
    """A player asked for something that only a GM may do."""


def for_the_gm(what: Hint | type[Hint] | str) -> NotAllowed:
    return NotAllowed("Only a GM can give ", what, ".")


@frozen
class Permit:
    """A command that a player may ask for, or a game's choices in one. A field that is not listed here is refused."""

    of: type
    # Its name in the log. This and the names of its fields are part of the stored format.
    name: str
    # The field that names the player's own character.
    own: str | None = None
    # The fields that name other characters, the fields that name catalog entries, and the remaining fields.
    others: Sequence[str] = ()
    things: Sequence[str] = ()
    plain: Sequence[str] = ()
    # The fields that name a character, a site or an operation.
    topics: Sequence[str] = ()
    # It waits for the GM, even from a trusted player, if a character who owns nothing could do it.
    must_be_earned: bool = False
    # A further check on the command. It raises NotAllowed.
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
    # Several dice, with spaces between.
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
    # The name that it fills, if the field holds several numbers by name.
    key: str | None = None
    options: Sequence[Option] = ()
    # Takes its options from the catalog: what the character could take from a shelf, or everything under a heading.
    source: Shelf | str | None = None
    # Filters the options that come from the catalog.
    only: Callable[[Any], bool] = lambda definition: True
    least: int | None = None
    most: int | None = None
    start: int | str | None = None
    is_required: bool = False
    hint: str | None = None
    # The label for choosing none of the options.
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
    """Divides the points evenly, so that a form starts out valid."""
    return {key: points // len(keys) + (index < points % len(keys)) for index, key in enumerate(keys)}


class Asking(NamedTuple):
    """What a game lets its players ask for."""

    permits: Sequence[Permit]
    # The form for a new character.
    builder: Callable[[Setting], Form]
    # The questions for a character's next level, or None if there is no next level.
    level_up: Callable[[Any], Sequence[Question] | None]
    # A character's forms for the game's own commands.
    errands: Callable[[Any], Sequence[Form]] = lambda character: ()
    # The questions for a character's attack, apart from its target.
    attack: Callable[[Any], Sequence[Question]] = lambda character: ()
    # The parts of a profile that its characters have, with their labels.
    descriptions: Mapping[str, str] = EMPTY
