"""A private PostgreSQL server, and a PgBouncer for it, on Unix sockets."""

import itertools
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.gm import require


class Server:
    def __init__(self):
        packaged = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
        self._programs = Path(require("initdb", packaged)).resolve().parent
        # A socket's path must be short, and PostgreSQL will not run as root.
        self.folder = Path(tempfile.mkdtemp(prefix="pg", dir=os.environ.get("PYTEST_DEBUG_TEMPROOT")))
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
        # The tests stop the server and never the machine, so nothing need wait for the disk.
        options = f"-k {self.folder} -c listen_addresses='' -c fsync=off -c max_wal_size=64MB"
        self._run("pg_ctl", "-l", self.folder / "log", "-o", options, "start")

    def stop(self):
        self._run("pg_ctl", "-m", "immediate", "stop")

    def url(self, name, role="gm"):
        return f"postgresql://{role}@/{name}?host={self.folder}"

    def psql(self, script, database="postgres"):
        """As the administrator."""
        command = [self._programs / "psql", "-X", "-q", "-v", "ON_ERROR_STOP=1", self.url(database)]
        subprocess.run(command, input=script, text=True, check=True)

    def new_name(self):
        name = next(self._names)
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return name

    def new_database(self):
        return self.url(self.new_name())

    @contextmanager
    def pooled(self, name):
        """The URL of a database through PgBouncer in transaction mode, where all share two connections."""
        program = require("pgbouncer", shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin"))
        settings = self.folder / "pgbouncer.ini"
        settings.write_text(
            f"[databases]\n{name} = host={self.folder} user=gm\n"
            f"[pgbouncer]\nunix_socket_dir = {self.folder}\nlisten_port = 6432\nauth_type = any\n"
            "pool_mode = transaction\ndefault_pool_size = 2\nlog_connections = 0\nlog_disconnections = 0\n"
        )
        with subprocess.Popen([program, settings], user=self._user, stderr=subprocess.PIPE, text=True) as pooler:
            try:
                assert any("process up" in line for line in pooler.stderr)
                yield f"{self.url(name)}&port=6432"
            finally:
                pooler.terminate()
