import pytest

from tests.gm import EXAMPLES


def lines_of(example):
    return [line for line in (EXAMPLES / example).read_text("utf-8").splitlines() if line and not line.startswith("#")]


def before_the_fight(example):
    lines = lines_of(example)
    lines = lines[: next(index for index, line in enumerate(lines) if line.startswith("fight "))]
    return [line.replace("catalog load ", f"catalog load {EXAMPLES}/") for line in lines]


@pytest.fixture
def sluice(prepared, tmp_path):
    """Mira, Tobin and Zoë, about to meet the hounds."""
    return prepared(tmp_path, "init", f"run {EXAMPLES / 'first-term.txt'}", *before_the_fight("ambush.txt"))


@pytest.fixture
def bridge(prepared, tmp_path):
    """Garrick and Osric, about to meet the goblins."""
    return prepared(tmp_path, "init", *before_the_fight("goblins.txt"))


def turn(gm, line):
    return gm.json(line)["turn"]


def place(gm, name, options=""):
    return next(each for each in gm.json(f"fight board {options}")["combatants"] if each["name"] == name)


def hp(gm, name):
    return place(gm, name)["current"]["HP"]
