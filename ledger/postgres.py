"""A campaign on a PostgreSQL server, for several GMs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine, inspect, make_url, text
from sqlalchemy.exc import ArgumentError

from ledger.database import Database, Schema
from ledger.errors import StorageError
from ledger.log import Log
from ledger.new_files import PRIVATE, Access
from ledger.sqlite import SqliteFile

ADVISORY_LOCK = int.from_bytes(b"ledger")
LOCK_NOT_AVAILABLE = "55P03"

# It quotes nothing: in a URL that is misread, any part could be the password.
BAD_URL = (
    "The database URL cannot be read. Write it as postgresql://USER@HOST/DATABASE, "
    "and in a password write @ as %40 and / as %2F."
)


class PostgresServer(Database):
    def __init__(self, address: str, schema: Schema, lock_timeout: float) -> None:
        super().__init__(schema, lock_timeout)
        try:
            url = make_url(address).set(drivername="postgresql+psycopg")
        except (ArgumentError, ValueError):
            raise StorageError(BAD_URL) from None
        if "@" in f"{url.host}{url.database}" or (url.password and address.count("@") > 1):
            raise StorageError(BAD_URL)
        self.label = f"PostgreSQL database {url.database or '(default)'}"
        try:
            self._engine = create_engine(
                url,
                poolclass=NullPool,
                # A writer must see what was committed while it waited for the lock.
                isolation_level="READ COMMITTED",
                connect_args={"connect_timeout": 10, "client_encoding": "utf8"},
            )
        except ImportError:
            raise StorageError(
                "PostgreSQL needs the psycopg driver. Install campaign-ledger[postgres]: "
                'in a clone, pip install ".[postgres]".'
            ) from None
        except ArgumentError:
            raise StorageError(BAD_URL) from None

    @property
    def access(self) -> Access:
        return PRIVATE

    @contextmanager
    def creating(self) -> Iterator[Log]:
        with self._connect() as connection:
            self._lock(connection)
            if {"alembic_version", "events"} & set(inspect(connection).get_table_names()):
                raise StorageError(f"{self.label} is already in use, and is never overwritten. Choose another.")
            self._schema.upgrade(connection)
            yield Log(connection)
            connection.commit()

    def copy_to(self, path: Path) -> None:
        path.unlink()
        with self.reading() as log, SqliteFile(path, self._schema, self._lock_timeout).creating(PRIVATE) as copy:
            copy.append_rows(log.rows())

    def _lock(self, connection: Connection) -> None:
        connection.execute(
            text("SELECT set_config('lock_timeout', :wait, true), set_config('synchronous_commit', 'on', true)"),
            {"wait": f"{max(1, round(self._lock_timeout * 1000))}ms"},
        )
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": ADVISORY_LOCK})

    def _safeguard(self, revision: str) -> None:
        """Nothing to do: a failed upgrade rolls back with its transaction."""

    def _cause(self, error: BaseException) -> str:
        if getattr(error, "sqlstate", None) == LOCK_NOT_AVAILABLE:
            return self._locked_too_long()
        reason = str(error).strip().partition("\n")[0].rstrip(".")
        return f"{reason}. Check the server, then see registrar log for what was recorded."
