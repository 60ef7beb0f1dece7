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
