"""Opening, locking and upgrading a campaign: what is the same on every database."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any, ClassVar, Protocol

from ledger.advice import Option, Step, Words
from ledger.chain import SealedEntry
from ledger.connection import Connection
from ledger.errors import StorageError
from ledger.log import Log
from ledger.new_files import ORDINARY, Access

TABLES = {"alembic_version", "events"}
CHECK_OR_START: Words = (" Check ", Option("db"), ", or start one with ", Step("init"), ".")


class Schema(Protocol):
    def revisions(self) -> list[str]: ...
    def upgrader(self, driver: Any, dialect: str) -> AbstractContextManager[Callable[[], None]]: ...


class Database(ABC):
    # How messages name the campaign. It never holds a password.
    label: str
    _driver_error: type[Exception]
    _list_tables: ClassVar[str]
    # Whether this process has committed entries anywhere, which its exit code must not deny.
    has_recorded: ClassVar[bool] = False

    def __init__(self, schema: Schema, lock_timeout: float) -> None:
        self._schema = schema
        self._lock_timeout = lock_timeout

    @property
    @abstractmethod
    def access(self) -> Access:
        """Who may read a file that holds the campaign's secrets."""

    @abstractmethod
    def creating(self, access: Access = ORDINARY) -> AbstractContextManager[Log]:
        """The empty log of a new campaign, which exists only if the block ends well."""

    @abstractmethod
    def replacing(self, access: Access) -> AbstractContextManager[tuple[Log, Path | None]]:
        """As `creating`, with the path to which a campaign that is in the way will be moved."""

    @abstractmethod
    def backing_up(self, path: Path) -> AbstractContextManager["Database"]:
        """A copy as of one moment, which becomes the file `path` if the block ends well."""

    @abstractmethod
    def damage(self) -> list[str]:
        """What is wrong below the rows, such as an index that has lost one."""

    @abstractmethod
    def _open(self) -> Connection: ...

    @abstractmethod
    def _lock(self, connection: Connection) -> None:
        """Begin a transaction that no other writer can enter."""

    @abstractmethod
    def _safeguard(self, revision: str) -> None:
        """Make sure that an upgrade from this revision cannot lose the campaign."""

    @abstractmethod
    def _cause(self, error: BaseException) -> Words:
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
                Database.has_recorded = True

    def stored_rows(self) -> Generator[SealedEntry, None, None]:
        """Rows are the same in every format, so an old backup is read without being upgraded."""
        with self._connect() as connection:
            self._revision(connection)
            yield from Log(connection).rows()

    @contextmanager
    def _founding(self) -> Iterator[Log]:
        with self._connect() as connection, self._schema.upgrader(connection.driver, connection.dialect) as upgrade:
            self._lock(connection)
            if TABLES & self._tables(connection):
                raise StorageError(f"{self.label} is already in use, and is never overwritten. Choose another.")
            upgrade()
            yield Log(connection)
            connection.commit()
            Database.has_recorded = True

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        try:
            with closing(self._open()) as connection:
                yield connection
        except self._driver_error as error:
            raise StorageError(f"{self.label}: ", *self._cause(error)) from None

    def _bring_up_to_date(self, connection: Connection) -> None:
        newest = self._schema.revisions()[-1]
        if self._revision(connection) == newest:
            return
        with self._schema.upgrader(connection.driver, connection.dialect) as upgrade:
            self._lock(connection)
            if (revision := self._revision(connection)) != newest:
                self._safeguard(revision)
                upgrade()
            connection.commit()

    def _tables(self, connection: Connection) -> set[str]:
        return {name for (name,) in connection.run(self._list_tables)}

    def _revision(self, connection: Connection) -> str:
        if not TABLES.issubset(self._tables(connection)):
            raise StorageError(*self._no_campaign(connection))
        revision = str(connection.value("SELECT version_num FROM alembic_version"))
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
