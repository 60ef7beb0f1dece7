"""The commands that the engine's own messages offer as ways out. Their handlers are in the layers above."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from attrs import field, frozen

from ledger.events import EMPTY, Document
from projections.basics.advice import Command


@frozen
class Found(Command):
    name: str = "Campaign"
    calendar: str = "real"
    # The game that comes first.
    game: str | None = None


@frozen
class AddGame(Command):
    """Takes up a game that this release has, and that the campaign was founded without."""

    game: str


@frozen
class LoadGame(Command):
    document: Document
    # For each command, the words that an interface already uses in it. A counter or pool cannot have such a name.
    reserved: Mapping[type[Command], Sequence[str]] = field(factory=dict)


@frozen
class LoadCatalog(Command):
    document: Document


@frozen
class StartSession(Command):
    title: str | None = None
    absent: Sequence[str] = ()
    # Who sits at this table, if not everyone.
    seated: Sequence[str] = ()


@frozen
class ResumeSession(Command):
    number: int | None = None


@frozen
class SetClock(Command):
    date: str


@frozen
class Undo(Command):
    cascade: bool = False


@frozen
class Void(Command):
    entries: Sequence[int]
    cascade: bool = False


@frozen
class Redate(Command):
    """Moves entries to a date, a session or a place in the day. With no entries, it moves the whole session."""

    entries: Sequence[int] = ()
    session: int | None = None
    on: date | None = None
    before: int | None = None


@frozen
class Amend(Command):
    """Runs the command that recorded an entry again, with some of its fields changed, as its replacement."""

    entry: int
    # Whose shares, if not everyone's.
    names: Sequence[str] = ()
    # The new values, by field. For a record, or a field of named values, give a mapping of those that change.
    changes: Mapping[str, Any] = EMPTY
    # The command that `changes` are meant for.
    of: type[Command] | None = None
