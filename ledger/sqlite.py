"""A campaign in one SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine

from ledger.database import Database, Schema
from ledger.errors import StorageError
from ledger.log import Log
from ledger.new_files import ORDINARY, Access, new_file

DAMAGED = "the file is damaged or cut short. Nothing was changed. Go back to a backup."
CAUSES = {
    sqlite3.SQLITE_NOTADB: "this is not a campaign file. Check --db.",
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_FULL: "the disk is full. Nothing was recorded. Free some space and try again.",
    sqlite3.SQLITE_IOERR: "the disk failed or is full. Check it, then see registrar log for what was recorded.",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only. Nothing was recorded. Check the permissions.",
    sqlite3.SQLITE_CANTOPEN: "the file cannot be opened. Check its permissions and its folder's.",
}


class SqliteFile(Database):
    def __init__(self, path: Path, schema: Schema, lock_timeout: float, label: str | None = None) -> None:
        super().__init__(schema, lock_timeout)
        self.path = path
        self.label = label or str(path)
        self._engine = create_engine("sqlite://", creator=self._open, poolclass=NullPool)

    def _open(self) -> sqlite3.Connection:
        if self.path.is_dir():
            raise StorageError(f"{self.label} is a folder, not a campaign. Give --db the campaign's file.")
        if not self.path.exists():
            raise StorageError(f"There is no campaign at {self.label}. Check --db, or start one with registrar init.")
        # mode=rw never creates a file, and with no isolation level transactions begin only where we say.
        uri = f"{self.path.absolute().as_uri()}?mode=rw"
        connection = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=self._lock_timeout)
        # The journal stays a rollback journal: with WAL, a copy of this one file would miss entries.
        connection.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")
        # SQLite notices missing pages, but reads a part of the last one as if zeros followed.
        if self.path.stat().st_size % connection.execute("PRAGMA page_size").fetchone()[0]:
            connection.close()
            raise StorageError(f"{self.label}: {DAMAGED}")
        return connection

    @property
    def access(self) -> Access:
        return Access.of(self.path.stat())

    @contextmanager
    def creating(self, access: Access = ORDINARY) -> Iterator[Log]:
        with new_file(self.path, access) as scratch:  # noqa: SIM117
            with SqliteFile(scratch, self._schema, self._lock_timeout, self.label)._connect() as connection:
                self._lock(connection)
                self._schema.upgrade(connection)
                yield Log(connection)
                connection.commit()

    def copy_to(self, path: Path) -> None:
        with self._connect() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(path.absolute()),))

    def _lock(self, connection: Connection) -> None:
        # With room for its pages in memory, a long import is quicker and keeps readers out only while it commits.
        for statement in ("PRAGMA cache_size = -64000", "PRAGMA temp_store = MEMORY", "BEGIN IMMEDIATE"):
            connection.exec_driver_sql(statement)

    def _safeguard(self, revision: str) -> None:
        name = f"{self.path.name}.format-{revision}.{datetime.now():%Y%m%d-%H%M%S-%f}.bak"
        with new_file(self.path.with_name(name), self.access) as scratch:
            self.copy_to(scratch)

    def _cause(self, error: BaseException) -> str:
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if primary_code == sqlite3.SQLITE_BUSY:
            return self._locked_too_long()
        return CAUSES.get(primary_code, f"{error}. Nothing was recorded. Run registrar verify.")
