"""Receipts for the tables that were imported, so that importing one again doubles nothing."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from attrs import frozen

from ledger.events import EMPTY, Event, event

TABLE_STREAM = "tables"
# Of the way that a row is read and its digest is made.
EDITION = 3


class RecordedRow(NamedTuple):
    digest: str
    date: date
    had_date: bool
    seq: int


@frozen
class Reading:
    """What the GM said about how to read a table."""

    # By header: a field, a grid's character, or "ignore".
    columns: Mapping[str, str] = EMPTY
    date_order: str | None = None
    # The amount that a grid holds.
    grid: str | None = None
    game: str | None = None
    split: bool | None = None


@event("table-imported")
@frozen
class TableImported(Event):
    """Only the rows that this import added."""

    file: str
    contents: str
    rows: tuple[RecordedRow, ...]
    # It was recorded whole or as a new table on purpose, so earlier imports no longer say what the file should hold.
    again: bool = False
    edition: int = 1
    # The name that the table had before, if this is another.
    same_as: str | None = None
    # The stream of the character whose own log it is.
    owner: str | None = None
    # The earlier rows that an update replaced or voided, by their entries.
    dropped: tuple[int, ...] = ()
    # Its files hold only the latest rows, so those before a file's first date stay.
    is_partial: bool = False
    # Until edition 3: the rows that an update kept because they lay outside the file's dates.
    outside: tuple[int, ...] = ()
    reading: Reading = Reading()
