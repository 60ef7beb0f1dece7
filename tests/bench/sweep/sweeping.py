"""Times everything, keeps the whole table, and prints the worst."""

import csv
import re
import sys
from statistics import median
from typing import NamedTuple

from cli.invocation.menu import function_of
from cli.invocation.wiring import records
from tests.bench.campaigns import FOLDER
from tests.bench.sweep.desk import DATABASE, Desk, Failed, furnished_folder
from tests.bench.sweep.lines import every_line
from tests.bench.sweep.pages import times_of_pages
from tests.bench.sweep.shapes import SHAPES
from tests.bench.timing import FLOOR, heading, row, seconds, used

WAYS = ("shell", "notes", "process", "server")
# Scenes in a campaign. A scene is about four entries.
SIZES = 100, 1_000


class Timing(NamedTuple):
    what: str
    way: str
    shape: str
    small: float
    large: float

    @property
    def growth(self):
        return self.large / self.small


def _in_shell(desks, line):
    """The first time also imports the command."""
    desks[0].in_shell(line)
    return "shell", [desk.in_shell(line) for desk in desks]


def _in_notes(desks, line):
    """The file is ten times as long too, if the line can be repeated."""
    try:
        large, small = (desk.in_notes(line, desk.size // SIZES[0]) for desk in reversed(desks))
        return "notes, repeated", [small, large]
    except Failed:
        return "notes", [desk.in_notes(line, 1) for desk in desks]


def _of_a_line(name, line, shapes, ways):
    """Starting a process costs the same in any campaign, so that is done only in the shape that was slowest."""
    timings, trials = [], [_in_shell]
    if "notes" in ways and records(function_of(name)) and name not in ("run", "undo"):
        trials.append(_in_notes)
    for shape, desks in shapes.items():
        for trial in trials:
            try:
                way, times = trial(desks, line)
            except Failed as failure:
                raise SystemExit(f"{line}, in {shape}: {failure}") from None
            timings.append(Timing(line, way, shape, *times))
    if "process" in ways:
        shape = max((each for each in timings if each.way == "shell"), key=lambda each: each.large).shape
        timings.append(Timing(line, "process", shape, *(desk.as_process(line) for desk in shapes[shape])))
    return timings


def _timings(shapes, commands, ways):
    for shape, desks in shapes.items():
        if all(times := [desk.building for desk in desks]):
            yield Timing("run, of the whole campaign", "notes", shape, *times)
    for name, line in every_line():
        if re.fullmatch(commands, name) and set(ways) - {"server"}:
            yield from _of_a_line(name, line, shapes, ways)
    if "server" in ways and re.fullmatch(commands, "serve"):
        for shape, desks in shapes.items():
            small, large = map(times_of_pages, desks)
            yield from (Timing(page, "server", shape, small[page], large[page]) for page in large if page in small)


def _print_worst(title, timings, badness, floor):
    """Each line or page appears once, where it did worst."""
    worst = {each.what: each for each in sorted(timings, key=badness)}
    heading(title, "Way", "Shape", "Time", "Of the floor", "Growth")
    for each in sorted(worst.values(), key=badness, reverse=True)[:10]:
        times = f"{seconds(each.small)} → {seconds(each.large)}"
        what = f"`{each.what.rpartition('; ')[2]}`"
        row(what, each.way, each.shape, times, f"{each.large / floor:.1f}×", f"{each.growth:.1f}×")


def sweep(seed=0, commands=".*", shapes=SHAPES, ways=WAYS):
    timings = []
    with furnished_folder(), (FOLDER / "sweep.csv").open("w", newline="", buffering=1) as file:
        floor = median(used(sys.executable, "-c", FLOOR, DATABASE).seconds for _ in range(5))
        desks = {shape: [Desk(shape, size, seed, FOLDER / "sweep") for size in SIZES] for shape in shapes}
        (table := csv.writer(file)).writerow([*Timing._fields, "growth", "floors"])
        for each in _timings(desks, commands, ways):
            timings.append(each)
            table.writerow([*each[:3], *(f"{n:.3f}" for n in (*each[3:], each.growth, each.large / floor))])
    _print_worst(f"Slowest, with seed {seed}", timings, lambda each: each.large, floor)
    _print_worst("Fastest growing", timings, lambda each: each.growth, floor)
