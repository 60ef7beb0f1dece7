"""What only Windows can show. `make windows` runs these, with the storage tests, under Wine."""

import doctest
import os
import signal
import subprocess

import pytest

from cli.terminal.spelling import quoted
from tests.gm import GM, ON_WINDOWS, ROOT
from tests.manual.transcripts import LENIENCY, steps_in
from tests.requests.table import TABLE
from tests.server.serving import Server

pytestmark = pytest.mark.skipif(not ON_WINDOWS, reason="make windows runs it.")


def in_cmd(line):
    streams = {"input": "", "timeout": 60, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.run(line, shell=True, encoding="utf-8", env=os.environ | {"REGISTRAR_GM": "gm"}, **streams)


def test_the_tutorial_typed_into_cmd():
    steps = steps_in(ROOT / "docs" / "first-evening.md")
    assert len(steps) > 20
    for command, shown in steps:
        done = in_cmd(command.replace("\\\n", ""))
        is_as_shown = doctest.OutputChecker().check_output(shown, done.stdout.replace("\\", "/"), LENIENCY)
        assert is_as_shown if shown else done.returncode == 0, f"{command}\n{done.stdout}"


@pytest.mark.parametrize(
    "word",
    ["Mira", "Tobin O'Hara", r"C:\My Games\campaign.db", "C:\\site\\", 'Ox" & Co!', "50% off", "%PATH% x", "Ka$h"],
)
def test_cmd_reads_back_a_suggested_word(gm, monkeypatch, word):
    monkeypatch.setenv("PROMPT", "$P$G")
    done = in_cmd(f"registrar note {quoted(word)}")
    assert [each["text"] for each in gm.json("journal")["entries"]] == [word], done.stdout


def test_a_campaign_is_opened_by_a_path_that_begins_as_a_share_s_does(academy):
    assert "Ada" in GM(rf"\\?\{academy.location}", academy.folder).text("roster")


def test_a_player_reads_a_sheet_and_asks_for_something(prepared, tmp_path):
    gm = prepared(tmp_path, *TABLE)
    server = Server(gm, "--armory")
    try:
        kim = server.invite("Kim")
        assert "Mira Voss" in kim.get("/api/characters").text
        assert kim.ask("buy Mira Ration").status < 300
    finally:
        server.stop(signal.SIGTERM)
    assert "Ration" in gm.text("request list")
