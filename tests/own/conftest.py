from pathlib import Path

import pytest

from tests.gm import EXAMPLES

GAMES = Path(__file__).parent
LANTERNFALL = (EXAMPLES / "lanternfall.toml").read_text("utf-8")


@pytest.fixture
def stair(prepared, tmp_path):
    """Ottoline (Might 15, 100 gold) and Pike (Might 7, 174 gold) after their first session, on 2026-03-07."""
    return prepared(tmp_path, "init", f"run {EXAMPLES / 'lanternfall.txt'}")


def loading(gm, old="", new="", options=""):
    """The command that loads Lanternfall with one thing changed."""
    assert old in LANTERNFALL
    return f"game load {gm.file('game.toml', LANTERNFALL.replace(old, new, 1))} {options}"


EMBERDEEP = (EXAMPLES / "emberdeep.toml").read_text("utf-8")


def evening_until(line):
    """The commands of the Emberdeep evening before the first line that starts so."""
    lines = (EXAMPLES / "emberdeep.txt").read_text("utf-8").replace("game load ", f"game load {EXAMPLES}/").splitlines()
    earlier = lines[: next(index for index, each in enumerate(lines) if each.startswith(line))]
    return [command for each in earlier if (command := each.partition("#")[0].strip())]


@pytest.fixture
def barrow(prepared, tmp_path):
    """Bram (13 HP, warded for 5) and Ilse (6 HP, with the wand), deployed and about to meet the ghouls."""
    return prepared(tmp_path, "init", *evening_until("fight start"))
