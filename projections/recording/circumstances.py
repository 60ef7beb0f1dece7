"""What a GM says about a command apart from the command itself."""

from collections.abc import Sequence
from datetime import date

from attrs import frozen

from ledger.entry import Entry, Place


@frozen
class Circumstances:
    on: date | None = None
    session: int | None = None
    before: int | None = None
    replace: int | None = None
    note: str | None = None
    gm_note: str | None = None
    ruling: str | None = None


@frozen
class Slot:
    """Where a line of a notes file goes when the file is recorded again in place."""

    place: Place
    date: date | None
    session: int | None
    # What the line recorded last time. A new line has none, and goes just before `place`.
    previous: Sequence[Entry]
    is_unchanged: bool
    # Every debut that the file recorded last time, so that a line which moved keeps its character.
    debuts: Sequence[Entry]
