"""Prints the tables of docs/performance.md."""

import compileall
import os
import random
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from datetime import date, timedelta

from tests.bench.campaigns import FOLDER, PEER, REGISTRAR, campaign, notes_for, peers, run, write_awards
from tests.bench.script import CADETS

FLOOR = """
import sqlalchemy, sys
sqlalchemy.create_engine("sqlite:///" + sys.argv[1]).connect().execute(sqlalchemy.text("SELECT max(seq) FROM events"))
"""
# Started by a small process of its own, since a child's peak memory begins at its parent's.
MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
CADET = CADETS[7]
END = "2026-01-01"


def timed(*command, prepare=None):
    def once():
        if prepare:
            prepare()
        start = time.perf_counter()
        subprocess.run([str(word) for word in command], check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start

    return once


def ours(database, *words, prepare=None):
    return timed(REGISTRAR, "--db", database, *words, prepare=prepare)


def in_turns(rounds, **contestants):
    """The best time of each. They take turns, so that a slow spell of the machine falls on all alike."""
    print("Timing", ", ".join(contestants), file=sys.stderr)
    times = [{name: once() for name, once in contestants.items()} for _ in range(rounds)]
    return {name: min(each[name] for each in times) for name in contestants}


def copy_of(database, name):
    copy = shutil.copy(database, FOLDER / name)
    os.sync()
    return copy


@contextmanager
def shell_on(database, *words):
    """Times a command from typing it to its receipt."""

    def once():
        start = time.perf_counter()
        shell.stdin.write(" ".join(words) + "\n")
        while not (line := shell.stdout.readline()).startswith("Recorded"):
            assert line, "the shell stopped"
        return time.perf_counter() - start

    command = [REGISTRAR, "--db", database, "shell"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as shell:
        yield once


def megabytes(database, *words):
    return int(run(sys.executable, "-c", MEMORY, REGISTRAR, "--db", database, *words)) / 1024


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def seconds(time):
    return f"{time * 1000:.0f} ms" if time < 1 else f"{time:.1f} s"


def at_the_table(small, large):
    small, large = copy_of(small, "small.db"), copy_of(large, "large.db")
    award = ("award", CADET, "--xp", "5")
    with shell_on(large, *award) as in_shell:
        t = in_turns(
            21,
            floor=timed(sys.executable, "-c", FLOOR, large),
            award=ours(large, *award),
            small=ours(small, *award),
            sheet=ours(large, "sheet", CADET),
            shell=in_shell,
        )
    row("The floor", seconds(t["floor"]), "")
    row("`award`", seconds(t["award"]), f"{t['award'] / t['floor']:.2f}× the floor")
    row("`sheet`", seconds(t["sheet"]), f"{t['sheet'] / t['floor']:.2f}× the floor")
    row("`award` at 1,000 entries", seconds(t["small"]), f"100,000 take {t['award'] / t['small']:.2f}× this")
    row("`award` inside `shell`", seconds(t["shell"]), f"1/{t['floor'] / t['shell']:.0f} of the floor")


def against_peers(large):
    store, journal, awards = peers(100_000)
    t = in_turns(
        11,
        replay=ours(large, "replay", END, "--json"),
        eventsourcing=timed(*PEER, "replay", store, *CADETS),
        balance=timed("hledger", "-f", journal, "balance"),
        history=ours(large, "history", CADET),
        register=timed("hledger", "-f", journal, "register", CADET),
    )
    row("`replay` of everyone", seconds(t["replay"]), "")
    for label, peer, own in (
        (f"`eventsourcing`, {awards:,} awards", "eventsourcing", "replay"),
        ("`hledger balance`", "balance", "replay"),
    ):
        row(label, seconds(t[peer]), f"`{own}` is {t[peer] / t[own]:.2f}× as fast")
    row("`history` of one cadet", seconds(t["history"]), "")
    row("`hledger register`", seconds(t["register"]), f"`history` is {t['register'] / t['history']:.1f}× as fast")


def importing(small):
    dice = random.Random(0)
    days = [date(2001, 1, 1) + timedelta(days=index // 200) for index in range(100_000)]
    table = write_awards(FOLDER / "awards.csv", [(day, dice.choice(CADETS), dice.randrange(900), 0, 5) for day in days])
    t = in_turns(
        3,
        ours=ours(FOLDER / "import.db", "import", table, prepare=lambda: copy_of(small, "import.db")),
        peer=timed(
            *PEER, "save", FOLDER / "bulk.db", table, prepare=lambda: [*map(os.remove, FOLDER.glob("bulk.db*"))]
        ),
    )
    row("`import` of 100,000 awards", seconds(t["ours"]), f"{100_000 / t['ours']:,.0f} rows a second")
    row("`eventsourcing`'s bulk save", seconds(t["peer"]), f"`import` is {t['peer'] / t['ours']:.2f}× as fast")


def growth(label, sizes, rounds, contestant, memory=""):
    t = in_turns(rounds, **{f"{label} {size}": contestant(size) for size in sizes})
    less, more = t.values()
    row(label, f"{sizes[0]:,} → {sizes[1]:,}", f"{seconds(less)} → {seconds(more)}", f"{more / less:.1f}×", memory)


def fresh_run(size):
    notes_for(size)

    def prepare():
        (FOLDER / "run.db").unlink(missing_ok=True)
        run(REGISTRAR, "--db", FOLDER / "run.db", "init")

    return ours(FOLDER / "run.db", "run", FOLDER / f"{size}.txt", prepare=prepare)


def main():
    for package in ("cli", "ledger", "migrations", "projections"):
        compileall.compile_dir(package, quiet=1)
    small, large, huge = map(campaign, (1_000, 100_000, 1_000_000))
    row("At 100,000 entries", "Time", "Compared")
    row("---", "---", "---")
    at_the_table(small, large)
    against_peers(large)
    importing(small)
    print()
    row("Command", "Entries", "Time", "Growth", "Peak memory")
    row(*["---"] * 5)
    big, medium = (100_000, 1_000_000), (10_000, 100_000)
    for words in (("replay", END), ("verify",)):
        growth(
            f"`{words[0]}`", big, 3, lambda size, w=words: ours(campaign(size), *w), f"{megabytes(huge, *words):.0f} MB"
        )
    growth("`history`", big, 3, lambda size: ours(campaign(size), "history", CADET))
    growth("`run`", medium, 1, fresh_run)
    growth("`publish`", medium, 1, lambda size: ours(campaign(size), "publish", FOLDER / f"site-{size}"))
    rule = ("rules", "set", "academy.save_bonus", "best", "--on", "2000-01-01", "--dry-run")
    growth("A house rule from the first day", medium, 3, lambda size: ours(campaign(size), *rule))


if __name__ == "__main__":
    main()
