"""Prints the tables of docs/performance.md."""

import argparse
import compileall
from functools import partial

from tests.bench import costs, growth, live, speed
from tests.bench.campaigns import FOLDER
from tests.bench.sweep.shapes import SHAPES
from tests.bench.sweep.sweeping import WAYS, sweep

TABLES = {
    "table": speed.at_the_table,
    "peers": speed.against_peers,
    "live": live.with_pages_open,
    "work": growth.of_the_work,
    "costs": costs.of_hard_cases,
    "campaign": growth.of_the_campaign,
    "million": growth.to_a_million,
    "sweep": sweep,
}


def main():
    parser = argparse.ArgumentParser("python -m tests.bench", description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"{', '.join(TABLES)}. All of them if not given.")
    parser.add_argument("--beside", metavar="PROGRAM", help="Compare with another release's registrar.")
    sweeping = parser.add_argument_group("the sweep")
    sweeping.add_argument("--seed", type=int, default=0, help="Makes other campaigns of the same shapes.")
    sweeping.add_argument("--command", default=".*", metavar="REGEX", help="Only these. The pages are serve's.")
    sweeping.add_argument("--shape", nargs="+", choices=SHAPES, default=SHAPES)
    sweeping.add_argument("--way", nargs="+", choices=WAYS, default=WAYS)
    asked = parser.parse_args()
    if unknown := set(asked.tables) - set(TABLES):
        parser.error(f"there is no table called {unknown.pop()}")
    FOLDER.mkdir(parents=True, exist_ok=True)
    for package in ("cli", "ledger", "migrations", "projections"):
        compileall.compile_dir(package, quiet=1)
    if asked.beside:
        speed.against_release(asked.beside)
    tables = TABLES | {"sweep": partial(sweep, asked.seed, asked.command, asked.shape, asked.way)}
    for name in asked.tables or ([] if asked.beside else TABLES):
        tables[name]()


if __name__ == "__main__":
    main()
