"""Builds the campaigns through the real commands, and the same awards for the peers. They are kept for later runs."""

import csv
import json
import subprocess
import sys
import tomllib
from pathlib import Path

from tests.bench.script import CADETS, Script

FOLDER = Path("build/bench").absolute()
REGISTRAR = str(Path(sys.executable).with_name("registrar"))
PEER = [sys.executable, str(Path(__file__).with_name("eventsourcing_peer.py"))]
UNITS = ("xp", "jp", "credits")
END = "2026-01-01"


def run(*command):
    return subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE, text=True).stdout


def notes_for(entries):
    """Writes the notes file of a campaign this long, and returns its script."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    catalog = run(REGISTRAR, "catalog", "template")
    (FOLDER / "catalog.toml").write_text(catalog)
    script = Script(entries, sum(len(table) for game in tomllib.loads(catalog).values() for table in game.values()))
    (FOLDER / f"{entries}.txt").write_text("\n".join(script.lines))
    return script


def campaign(entries):
    database = FOLDER / f"{entries}.db"
    if not database.exists():
        print(f"Building {entries:,} entries", file=sys.stderr)
        script, scratch = notes_for(entries), FOLDER / "building.db"
        scratch.unlink(missing_ok=True)
        run(REGISTRAR, "--db", scratch, "init")
        run(REGISTRAR, "--db", scratch, "run", FOLDER / f"{entries}.txt")
        sheets = json.loads(run(REGISTRAR, "--db", scratch, "roster", "--json"))["characters"]
        require_same("registrar", {each["name"]: [each.get(unit) for unit in UNITS] for each in sheets}, script)
        scratch.rename(database)
    return database


def require_same(who, totals, script):
    for name in CADETS:
        assert totals[name] == [script.totals[name][unit] for unit in UNITS], f"{who} disagrees on {name}"


def write_awards(path, movements):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([["Date", "Cadet", "XP", "JP", "Credits"], *movements])
    return path


def peers(entries):
    """Each entry that stands and moves XP, JP or Credits is one event, or one transaction."""
    script = notes_for(entries)
    store, journal = FOLDER / "peer.db", FOLDER / "peer.journal"
    for old in FOLDER.glob("peer.db*"):
        old.unlink()
    run(*PEER, "save", store, write_awards(FOLDER / "peer.csv", script.movements.values()))
    require_same("eventsourcing", json.loads(run(*PEER, "replay", store, *CADETS)), script)
    with journal.open("w") as file:
        for day, name, *amounts in script.movements.values():
            postings = [f"  {name}:{unit}  {amount}\n" for unit, amount in zip(UNITS, amounts, strict=True) if amount]
            file.write(f"{day} award\n{''.join(postings)}  gm\n\n")
    balances = dict(csv.reader(run("hledger", "-f", journal, "balance", "-E", "-O", "csv").splitlines()))
    require_same(
        "hledger", {name: [int(balances.get(f"{name}:{unit}", 0)) for unit in UNITS] for name in CADETS}, script
    )
    return store, journal, len(script.movements)
