"""The `console` blocks of a page, played in a real shell."""

import doctest
import os
import re
import subprocess
from pathlib import Path

BLOCK = re.compile(r"^```console\n(.*?)^```$", re.MULTILINE | re.DOTALL)
STEP = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
# A page may wrap a long line, and write ... for a hash, today's date or lines left out.
LENIENCY = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS


def steps_in(page):
    """Each command, with the output that the page shows for it."""
    return [step for block in BLOCK.findall(page.read_text("utf-8")) for step in STEP.findall(block)]


def type_in(folder, registrar, command):
    environment = os.environ | {"PATH": f"{Path(registrar).parent}:{os.environ['PATH']}", "REGISTRAR_GM": "gm"}
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.run(["bash", "-c", command], cwd=folder, env=environment, encoding="utf-8", **streams)


def play(page, folder, registrar):
    steps = steps_in(page)
    assert steps, f"{page.name} has no commands"
    for command, shown in steps:
        # Where a page shows a file, the reader is meant to have saved it.
        if command.startswith("cat "):
            (folder / command.removeprefix("cat ")).write_text(shown, "utf-8")
            continue
        done = type_in(folder, registrar, command)
        transcript = f"{page.name}\n$ {command}\n{done.stdout}"
        if shown:
            assert doctest.OutputChecker().check_output(shown, done.stdout, LENIENCY), transcript
        else:
            assert done.returncode == 0, transcript
