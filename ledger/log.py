"""Reading and appending entries."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, date, datetime
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import Connection, Executable

from ledger import queries
from ledger.bare import bare_entries
from ledger.chain import GENESIS, SealedEntry, seal
from ledger.codec import Codec, decode_marks, read_day
from ledger.copying import copied
from ledger.entry import Entry, Foldable
from ledger.errors import DamagedEntry
from ledger.events import FORMAT
from ledger.queries import PAGE
from ledger.timeline import is_remark

T = TypeVar("T")

UNREADABLE = (AttributeError, KeyError, TypeError, ValueError)


def timestamp(moment: datetime) -> str:
    """A time as `recorded_at` stores it. Sorting these as text puts them in order of time."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


class Log:
    """The log up to entry number `head`. Rows never change, so this is a snapshot and needs no lock."""

    def __init__(self, connection: Connection, codec: Codec) -> None:
        self._connection = connection
        self._codec = codec
        # Appended, but not yet sent to the database. All the snapshots of one transaction share this list.
        self._unsent: list[Entry] = []
        self.head, self._head_hash = self._newest()

    def up_to(self, seq: int) -> "Log":
        other = copied(self)
        other.head, other._head_hash = seq, ""
        return other

    def grown(self) -> "Log":
        """The log with the entries that were appended after this snapshot was taken."""
        self.flush()
        other = copied(self)
        other.head, other._head_hash = self._newest()
        return other

    def continues(self, earlier: "Log") -> bool:
        """Whether this log starts with all the rows of an earlier one. After a restore it may not."""
        return self._run(queries.HASH, seq=earlier.head) == [(earlier._head_hash,)]

    def _newest(self) -> tuple[int, str]:
        seq, newest_hash = self._connection.execute(queries.NEWEST).first() or (0, GENESIS)
        return seq, newest_hash

    def append(self, entries: Iterable[Entry]) -> None:
        """They are sent together, when a query could find them or the transaction commits."""
        self._unsent += entries

    def flush(self) -> None:
        if self._unsent:
            self.append_rows(seal(self._unsent, self._newest()[1]))
            self._unsent.clear()

    @contextmanager
    def on_trial(self) -> Iterator[None]:
        """What is appended in the block can be read there, and is gone after it."""
        self.flush()
        savepoint = self._connection.begin_nested()
        try:
            yield
        finally:
            self._unsent.clear()
            savepoint.rollback()

    def append_rows(self, rows: Iterator[SealedEntry]) -> None:
        while page := [row._asdict() for row in islice(rows, PAGE)]:
            self._connection.execute(queries.APPEND, page)

    def require_known_events(self) -> None:
        for kind, version in self._run(queries.KINDS):
            self._codec.readable_class(kind, version)

    def rows(self) -> Iterator[SealedEntry]:
        """Every row, read a page at a time so that memory stays flat and writers need not wait for the end."""
        page = self._run(queries.FIRST_PAGE)
        while page:
            yield from map(SealedEntry._make, page)
            page = self._run(queries.NEXT_PAGE, after=page[-1].seq)

    def stream(self, stream: str) -> list[Entry]:
        return self._entries(queries.STREAM, stream=stream)

    def foldable(self, stream: str) -> Sequence[Foldable]:
        return _read(self._run(queries.BARE_STREAM, stream=stream), partial(bare_entries, self._codec, stream))

    def originals_in(self, stream: str) -> Iterator[Entry]:
        """A stream's entries that correct no other, newest first, voided or not. Each is read only when asked for."""
        before = self.head + 1
        while entry := self._entry(queries.LAST_ORIGINAL, stream=stream, before=before):
            yield entry
            before = entry.seq

    def entry(self, seq: int) -> Entry | None:
        return self._entry(queries.BETWEEN, first=seq, last=seq) if 0 < seq <= self.head else None

    def between(self, first: int, last: int) -> list[Entry]:
        return self._entries(queries.BETWEEN, first=first, last=last)

    def batch(self, batch: int) -> list[Entry]:
        return self._entries(queries.BATCH, batch=batch)

    def command(self, command: int) -> list[Entry]:
        return self._entries(queries.COMMAND, command=command)

    def session(self, session: int) -> list[Entry]:
        return self._entries(queries.SESSION, session=session)

    def newest_first(self) -> Iterator[Entry]:
        for last in range(self.head, 0, -PAGE):
            yield from reversed(self.between(last - PAGE + 1, last))

    def naming(self) -> list[Entry]:
        """The entries that name a character, and all that corrects them."""
        return self._entries(queries.NAMING)

    def of_kinds(self, kinds: Sequence[str], holding: str = "") -> list[Entry]:
        """The entries of these kinds whose payload contains `holding`, with their corrections. It may return more."""
        return self._entries(queries.OF_KINDS, kinds=list(kinds), pattern=f"%{holding}%") if kinds else []

    def corrections(self) -> list[Entry]:
        """The entries that correct another, and those that they correct."""
        return self._entries(queries.CORRECTIONS)

    def related(self, seqs: Collection[int]) -> list[Entry]:
        """These entries, the other entries of their commands, and every version and correction of those."""
        found: dict[int, Entry] = {}
        asked, commands, fresh = set(seqs), set[int](), self._among(queries.AMONG_SEQS, seqs)
        while fresh := [entry for entry in fresh if entry.seq not in found]:
            found |= {entry.seq: entry for entry in fresh}
            more = {each.command for each in fresh if each.seq in asked or not is_remark(each)} - commands
            commands |= more
            targets = {each.target for each in fresh if each.target is not None and each.target not in found}
            aimed = self._among(queries.AMONG_TARGETS, {entry.seq for entry in fresh})
            fresh = aimed + self._among(queries.AMONG_COMMANDS, more) + self._among(queries.AMONG_SEQS, targets)
        return sorted(found.values())

    def _among(self, query: Executable, numbers: Collection[int]) -> list[Entry]:
        ordered = sorted(numbers)
        pages = (ordered[start : start + PAGE] for start in range(0, len(ordered), PAGE))
        return [entry for page in pages for entry in self._entries(query, numbers=page)]

    def is_corrected(self, seq: int) -> bool:
        return bool(self._run(queries.ANY_CORRECTION, seq=seq))

    def format_of(self, seq: int) -> int:
        """That in which an entry was stored, or would be."""
        return next((stored for (stored,) in self._run(queries.FORMAT_OF, seq=seq)), FORMAT)

    def latest_dated(self, after: date, not_in: Collection[str], session: int | None = None) -> Entry | None:
        query = queries.LATEST_DATED_IN_SESSION if session else queries.LATEST_DATED
        return self._entry(query, after=after.isoformat(), streams=list(not_in), session=session)

    def last_batch_of(self, author: str, before: int) -> int | None:
        rows = self._run(queries.LAST_BATCH, author=author, before=before)
        return rows[0].batch if rows else None

    def last_recorded_by(self, moment: datetime) -> int:
        rows = self._run(queries.LAST_RECORDED, moment=timestamp(moment))
        return rows[0].seq if rows else 0

    def recording_times(self, author: str, since: int) -> list[datetime]:
        rows = self._run(queries.RECORDING_TIMES, author=author, first=since, last=self.head)
        return sorted(datetime.fromisoformat(time) for (time,) in rows)

    def _entry(self, query: Executable, **values: object) -> Entry | None:
        return next(iter(self._entries(query, **values)), None)

    def _entries(self, query: Executable, **values: object) -> list[Entry]:
        return _read(self._run(query, **values), partial(_whole_entries, self._codec))

    def _run(self, query: Executable, **values: object) -> Sequence[Any]:
        """Fetches every row at once, because an open cursor would keep SQLite's writers waiting."""
        if self._unsent and self._unsent[0].seq <= self.head:
            self.flush()
        return self._connection.execute(query, {"head": self.head, **values}).all()


def _whole_entries(codec: Codec, rows: Sequence[Any]) -> Iterator[Entry]:
    for (
        seq,
        stream,
        day,
        kind,
        version,
        payload,
        target,
        marks,
        session,
        note,
        gm_note,
        ruling,
        by,
        at,
        batch,
        command,
    ) in rows:
        on, event, marks = read_day(day), codec.decode(kind, version, payload), decode_marks(marks)
        yield Entry(seq, stream, on, event, target, marks, session, note, gm_note, ruling, by, at, batch, command)


def _read(rows: Sequence[Any], decoding: Callable[[Sequence[Any]], Iterator[T]]) -> list[T]:
    entries: list[T] = []
    try:
        entries.extend(decoding(rows))
    except UNREADABLE:
        raise DamagedEntry(rows[len(entries)][0]) from None
    return entries
