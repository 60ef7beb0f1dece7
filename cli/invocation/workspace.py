"""What a command works with: the campaign's application, its GM and the clock."""

import getpass
import os
from collections.abc import Callable
from contextlib import AbstractContextManager
from copy import copy
from datetime import datetime
from functools import cached_property
from pathlib import Path

from ledger.database import Database
from ledger.errors import InputError
from projections.application.application import Application, Gm, local_time
from projections.application.locations import DEFAULT_LOCK_TIMEOUT
from projections.engine.campaign import Campaign

DEFAULT_LOCATION = "campaign.db"


class Workspace:
    def __init__(self, location: str | None = None, clock: Callable[[], datetime] = local_time) -> None:
        self.location = location or os.path.expanduser(os.environ.get("REGISTRAR_DB") or DEFAULT_LOCATION)
        self.clock = clock
        # The folder of the notes file whose lines are being run. Nobody is there to answer a question then.
        self.notes_folder: Path | None = None
        # The shell at a terminal keeps a fight's board under its prompt, so an answer need not give it.
        self.has_board_in_view = False
        # By location. The workspaces that are made from this one share it.
        self._applications: dict[str, Application] = {}

    def at(self, location: str) -> "Workspace":
        other = Workspace(location, self.clock)
        other._applications = self._applications
        return other

    def for_notes_in(self, folder: Path) -> "Workspace":
        other = copy(self)
        other.notes_folder = folder
        return other

    @cached_property
    def gm(self) -> Gm:
        try:
            return Gm(os.environ.get("REGISTRAR_GM") or getpass.getuser())
        except (InputError, KeyError, OSError) as error:
            raise InputError(f"Set REGISTRAR_GM to your name. {error}") from None

    @property
    def application(self) -> Application:
        if self.location not in self._applications:
            self._applications[self.location] = Application.at(self.location, self.clock, lock_timeout=lock_timeout())
        return self._applications[self.location]

    @property
    def database(self) -> Database:
        return self.application.database

    @property
    def has_recorded(self) -> bool:
        return any(each.database.has_recorded for each in self._applications.values())

    def close(self) -> None:
        for each in self._applications.values():
            each.database.close()

    def campaign(self) -> AbstractContextManager[Campaign]:
        return self.application.campaign(self.gm)

    def resolve(self, path: str) -> Path:
        """A path in a notes file is relative to that file."""
        return (self.notes_folder or Path()) / path


def lock_timeout() -> float:
    try:
        return min(max(0.0, float(os.environ.get("REGISTRAR_LOCK_TIMEOUT", DEFAULT_LOCK_TIMEOUT))), 86_400)
    except ValueError:
        raise InputError("REGISTRAR_LOCK_TIMEOUT must be a number of seconds.") from None
