"""How everything is timed: whole processes, in turns, and the median of each."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from statistics import median
from typing import NamedTuple

from tests.bench.campaigns import FOLDER, REGISTRAR, run

FLOOR = """
import attrs, cattrs, sqlalchemy, sys, typer
sqlalchemy.create_engine("sqlite:///" + sys.argv[1]).connect().execute(sqlalchemy.text("SELECT max(seq) FROM events"))
"""
# Started by a small process of its own, since a child's peak memory begins at its parent's.
USAGE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
"""


class Usage(NamedTuple):
    seconds: float
    megabytes: float


def used(*command, prepare=None):
    """Processor time and peak memory, which a busy machine hardly changes."""
    if prepare:
        prepare()
    return Usage(*map(float, run(sys.executable, "-S", "-c", USAGE, *command).split()))


def timed(*command, prepare=None, env=None):
    def once():
        if prepare:
            prepare()
        start = time.perf_counter()
        subprocess.run([str(word) for word in command], check=True, stdout=subprocess.DEVNULL, env=env)
        return time.perf_counter() - start

    return once


def ours(database, *words, prepare=None):
    return timed(REGISTRAR, "--db", database, *words, prepare=prepare)


def floor(database):
    return timed(sys.executable, "-c", FLOOR, database)


def in_turns(rounds, contestants):
    """The median time of each. They take turns, so that a slow spell of the machine falls on all alike."""
    times = [{name: once() for name, once in contestants.items()} for _ in range(rounds)]
    return {name: median(each[name] for each in times) for name in contestants}


def copy_of(database, name):
    copy = shutil.copy(database, FOLDER / name)
    os.sync()
    return copy


@contextmanager
def shell_on(database, lines):
    """Times the next of the lines, from typing it to its receipt."""

    def once():
        start = time.perf_counter()
        shell.stdin.write(next(lines) + "\n")
        while not (line := shell.stdout.readline()).startswith("Recorded"):
            assert line, "the shell stopped"
        return time.perf_counter() - start

    command = [REGISTRAR, "--db", database, "shell"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as shell:
        yield once


def megabytes(database, *words):
    return used(REGISTRAR, "--db", database, *words).megabytes


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def seconds(time):
    return f"{time * 1000:.0f} ms" if time < 1 else f"{time:.1f} s"
