"""A game master for tests: real commands on a real database, without the cost of a process each."""

import io
import json
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from contextlib import redirect_stderr, redirect_stdout
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import pytest

from cli.invocation.dispatch import dispatch
from cli.invocation.workspace import Workspace

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "tests" / "examples"
REGISTRAR = shutil.which("registrar", path=sysconfig.get_path("scripts"))
EVEN = "--str 12 --con 12 --agi 12 --dex 12 --int 11 --spr 11"
PLAIN = "--iq 10 --me 10 --ps 10 --pp 10 --pe 10 --spd 10 --awareness 10"


ON_WINDOWS = os.name == "nt"
posix_only = pytest.mark.skipif(ON_WINDOWS, reason="It needs POSIX permissions, signals or devices.")


class Answer(NamedTuple):
    code: int
    out: str
    err: str


def require(program, found=None):
    """Skips where a program is missing, except in CI, where that is a failure."""
    if not (found := found or shutil.which(program)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    return str(found)


def flattened(sheet):
    """A sheet with its stats and values also under their own names."""
    parts = ("stats", "derived", "attributes", "values")
    return sheet | {key: n for part in parts for key, n in sheet.get(part, {}).items()}


def numbers_on(sheet, keys):
    """Values by name, from whichever part of the sheet holds them. `current.HP` names its part."""
    sheet = flattened(sheet)
    found = [sheet[key.split(".")[0]][key.split(".")[1]] if "." in key else sheet[key] for key in keys]
    return found[0] if len(keys) == 1 else found


class GM:
    def __init__(self, location, folder, name="Sam"):
        self.location, self.folder, self.name = str(location), Path(folder), name
        self.clock_offset = timedelta()
        self._shell = None

    def clock(self):
        return datetime.now().astimezone() + self.clock_offset

    def colleague(self, name):
        return GM(self.location, self.folder, name)

    def copy(self, name):
        """The GM of a plain copy of the campaign's file."""
        return GM(shutil.copy(self.location, self.folder / name), self.folder)

    def in_a_shell(self):
        """The same GM, whose commands each go on from what the last one worked out."""
        other = GM(self.location, self.folder, self.name)
        other._shell = other.workspace()
        return other

    def workspace(self):
        return self._shell.at(self.location) if self._shell else Workspace(self.location, self.clock)

    def type(self, line, stdin=""):
        out, err = io.StringIO(), io.StringIO()
        with pytest.MonkeyPatch.context() as patch, redirect_stdout(out), redirect_stderr(err):
            patch.setenv("REGISTRAR_GM", self.name)
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
            code = dispatch(_words(line), self.workspace())
        return Answer(code, out.getvalue(), err.getvalue())

    def text(self, line, stdin=""):
        answer = self.type(line, stdin)
        assert answer.code == 0, answer.err
        return answer.out

    def json(self, line):
        return json.loads(self.text([*_words(line), "--json"]))

    def do(self, line):
        """Returns the number of the first entry recorded."""
        return self.json(line)["entries"][0]["seq"]

    def given(self, *lines):
        self.text("run -", "\n".join(lines))

    def objections(self, line):
        answer = self._without_effect([*_words(line), "--json"], 1)
        return [(each["rule"], each["entry"]) for each in json.loads(answer.out)["refused"]]

    def refused(self, line):
        return {rule for rule, _ in self.objections(line)}

    def fails(self, line, code=2):
        return self._without_effect(line, code).err

    def _without_effect(self, line, code):
        before = self.rows()
        answer = self.type(line)
        assert answer.code == code, answer
        assert answer.err
        assert self.rows() == before
        return answer

    def rows(self):
        with self.workspace().database.reading(any_events=True) as log:
            return list(log.rows())

    def sheet(self, name, options=""):
        return self.json(["sheet", name, *_words(options)])

    def numbers(self, name, *keys, options=""):
        return numbers_on(self.sheet(name, options), keys)

    def roster(self, options=""):
        return self.json(f"roster {options}")["characters"]

    def history(self, arguments):
        return self.json(f"history {arguments}")["entries"]

    def log(self, options=""):
        return self.json(f"log {options}")["entries"]

    def file(self, name, content):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def catalog(self, toml, options=""):
        return self.json(f"catalog load {self.file('extra.toml', toml)} {options}")["entries"]

    def command(self, line):
        return [REGISTRAR, "--db", self.location, *_words(line)]

    def process(self, line, **options):
        done = subprocess.run(
            self.command(line), capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL, **options
        )
        assert "Traceback" not in done.stderr, done.stderr
        return Answer(done.returncode, done.stdout, done.stderr)


class ConnectedGM(GM):
    """Keeps the connection between commands, as the shell does. On PostgreSQL, connecting takes most of the time."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._first = super().workspace()

    def workspace(self):
        return self._first.at(self.location)


def _words(line):
    if not isinstance(line, str):
        return [str(word) for word in line]
    # A backslash in a Windows path escapes nothing.
    return shlex.split(line.replace("\\", "/") if ON_WINDOWS else line)
