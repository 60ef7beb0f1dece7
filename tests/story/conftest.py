import pytest

from tests.gm import EXAMPLES


@pytest.fixture
def bell(prepared, tmp_path):
    """After the evening of sunken-bell.txt, on 2026-02-07."""
    return prepared(tmp_path, "init", f"run {EXAMPLES / 'first-term.txt'}", f"run {EXAMPLES / 'sunken-bell.txt'}")


@pytest.fixture
def evening(academy):
    """Ada and Ben with 1,000 Credits each, in an open session, on 1 March 1888 of the story."""
    academy.given("session start --on 2026-01-10", "clock set 1888-03-01")
    return academy


@pytest.fixture
def stair(prepared, tmp_path):
    """A GM's own game. Pike has Might 7 and 174 gold, and may carry 50 gold for each point of Might."""
    gm = prepared(tmp_path, "init", f"run {EXAMPLES / 'lanternfall.txt'}")
    gm.given("session start --on 2026-03-14", "clock set 1888-03-01")
    return gm
