"""Receipts for the tables that were imported, so that importing one again doubles nothing."""

from datetime import date
from typing import NamedTuple

from attrs import frozen

from ledger.events import Event, event

TABLE_STREAM = "tables"


class RecordedRow(NamedTuple):
    digest: str
    date: date
    had_date: bool
    seq: int


@event("table-imported")
@frozen
class TableImported(Event):
    """Only the rows that this import added."""

    file: str
    contents: str
    rows: tuple[RecordedRow, ...]
    # It was recorded whole on purpose, so earlier imports no longer say what the file should hold.
    again: bool = False
