"""The schema's revisions, and the way from any of them to the newest."""

from pathlib import Path
from threading import Lock

from sqlalchemy import Connection

FOLDER = Path(__file__).parent
# Alembic keeps the running migration in its own modules, so only one thread may run it at a time.
ALEMBIC_LOCK = Lock()


def revisions() -> list[str]:
    """Oldest first. Read from the file names, because importing Alembic costs more than a command."""
    return sorted(path.name.partition("_")[0] for path in (FOLDER / "versions").glob("[0-9]*.py"))


def upgrade(connection: Connection) -> None:
    """Brings a database to the newest revision, inside the transaction that the caller has begun and will commit."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    with ALEMBIC_LOCK:
        command.upgrade(config, "head")
