"""A private PostgreSQL server on a Unix socket."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.gm import require


class Server:
    def __init__(self):
        packaged = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
        self._programs = Path(require("initdb", packaged)).resolve().parent
        # A socket's path must be short, and PostgreSQL will not run as root.
        self.folder = Path(tempfile.mkdtemp(prefix="pg"))
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)
        self._names = (f"campaign_{number}" for number in itertools.count())
        self._run("initdb", "--auth=trust", "--username=gm", "--encoding=UTF8", "--no-locale", "--no-sync")
        self.start()

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, check=True, user=self._user, cwd=self.folder, stdout=subprocess.DEVNULL)

    def start(self):
        self._run("pg_ctl", "-l", self.folder / "log", "-o", f"-k {self.folder} -c listen_addresses=''", "start")

    def stop(self):
        self._run("pg_ctl", "-m", "immediate", "stop")

    def url(self, name):
        return f"postgresql://gm@/{name}?host={self.folder}"

    def new_database(self):
        name = next(self._names)
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)
