"""Every query on the events table."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import UTC, date, datetime
from functools import lru_cache, partial
from itertools import chain, islice
from typing import Any, TypeVar

from ledger.chain import GENESIS, SealedEntry, seal
from ledger.codec import decode, decode_marks, readable_class
from ledger.connection import Connection, places
from ledger.entry import UNMARKED, BareEntry, Entry
from ledger.errors import DamagedEntry
from ledger.timeline import is_remark

T = TypeVar("T")

PAGE = 2000

ROW = ", ".join(SealedEntry._fields)
ENTRY = ", ".join(SealedEntry._fields[: SealedEntry._fields.index("name")])
# Its columns and its last condition are those of the index events_to_fold.
BARE_STREAM = """
    SELECT seq, date, kind, version, payload, target, marks FROM events
    WHERE stream = ? AND seq <= ? AND stream LIKE '%:%' ORDER BY seq
"""
UNREADABLE = (AttributeError, KeyError, TypeError, ValueError)
# Older SQLite takes 999 values in a statement.
ROWS_TO_A_STATEMENT = 999 // len(SealedEntry._fields)

# Hops from kind to kind along the index, so it costs the same at any size.
VOCABULARY = """
    WITH RECURSIVE kinds(kind) AS (
        SELECT min(kind) FROM events
        UNION ALL
        SELECT (SELECT min(kind) FROM events WHERE kind > kinds.kind) FROM kinds WHERE kind IS NOT NULL)
    SELECT kind, (SELECT max(version) FROM events WHERE kind = kinds.kind) FROM kinds WHERE kind IS NOT NULL
"""

# The entries that meet a condition, with their other versions and all that corrects them.
WITH_CORRECTIONS = """seq IN (
    WITH RECURSIVE found(seq) AS (
        SELECT coalesce(target, seq) FROM events WHERE {}
        UNION
        SELECT events.seq FROM found JOIN events ON events.target = found.seq)
    SELECT seq FROM found)
"""
CORRECTING_OR_CORRECTED = """seq IN (
    SELECT seq FROM events WHERE target IS NOT NULL UNION SELECT target FROM events WHERE target IS NOT NULL)
"""


def timestamp(moment: datetime) -> str:
    """As `recorded_at` is stored: these sort as text."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


class Log:
    """The log up to its `head`. Rows never change, so that is a snapshot which needs no lock."""

    def __init__(self, connection: Connection, head: int | None = None) -> None:
        self._connection = connection
        self._head_hash: str | None = None
        if head is None:
            head, self._head_hash = self._newest()
        self.head: int = head

    def up_to(self, seq: int) -> "Log":
        return Log(self._connection, seq)

    def grown(self) -> "Log":
        """With what this connection has appended since."""
        return Log(self._connection)

    def continues(self, earlier: "Log") -> bool:
        """Whether it holds all the rows of one that an earlier connection read. A restore may have come between."""
        return self._select("hash", "seq = ?", earlier.head, then="") == [(earlier._head_hash,)]

    def _newest(self) -> tuple[int, str]:
        rows = self._connection.run("SELECT seq, hash FROM events ORDER BY seq DESC LIMIT 1")
        return rows[0] if rows else (0, GENESIS)

    def append(self, entries: Iterable[Entry]) -> None:
        self.append_rows(seal(entries, self._newest()[1]))

    def append_rows(self, rows: Iterator[SealedEntry]) -> None:
        """Many to a statement: a statement for each row is a fifth of a long import."""
        while page := list(islice(rows, ROWS_TO_A_STATEMENT)):
            values = ", ".join([places(len(SealedEntry._fields))] * len(page))
            self._connection.run(f"INSERT INTO events ({ROW}) VALUES {values}", *chain(*page))

    def require_known_events(self) -> None:
        for kind, version in self._connection.run(VOCABULARY):
            readable_class(kind, version)

    def rows(self) -> Iterator[SealedEntry]:
        """A page at a time, so that memory stays flat and writers get in between."""
        query = f"SELECT {ROW} FROM events WHERE seq <= ? {{}} ORDER BY seq LIMIT {PAGE}"
        page = self._connection.run(query.format(""), self.head)
        while page:
            yield from map(SealedEntry._make, page)
            page = self._connection.run(query.format("AND seq > ?"), self.head, page[-1][0])

    def stream(self, stream: str) -> list[Entry]:
        return self._where("stream = ?", stream)

    def bare_stream(self, stream: str) -> list[BareEntry]:
        return _read(self._connection.run(BARE_STREAM, stream, self.head), partial(_bare_entries, stream))

    def originals_in(self, stream: str) -> Iterator[Entry]:
        """Newest first and one at a time, whether or not they stand, for a stream whose end is all that is wanted."""
        head = self.head
        while entry := self._last("stream = ? AND seq <= ? AND target IS NULL", stream, head):
            yield entry
            head = entry.seq - 1

    def entry(self, seq: int) -> Entry | None:
        return next(iter(self.between(seq, seq)), None) if 0 < seq <= self.head else None

    def between(self, first: int, last: int) -> list[Entry]:
        return self._where("seq BETWEEN ? AND ?", first, last)

    def batch(self, batch: int) -> list[Entry]:
        return self._where("batch = ?", batch)

    def command(self, command: int) -> list[Entry]:
        return self._where("command = ?", command)

    def session(self, session: int) -> list[Entry]:
        return self._where("session = ?", session)

    def newest_first(self) -> Iterator[Entry]:
        for last in range(self.head, 0, -PAGE):
            yield from reversed(self.between(last - PAGE + 1, last))

    def naming(self) -> list[Entry]:
        """The entries that name a character, and all that corrects them."""
        return self._where(WITH_CORRECTIONS.format("name IS NOT NULL"))

    def of_kinds(self, kinds: Sequence[str], holding: str = "") -> list[Entry]:
        """At least the entries of these kinds whose payload holds a text, and all that corrects them."""
        condition = f"kind IN {places(len(kinds))} AND payload LIKE ?"
        return self._where(WITH_CORRECTIONS.format(condition), *kinds, f"%{holding}%") if kinds else []

    def corrections(self) -> list[Entry]:
        """The entries that correct another, and those that they correct."""
        return self._where(CORRECTING_OR_CORRECTED)

    def related(self, seqs: Collection[int]) -> list[Entry]:
        """These entries with all that bears on their deeds: other parts, shares and versions, and corrections."""
        found: dict[int, Entry] = {}
        asked, commands, fresh = set(seqs), set[int](), self._among("seq", seqs)
        while fresh := [entry for entry in fresh if entry.seq not in found]:
            found |= {entry.seq: entry for entry in fresh}
            more = {each.command for each in fresh if each.seq in asked or not is_remark(each)} - commands
            commands |= more
            targets = {each.target for each in fresh if each.target is not None and each.target not in found}
            aimed = self._among("target", {entry.seq for entry in fresh})
            fresh = aimed + self._among("command", more) + self._among("seq", targets)
        return sorted(found.values())

    def _among(self, column: str, values: Collection[int]) -> list[Entry]:
        ordered = sorted(values)
        pages = (ordered[start : start + PAGE] for start in range(0, len(ordered), PAGE))
        return [entry for page in pages for entry in self._where(f"{column} IN {places(len(page))}", *page)]

    def is_corrected(self, seq: int) -> bool:
        return bool(self._select("seq", "target = ?", seq, then="LIMIT 1"))

    def latest_dated(self, after: date, not_in: Collection[str], session: int | None = None) -> Entry | None:
        # No stream is called "", which keeps the list from being empty.
        condition, values = f"date > ? AND stream NOT IN {places(1 + len(not_in))}", [after.isoformat(), "", *not_in]
        if session:
            return self._last(f"{condition} AND session = ?", *values, session, by="date")
        return self._last(condition, *values, by="date")

    def last_batch_of(self, author: str, before: int) -> int | None:
        rows = self._select("batch", "author = ? AND seq < ?", author, before, then="ORDER BY seq DESC LIMIT 1")
        return rows[0][0] if rows else None

    def last_recorded_by(self, moment: datetime) -> int:
        rows = self._select("seq", "recorded_at <= ?", timestamp(moment), then="ORDER BY seq DESC LIMIT 1")
        return rows[0][0] if rows else 0

    def recording_times(self, author: str, since: int) -> list[datetime]:
        query = "SELECT min(recorded_at) FROM events WHERE author = ? AND seq BETWEEN ? AND ? GROUP BY batch"
        return sorted(datetime.fromisoformat(time) for (time,) in self._connection.run(query, author, since, self.head))

    def _where(self, condition: str, *values: object) -> list[Entry]:
        return _entries(self._select(ENTRY, condition, *values, then="ORDER BY seq"))

    def _last(self, condition: str, *values: object, by: str = "seq") -> Entry | None:
        return next(iter(_entries(self._select(ENTRY, condition, *values, then=f"ORDER BY {by} DESC LIMIT 1"))), None)

    def _select(self, columns: str, condition: str, *values: object, then: str) -> list[Any]:
        # The sum keeps the planner on the condition's own index instead of walking the whole log by number.
        query = f"SELECT {columns} FROM events WHERE {condition} AND seq + 0 <= ? {then}"
        return self._connection.run(query, *values, self.head)


# So that the entries of a day share one date.
_read_day = lru_cache(maxsize=2**12)(date.fromisoformat)


def _entries(rows: Sequence[Any]) -> list[Entry]:
    return _read(rows, _whole_entries)


def _whole_entries(rows: Sequence[Any]) -> Iterator[Entry]:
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
        on, event, marks = _read_day(day), decode(kind, version, payload), decode_marks(marks)
        yield Entry(seq, stream, on, event, target, marks, session, note, gm_note, ruling, by, at, batch, command)


def _bare_entries(stream: str, rows: Sequence[Any]) -> Iterator[BareEntry]:
    for seq, day, kind, version, payload, target, marks in rows:
        event = decode(kind, version, payload)
        yield BareEntry(seq, stream, _read_day(day), event, target, decode_marks(marks) if marks else UNMARKED)


def _read(rows: Sequence[Any], decoding: Callable[[Sequence[Any]], Iterator[T]]) -> list[T]:
    entries: list[T] = []
    try:
        entries.extend(decoding(rows))
    except UNREADABLE:
        raise DamagedEntry(rows[len(entries)][0]) from None
    return entries
