"""What a command works with: the campaign's database, its author and the clock."""

import getpass
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from datetime import datetime
from functools import cached_property
from pathlib import Path

from cli.invocation.locations import database_at
from ledger.database import Database
from ledger.errors import InputError
from ledger.log import Log
from projections.basics import limits
from projections.engine.campaign import Campaign

DEFAULT_LOCATION = "campaign.db"


def local_time() -> datetime:
    return datetime.now().astimezone()


class Workspace:
    def __init__(self, location: str | None = None, clock: Callable[[], datetime] = local_time) -> None:
        self.location = location or os.path.expanduser(os.environ.get("REGISTRAR_DB") or DEFAULT_LOCATION)
        self.clock = clock
        # The folder of the notes file whose lines are being run. Nobody is there to answer a question then.
        self.notes_folder: Path | None = None
        # The shell at a terminal keeps a fight's board under its prompt, so an answer need not give it.
        self.has_board_in_view = False
        self._latest: Campaign | None = None
        # By location. The workspaces that are made from this one share it.
        self._databases: dict[str, Database] = {}

    def at(self, location: str) -> "Workspace":
        other = Workspace(location, self.clock)
        other._databases = self._databases
        return other

    def for_notes_in(self, folder: Path) -> "Workspace":
        other = copy(self)
        other.notes_folder = folder
        return other

    @cached_property
    def author(self) -> str:
        try:
            return limits.checked_name(os.environ.get("REGISTRAR_GM") or getpass.getuser())
        except (InputError, KeyError, OSError) as error:
            raise InputError(f"Set REGISTRAR_GM to your name. {error}") from None

    @property
    def database(self) -> Database:
        if self.location not in self._databases:
            self._databases[self.location] = database_at(self.location)
        return self._databases[self.location]

    @property
    def has_recorded(self) -> bool:
        return any(database.has_recorded for database in self._databases.values())

    def close(self) -> None:
        for database in self._databases.values():
            database.close()

    @contextmanager
    def campaign(self, *, any_events: bool = False) -> Iterator[Campaign]:
        with self.database.reading(any_events=any_events) as log:
            yield Campaign(log, self.author, self.clock()) if any_events else self.campaign_in(log)

    def campaign_in(self, log: Log) -> Campaign:
        campaign = Campaign(log, self.author, self.clock())
        if self._latest:
            campaign.take_over(self._latest)
        self._latest = campaign
        return campaign

    def resolve(self, path: str) -> Path:
        """A path in a notes file is relative to that file."""
        return (self.notes_folder or Path()) / path
