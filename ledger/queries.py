"""The events table and every statement on it. Each is built once, so SQLAlchemy compiles it once."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    Integer,
    MetaData,
    Select,
    Table,
    Text,
    bindparam,
    func,
    insert,
    literal_column,
    select,
    text,
    union,
)

PAGE = 2000

# The migrations create the table, with its indexes and guards. The columns are in the order of `SealedEntry`.
EVENTS = Table(
    "events",
    MetaData(),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("stream", Text),
    Column("date", Text),
    Column("kind", Text),
    Column("version", Integer),
    Column("payload", Text),
    Column("target", Integer),
    Column("marks", Text),
    Column("session", Integer),
    Column("note", Text),
    Column("gm_note", Text),
    Column("ruling", Text),
    Column("author", Text),
    Column("recorded_at", Text),
    Column("batch", Integer),
    Column("command", Integer),
    Column("name", Text),
    Column("previous_hash", Text),
    Column("hash", Text),
)
ROW = EVENTS.c
ENTRY_COLUMNS = [column for column in ROW if column.name not in ("name", "previous_hash", "hash")]

Query = Select[*tuple[Any, ...]]
Condition = ColumnElement[bool]


def _number(name: str) -> ColumnElement[int]:
    """A GM may type a number that is too large for the column. It must match nothing, and not be an error."""
    return bindparam(name, type_=BigInteger)


HEAD = _number("head")
# Adding 0 keeps the planner on the index of the other conditions. Without it, it may walk the whole log by number.
UP_TO_HEAD = ROW.seq + literal_column("0") <= HEAD


def _entries(*conditions: Condition) -> Query:
    return select(*ENTRY_COLUMNS).where(*conditions, UP_TO_HEAD).order_by(ROW.seq)


def _last(columns: Query, *conditions: Condition, by: ColumnElement[Any] = ROW.seq) -> Query:
    return columns.where(*conditions, UP_TO_HEAD).order_by(by.desc()).limit(1)


def _with_corrections(*conditions: Condition) -> Query:
    """The entries that meet the conditions, their other versions, and every entry that corrects one of those."""
    found = select(func.coalesce(ROW.target, ROW.seq).label("seq")).where(*conditions).cte("found", recursive=True)
    found = found.union(select(ROW.seq).join_from(found, EVENTS, ROW.target == found.c.seq))
    return _entries(ROW.seq.in_(select(found.c.seq)))


APPEND = insert(EVENTS)
NEWEST = select(ROW.seq, ROW.hash).order_by(ROW.seq.desc()).limit(1)
HASH = select(ROW.hash).where(ROW.seq == _number("seq"), UP_TO_HEAD)
FIRST_PAGE = select(EVENTS).where(ROW.seq <= HEAD).order_by(ROW.seq).limit(PAGE)
NEXT_PAGE = FIRST_PAGE.where(ROW.seq > _number("after"))

# Each kind of event with its newest format. It hops from kind to kind along the index, so a long log costs no more.
KINDS = text("""
    WITH RECURSIVE kinds(kind) AS (
        SELECT min(kind) FROM events
        UNION ALL
        SELECT (SELECT min(kind) FROM events WHERE kind > kinds.kind) FROM kinds WHERE kind IS NOT NULL)
    SELECT kind, (SELECT max(version) FROM events WHERE kind = kinds.kind) FROM kinds WHERE kind IS NOT NULL
""")

IN_STREAM = ROW.stream == bindparam("stream")
STREAM = _entries(IN_STREAM)
# SQLite answers this from the index events_to_fold alone, as long as the columns and the literal pattern match it.
BARE_STREAM = (
    select(ROW.seq, ROW.date, ROW.kind, ROW.version, ROW.payload, ROW.target, ROW.marks)
    .where(IN_STREAM, ROW.seq <= HEAD, ROW.stream.like(literal_column("'%:%'")))
    .order_by(ROW.seq)
)
LAST_ORIGINAL = _last(select(*ENTRY_COLUMNS), IN_STREAM, ROW.seq < _number("before"), ROW.target.is_(None))

IN_RANGE = ROW.seq.between(_number("first"), _number("last"))
IN_SESSION = ROW.session == _number("session")
BETWEEN = _entries(IN_RANGE)
BATCH = _entries(ROW.batch == _number("batch"))
COMMAND = _entries(ROW.command == _number("command"))
SESSION = _entries(IN_SESSION)
AMONG_SEQS = _entries(ROW.seq.in_(bindparam("numbers")))
AMONG_TARGETS = _entries(ROW.target.in_(bindparam("numbers")))
AMONG_COMMANDS = _entries(ROW.command.in_(bindparam("numbers")))

NAMING = _with_corrections(ROW.name.is_not(None))
OF_KINDS = _with_corrections(ROW.kind.in_(bindparam("kinds")), ROW.payload.like(bindparam("pattern")))
CORRECTS = ROW.target.is_not(None)
CORRECTIONS = _entries(ROW.seq.in_(union(select(ROW.seq).where(CORRECTS), select(ROW.target).where(CORRECTS))))
FORMAT_OF = select(ROW.version).where(ROW.seq == _number("seq"), UP_TO_HEAD)
ANY_CORRECTION = select(ROW.seq).where(ROW.target == _number("seq"), UP_TO_HEAD).limit(1)

LATEST_DATED = _last(
    select(*ENTRY_COLUMNS), ROW.date > bindparam("after"), ROW.stream.not_in(bindparam("streams")), by=ROW.date
)
LATEST_DATED_IN_SESSION = LATEST_DATED.where(IN_SESSION)

BY_AUTHOR = ROW.author == bindparam("author")
LAST_BATCH = _last(select(ROW.batch), BY_AUTHOR, ROW.seq < _number("before"))
LAST_RECORDED = _last(select(ROW.seq), ROW.recorded_at <= bindparam("moment"))
RECORDING_TIMES = select(func.min(ROW.recorded_at)).where(BY_AUTHOR, IN_RANGE).group_by(ROW.batch)
