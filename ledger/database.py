"""The steps of opening, locking and upgrading a campaign that SQLite and PostgreSQL share."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import ClassVar, Protocol

from sqlalchemy import Connection, Engine, TextClause, text
from sqlalchemy.exc import DBAPIError

from ledger.chain import SealedEntry
from ledger.codec import Codec
from ledger.errors import Remedy, StorageError, Words
from ledger.log import Log
from ledger.new_files import ORDINARY, Access

TABLES = {"alembic_version", "events"}
REVISION = text("SELECT version_num FROM alembic_version")
CHECK_OR_START: Words = (" Check ", Remedy.CHOOSE_CAMPAIGN, ", or start one with ", Remedy.FOUND, ".")

# These log some errors as well as raising them. With no handler, Python would print that above our own message.
logging.getLogger("psycopg").addHandler(logging.NullHandler())
logging.getLogger("sqlalchemy").addHandler(logging.NullHandler())


class Schema(Protocol):
    def revisions(self) -> list[str]: ...
    def upgrade(self, connection: Connection) -> None: ...


class Database(ABC):
    """Several threads may use one at once, because each block has a connection of its own."""

    # How messages name the campaign. It never holds a password.
    label: str
    _list_tables: ClassVar[TextClause]

    def __init__(self, engine: Engine, schema: Schema, codec: Codec, lock_timeout: float) -> None:
        self._engine = engine
        self._schema = schema
        self._codec = codec
        self._lock_timeout = lock_timeout
        # Whether entries were committed through this object. The exit code needs it when the answer is lost.
        self.has_recorded = False

    @property
    @abstractmethod
    def access(self) -> Access:
        """Who may read a file that holds the campaign's secrets."""

    @abstractmethod
    def creating(self, access: Access = ORDINARY) -> AbstractContextManager[Log]:
        """Yields the empty log of a new campaign. The campaign is kept only if the block raises no error."""

    @abstractmethod
    def replacing(self, access: Access) -> AbstractContextManager[tuple[Log, Path | None]]:
        """Like `creating`, but also yields the path to which an existing campaign will be moved, if there is one."""

    @abstractmethod
    def backing_up(self, path: Path) -> AbstractContextManager["Database"]:
        """Yields a copy of the campaign as it is now. The copy is saved as `path` if the block raises no error."""

    @abstractmethod
    def damage(self) -> list[str]:
        """Describes any damage to the storage itself, such as an index that lacks a row."""

    @abstractmethod
    def _lock(self, connection: Connection) -> None:
        """Begin a transaction that no other writer can enter."""

    def _require_fit(self, connection: Connection) -> None:  # noqa: B027
        """Refuses to found a campaign in a database that could not hold every one."""

    @abstractmethod
    def _safeguard(self, revision: str) -> None:
        """Make sure that an upgrade from this revision cannot lose the campaign."""

    @abstractmethod
    def _cause(self, error: BaseException | None) -> Words:
        """Explains an error of the driver in words for a GM."""

    @contextmanager
    def reading(self, *, any_events: bool = False) -> Iterator[Log]:
        with self._connect() as connection:
            self._bring_up_to_date(connection)
            log = Log(connection, self._codec)
            if not any_events:
                log.require_known_events()
            yield log

    @contextmanager
    def writing(self, *, keep: bool = True) -> Iterator[Log]:
        """The lock is taken before anything is read, so what was checked still holds at the commit."""
        with self._connect() as connection:
            self._bring_up_to_date(connection)
            self._lock(connection)
            # A newer release may have upgraded the campaign while this one waited.
            self._revision(connection)
            log = Log(connection, self._codec)
            log.require_known_events()
            yield log
            if keep:
                log.flush()
                connection.commit()
                self.has_recorded = True

    def stored_rows(self) -> Generator[SealedEntry, None, None]:
        """Rows are the same in every format, so an old backup is read without being upgraded."""
        with self._connect() as connection:
            self._revision(connection)
            yield from Log(connection, self._codec).rows()

    def close(self) -> None:
        """Closes the connections that wait in the pool. The next block opens a new one."""
        self._engine.dispose()

    @contextmanager
    def _founding(self) -> Iterator[Log]:
        with self._connect() as connection:
            self._require_fit(connection)
            self._lock(connection)
            if TABLES & self._tables(connection):
                raise StorageError(f"{self.label} is already in use, and is never overwritten. Choose another.")
            self._schema.upgrade(connection)
            yield (log := Log(connection, self._codec))
            log.flush()
            connection.commit()
            self.has_recorded = True

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                try:
                    yield connection
                finally:
                    # A connection that is lost by now must not change the outcome of the block.
                    with suppress(DBAPIError):
                        connection.rollback()
        except DBAPIError as error:
            raise StorageError(f"{self.label}: ", *self._cause(error.orig)) from None

    def _bring_up_to_date(self, connection: Connection) -> None:
        newest = self._schema.revisions()[-1]
        if self._revision(connection) == newest:
            return
        self._lock(connection)
        if (revision := self._revision(connection)) != newest:
            self._safeguard(revision)
            self._schema.upgrade(connection)
        connection.commit()

    def _tables(self, connection: Connection) -> set[str]:
        return set(connection.scalars(self._list_tables))

    def _revision(self, connection: Connection) -> str:
        if not TABLES.issubset(self._tables(connection)):
            raise StorageError(*self._no_campaign(connection))
        revision = str(connection.scalar(REVISION))
        if revision not in self._schema.revisions():
            raise StorageError(
                f"{self.label} has a newer format ({revision!r}) than this release knows. "
                "Nothing was changed. Upgrade campaign-ledger to open it."
            )
        return revision

    def _no_campaign(self, connection: Connection) -> Words:
        return f"{self.label} is not a campaign.", *CHECK_OR_START

    def _locked_too_long(self) -> Words:
        return (
            f"another command has held the lock for over {self._lock_timeout:g} seconds. "
            "Nothing was recorded. Try again when it has finished.",
        )
