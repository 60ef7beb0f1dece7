"""Receipts for the files that were read in, so that reading one again doubles nothing."""

from datetime import date
from typing import NamedTuple

from attrs import frozen

from ledger.events import Event, event

NOTES_STREAM = "notes-files"
TABLE_STREAM = "tables"


class RecordedLine(NamedTuple):
    digest: str
    first_seq: int
    entries: int


class RecordedRow(NamedTuple):
    digest: str
    date: date
    had_date: bool
    seq: int


@event("notes-run")
@frozen
class NotesRun(Event):
    """Every line of the file so far. The latest receipt for a file supersedes the earlier ones."""

    file: str
    path_digest: str
    lines: tuple[RecordedLine, ...]
    open_session: int | None = None


@event("table-imported")
@frozen
class TableImported(Event):
    """Only the rows that this import added."""

    file: str
    contents: str
    rows: tuple[RecordedRow, ...]
    # It was recorded whole on purpose, so earlier imports no longer say what the file should hold.
    again: bool = False
