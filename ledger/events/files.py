"""Receipts for the notes files that were run, so that running one again doubles nothing."""

from typing import NamedTuple

from attrs import frozen

from ledger.events import Event, event

NOTES_STREAM = "notes-files"


class RecordedLine(NamedTuple):
    digest: str
    first_seq: int
    entries: int


@event("notes-run")
@frozen
class NotesRun(Event):
    """The lines that one run recorded. The latest receipt for a file supersedes the earlier ones."""

    file: str
    path_digest: str
    lines: tuple[RecordedLine, ...]
    open_session: int | None = None
    # The first entry of each line that was edited and run again. Such entries replace only that line's own deeds.
    redone: tuple[int, ...] = ()
    # The earlier receipt that holds the lines before these.
    continues: int | None = None
