"""Whatever becomes of the standard streams, the exit code says what became of the campaign."""

import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.gm import ON_WINDOWS, posix_only
from tests.storage.test_contract import sql

AWARD = "award Mira --xp 1"


@pytest.fixture
def broken():
    """The options of a process whose stream fails in some way."""
    with ExitStack() as stack:

        def options(how, stream="stdout"):
            if ON_WINDOWS and how != "hung up":
                pytest.skip("Only POSIX can close or fill a stream so.")
            if how == "closed":
                return {"preexec_fn": lambda: os.close(["stdin", "stdout", "stderr"].index(stream))}
            if how == "full":
                return {stream: stack.enter_context(open("/dev/full", "w"))}  # noqa: PTH123
            reading_end, writing_end = os.pipe()
            os.close(reading_end)
            stack.callback(os.close, writing_end)
            return {stream: writing_end}

        yield options


def outcome(gm, line, **options):
    """The exit code, how many entries were recorded, and the messages."""
    before = len(gm.rows())
    done = subprocess.run(gm.command(line), **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options)
    assert b"Traceback" not in (done.stderr or b"")
    return done.returncode, len(gm.rows()) - before, (done.stderr or b"").decode()


@pytest.mark.parametrize(
    ("how", "line"),
    [("hung up", line) for line in ("log", "sheet Mira", "export -", AWARD, "--help")]
    + [("closed", "roster"), ("closed", AWARD)],
)
def test_a_reader_that_has_left_is_no_failure(demo, broken, how, line):
    assert outcome(demo, line, **broken(how)) == (0, line == AWARD, "")


@pytest.mark.parametrize("how", ["hung up", "closed", "full"])
def test_a_refusal_that_nobody_hears_is_still_one(demo, broken, how):
    assert outcome(demo, "level-up Zoë --json", **broken(how) | broken(how, "stderr"))[:2] == (1, 0)


def test_a_failed_verify_that_nobody_hears_is_still_one(demo, broken):
    sql(demo, "DELETE FROM events WHERE seq = 3", behind_the_guards=True)
    assert outcome(demo, "verify --json", **broken("hung up"))[0] == 1


@pytest.mark.parametrize(
    ("line", "code"),
    [(AWARD, 0), ("demo new.db", 0), ("restore campaign.db --over", 0), (f"{AWARD} --dry-run", 3), ("export -", 3)],
)
def test_a_lost_answer_fails_only_a_command_that_did_nothing_else(demo, broken, line, code):
    status, recorded, message = outcome(demo, line, **broken("full"))
    assert (status, recorded, "carried out" in message) == (code, line == AWARD, code == 0)
    assert "No space left" in message


@pytest.mark.parametrize(("line", "code"), [("shell", 0), ("run -", 0), ("enroll", 2)])
def test_closed_input_is_empty_input(demo, broken, line, code):
    assert outcome(demo, line, **broken("closed", "stdin"))[:2] == (code, 0)


def test_the_shell_finishes_its_input_when_its_reader_has_left(demo, broken):
    assert outcome(demo, "shell", input=f"{AWARD}\n".encode() * 3, **broken("hung up")) == (0, 3, "")


def test_the_shell_reads_a_pipe_as_utf_8_on_any_system(demo):
    typed = f"{AWARD} --note café\r\n"
    western = os.environ | {"PYTHONIOENCODING": "cp1252"}
    _, recorded, message = outcome(demo, "shell", input=typed.encode("utf-8-sig") + typed.encode("cp1252"), env=western)
    assert (recorded, demo.rows()[-1].note, "invalid text" in message) == (1, "café", True)


@posix_only
def test_the_shell_refuses_an_endless_line(demo):
    with Path("/dev/zero").open("rb") as endless:
        assert outcome(demo, "shell", stdin=endless)[:2] == (2, 0)
