"""A campaign on a PostgreSQL server, for several GMs."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ledger.advice import Step, Words
from ledger.chain import verified
from ledger.connection import Connection
from ledger.database import Database, Schema
from ledger.errors import StorageError
from ledger.log import Log
from ledger.new_files import ORDINARY, PRIVATE, Access
from ledger.sqlite import SqliteFile

ADVISORY_LOCK = int.from_bytes(b"ledger")
LOCK_NOT_AVAILABLE, INSUFFICIENT_PRIVILEGE, NO_SCHEMA = "55P03", "42501", "3F000"

# It quotes nothing: in an address that is misread, any part could be the password.
BAD_ADDRESS = (
    "The database's address cannot be read. Write it as for psql: postgresql://USER@HOST/DATABASE, "
    "with a password's @ as %40, / as %2F and % as %25, or host=HOST dbname=DATABASE user=USER."
)
# What libpq would take for a host or a database here is the rest of a password.
STRAY_AT_SIGN = re.compile(r"\w+://[^@/]*[@/][^?]*@")

ASK_FOR_PRIVILEGE = (
    "Nothing was recorded. A GM's role must belong to the role that owns the database and the campaign. "
    'Ask the administrator to follow "Several GMs on PostgreSQL" in the manual: GRANT that role TO yours.'
)
# Every role may read the system catalogs, even about a schema that it cannot use.
CAMPAIGN_SCHEMAS = """
    SELECT relnamespace::regnamespace::text, has_schema_privilege(relnamespace, 'USAGE') FROM pg_class
    WHERE relname IN ('alembic_version', 'events') GROUP BY relnamespace HAVING count(*) = 2 ORDER BY 1
"""


class _Session(Connection):
    def run(self, statement: str, *values: object) -> list[Any]:
        return super().run(statement.replace("%", "%%").replace("?", "%s"), *values)

    def close(self) -> None:
        # A pooler drops a server's connection that is left in a transaction, and has to make another.
        with suppress(_psycopg().Error):
            self.driver.rollback()
        super().close()


class PostgresServer(Database):
    _list_tables = "SELECT relname FROM pg_class WHERE relkind IN ('r', 'p') AND pg_table_is_visible(oid)"

    def __init__(self, address: str, schema: Schema, lock_timeout: float) -> None:
        super().__init__(schema, lock_timeout)
        self._driver_error = _psycopg().Error
        self._settings = {"connect_timeout": 10} | _settings_in(address) | {"client_encoding": "utf8"}
        self.label = f"PostgreSQL database {self._settings.get('dbname') or '(default)'}"

    def _open(self) -> Connection:
        psycopg = _psycopg()
        # A pooler such as PgBouncer would hand our prepared statements on to its next client.
        driver = psycopg.connect(**self._settings, prepare_threshold=None)
        # A writer must see what was committed while it waited for the lock.
        driver.isolation_level = psycopg.IsolationLevel.READ_COMMITTED
        return _Session(driver, "postgresql+psycopg")

    @property
    def access(self) -> Access:
        return PRIVATE

    @contextmanager
    def creating(self, access: Access = ORDINARY) -> Iterator[Log]:
        with self._founding() as log:
            yield log

    @contextmanager
    def replacing(self, access: Access) -> Iterator[tuple[Log, Path | None]]:
        """Other GMs depend on a server's campaign, so only an empty database is ever filled."""
        with self._founding() as log:
            yield log, None

    @contextmanager
    def backing_up(self, path: Path) -> Iterator[Database]:
        with SqliteFile(path, self._schema, self._lock_timeout).appearing(self.access) as copy:
            with copy._founding() as log:
                log.append_rows(verified(self.stored_rows()))
            yield copy

    def damage(self) -> list[str]:
        """A server's files are its administrator's to check."""
        return []

    def _lock(self, connection: Connection) -> None:
        wait = f"{max(1, round(self._lock_timeout * 1000))}ms"
        connection.run("SELECT set_config('lock_timeout', ?, true), set_config('synchronous_commit', 'on', true)", wait)
        connection.run("SELECT pg_advisory_xact_lock(?)", ADVISORY_LOCK)

    def _safeguard(self, revision: str) -> None:
        """Nothing to do: a failed upgrade rolls back with its transaction."""

    def _no_campaign(self, connection: Connection) -> Words:
        if not (found := connection.run(CAMPAIGN_SCHEMAS)):
            return super()._no_campaign(connection)
        schema, may_use = found[0]
        if not may_use:
            return (f"{self.label} has a campaign in the schema {schema}, closed to your role. {ASK_FOR_PRIVILEGE}",)
        return (
            f"{self.label} has a campaign in the schema {schema}, where your role does not look. "
            f"To change that, in psql: ALTER ROLE CURRENT_USER SET search_path = {schema};",
        )

    def _cause(self, error: BaseException) -> Words:
        state = getattr(error, "sqlstate", None)
        if state == LOCK_NOT_AVAILABLE:
            return self._locked_too_long()
        reason = str(error).strip().partition("\n")[0].rstrip(".")
        # A refused connection has no state, only its words.
        if state in (INSUFFICIENT_PRIVILEGE, NO_SCHEMA) or "permission denied for database" in reason:
            return (f"{reason}. {ASK_FOR_PRIVILEGE}",)
        return f"{reason}. Check the server, then see ", Step("log"), " for what was recorded."


def _psycopg() -> Any:
    try:
        import psycopg
    except ImportError:
        raise StorageError(
            "PostgreSQL needs the psycopg driver. Install campaign-ledger[postgres]: "
            'in a clone, pip install ".[postgres]".'
        ) from None
    return psycopg


def _settings_in(address: str) -> dict[str, Any]:
    """Read by libpq, as for psql."""
    psycopg = _psycopg()
    address = re.sub(r"(?i)^postgres(ql)?(\+\w+)?://", "postgresql://", address)
    try:
        settings: dict[str, Any] = psycopg.conninfo.conninfo_to_dict(address)
    except (psycopg.ProgrammingError, UnicodeError):
        raise StorageError(BAD_ADDRESS) from None
    if STRAY_AT_SIGN.match(address) or not re.fullmatch(r"[\d, ]*", str(settings.get("port", ""))):
        raise StorageError(BAD_ADDRESS)
    return settings
