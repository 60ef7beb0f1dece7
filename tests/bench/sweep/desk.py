"""A shaped campaign, and the ways of typing a line into a fresh copy of it. Each gives its processor time."""

import gc
import io
import os
import random
import shlex
import shutil
import sqlite3
import time
from contextlib import chdir, closing, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock
from zlib import crc32

from cli.invocation.dispatch import dispatch
from cli.invocation.workspace import Workspace
from tests.bench.campaigns import REGISTRAR
from tests.bench.sweep.shapes import CAST, SHAPES, Past
from tests.bench.timing import used
from tests.every_option.trials import Stage

DATABASE = Path("campaign.db")


class Failed(Exception):
    pass


@contextmanager
def furnished_folder():
    """Goes into an empty folder, beside the files that the lines read."""
    with TemporaryDirectory() as name:
        Stage(folder := Path(name))
        (folder / "deepwell.toml").write_text((folder / "emberdeep.toml").read_text().replace("Emberdeep", "Deepwell"))
        with chdir(folder / "desk"):
            yield


def _numbers(query):
    with closing(sqlite3.connect(DATABASE)) as connection:
        return [number for (number,) in connection.execute(query)]


def _awards():
    """Those that can be corrected freely: of XP, typed as awards, and after the cast came in."""
    plain = "kind = 'awarded' AND payload LIKE '%xp%' AND seq = command AND target IS NULL"
    return _numbers(f"SELECT seq FROM events WHERE {plain} AND date > '2000-01-10'")


class Desk:
    def __init__(self, shape, size, seed, kept):
        self.size, self._workspace = size, Workspace(str(DATABASE))
        past = Past(SHAPES[shape], size, seed)
        lines = [*CAST, *past.lines()]
        campaign = kept / f"{shape}-{size}-{crc32(repr(lines).encode()):08x}.db"
        # The time of its notes file. None if the campaign was kept from an earlier sweep.
        self.building = None if campaign.exists() else self._build(past, lines, campaign)
        self._scenes = {(): campaign.read_bytes()}
        self._lay_out(self._scenes[()])
        self._marks = {
            "hero": past.hero,
            "campaign": shlex.quote(str(campaign)),
            "early": _awards()[0],
            "request": len(_numbers("SELECT seq FROM events WHERE kind = 'request-sent'")) + 1,
        }

    def _build(self, past, lines, campaign):
        self._lay_out(None)
        self._typed("init")
        taken = self._typed(self._run("past.txt", lines))
        self._typed(self._run("mending.txt", past.corrections(_awards()[1:])))
        self._typed("fight end")
        campaign.parent.mkdir(exist_ok=True)
        shutil.move(DATABASE, campaign)
        return taken

    def in_shell(self, line):
        return self._typed(self.set_for(line))

    def in_notes(self, line, times):
        return self._typed(self._run("tonight.txt", self.set_for(line, times).splitlines()))

    def as_process(self, line):
        return used(REGISTRAR, "--db", DATABASE, *shlex.split(self.set_for(line))).seconds

    def set_for(self, line, times=1):
        """Lays out the campaign as the line's scene leaves it, and returns what is then to be typed."""
        *scene, command = line.split("; ")
        if (scene := tuple(scene)) not in self._scenes:
            self.in_shell("; ".join(scene))
            self._scenes[scene] = DATABASE.read_bytes()
        self._lay_out(None if command in ("init", "demo") else self._scenes[scene])
        return "\n".join(command.format(n=n + 1, **self._marks) for n in range(times))

    def _lay_out(self, campaign):
        for path in Path().iterdir():
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        if campaign:
            DATABASE.write_bytes(campaign)

    def _run(self, name, lines):
        """Only double quotes group words in a notes file."""
        Path(name).write_text("\n".join(lines).replace("'", '"'))
        return f"run {name}"

    def _typed(self, line):
        """As the shell runs a line, on a workspace that stays open."""
        random.seed(0)
        gc.disable()
        with (
            Path(os.devnull).open("w") as nowhere,
            redirect_stdout(nowhere),
            redirect_stderr(io.StringIO()) as complaint,
            mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO())),
        ):
            start = time.process_time()
            code = dispatch(shlex.split(line), self._workspace)
            taken = time.process_time() - start
        gc.collect()
        gc.freeze()
        if code:
            raise Failed(complaint.getvalue())
        return taken
