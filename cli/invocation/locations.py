"""What `--db` means: a campaign file, or a PostgreSQL server as psql would be told of it."""

import os
import re
from pathlib import Path

import migrations
from ledger.database import Database
from ledger.errors import InputError, StorageError
from ledger.postgres import PostgresServer
from ledger.sqlite import SqliteFile

DEFAULT_LOCK_TIMEOUT = 20

POSTGRES_URL = re.compile(r"postgres(ql)?[:+]", re.IGNORECASE)
# A file may be called a=b.db, so one of the words must be a setting that says where to connect, or how.
POSTGRES_SETTINGS = re.compile(
    r"(?=\s*\w+\s*=)(.*[\s;])?(host|hostaddr|port|dbname|user|password|passfile|service|ssl\w+|options)\s*=",
    re.IGNORECASE | re.DOTALL,
)


def is_server(location: str) -> bool:
    """If so, it may hold a password, and is never shown."""
    return bool(POSTGRES_URL.match(location) or POSTGRES_SETTINGS.match(location))


def database_at(location: str) -> Database:
    if is_server(location):
        return PostgresServer(location, migrations, _lock_timeout())
    if "://" in location:
        raise StorageError("--db takes the path of a campaign file, or a postgresql:// URL.")
    return sqlite_file(Path(location))


def sqlite_file(path: Path) -> SqliteFile:
    return SqliteFile(path, migrations, _lock_timeout())


def _lock_timeout() -> float:
    try:
        return min(max(0.0, float(os.environ.get("REGISTRAR_LOCK_TIMEOUT", DEFAULT_LOCK_TIMEOUT))), 86_400)
    except ValueError:
        raise InputError("REGISTRAR_LOCK_TIMEOUT must be a number of seconds.") from None
