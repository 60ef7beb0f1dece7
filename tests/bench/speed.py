"""Commands at 100,000 entries, beside the floor, the peers and another release."""

import os
import random
import shlex
import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from itertools import repeat

from tests.bench.campaigns import END, FOLDER, PEER, REGISTRAR, campaign, notes_for, peers, run, write_awards
from tests.bench.script import CADETS, FOES, fight_start
from tests.bench.timing import copy_of, floor, heading, in_turns, ours, row, seconds, shell_on, timed, used

CADET = CADETS[7]


def at_the_table():
    small = copy_of(campaign(1_000), "small.db")
    large, fighting, party = (copy_of(campaign(100_000), name) for name in ("large.db", "fighting.db", "party.db"))
    run(REGISTRAR, "--db", fighting, *shlex.split(fight_start(CADETS[5:10])))
    # Each undo takes back the command above it.
    commands = {
        "`award`": ours(large, "award", CADET, "--xp", "5"),
        "`undo` of that": ours(large, "undo"),
        "`award` at 1,000 entries": ours(small, "award", CADET, "--xp", "5"),
        "`sheet`": ours(large, "sheet", CADET),
        "`history`": ours(large, "history", CADET),
        "`explain xp`": ours(large, "explain", CADET, "xp"),
        "`note`": ours(large, "note", "The ferryman knows", "--about", CADET),
        "`clock pass`": ours(large, "clock", "pass", "1"),
        "`fight hit`": ours(fighting, "fight", "hit", "golem1", "12"),
        "`fight board`": ours(fighting, "fight", "board"),
        "`award --all`, 100 cadets": ours(large, "award", "--all", "--xp", "5"),
        "`undo` of `award --all`": ours(large, "undo"),
        "`todo`": ours(large, "todo"),
        "`brief`": ours(large, "brief"),
        "`fight start`, 100 cadets": ours(party, "fight", "start", *FOES.split()),
        "`undo` of `fight start`": ours(party, "undo"),
    }
    with (
        shell_on(large, (f"award {name} --xp 5" for name in CADETS[10:])) as for_one,
        shell_on(party, repeat("award --all --xp 5")) as for_all,
    ):
        in_shell = {"`award` in `shell`, to a new cadet each time": for_one, "`award --all` in `shell`": for_all}
        t = in_turns(21, {"floor": floor(large), **commands, **in_shell})
    heading("At 100,000 entries", "Time", "Of the floor")
    row("The floor", seconds(t["floor"]), "")
    for label in commands:
        row(label, seconds(t[label]), f"{t[label] / t['floor']:.2f}×")
    for label in in_shell:
        row(label, seconds(t[label]), f"1/{t['floor'] / t[label]:.1f}")


def folded_by_replay(database):
    """Only the entries of characters with a sheet, and no correction, so that the count is if anything too low."""
    query = "SELECT count(*) FROM events WHERE stream GLOB '*:*' AND stream NOT GLOB 'fight*' AND stream NOT GLOB '*/*'"
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(f"{query} AND target IS NULL").fetchone()[0]


def against_peers():
    large, (store, journal, awards) = campaign(100_000), peers(100_000)
    t = in_turns(
        11,
        {
            "replay": ours(large, "replay", END, "--json"),
            "eventsourcing": timed(*PEER, "replay", store, *CADETS),
            "balance": timed("hledger", "-f", journal, "balance"),
            "history": ours(large, "history", CADET),
            "register": timed("hledger", "-f", journal, "register", CADET),
        },
    )
    heading("Beside the peers", "Time", "Compared")
    row("`replay` of everyone", seconds(t["replay"]), "")
    for label, peer in ((f"`eventsourcing`, {awards:,} awards", "eventsourcing"), ("`hledger balance`", "balance")):
        row(label, seconds(t[peer]), f"`replay` is {t[peer] / t['replay']:.2f}× as fast")
    each, theirs = t["replay"] / (folded := folded_by_replay(large)), t["eventsourcing"] / awards
    row(f"`replay`, for each of {folded:,} entries", f"{each * 1e6:.1f} µs", f"{theirs / each:.2f}× as fast")
    row("`history` of one cadet", seconds(t["history"]), "")
    row("`hledger register`", seconds(t["register"]), f"`history` is {t['register'] / t['history']:.1f}× as fast")
    importing()


def importing():
    dice, small = random.Random(0), campaign(1_000)
    days = [date(2001, 1, 1) + timedelta(days=index // 200) for index in range(100_000)]
    table = write_awards(FOLDER / "awards.csv", [(day, dice.choice(CADETS), dice.randrange(900), 0, 5) for day in days])
    contestants = {
        "ours": ([REGISTRAR, "--db", FOLDER / "import.db", "import", table], lambda: copy_of(small, "import.db")),
        "peer": ([*PEER, "save", FOLDER / "bulk.db", table], lambda: [*map(os.remove, FOLDER.glob("bulk.db*"))]),
    }
    t = in_turns(3, {who: timed(*command, prepare=prepare) for who, (command, prepare) in contestants.items()})
    row("`import` of 100,000 awards", seconds(t["ours"]), f"{100_000 / t['ours']:,.0f} rows a second")
    row("`eventsourcing`'s bulk save", seconds(t["peer"]), f"`import` is {t['peer'] / t['ours']:.2f}× as fast")
    own, peer = (used(*command, prepare=prepare).megabytes for command, prepare in contestants.values())
    row("Peak memory of `import`", f"{own:.0f} MB", f"{own / peer:.2f}× the bulk save's {peer:.0f} MB")


def against_release(program):
    """Both work on the sample campaign that the other release builds."""
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    (theirs := FOLDER / "their-demo.db").unlink(missing_ok=True)
    timed(program, "demo", theirs, env=env)()
    own = copy_of(theirs, "our-demo.db")
    heading("Start-up", "This release", "The other", "Compared")
    for line in ("--version", "sheet Mira", "history Mira", "award Mira --xp 5", "roster"):
        words = line.split()
        t = in_turns(21, {"own": ours(own, *words), "theirs": timed(program, "--db", theirs, *words, env=env)})
        row(f"`{line}`", seconds(t["own"]), seconds(t["theirs"]), f"{t['own'] / t['theirs']:.2f}×")
    whole_campaign_beside(program, env)


def whole_campaign_beside(program, env, entries=100_000):
    """Both run the same notes. Both then publish the campaign that the other release recorded, into a new folder."""
    notes_for(entries)
    (FOLDER / "catalog.toml").unlink()
    timed(program, "catalog", "template", FOLDER / "catalog.toml", env=env)()
    own, theirs, site = FOLDER / "our-run.db", FOLDER / "their-run.db", FOLDER / "site-beside"
    both = [(REGISTRAR, "--db", own), (program, "--db", theirs)]

    def compare(*words):
        ours, other = (
            timed(*each, *words, env=env, prepare=lambda: shutil.rmtree(site, ignore_errors=True))() for each in both
        )
        row(f"`{words[0]}`", seconds(ours), seconds(other), f"{other / ours:.2f}× as fast")

    for each in both:
        each[-1].unlink(missing_ok=True)
        timed(*each, "init", env=env)()
    heading(f"At {entries:,} entries", "This release", "The other", "Compared")
    compare("run", FOLDER / f"{entries}.txt")
    copy_of(theirs, own.name)
    compare("publish", site)
