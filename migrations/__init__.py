"""The schema's revisions, and the way from any of them to the newest."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


def revisions() -> list[str]:
    """Oldest first. Read from the file names, because importing Alembic costs more than a command."""
    return sorted(path.name.partition("_")[0] for path in (FOLDER / "versions").glob("[0-9]*.py"))


@contextmanager
def upgrader(driver: Any, dialect: str) -> Iterator[Callable[[], None]]:
    """Gives a function that brings a database to the newest revision, inside the caller's transaction.

    Begin and commit that transaction within the block: SQLAlchemy rolls a connection back as it takes it and leaves it.
    """
    from alembic import command
    from alembic.config import Config
    from sqlalchemy import StaticPool, create_engine
    from sqlalchemy.exc import DBAPIError

    try:
        with create_engine(f"{dialect}://", creator=lambda: driver, poolclass=StaticPool).connect() as connection:
            # Or Alembic would commit.
            connection.begin()
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
            yield lambda: command.upgrade(config, "head")
    except DBAPIError as error:
        raise error.orig or error from None
