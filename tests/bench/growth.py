"""What ten times the input costs, in time and in stored bytes."""

import sqlite3
from contextlib import closing
from functools import partial

from tests.bench.campaigns import END, FOLDER, REGISTRAR, campaign, notes_for, run
from tests.bench.script import CADETS, SCORES
from tests.bench.timing import copy_of, heading, in_turns, megabytes, ours, row, seconds

SCRATCH = FOLDER / "scratch.db"
FIRST_DAY = "--on 2000-01-01"
MIRA = f"enroll Mira {SCORES} {FIRST_DAY}"


def written(name, lines):
    (path := FOLDER / name).write_text("\n".join(lines))
    return path


def founded(name, *lines):
    (database := FOLDER / f"{name}.db").unlink(missing_ok=True)
    run(REGISTRAR, "--db", database, "init")
    if lines:
        run(REGISTRAR, "--db", database, "run", written("founding.txt", lines))
    return database


def stored(database, kind="%"):
    with closing(sqlite3.connect(database)) as connection:
        rows = connection.execute("SELECT * FROM events WHERE kind LIKE ?", [kind])
        return sum(len(str(cell).encode()) for cells in rows for cell in cells if cell is not None)


def compared(sizes, times):
    less, more = times.values()
    return f"{sizes[0]:,} → {sizes[1]:,}", f"{seconds(less)} → {seconds(more)}", f"{more / less:.1f}×"


# Each of these gives a campaign, and the command that is timed on a copy of it.


def cascade(size):
    later = ["award Mira --xp 10 --credits 5", "buy Mira Rope --price 5", "drop Mira Rope"] * (size // 3)
    return founded(f"cascade-{size}", MIRA, f"approve Mira {FIRST_DAY}", *later), "void", 3, "--cascade"


def enrollments(size):
    lines = [f"enroll Cadet{number:04} {SCORES} --approve" for number in range(size)]
    return founded(f"enrollments-{size}"), "run", written(f"enrollments-{size}.txt", lines)


def replacements(size):
    database = founded(f"replacements-{size}", f"{MIRA} --approve", *["award Mira --xp 10"] * size)
    lines = [f"award Mira --xp 20 --replace {seq}" for seq in range(3, size + 3)]
    return database, "run", written(f"replacements-{size}.txt", lines)


def versions(size):
    database = founded(f"versions-{size}", f"{MIRA} --approve", "award Mira --xp 10")
    lines = [f"award Mira --xp {20 + number} --replace 3" for number in range(size)]
    return database, "run", written(f"versions-{size}.txt", lines)


def definitions(size):
    items = [f'[[academy.item]]\nname = "Trinket {number}"\nkind = "supply"\nprice = 5' for number in range(size)]
    load = f"catalog load {written('trinkets.toml', items).name} --on 2000-01-02"
    return founded(f"definitions-{size}", f"{MIRA} --approve", load, "award Mira --xp 10"), "history", "Mira"


def notes_file(name, lines):
    return founded(name, f"{MIRA} --approve", "clock set 2000-01-01"), "run", written(f"{name}.txt", lines)


def turns(size):
    start = "fight start --with Mira --foe Golem --value HP=9999 --value AP=1"
    return notes_file(f"turns-{size}", [start, *["fight pass"] * size, "fight end"])


def timed_effects(size):
    return notes_file(f"days-{size}", ["effect add Mira Blessed --mod CON=1 --days 3", "clock pass 1"] * size)


def operations(size):
    steps = ("operation open {}", "deploy Mira --to {}", "operation close {}")
    return notes_file(f"operations-{size}", [each.format(f"Op{n:04}") for n in range(size) for each in steps])


def of_one_command(label, sizes, case):
    cases, added = {size: case(size) for size in sizes}, {}

    def once(size):
        database, *words = cases[size]
        time = ours(copy_of(database, SCRATCH.name), *words)()
        added[size] = stored(SCRATCH) - stored(database)
        return time

    times = in_turns(5, {size: partial(once, size) for size in sizes})
    less, more = added.values()
    row(label, *compared(sizes, times), f"{more / less:.1f}×" if less else "")


def of_a_growing_file(sizes):
    """It gains 20 lines before each run. The time is that of all the runs, and the bytes are their receipts'."""
    database, times, receipts, spent = founded("growing", f"{MIRA} --approve"), {}, {}, 0
    before = stored(database, "notes-run")
    for runs in range(1, sizes[1] + 1):
        lines = [f"award Mira --xp {number + 1}" for number in range(runs * 20)]
        spent += ours(database, "run", written("growing.txt", lines))()
        if runs in sizes:
            times[runs], receipts[runs] = spent, stored(database, "notes-run") - before
    less, more = receipts.values()
    row("Runs of a notes file as it grows", *compared(sizes, times), f"{more / less:.1f}×")


def of_the_work():
    heading("Work", "Input", "Time", "Growth", "Stored bytes")
    of_one_command("`void --cascade` of an approval, by later entries", (60, 600), cascade)
    of_one_command("A notes file of enrollments", (100, 1_000), enrollments)
    of_one_command("A notes file of `--replace` lines", (100, 1_000), replacements)
    of_one_command("The same, all of one entry", (100, 1_000), versions)
    of_one_command("`history`, by definitions dated after enrollment", (100, 1_000), definitions)
    of_one_command("A notes file of one fight, by turns", (50, 500), turns)
    of_one_command("A notes file of moves of the clock under timed effects", (100, 1_000), timed_effects)
    of_one_command("A notes file of operations opened and closed", (60, 600), operations)
    of_a_growing_file((6, 60))


def on_campaigns(sizes, rounds, *words):
    return compared(sizes, in_turns(rounds, {size: ours(campaign(size), *words) for size in sizes}))


def fresh_run(size):
    notes_for(size)
    return ours(SCRATCH, "run", FOLDER / f"{size}.txt", prepare=lambda: founded(SCRATCH.stem))


def of_the_campaign():
    sizes = 10_000, 100_000
    heading("Command", "Entries", "Time", "Growth")
    row("`run` of the whole campaign", *compared(sizes, in_turns(1, {size: fresh_run(size) for size in sizes})))
    publishing = {size: ours(campaign(size), "publish", FOLDER / f"site-{size}") for size in sizes}
    row("`publish`", *compared(sizes, in_turns(1, publishing)))
    rule = ("rules", "set", "academy.save_bonus", "best", *FIRST_DAY.split(), "--dry-run")
    row("A house rule from the first day", *on_campaigns(sizes, 3, *rule))
    row("`verify`", *on_campaigns(sizes, 3, "verify"))


def to_a_million():
    sizes = 100_000, 1_000_000
    heading("Command", "Entries", "Time", "Growth", "Peak memory")
    for words in (("replay", END), ("verify",), ("history", CADETS[7])):
        row(f"`{words[0]}`", *on_campaigns(sizes, 3, *words), f"{megabytes(campaign(sizes[1]), *words):.0f} MB")
