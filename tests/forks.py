"""A process for each command, forked from one that has already imported what every command would.

Importing is most of the time that a command takes. Run as a script, this is that first process.
"""

import gc
import json
import os
import runpy
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

LIBRARIES = "alembic.command attrs cattrs jinja2 rich.console rich.table sqlalchemy.dialects.sqlite typer"


@contextmanager
def forking(python, *modules):
    """Yields a function that runs a script with its arguments, and returns as `subprocess.run` does."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen([python, "-P", __file__, *modules], **pipes) as parent,
        tempfile.TemporaryDirectory() as folder,
    ):

        def run(words, cwd, env, *, is_merged=False):
            out, err = Path(folder, "out"), Path(folder, "err")
            for each in (out, err):
                each.write_bytes(b"")
            order = [words, cwd, env, out, out if is_merged else err]
            print(json.dumps(order, default=str), file=parent.stdin, flush=True)
            code = int(parent.stdout.readline())
            return subprocess.CompletedProcess(words, code, out.read_text("utf-8"), err.read_text("utf-8"))

        yield run


def _become(words, cwd, env, out, err):
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for number, path in enumerate((out, err), start=1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), number)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = words
    runpy.run_path(words[0], run_name="__main__")
    sys.exit()


if __name__ == "__main__":
    for module in [*LIBRARIES.split(), *sys.argv[1:]]:
        import_module(module)
    gc.freeze()
    for line in sys.stdin:
        if not (child := os.fork()):
            _become(*json.loads(line))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
