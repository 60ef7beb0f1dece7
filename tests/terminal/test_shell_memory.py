"""A shell keeps the sessions and names between its commands, and must never answer from stale ones."""

import json

import pytest

from cli.invocation.dispatch import dispatch
from cli.invocation.workspace import Workspace
from tests.gm import EVEN


@pytest.fixture
def award(academy, capsys):
    """Awards in one workspace, as a shell does, and gives the entry's character and date."""
    workspace = Workspace(academy.location)

    def typed(name):
        code = dispatch(["award", name, "--xp", "1", "--json"], workspace)
        answer = json.loads(capsys.readouterr().out)
        return None if code else (answer["entries"][0]["character"], answer["entries"][0]["date"])

    academy.do("session start --on 2026-02-01")
    assert typed("Ada") == typed("Ada") == ("Ada", "2026-02-01")
    return typed


def test_what_another_terminal_records_is_seen(academy, award):
    enrollment = academy.do(f"enroll Cy --squad scout {EVEN} --approve")
    assert award("Cy") == ("Cy", "2026-02-01")
    academy.given("session end", "session start --on 2026-02-08")
    assert award("Ada") == ("Ada", "2026-02-08")
    academy.do(f"void {enrollment} --cascade")
    assert award("Cy") is None


def test_another_campaign_in_its_place_is_seen(academy, award, prepared, tmp_path_factory):
    other = prepared(tmp_path_factory.mktemp("other"), "init")
    other.given(f"enroll Zed --squad scout {EVEN} --approve --on 2026-01-01", "session start --on 2026-03-01")
    other.given(*["award Zed --xp 2"] * len(academy.rows()))
    academy.text(["restore", other.location, "--over"])
    assert award("Ada") is None
    assert award("Zed") == ("Zed", "2026-03-01")
