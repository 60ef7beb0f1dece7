"""A campaign in one SQLite file."""

import errno
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Self, TypeVar, cast
from urllib.parse import quote

from sqlalchemy import Connection, NullPool, create_engine, text
from sqlalchemy.exc import DBAPIError

from ledger.codec import Codec
from ledger.database import CHECK_OR_START, Database, Schema
from ledger.errors import Remedy, StorageError, Words
from ledger.log import Log
from ledger.new_files import ORDINARY, Access, new_file

T = TypeVar("T")

# The first that has VACUUM INTO, which makes a backup.
OLDEST = (3, 27)
# In seconds.
MOMENT = 0.1
HEADER = b"SQLite format 3\0"
# SQLite applies a file such as campaign.db-journal to campaign.db, even if it was written for another database.
JOURNALS = ("-journal", "-wal")

DAMAGED: Words = ("the file is damaged or cut short. Nothing was changed. Go back to a backup: ", Remedy.GO_BACK)
CAUSES: dict[int, Words] = {
    sqlite3.SQLITE_NOTADB: ("this is not a campaign file. Check ", Remedy.CHOOSE_CAMPAIGN, "."),
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_FULL: ("the disk is full. Nothing was recorded. Free some space and try again.",),
    sqlite3.SQLITE_IOERR: (
        "the disk failed or is full. Check it, then see ",
        Remedy.READ_LOG,
        " for what was recorded.",
    ),
    sqlite3.SQLITE_READONLY: ("the file or its folder is read-only. Nothing was recorded. Check the permissions.",),
    sqlite3.SQLITE_READONLY_DBMOVED: ("the file was moved or replaced meanwhile. Nothing was recorded. Try again.",),
    sqlite3.SQLITE_CANTOPEN: ("the file cannot be opened. Check its permissions and its folder's.",),
}


class _Cursor(sqlite3.Cursor):
    def execute(self, statement: str, values: Any = ()) -> Self:
        return cast(_Driver, self.connection).patiently(super().execute, statement, values)


class _Driver(sqlite3.Connection):
    """SQLite ignores Ctrl-C while it waits for a lock, so it waits only for a moment, and this tries again."""

    lock_timeout: float

    def patiently(self, attempt: Callable[..., T], *arguments: object) -> T:
        deadline = time.monotonic() + self.lock_timeout
        while True:
            try:
                return attempt(*arguments)
            except sqlite3.OperationalError as error:
                if _code_of(error) & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() >= deadline:
                    raise

    def cursor(self, factory: Any = _Cursor) -> Any:
        return super().cursor(factory)

    def commit(self) -> None:
        try:
            self.patiently(super().commit)
        except sqlite3.OperationalError as error:
            # The folder is synced after the commit has taken effect, and some drives cannot sync one.
            if error.sqlite_errorcode != sqlite3.SQLITE_IOERR_DIR_FSYNC:
                raise


class SqliteFile(Database):
    _list_tables = text("SELECT name FROM sqlite_master WHERE type = 'table'")

    def __init__(self, path: Path, schema: Schema, codec: Codec, lock_timeout: float, label: str | None = None) -> None:
        # With no pool the file is closed after each block, so the next one finds a file that has taken its place.
        super().__init__(
            create_engine("sqlite://", creator=self._open, poolclass=NullPool), schema, codec, lock_timeout
        )
        self.path = path
        self.label = label or str(path)

    def _open(self) -> sqlite3.Connection:
        if sqlite3.sqlite_version_info < OLDEST:
            raise StorageError(
                f"This Python has SQLite {sqlite3.sqlite_version}, "
                f"and a campaign needs {OLDEST[0]}.{OLDEST[1]} or later. "
                "Install campaign-ledger with a newer Python, such as one from python.org."
            )
        self._status()
        # Separators are escaped too, or SQLite would read the start of \\nas\games as a host.
        # mode=rw never creates a file. With no isolation level, only our own BEGIN starts a transaction.
        uri = f"file:{quote(os.fsencode(self.path.absolute()), safe='')}?mode=rw"
        connection = sqlite3.connect(
            uri, timeout=min(self._lock_timeout, MOMENT), isolation_level=None, factory=_Driver, uri=True
        )
        connection.lock_timeout = self._lock_timeout
        with ExitStack() as on_failure:
            on_failure.callback(connection.close)
            # The journal stays a rollback journal: with WAL, a copy of this one file would miss entries.
            cursor = connection.cursor().execute("PRAGMA synchronous = EXTRA").execute("PRAGMA fullfsync = ON")
            # SQLite notices a missing page, but silently pads a last page that was cut short.
            if self._status().st_size % cursor.execute("PRAGMA page_size").fetchall()[0][0]:
                raise StorageError(f"{self.label}: ", *DAMAGED)
            on_failure.pop_all()
        return connection

    def _status(self) -> os.stat_result:
        """The file's status. If there is no file to open, the error says why, which SQLite's would not."""
        try:
            if self.path.is_dir():
                raise StorageError(
                    f"{self.label} is a folder, not a campaign. Give ", Remedy.CHOOSE_CAMPAIGN, " the campaign's file."
                )
            return self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            raise StorageError(f"There is no campaign at {self.label}.", *CHECK_OR_START) from None
        except OSError as error:
            raise StorageError(f"{self.label} cannot be opened: {error.strerror}.") from None

    @property
    def access(self) -> Access:
        return Access.of(self._status())

    @contextmanager
    def creating(self, access: Access = ORDINARY) -> Iterator[Log]:
        with self.appearing(access) as scratch, scratch._founding() as log:
            yield log
        self.has_recorded = True

    @contextmanager
    def replacing(self, access: Access) -> Iterator[tuple[Log, Path | None]]:
        # Replace the file that a link points to, so that the link still works and the file's journal is found.
        old = self._at(self.path.resolve()) if self.path.is_symlink() else self
        aside = old._spare_path("before-restore")
        was_there = os.path.lexists(old.path)
        access = old.access if was_there else access
        with old.appearing(access, lambda: old._move_to(aside)) as scratch, scratch._founding() as log:
            if was_there:
                _share_alike(scratch.path, access)
            yield log, aside if was_there else None
        self.has_recorded = True

    @contextmanager
    def backing_up(self, path: Path) -> Iterator[Database]:
        with self._at(path).appearing(self.access) as copy:
            with self._connect() as connection:
                # EXTRA would sync the copy's folder, and fail on drives that cannot. `new_file` tries that later.
                connection.execute(text("PRAGMA synchronous = FULL"))
                try:
                    connection.execute(text("VACUUM INTO :path"), {"path": str(copy.path.absolute())})
                except DBAPIError as error:
                    if _code_of(error.orig) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE):
                        raise OSError(errno.ENOSPC, "the disk failed or is full") from None
                    raise
            yield copy

    def damage(self) -> list[str]:
        with self._connect() as connection:
            found = str(connection.scalar(text("PRAGMA integrity_check(1)")))
        return [] if found == "ok" else [f"The file is damaged. SQLite says: {found.splitlines()[-1]}."]

    def _at(self, path: Path, label: str | None = None) -> "SqliteFile":
        return SqliteFile(path, self._schema, self._codec, self._lock_timeout, label)

    def _spare_path(self, occasion: str) -> Path:
        return Path(f"{self.path}.{occasion}.{datetime.now():%Y%m%d-%H%M%S-%f}.bak")

    def _journals(self) -> list[str]:
        return [ending for ending in JOURNALS if os.path.lexists(f"{self.path}{ending}")]

    @contextmanager
    def appearing(self, access: Access, make_way: Callable[[], None] | None = None) -> Iterator["SqliteFile"]:
        """Yields an empty scratch database, which is moved to this one's path if the block raises no error."""
        with new_file(self.path, access, make_way) as scratch:
            if not make_way and (journals := self._journals()):
                raise StorageError(
                    f"{self.path}{journals[0]} was left by a crash, and would corrupt a new {self.path.name}. "
                    "Put it back beside the file that it belongs to, or choose another path. To go back to a backup: ",
                    Remedy.GO_BACK,
                )
            yield self._at(scratch, self.label)

    def _move_to(self, aside: Path) -> None:
        """Moves the file and its journals once any writer has finished. A file too damaged to lock is just moved."""
        with ExitStack() as lock:
            try:
                with suppress(StorageError):
                    lock.enter_context(self._engine.connect()).execute(text("BEGIN IMMEDIATE"))
            except DBAPIError as error:
                if _code_of(error.orig) & 0xFF == sqlite3.SQLITE_BUSY:
                    raise StorageError(f"{self.label}: ", *self._locked_too_long()) from None
            if os.name == "nt":
                # Windows refuses to move an open file. So ours must be closed, and a writer's still stops the move.
                lock.close()
            for ending in ("", *JOURNALS):
                with suppress(FileNotFoundError):
                    Path(f"{self.path}{ending}").rename(f"{aside}{ending}")

    def _lock(self, connection: Connection) -> None:
        # Keeping changed pages in memory makes a long import quicker, and blocks readers only during the commit.
        for statement in ("PRAGMA cache_spill = 16000", "PRAGMA temp_store = MEMORY", "BEGIN IMMEDIATE"):
            connection.execute(text(statement))

    def _safeguard(self, revision: str) -> None:
        with self.backing_up(self._spare_path(f"format-{revision}")):
            pass

    def _cause(self, error: BaseException | None) -> Words:
        code = _code_of(error)
        if code & 0xFF == sqlite3.SQLITE_BUSY:
            return self._locked_too_long()
        unknown = (f"{error}. Nothing was recorded. Run ", Remedy.VERIFY, ".")
        return CAUSES.get(code) or CAUSES.get(code & 0xFF, unknown)


def _code_of(error: BaseException | None) -> int:
    """SQLite's extended error code. Its low byte is the kind of error, and the rest is detail."""
    return getattr(error, "sqlite_errorcode", 0)


def _share_alike(path: Path, access: Access) -> None:
    """Gives the new file the old one's group and mode, so that the same people can record in it."""
    if os.name == "posix" and access.group is not None:
        with suppress(OSError):
            os.chown(path, -1, access.group)
            path.chmod(access.mode)
