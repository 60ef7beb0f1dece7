"""Every query on the events table."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import UTC, date, datetime
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, Executable, bindparam, column, func, select, table, text

from ledger.chain import GENESIS, Row, seal
from ledger.codec import decode, decode_marks, readable_class
from ledger.entry import BareEntry, Entry
from ledger.errors import DamagedEntry
from ledger.events.corrections import Correction, Withdrawn

T = TypeVar("T")

EVENTS = table("events", *map(column, Row._fields))
C = EVENTS.c
PAGE = 2000

ENTRIES = select(*(C[name] for name in Row._fields[: Row._fields.index("name")]))
NEWEST = select(C.seq, C.hash).order_by(C.seq.desc()).limit(1)
STREAM = ENTRIES.where(C.stream == bindparam("stream"), C.seq <= bindparam("head")).order_by(C.seq)
# Its columns and its last condition are those of the index events_to_fold.
BARE_STREAM = STREAM.with_only_columns(C.seq, C.date, C.kind, C.version, C.payload, C.target, C.marks).where(
    text("stream LIKE '%:%'")
)
LATEST_IN = STREAM.where(C.target.is_(None)).order_by(None).order_by(C.seq.desc()).limit(1)
AMONG = {
    name: ENTRIES.where(C[name].in_(bindparam("values", expanding=True)), C.seq + 0 <= bindparam("head"))
    for name in ("seq", "target", "command")
}
UNREADABLE = (AttributeError, KeyError, TypeError, ValueError)
APPEND = f"""INSERT INTO events ("{'", "'.join(Row._fields)}") VALUES """
# Older SQLite takes 999 values in a statement.
ROWS_TO_A_STATEMENT = 999 // len(Row._fields)

# Hops from kind to kind along the index, so it costs the same at any size.
VOCABULARY = text("""
    WITH RECURSIVE kinds(kind) AS (
        SELECT min(kind) FROM events
        UNION ALL
        SELECT (SELECT min(kind) FROM events WHERE kind > kinds.kind) FROM kinds WHERE kind IS NOT NULL)
    SELECT kind, (SELECT max(version) FROM events WHERE kind = kinds.kind) FROM kinds WHERE kind IS NOT NULL
""")

# The entries that meet a condition, with their other versions and all that corrects them.
WITH_CORRECTIONS = """
    WITH RECURSIVE found(seq) AS (
        SELECT coalesce(target, seq) FROM events WHERE {}
        UNION
        SELECT events.seq FROM found JOIN events ON events.target = found.seq)
    SELECT seq FROM found
"""
NAMING_SEQS = text(WITH_CORRECTIONS.format("name IS NOT NULL")).columns(column("seq"))
SEQS_OF_KINDS = text(WITH_CORRECTIONS.format("kind IN :kinds AND payload LIKE :pattern"))


def timestamp(moment: datetime) -> str:
    """As `recorded_at` is stored: these sort as text."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


class Log:
    """The log up to its `head`. Rows never change, so that is a snapshot which needs no lock."""

    def __init__(self, connection: Connection, head: int | None = None) -> None:
        self._connection = connection
        self.head = self._newest()[0] if head is None else head

    def up_to(self, seq: int) -> "Log":
        return Log(self._connection, seq)

    def grown(self) -> "Log":
        """With what this connection has appended since."""
        return Log(self._connection)

    def _newest(self) -> tuple[int, str]:
        row = self._connection.execute(NEWEST).first()
        return (row.seq, row.hash) if row else (0, GENESIS)

    def append(self, entries: Iterable[Entry]) -> None:
        self.append_rows(seal(entries, self._newest()[1]))

    def append_rows(self, rows: Iterator[Row]) -> None:
        """Straight to the driver, many to a statement: a statement for each row is a fifth of a long import."""
        mark = "?" if self._connection.dialect.paramstyle == "qmark" else "%s"
        values = f"({', '.join([mark] * len(Row._fields))})"
        while page := list(islice(rows, ROWS_TO_A_STATEMENT)):
            self._connection.exec_driver_sql(APPEND + ", ".join([values] * len(page)), tuple(chain(*page)))

    def require_known_events(self) -> None:
        for kind, version in self._connection.execute(VOCABULARY).all():
            readable_class(kind, version)

    def rows(self) -> Iterator[Row]:
        """A page at a time, so that memory stays flat and writers get in between."""
        query = select(EVENTS).where(C.seq <= self.head).order_by(C.seq).limit(PAGE)
        page = self._connection.execute(query).all()
        while page:
            yield from map(Row._make, page)
            page = self._connection.execute(query.where(C.seq > page[-1].seq)).all()

    def stream(self, stream: str) -> list[Entry]:
        return _entries(self._tuples(STREAM, stream=stream, head=self.head))

    def bare_stream(self, stream: str) -> list[BareEntry]:
        return _read(self._tuples(BARE_STREAM, stream=stream, head=self.head), partial(_bare_entries, stream))

    def originals_in(self, stream: str) -> Iterator[Entry]:
        """Newest first and one at a time, whether or not they stand, for a stream whose end is all that is wanted."""
        head = self.head
        while found := _entries(self._tuples(LATEST_IN, stream=stream, head=head)):
            yield found[0]
            head = found[0].seq - 1

    def entry(self, seq: int) -> Entry | None:
        return next(iter(self.between(seq, seq)), None) if 0 < seq <= self.head else None

    def between(self, first: int, last: int) -> list[Entry]:
        return self._where(C.seq.between(first, last))

    def batch(self, batch: int) -> list[Entry]:
        return self._where(C.batch == batch)

    def command(self, command: int) -> list[Entry]:
        return self._where(C.command == command)

    def session(self, session: int) -> list[Entry]:
        return self._where(C.session == session)

    def newest_first(self) -> Iterator[Entry]:
        for last in range(self.head, 0, -PAGE):
            yield from reversed(self.between(last - PAGE + 1, last))

    def naming(self) -> list[Entry]:
        """The entries that name a character, and all that corrects them."""
        return self._where(C.seq.in_(NAMING_SEQS))

    def of_kinds(self, kinds: Sequence[str], holding: str = "") -> list[Entry]:
        """At least the entries of these kinds whose payload holds a text, and all that corrects them."""
        seqs = SEQS_OF_KINDS.bindparams(bindparam("kinds", list(kinds), expanding=True), pattern=f"%{holding}%")
        return self._where(C.seq.in_(seqs.columns(column("seq"))))

    def corrections(self) -> list[Entry]:
        """The entries that correct another, and those that they correct."""
        correcting = C.target.is_not(None)
        return self._where(C.seq.in_(select(C.seq).where(correcting).union(select(C.target).where(correcting))))

    def kin(self, seqs: Collection[int]) -> list[Entry]:
        """These entries with all that bears on their deeds: other parts, shares and versions, and corrections."""
        found: dict[int, Entry] = {}
        asked, commands, fresh = set(seqs), set[int](), self._among("seq", seqs)
        while fresh := [entry for entry in fresh if entry.seq not in found]:
            found |= {entry.seq: entry for entry in fresh}
            more = {each.command for each in fresh if each.seq in asked or not _is_remark(each)} - commands
            commands |= more
            targets = {each.target for each in fresh if each.target is not None and each.target not in found}
            aimed = self._among("target", {entry.seq for entry in fresh})
            fresh = aimed + self._among("command", more) + self._among("seq", targets)
        return sorted(found.values())

    def _among(self, column: str, values: Collection[int]) -> list[Entry]:
        ordered = sorted(values)
        pages = (ordered[start : start + PAGE] for start in range(0, len(ordered), PAGE))
        return _entries([row for page in pages for row in self._tuples(AMONG[column], values=page, head=self.head)])

    def is_corrected(self, seq: int) -> bool:
        return self._first(select(C.seq).where(C.target == seq)) is not None

    def latest_dated(self, after: date, not_in: Collection[str], session: int | None = None) -> Entry | None:
        query = ENTRIES.where(C.date > after.isoformat(), C.stream.not_in(not_in)).order_by(C.date.desc())
        row = self._first(query.where(C.session == session) if session else query)
        return _entries([row])[0] if row else None

    def last_batch_of(self, author: str, before: int) -> int | None:
        row = self._first(select(C.batch).where(C.author == author, C.seq < before).order_by(C.seq.desc()))
        return row.batch if row else None

    def last_recorded_by(self, moment: datetime) -> int:
        row = self._first(select(C.seq).where(C.recorded_at <= timestamp(moment)).order_by(C.seq.desc()))
        return row.seq if row else 0

    def recording_times(self, author: str, since: int) -> list[datetime]:
        query = select(func.min(C.recorded_at)).where(C.author == author, C.seq.between(since, self.head))
        times = self._connection.scalars(query.group_by(C.batch))
        return sorted(map(datetime.fromisoformat, times))

    def _first(self, query: Any) -> Any:
        # The sum keeps the planner on the query's own index instead of walking the whole log by number.
        return self._connection.execute(query.where(C.seq + 0 <= self.head).limit(1)).first()

    def _where(self, condition: ColumnElement[bool]) -> list[Entry]:
        query = ENTRIES.where(condition, C.seq + 0 <= self.head).order_by(C.seq)
        return _entries(self._tuples(query))

    def _tuples(self, query: Executable, **parameters: object) -> Sequence[Any]:
        """Straight from the driver: a stream has too many rows to wrap each."""
        with self._connection.execute(query, parameters) as result:
            return result.cursor.fetchall()


def _is_remark(entry: Entry) -> bool:
    """A void, a redate or an amendment. The rest of its command may be about quite other deeds."""
    return isinstance(entry.event, Correction) and not isinstance(entry.event, Withdrawn)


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
        on, event, marks = date.fromisoformat(day), decode(kind, version, payload), decode_marks(marks)
        yield Entry(seq, stream, on, event, target, marks, session, note, gm_note, ruling, by, at, batch, command)


def _bare_entries(stream: str, rows: Sequence[Any]) -> Iterator[BareEntry]:
    for seq, day, kind, version, payload, target, marks in rows:
        on, event = date.fromisoformat(day), decode(kind, version, payload)
        yield BareEntry(seq, stream, on, event, target, decode_marks(marks))


def _read(rows: Sequence[Any], decoding: Callable[[Sequence[Any]], Iterator[T]]) -> list[T]:
    entries: list[T] = []
    try:
        entries.extend(decoding(rows))
    except UNREADABLE:
        raise DamagedEntry(rows[len(entries)][0]) from None
    return entries
