import os
import subprocess
from pathlib import Path

import pytest

from tests.gm import REGISTRAR, require
from tests.terminal.screen import Terminal

PROMPT = "The Glass Marsh (sample)"


@pytest.fixture
def shell(demo):
    with Terminal(demo.command("shell"), 120, 60) as terminal:
        terminal.wait_for(PROMPT)
        yield terminal


def after(shell, keys):
    """The screen once the next prompt is up. A control key sent sooner would go to the terminal, not the prompt."""
    prompts = shell.text.count(PROMPT)
    shell.child.send(keys)
    shell.wait_for(PROMPT, prompts + 1)
    return shell.text


def test_it_holds_no_lock_sees_other_terminals_and_survives_mistakes(demo, shell, monkeypatch):
    monkeypatch.setenv("REGISTRAR_LOCK_TIMEOUT", "0")
    demo.do("award Mira --xp 1")
    after(shell, "session start --on 2026-03-01\r")
    shell.wait_for("session 6 (2026-03-01)>")
    assert "Did you mean" in after(shell, "award Mria --xp 1\r")
    assert "XP 901 → 911" in after(shell, "award O'Hara Mira --xp 10\r")
    after(shell, "half a line\x03")
    shell.child.send("exit\r")
    assert shell.finish() == 0


def pasted(*lines, end="\r"):
    """As a terminal sends it, and then Enter."""
    return f"\x1b[200~{end.join(lines)}\x1b[201~\r"


@pytest.mark.parametrize("end", ["\r", "\r\n", "\u2028"])
def test_a_pasted_line_is_a_line(demo, shell, end):
    shell.type(pasted("> The mill", "", ">! The miller did it", "exit", "> Too late", end=end), "[secret]")
    assert shell.finish() == 0
    notes = [(each["text"], each["secret"]) for each in demo.json("journal")["entries"]]
    assert notes[-2:] == [("The mill", False), ("The miller did it", True)]


@pytest.mark.parametrize("failing", ["award Mria --xp 1", "sell Mira Ration --quantity 99", "> ! Hush"])
def test_pasted_commands_stop_at_the_first_that_fails(demo, shell, failing):
    shell.type(pasted("award Mira --xp 1", failing, "award Mira --xp 20"), "Stopped at line 2 of the 3 pasted")
    shell.type("award Mira --xp 300\r", "XP 901 → 1,201")


def test_completion_of_commands_options_names_sites_and_items(shell):
    for keys, line in [
        ("arr\t", "> arrive"),
        ("vos\t", '> arrive "Mira Voss"'),
        ("--a", '"Mira Voss" --a'),
        ('t "Reed\t', '--at "Reedwatch Post"'),
        ("--stop\t", '"Reedwatch Post" --stopover'),
        ("\x15buy Mira sab\t", '> buy Mira "Training Sabre"'),
        ("\x15fighter wie\t", "> fighter wield"),
        ("Garrick Hu\t", "> fighter wield Garrick Hunt"),
    ]:
        shell.type(keys, line)


def test_history_outlives_the_shell_and_is_private(demo, shell):
    assert "HP 35" in after(shell, "explain Mira HP\r")
    shell.child.send("\x04")
    assert shell.finish() == 0
    assert (demo.folder / "config" / "campaign-ledger" / "history").stat().st_mode & 0o077 == 0
    with Terminal(demo.command("shell")) as again:
        again.wait_for(PROMPT)
        again.type("\x1b[A", "> explain Mira HP")


def test_a_history_that_cannot_be_written_costs_no_line(demo, shell):
    history = demo.folder / "config" / "campaign-ledger" / "history"
    history.unlink()
    history.mkdir()
    said = after(shell, "explain Mira HP\r")
    assert "HP 35" in said and "exception" not in said


@pytest.mark.parametrize(
    ("program", "arguments", "setup"),
    [
        ("bash", ["--norc"], ""),
        ("zsh", ["-f"], "autoload -Uz compinit; compinit -u -D; "),
        ("fish", ["--no-config"], ""),
    ],
)
def test_tab_completes_a_name_in_the_login_shells(demo, program, arguments, setup):
    environment = {"PATH": f"{Path(REGISTRAR).parent}:{os.environ['PATH']}", "HOME": str(demo.folder)}
    asking = os.environ | {"_REGISTRAR_COMPLETE": f"source_{program}"}
    demo.file("completion", subprocess.run([REGISTRAR], env=asking, capture_output=True, check=True).stdout)
    with Terminal([require(program), *arguments], 160, **environment) as terminal:
        terminal.type(f"{setup}source ./completion; echo loaded-$HOME\r", "loaded-/")
        terminal.type("registrar sheet Garr\t", "registrar sheet Garrick")
