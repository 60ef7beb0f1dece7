"""Receipts for the tables that were imported, so that importing one again doubles nothing."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from attrs import frozen

from ledger.events import EMPTY, Event, event

TABLE_STREAM = "tables"
# The version of the way that rows are read and their digests are made.
EDITION = 3


class RecordedRow(NamedTuple):
    digest: str
    date: date
    had_date: bool
    seq: int


@frozen
class Reading:
    """What the GM said about how to read a table."""

    # What each header means: a field, a grid's character, or "ignore".
    columns: Mapping[str, str] = EMPTY
    date_order: str | None = None
    # The amount that a grid holds.
    grid: str | None = None
    game: str | None = None
    split: bool | None = None


@event("table-imported")
@frozen
class TableImported(Event):
    """The receipt of one import. It lists only the rows that this import added."""

    file: str
    contents: str
    rows: tuple[RecordedRow, ...]
    # The GM had it recorded again or as a new table, so it continues no earlier import.
    again: bool = False
    edition: int = 1
    # The table's previous file name, if that has changed.
    same_as: str | None = None
    # The stream of the character whom the GM named for the whole table.
    owner: str | None = None
    # The entries of earlier rows that this import replaced or voided.
    dropped: tuple[int, ...] = ()
    # The table's files hold only its latest rows, so rows before a file's first date are kept.
    is_partial: bool = False
    # Until edition 3: the rows that an update kept because they lay outside the file's dates.
    outside: tuple[int, ...] = ()
    reading: Reading = Reading()
