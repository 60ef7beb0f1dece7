"""What ten times the input costs in processor time and memory, where a fold is most tempted to do work again."""

import shutil
from functools import partial
from statistics import median

from tests.bench.campaigns import FOLDER, REGISTRAR
from tests.bench.growth import MIRA, SCRATCH, founded, operations, timed_effects, turns, written
from tests.bench.timing import Usage, copy_of, heading, row, seconds, used

SITE = FOLDER / "site-costs"
EVENING = f"{MIRA} --approve", "session start --on 2000-01-02", "award Mira --xp 10"

# Each of these gives a campaign, and the command that is timed on a copy of it.


def definitions_in_a_session(size, *words):
    kinds = '[[academy.item]]\nname = "Trinket {}"\nkind = "supply"', '[[academy.ability]]\nname = "Trick {}"\njp = 5'
    catalog = written("trinkets.toml", [kinds[number % 2].format(number) for number in range(size)])
    hexed = "effect add Mira Hex --mod CON=-1 --secret", "damage Mira --hp 3"
    later = f"catalog load {catalog.name} --on 2000-01-02", "buy Mira Rope --price 5", "session end"
    return founded(f"mid-session-{size}", *EVENING, *hexed, *later), *words


def one_of_many_operations(size):
    steps = "operation open {} --xp 5", "deploy Mira --to {}", "note Muddy --about {}", "operation close {}"
    lines = [each.format(f"Op{number:04}") for number in range(size) for each in steps]
    return founded(f"shown-{size}", *EVENING, *lines), "operation", "show", "Op0000"


def effects_at_once(size, *words):
    """Ten to a session."""
    lines = [f"effect add Mira Omen{number:04} --mod STR=1" for number in range(size)]
    for place in reversed(range(10, size, 10)):
        lines.insert(place, "session start --on 2000-01-02")
    return founded(f"effects-{size}", *EVENING, *lines, "session end"), *words


def adjustments(size):
    checks = [f"check Mira xp={100 + number} --adjust" for number in range(size)]
    return founded(f"adjustments-{size}", *EVENING, *checks), "amend", 4, "--xp", 20


def _usage(database, *words):
    shutil.rmtree(SITE, ignore_errors=True)
    return used(REGISTRAR, "--db", copy_of(database, SCRATCH.name), *words)


def of_one_case(label, sizes, case, *words, rounds=5):
    """Start-up is the same case at a size of 1. It would otherwise hide the growth of the work."""
    trials = [partial(_usage, *case(size, *words)) for size in (1, *sizes)]
    each_size = zip(*([trial() for trial in trials] for _ in range(rounds)), strict=True)
    least, less, more = (Usage(*map(median, zip(*usages, strict=True))) for usages in each_size)
    work = less.seconds - least.seconds
    # Less than this is within the noise of starting a process.
    beyond = f"{(more.seconds - least.seconds) / work:.1f}×" if work > least.seconds / 10 else "too small to tell"
    time = f"{seconds(less.seconds)} → {seconds(more.seconds)}", f"{more.seconds / less.seconds:.1f}×", beyond
    row(label, f"{sizes[0]:,} → {sizes[1]:,}", *time, f"{less.megabytes:.0f} MB → {more.megabytes:.0f} MB")


def of_the_site(label, sizes, case):
    def kilobytes(size):
        _usage(*case(size, "publish", SITE))
        return sum(each.stat().st_size for each in SITE.rglob("*")) / 1024

    less, more = map(kilobytes, sizes)
    row(label, f"{sizes[0]:,} → {sizes[1]:,}", f"{less:,.0f} KB → {more:,.0f} KB", f"{more / less:.1f}×", "", "")


def of_hard_cases():
    heading("Work", "Input", "Processor time", "Growth", "Beyond start-up", "Peak memory")
    for words in (("history", "Mira"), ("recap",), ("publish", SITE, "--armory")):
        of_one_case(f"`{words[0]}`, by definitions loaded in a session", (300, 3_000), definitions_in_a_session, *words)
    of_one_case("A notes file of one fight, by turns", (50, 500), turns)
    of_one_case("A notes file of moves of the clock under timed effects", (300, 3_000), timed_effects)
    of_one_case("A notes file of operations opened and closed", (60, 600), operations)
    of_one_case("`operation show`, by operations", (60, 600), one_of_many_operations)
    of_one_case("`history`, by effects at once", (40, 400), effects_at_once, "history", "Mira")
    of_one_case("`publish`, by effects at once", (40, 400), effects_at_once, "publish", SITE)
    of_the_site("The size of that site", (40, 400), effects_at_once)
    of_one_case("`amend`, by later `check --adjust` entries", (15, 150), adjustments)
