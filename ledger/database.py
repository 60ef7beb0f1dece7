"""Opening, locking and upgrading a campaign: what is the same on every database."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Protocol

from sqlalchemy import Connection, Engine, inspect, text
from sqlalchemy.exc import DBAPIError

from ledger.errors import StorageError
from ledger.log import Log
from ledger.new_files import Access


class Schema(Protocol):
    def revisions(self) -> list[str]: ...
    def upgrade(self, connection: Connection) -> None: ...


class Database(ABC):
    # How messages name the campaign. It never holds a password.
    label: str
    _engine: Engine

    def __init__(self, schema: Schema, lock_timeout: float) -> None:
        self._schema = schema
        self._lock_timeout = lock_timeout

    @property
    @abstractmethod
    def access(self) -> Access:
        """Who may read a file that holds the campaign's secrets."""

    @abstractmethod
    def creating(self) -> AbstractContextManager[Log]:
        """The empty log of a new campaign, which exists only if the block ends well."""

    @abstractmethod
    def copy_to(self, path: Path) -> None:
        """Write the campaign, as of one moment, to a SQLite file that is empty."""

    @abstractmethod
    def _lock(self, connection: Connection) -> None:
        """Begin a transaction that no other writer can enter."""

    @abstractmethod
    def _safeguard(self, revision: str) -> None:
        """Make sure that an upgrade from this revision cannot lose the campaign."""

    @abstractmethod
    def _cause(self, error: BaseException) -> str:
        """What an error of the driver means to a GM."""

    @contextmanager
    def reading(self, *, any_events: bool = False) -> Iterator[Log]:
        with self._connect() as connection:
            self._bring_up_to_date(connection)
            log = Log(connection)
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
            log = Log(connection)
            log.require_known_events()
            yield log
            if keep:
                connection.commit()

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except (DBAPIError, self._engine.dialect.loaded_dbapi.Error) as error:
            raise StorageError(f"{self.label}: {self._cause(getattr(error, 'orig', error))}") from None

    def _bring_up_to_date(self, connection: Connection) -> None:
        newest = self._schema.revisions()[-1]
        if self._revision(connection) == newest:
            return
        self._lock(connection)
        if (revision := self._revision(connection)) != newest:
            self._safeguard(revision)
            self._schema.upgrade(connection)
        connection.commit()

    def _revision(self, connection: Connection) -> str:
        if not {"alembic_version", "events"} <= set(inspect(connection).get_table_names()):
            raise StorageError(f"{self.label} is not a campaign. Check --db, or start one with registrar init.")
        revision = str(connection.scalar(text("SELECT version_num FROM alembic_version")))
        if revision not in self._schema.revisions():
            raise StorageError(
                f"{self.label} has a newer format ({revision!r}) than this release knows. "
                "Nothing was changed. Upgrade campaign-ledger to open it."
            )
        return revision

    def _locked_too_long(self) -> str:
        return (
            f"another command has held the lock for over {self._lock_timeout:g} seconds. "
            "Nothing was recorded. Try again when it has finished."
        )
