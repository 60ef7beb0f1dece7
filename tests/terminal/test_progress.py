"""A command is made slow by what the test holds back: a lock, a pipe, or the next key."""

import json
import shlex
import sqlite3
import sys
from contextlib import ExitStack, closing, contextmanager

import pytest

from cli.terminal.progress import PROGRESS
from tests.gm import EVEN, ROOT, require
from tests.terminal.screen import Terminal

WAITING = "Waiting for the campaign..."
AWARD = "award Ada --xp 5"


@pytest.fixture(autouse=True)
def patient_writers(monkeypatch):
    monkeypatch.setenv("REGISTRAR_LOCK_TIMEOUT", "120")


@contextmanager
def locked(gm, how="IMMEDIATE"):
    with closing(sqlite3.connect(gm.location, isolation_level=None)) as connection:
        connection.execute(f"BEGIN {how}")
        yield


def in_bash(gm, line, around):
    return Terminal([require("bash"), "-c", around.format(shlex.join(gm.command(line)))])


def test_it_makes_way_for_an_answer_a_refusal_and_json(academy):
    lines = {f"{AWARD} --dry-run": 0, "level-up Ada": 1, f"{AWARD} --dry-run --json": 0}
    with ExitStack() as stack:
        with locked(academy):
            terminals = [stack.enter_context(Terminal(academy.command(line), 2000)) for line in lines]
            for terminal in terminals:
                terminal.wait_for(WAITING)
        assert [terminal.finish() for terminal in terminals] == list(lines.values())
    answer, refusal, document = (terminal.text for terminal in terminals)
    assert answer == academy.text(f"{AWARD} --dry-run").rstrip()
    assert refusal == academy.fails("level-up Ada", 1).rstrip()
    assert json.loads(document)["dry_run"]


def test_a_reader_shows_it_too_and_never_wraps_a_narrow_screen(academy):
    with ExitStack() as stack:
        with locked(academy, "EXCLUSIVE"):
            terminal = stack.enter_context(Terminal(academy.command("clock --json"), 10))
            terminal.wait_for("Working..")
            assert terminal.text == "Working.."
        assert terminal.finish() == 0
    assert json.loads(terminal.text.replace("\n", "")) == academy.json("clock")


def test_each_line_of_the_shell_has_its_own_and_ctrl_c_clears_it(academy):
    with Terminal(academy.command("shell"), 120) as terminal:
        terminal.wait_for(">")
        with locked(academy):
            terminal.type(f"{AWARD}\r", WAITING)
        terminal.wait_for(">", 2)
        with locked(academy):
            terminal.type(f"{AWARD}\r", WAITING)
            terminal.child.send("\x03")
        terminal.wait_for(">", 3)
        assert "XP 0 → 5" in terminal.text
        assert "Interrupted" in terminal.text
        assert "..." not in terminal.text


def test_it_is_not_drawn_where_the_screen_is_someone_else_s(academy):
    """Another command's count of seconds tells when each of them would have drawn it."""
    roomy = academy.copy("roomy.db")
    roomy.given(*[f"note {'x' * 10_000} --on 2026-01-01"] * 20)
    with ExitStack() as stack:
        with locked(academy):
            interview, shell, typed, paged, background, logged = map(
                stack.enter_context,
                (
                    Terminal(academy.command(f"enroll Cy {EVEN} --species human")),
                    Terminal(academy.command("shell")),
                    Terminal(academy.command("run -")),
                    in_bash(roomy, "export -", "{} | (head -c 1; read </dev/tty)"),
                    in_bash(academy, AWARD, "set -m; {} >/dev/null & wait"),
                    in_bash(academy, AWARD, "{} >log.txt 2>&1"),
                ),
            )
            interview.wait_for("Squad")
            interview.type("scuot\n", "Did you mean")
            shell.wait_for(">")
            paged.wait_for("{")
            with Terminal(academy.command(AWARD)) as clock:
                clock.child.expect(r"\.\.\. ([2-9]|\d\d+) s", timeout=60)
            interview.type("scout\n", "Element")
            shell.type("half a line", "half a line")
            typed.type(f"{AWARD}\n", AWARD)
            paged.type("q\n", "q")
            for terminal, since in ((interview, "Squad"), (shell, ">"), (typed, ""), (paged, "{")):
                assert "..." not in terminal.raw[terminal.raw.index(since) :]
            interview.type("\n", WAITING)
            typed.type("\x04", WAITING)
        assert [each.finish() for each in (interview, typed, background, logged)] == [0] * 4
    assert "..." not in interview.text + typed.text + background.raw + (academy.folder / "log.txt").read_text()


def test_it_counts_rows_and_comes_back_below_whole_lines():
    script = """if True:
        import os
        from cli.terminal.progress import PROGRESS
        from cli.terminal.streams import open_streams

        open_streams()
        with PROGRESS.shown():
            for row in PROGRESS.through(["A heading", "A table"], "Row"):
                os.read(0, 1)
                print(row)
    """
    with Terminal([sys.executable, "-c", script], PYTHONPATH=str(ROOT)) as terminal:
        terminal.child.setecho(False)
        terminal.wait_for("Row 1 of 2...")
        terminal.type("\n", "A heading\nRow 2 of 2...")
        terminal.child.send("\n")
        assert terminal.finish() == 0
    assert terminal.text == "A heading\nA table"


def test_an_import_and_a_notes_file_say_how_far_they_are(academy, monkeypatch):
    said = []
    monkeypatch.setattr(PROGRESS, "now", lambda activity="": said.append(activity))
    academy.text(["import", academy.file("awards.csv", "Cadet,XP\nAda,1\nBen,2\n")])
    academy.given("# Tonight", AWARD, AWARD)
    counts = ["Importing row 1 of 2", "Importing row 2 of 2", "Recording line 2 of 3", "Recording line 3 of 3"]
    assert [each for each in said if " of " in each] == counts
