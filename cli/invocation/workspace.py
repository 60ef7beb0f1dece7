"""What a command works with: the campaign's database, its author and the clock."""

import getpass
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import migrations
from ledger.database import Database
from ledger.errors import InputError, StorageError
from ledger.sqlite import SqliteFile
from projections.campaign.campaign import Campaign
from projections.rules import limits

if TYPE_CHECKING:
    from projections.recording.recorder import Recorder

DEFAULT_LOCATION = "campaign.db"
DEFAULT_LOCK_TIMEOUT = 20


class NotesLine(NamedTuple):
    """The transaction that a line of a notes file joins."""

    recorder: "Recorder"
    file_session: int | None
    folder: Path


def local_time() -> datetime:
    return datetime.now().astimezone()


class Workspace:
    def __init__(self, location: str | None = None, clock: Callable[[], datetime] = local_time) -> None:
        self.location = location or os.path.expanduser(os.environ.get("REGISTRAR_DB") or DEFAULT_LOCATION)
        self.clock = clock
        self.notes_line: NotesLine | None = None

    @cached_property
    def author(self) -> str:
        try:
            return limits.checked_name(os.environ.get("REGISTRAR_GM") or getpass.getuser())
        except (InputError, KeyError, OSError) as error:
            raise InputError(f"Set REGISTRAR_GM to your name. {error}") from None

    @cached_property
    def database(self) -> Database:
        if not self.location.lower().startswith(("postgres:", "postgresql:", "postgresql+")):
            if "://" in self.location:
                raise StorageError("--db takes the path of a campaign file, or a postgresql:// URL.")
            return sqlite_file(Path(self.location))
        from ledger.postgres import PostgresServer

        return PostgresServer(self.location, migrations, _lock_timeout())

    @contextmanager
    def campaign(self, *, any_events: bool = False) -> Iterator[Campaign]:
        with self.database.reading(any_events=any_events) as log:
            yield Campaign(log, self.author, self.clock())

    def resolve(self, path: str) -> Path:
        """A path in a notes file is relative to that file."""
        return (self.notes_line.folder if self.notes_line else Path()) / path


def sqlite_file(path: Path) -> SqliteFile:
    return SqliteFile(path, migrations, _lock_timeout())


def _lock_timeout() -> float:
    try:
        return min(max(0.0, float(os.environ.get("REGISTRAR_LOCK_TIMEOUT", DEFAULT_LOCK_TIMEOUT))), 86_400)
    except ValueError:
        raise InputError("REGISTRAR_LOCK_TIMEOUT must be a number of seconds.") from None
