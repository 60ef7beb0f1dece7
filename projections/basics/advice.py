"""What a GM could do next, as values. Only an interface knows how any of them is typed."""

from collections.abc import Iterable, Sequence
from datetime import date
from enum import Enum, auto
from typing import Any, ClassVar

import attrs
from attrs import frozen

from ledger.by_fields import ByFields
from ledger.errors import Hint, Words


class Command(Hint, ByFields):
    """Something to record. Each is a frozen attrs class, which one handler decides."""

    __slots__ = ()

    # Names a job for which each game has its own command, such as "attack". A refusal uses it to suggest the right one.
    purpose: ClassVar[str | None] = None


# Names with a number each, in the order given. A name may come twice.
Pairs = Sequence[tuple[str, int]]
# Metadata for a field of `Pairs`: an amendment changes only the pairs that it names.
BY_NAME = {"by_name": True}


class Blank(str):
    """A placeholder in a suggested command, for a value that only the GM can fill in."""


def unfilled(label: str) -> Any:
    """A `Blank` for a field of any type."""
    return Blank(label)


@frozen
class Input(Hint):
    """One field of a command, with a value for it. The command line spells it as an option."""

    owner: type
    name: str
    value: object = True


@frozen
class Amount(Hint):
    """An amount in one of a game's units, as any command takes it."""

    unit: str
    value: object = True


@frozen
class Named(Hint):
    """The name of a command, with no arguments."""

    command: type[Command]


@frozen
class Help(Hint):
    """The help for a command, or the list of them all."""

    command: type[Command] | None = None


class Page(Hint, Enum):
    """The things that a message can tell the GM to read."""

    BOARD = auto()
    CATALOG = auto()
    GAME_TEMPLATE = auto()
    HOUSE_RULES = auto()
    JOURNAL = auto()
    LOG = auto()
    OPERATION = auto()
    OPERATIONS = auto()
    REQUESTS = auto()
    ROSTER = auto()
    SESSIONS = auto()
    SHEET = auto()
    SITES = auto()


@frozen
class Look(Hint):
    """A page about one thing, or as of a day."""

    page: Page
    about: str | None = None
    as_of: date | None = None


def see(where: Hint) -> Words:
    """A closing sentence that points at something to read."""
    return " See ", where, "."


def joined(messages: Iterable[Words], separator: str) -> Words:
    return tuple(word for message in messages for word in (separator, *message))[1:]


def given_in(value: Any) -> dict[str, Any]:
    """The fields of an attrs value that are neither empty nor at their default."""
    pairs = ((each, getattr(value, each.name)) for each in attrs.fields(type(value)))
    return {each.name: own for each, own in pairs if own != each.default and own not in (None, (), [], {})}
