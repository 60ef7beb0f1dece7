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
    # The first entries of lines that were edited. They replace the line's own deeds, and correct nothing else.
    redone: tuple[int, ...] = ()
    # The entry of the receipt that holds the lines before these.
    continues: int | None = None
