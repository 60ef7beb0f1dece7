"""Where a campaign is: in a file, or on a PostgreSQL server as psql would be told of it."""

import re
from pathlib import Path

import migrations
from ledger.codec import Codec
from ledger.database import Database
from ledger.errors import Remedy, StorageError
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
    """Whether the location is a server's address. That may hold a password, so it is never shown."""
    return bool(POSTGRES_URL.match(location) or POSTGRES_SETTINGS.match(location))


def database_at(location: str, codec: Codec, lock_timeout: float) -> Database:
    if is_server(location):
        return PostgresServer(location, migrations, codec, lock_timeout)
    if "://" in location:
        raise StorageError(Remedy.CHOOSE_CAMPAIGN, " takes the path of a campaign file, or a postgresql:// URL.")
    return sqlite_file(Path(location), codec, lock_timeout)


def sqlite_file(path: Path, codec: Codec, lock_timeout: float) -> SqliteFile:
    return SqliteFile(path, migrations, codec, lock_timeout)
