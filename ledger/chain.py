"""Rows as they are stored, each sealed with a hash of itself and of the row before."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple

from ledger.codec import encode, encode_marks, to_json
from ledger.entry import Entry
from ledger.errors import BrokenChain
from ledger.events import FORMAT

GENESIS = "0" * 64


class SealedEntry(NamedTuple):
    seq: int
    stream: str
    date: str
    kind: str
    version: int
    payload: str
    target: int | None
    marks: str | None
    session: int | None
    note: str | None
    gm_note: str | None
    ruling: str | None
    author: str
    recorded_at: str
    batch: int
    command: int
    name: str | None
    previous_hash: str
    hash: str


def digest(columns: tuple[object, ...]) -> str:
    return sha256(to_json(columns).encode()).hexdigest()


def seal(entries: Iterable[Entry], previous_hash: str) -> Iterator[SealedEntry]:
    for entry in entries:
        event = entry.event
        columns = (
            entry.seq,
            entry.stream,
            entry.date.isoformat(),
            event.kind,
            FORMAT,
            encode(event),
            entry.target,
            encode_marks(entry.marks),
            entry.session,
            entry.note,
            entry.gm_note,
            entry.ruling,
            entry.author,
            entry.recorded_at,
            entry.batch,
            entry.command,
            event.name_given(),
            previous_hash,
        )
        previous_hash = digest(columns)
        yield SealedEntry(*columns, previous_hash)


def is_sealed(row: SealedEntry) -> bool:
    try:
        return digest(row[:-1]) == row.hash
    except (TypeError, UnicodeError):
        # The ledger writes only numbers and valid text.
        return False


def verified(rows: Iterable[SealedEntry]) -> Iterator[SealedEntry]:
    """Yields the rows, and raises `BrokenChain` at the first that was changed, removed or inserted."""
    previous_hash = GENESIS
    for expected, row in enumerate(rows, start=1):
        if row.seq > expected:
            raise BrokenChain(expected, f"Entry {expected} was removed: the next one there is {row.seq}.")
        if row.seq < expected or not is_sealed(row):
            raise BrokenChain(row.seq, f"Entry {row.seq} was changed or inserted: it does not match its hash.")
        if row.previous_hash != previous_hash:
            suspect = max(1, row.seq - 1)
            raise BrokenChain(
                suspect, f"Entry {suspect} was changed, or the next one inserted: their hashes do not join."
            )
        previous_hash = row.hash
        yield row
