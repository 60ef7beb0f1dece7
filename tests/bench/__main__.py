"""Prints the tables of docs/performance.md."""

import argparse
import compileall

from tests.bench import growth, live, speed
from tests.bench.campaigns import FOLDER

TABLES = {
    "table": speed.at_the_table,
    "peers": speed.against_peers,
    "live": live.with_pages_open,
    "work": growth.of_the_work,
    "campaign": growth.of_the_campaign,
    "million": growth.to_a_million,
}


def main():
    parser = argparse.ArgumentParser("python -m tests.bench", description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"{', '.join(TABLES)}. All of them if not given.")
    parser.add_argument("--beside", metavar="PROGRAM", help="Compare start-up with another release's registrar.")
    asked = parser.parse_args()
    if unknown := set(asked.tables) - set(TABLES):
        parser.error(f"there is no table called {unknown.pop()}")
    FOLDER.mkdir(parents=True, exist_ok=True)
    for package in ("cli", "ledger", "migrations", "projections"):
        compileall.compile_dir(package, quiet=1)
    if asked.beside:
        speed.against_release(asked.beside)
    for name in asked.tables or ([] if asked.beside else TABLES):
        TABLES[name]()


if __name__ == "__main__":
    main()
