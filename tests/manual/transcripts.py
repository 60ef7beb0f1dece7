"""The `console` blocks of a page, played with the installed program."""

import doctest
import os
import re
import shlex
import subprocess
from pathlib import Path

BLOCK = re.compile(r"^```console\n(.*?)^```$", re.MULTILINE | re.DOTALL)
STEP = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
NEEDS_NO_SHELL = re.compile(r"""registrar( [\w.,:=/+-]+| "[^"$`\\]*"| )*""")
# A page may wrap a long line, and write ... for a hash, today's date or lines left out.
LENIENCY = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS


def steps_in(page):
    """Each command, with the output that the page shows for it."""
    return [step for block in BLOCK.findall(page.read_text("utf-8")) for step in STEP.findall(block)]


def type_in(folder, registrar, command, fork=None):
    environment = os.environ | {"PATH": f"{Path(registrar).parent}:{os.environ['PATH']}", "REGISTRAR_GM": "gm"}
    if fork and NEEDS_NO_SHELL.fullmatch(line := command.replace("\\\n", "")):
        return fork([registrar, *shlex.split(line)[1:]], folder, environment, is_merged=True)
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.run(["bash", "-c", command], cwd=folder, env=environment, encoding="utf-8", **streams)


def play(page, folder, registrar, fork):
    steps = steps_in(page)
    assert steps, f"{page.name} has no commands"
    for command, shown in steps:
        # Where a page shows a file, the reader is meant to have saved it.
        if command.startswith("cat "):
            (folder / command.removeprefix("cat ")).write_text(shown, "utf-8")
            continue
        done = type_in(folder, registrar, command, fork)
        transcript = f"{page.name}\n$ {command}\n{done.stdout}"
        if shown:
            assert doctest.OutputChecker().check_output(shown, done.stdout, LENIENCY), transcript
        else:
            assert done.returncode == 0, transcript
