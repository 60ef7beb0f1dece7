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

    # What it is for, where each game has a command of its own for that.
    purpose: ClassVar[str | None] = None


# Names with a number each, in the order given. A name may come twice.
Pairs = Sequence[tuple[str, int]]
# The metadata of a field of pairs, of which an amendment changes only those that it names.
BY_NAME = {"by_name": True}


class Blank(str):
    """Stands in a way out for a value that only the GM can fill in, such as the site to arrive at."""


def unfilled(label: str) -> Any:
    """A `Blank` for a field of any type."""
    return Blank(label)


@frozen
class Input(Hint):
    """One field of a command, or of a value that commands share, with what to give it."""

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
    """The bare name of a command, for speaking of it."""

    command: type[Command]


@frozen
class Help(Hint):
    """The help for a command, or the list of them all."""

    command: type[Command] | None = None


class Page(Hint, Enum):
    """What there is to read."""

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
    """The fields of a command, or of a value in one, that say anything."""
    pairs = ((each, getattr(value, each.name)) for each in attrs.fields(type(value)))
    return {each.name: own for each, own in pairs if own != each.default and own not in (None, (), [], {})}
