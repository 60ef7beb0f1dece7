"""A campaign on a PostgreSQL server, for several GMs."""

import re
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, create_engine, text

from ledger.chain import verified
from ledger.codec import Codec
from ledger.database import Database, Schema
from ledger.errors import Remedy, StorageError, Words
from ledger.log import Log
from ledger.new_files import ORDINARY, PRIVATE, Access
from ledger.sqlite import SqliteFile

ADVISORY_LOCK = int.from_bytes(b"ledger")
LOCK_NOT_AVAILABLE, INSUFFICIENT_PRIVILEGE, NO_SCHEMA = "55P03", "42501", "3F000"

# The message quotes no part of the address, because any part of a malformed one could be the password.
BAD_ADDRESS = (
    "The database's address cannot be read. Write it as for psql: postgresql://USER@HOST/DATABASE, "
    "with a password's @ as %40, / as %2F and % as %25, or host=HOST dbname=DATABASE user=USER."
)
# A password with an unescaped @ or /. libpq would take the rest of it for a host or a database, and show it.
STRAY_AT_SIGN = re.compile(r"\w+://[^@/]*[@/][^?]*@")

ASK_FOR_PRIVILEGE = (
    "Nothing was recorded. A GM's role must belong to the role that owns the database and the campaign. "
    'Ask the administrator to follow "Several GMs on PostgreSQL" in the manual: GRANT that role TO yours.'
)
# Every role may read the system catalogs, even about a schema that it cannot use.
CAMPAIGN_SCHEMAS = text("""
    SELECT relnamespace::regnamespace::text, has_schema_privilege(relnamespace, 'USAGE') FROM pg_class
    WHERE relname IN ('alembic_version', 'events') GROUP BY relnamespace HAVING count(*) = 2 ORDER BY 1
""")
# Both settings end with the transaction, so a pooler hands neither to its next client.
WRITER_SETTINGS = text("SELECT set_config('lock_timeout', :wait, true), set_config('synchronous_commit', 'on', true)")
# The first whose triggers can EXECUTE FUNCTION.
OLDEST = 11
UNTRANSLATABLE_CHARACTER = "22P05"
MAKE_IT_UTF_8 = "in psql: CREATE DATABASE NAME ENCODING 'UTF8' TEMPLATE template0;"
SERVER = text("SELECT current_setting('server_version_num')::int / 10000, current_setting('server_encoding')")
TAKE_LOCK = text("SELECT pg_advisory_xact_lock(:key)")


class PostgresServer(Database):
    _list_tables = text("SELECT relname FROM pg_class WHERE relkind IN ('r', 'p') AND pg_table_is_visible(oid)")

    def __init__(self, address: str, schema: Schema, codec: Codec, lock_timeout: float) -> None:
        settings = {"connect_timeout": 10} | _settings_in(address) | {"client_encoding": "utf8"}
        engine = create_engine(
            "postgresql+psycopg://",
            # A pooler such as PgBouncer would hand our prepared statements on to its next client.
            connect_args=settings | {"prepare_threshold": None},
            # A writer must see what was committed while it waited for the lock.
            isolation_level="READ COMMITTED",
            # A connection that died in the pool, as they all do when the server restarts, is replaced before use.
            pool_pre_ping=True,
            # Writers that wait for the lock must not leave a reader waiting for a connection.
            max_overflow=-1,
            use_native_hstore=False,
        )
        super().__init__(engine, schema, codec, lock_timeout)
        weakref.finalize(self, engine.dispose)
        self.label = f"PostgreSQL database {settings.get('dbname') or '(default)'}"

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
        with SqliteFile(path, self._schema, self._codec, self._lock_timeout).appearing(self.access) as copy:
            with copy._founding() as log:
                log.append_rows(verified(self.stored_rows()))
            yield copy

    def damage(self) -> list[str]:
        """A server's files are its administrator's to check."""
        return []

    def _lock(self, connection: Connection) -> None:
        wait = f"{max(1, round(self._lock_timeout * 1000))}ms"
        connection.execute(WRITER_SETTINGS, {"wait": wait})
        connection.execute(TAKE_LOCK, {"key": ADVISORY_LOCK})

    def _require_fit(self, connection: Connection) -> None:
        version, encoding = connection.execute(SERVER).one()
        if version < OLDEST:
            raise StorageError(f"{self.label} is on PostgreSQL {version}, and a campaign needs {OLDEST} or later.")
        if encoding != "UTF8":
            raise StorageError(
                f"{self.label} has the encoding {encoding}, which cannot hold every name. "
                f"Make a UTF-8 one, {MAKE_IT_UTF_8}"
            )

    def _safeguard(self, revision: str) -> None:
        """Nothing to do: a failed upgrade rolls back with its transaction."""

    def _no_campaign(self, connection: Connection) -> Words:
        if not (found := connection.execute(CAMPAIGN_SCHEMAS).first()):
            return super()._no_campaign(connection)
        schema, may_use = found
        if not may_use:
            return (f"{self.label} has a campaign in the schema {schema}, closed to your role. {ASK_FOR_PRIVILEGE}",)
        return (
            f"{self.label} has a campaign in the schema {schema}, where your role does not look. "
            f"To change that, in psql: ALTER ROLE CURRENT_USER SET search_path = {schema};",
        )

    def _cause(self, error: BaseException | None) -> Words:
        state = getattr(error, "sqlstate", None)
        if state == LOCK_NOT_AVAILABLE:
            return self._locked_too_long()
        if state == UNTRANSLATABLE_CHARACTER:
            return (
                "its encoding is not UTF-8, and cannot hold one of these characters. Nothing was recorded. "
                "Move the campaign with ",
                Remedy.BACK_UP,
                f" and restore it into a new database, made {MAKE_IT_UTF_8}",
            )
        reason = str(error).strip().partition("\n")[0].rstrip(".")
        # The error for a refused connection has no SQLSTATE, so its text is checked.
        if state in (INSUFFICIENT_PRIVILEGE, NO_SCHEMA) or "permission denied for database" in reason:
            return (f"{reason}. {ASK_FOR_PRIVILEGE}",)
        return f"{reason}. Check the server, then see ", Remedy.READ_LOG, " for what was recorded."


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
    """The settings in a URL or a list of settings. libpq parses it, so any address that psql takes will do."""
    psycopg = _psycopg()
    address = re.sub(r"(?i)^postgres(ql)?(\+\w+)?://", "postgresql://", address)
    try:
        settings: dict[str, Any] = psycopg.conninfo.conninfo_to_dict(address)
    except (psycopg.ProgrammingError, UnicodeError):
        raise StorageError(BAD_ADDRESS) from None
    if STRAY_AT_SIGN.match(address) or not re.fullmatch(r"[\d, ]*", str(settings.get("port", ""))):
        raise StorageError(BAD_ADDRESS)
    return settings
