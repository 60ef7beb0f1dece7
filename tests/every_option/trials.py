"""Reading the lines that try options, and typing each into its own copy of the campaign."""

import random
import re
import shutil
import sqlite3
from contextlib import chdir, closing
from datetime import UTC, datetime
from typing import NamedTuple
from unittest import mock

from cli.invocation.program import command_named, root
from projections.application.assembly import REGISTRY
from tests.every_option.campaign import EARLY, LATER, furnish
from tests.every_option.lines import LINES, SHARED
from tests.gm import GM, Answer

CHOICE = re.compile(r"\[([^]]*)\]")
# Scenes are set on the day of session 3, and lines are tried two days later, so that any way of dating them tells.
SCENE_TIME, TRIAL_TIME = (datetime(2026, 4, day, 12, tzinfo=UTC) for day in (20, 22))


class Trial(NamedTuple):
    option: str
    scene: tuple[str, ...]
    without: str
    given: str


class Outcome(NamedTuple):
    answer: Answer
    recorded: list[tuple]
    files: dict[str, bytes]


def options_of(name):
    parameters = (command_named(name) if name else root()).params
    return [each.opts[0] for each in parameters if each.param_type_name == "option"]


def trials_in(name, line):
    *scene, line = map(str.strip, line.split(";"))
    # Fixed text and choices alternate.
    pieces = [piece.split("|") if n % 2 else [piece] for n, piece in enumerate(CHOICE.split(line))]
    pieces = [["", *each] if n % 2 and len(each) == 1 else each for n, each in enumerate(pieces)]
    plain = [name + " ", *(each[0] for each in pieces)]
    yield Trial("", tuple(scene), "".join(plain), "".join(plain))
    for place, (_, *others) in enumerate(pieces, start=1):
        for other in others:
            given = "".join([*plain[:place], other, *plain[place + 1 :]])
            yield Trial(other.split()[0], tuple(scene), "".join(plain), given)


def trials_of(name):
    """A line's first trial has no option: it is the line as it stands."""
    first, *own = [trial for line in LINES.get(name, [""]) for trial in trials_in(name, line)]
    own = [trial for trial in own if trial.option]
    for option in options_of(name):
        if option in SHARED and all(trial.option != option for trial in own):
            further = {"--replace": [first.without], "--before": ["note Meanwhile"] * bool(first.scene)}
            scene = (*first.scene, *further.get(option, ()))
            own.append(Trial(option, scene, first.without, f"{first.without} {option} {SHARED[option]}"))
    return own


class Stage:
    """The clock stands still and the dice are seeded, so only what is typed can make a difference."""

    def __init__(self, folder):
        furnish(folder)
        self._folder, self._desk = folder, folder / "desk"
        self._gm = GM("campaign.db", self._desk)
        self._gm.clock = lambda: SCENE_TIME
        self._outcomes = {}
        self._desk.mkdir()
        with chdir(self._desk):
            # As a release with fewer games founded it.
            with mock.patch.object(REGISTRY.games, "printed", {"academy": REGISTRY.games.printed["academy"]}):
                GM(folder / "older.db", folder).text("init")
            self._gm.text("init")
            self._gm.given(EARLY)
            early = self._gm.json("verify")
            shutil.copy("campaign.db", folder / "early.db")
            self._gm.given(LATER, "session start Tonight", "session end")
            marks = {"early": early["entries"], "early_head": early["head"], "last": len(self._rows())}
            self._scenes = {(): (self._desk.joinpath("campaign.db").read_bytes(), marks)}

    def outcome(self, scene, line):
        if (scene, line) not in self._outcomes:
            self._outcomes[scene, line] = self.played(scene, line)
        return self._outcomes[scene, line]

    def played(self, scene, line, now=TRIAL_TIME):
        campaign, marks = self._scene(scene)
        shutil.rmtree(self._desk)
        self._desk.mkdir()
        with chdir(self._desk):
            if not line.startswith("init"):
                self._desk.joinpath("campaign.db").write_bytes(campaign)
            random.seed(0)
            self._gm.clock = lambda: now
            self._gm.name = "Kim" if line.startswith("Kim:") else "Sam"
            answer = self._gm.type(line.removeprefix("Kim:").format(**marks))
            written = [path for path in self._desk.rglob("*") if path.is_file() and ".db" not in path.name]
            return Outcome(answer, self._rows(), {path.name: path.read_bytes() for path in written})

    def _scene(self, scene):
        if scene not in self._scenes:
            _, marks = self._scene(scene[:-1])
            answer, rows, _ = self.played(scene[:-1], scene[-1], SCENE_TIME)
            assert answer.code == 0, f"{scene[-1]}: {answer.err}"
            marks = (
                {"first": marks["last"] + 1}
                | marks
                | {"before_last": marks["last"], "same": marks["last"] + 1, "last": len(rows)}
            )
            self._scenes[scene] = self._desk.joinpath("campaign.db").read_bytes(), marks
        return self._scenes[scene]

    def _rows(self):
        with closing(sqlite3.connect(self._desk / "campaign.db")) as connection:
            return connection.execute("select hash from events order by seq").fetchall()
