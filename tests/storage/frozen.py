"""The campaigns that were frozen in each stored format."""

import json
import sqlite3
from contextlib import closing

from ledger.chain import SealedEntry
from ledger.events import FORMAT
from tests.gm import ROOT, ConnectedGM, numbers_on

FORMS = ["dump", "export on postgresql"]
# Once its rows are known to be the same, an export that is restored to a file is no different from the dump.
EVERY_FORM = [*FORMS, "export"]


def folder_of(number):
    return ROOT / "tests" / f"format_{number}"


def stored(folder, name):
    return json.loads((folder / name).read_text("utf-8"))


def rows_in(folder):
    lines = map(json.loads, (folder / "campaign.jsonl").read_text("utf-8").splitlines())
    return [SealedEntry(*(line[column] for column in SealedEntry._fields)) for line in lines]


def thawed(folder, request, tmp_path):
    """The GM of a frozen campaign, in the one of `EVERY_FORM` that a fixture was given."""
    is_shared = "postgresql" in request.param
    location = request.getfixturevalue("server").new_database() if is_shared else tmp_path / "old.db"
    gm = ConnectedGM(location, tmp_path, rows_in(folder)[0].author)
    if request.param == "dump":
        with closing(sqlite3.connect(gm.location)) as connection:
            connection.executescript((folder / "campaign.sql").read_text("utf-8"))
    else:
        gm.text(["restore", folder / "campaign.jsonl"])
    return gm


def as_far_as(frozen, current):
    """The current value without the keys that later releases have added."""
    if isinstance(frozen, dict):
        return {key: as_far_as(value, current[key]) for key, value in frozen.items()}
    if isinstance(frozen, list):
        return [as_far_as(*pair) for pair in zip(frozen, current, strict=True)]
    return current


def frozen_rows():
    return [row for number in range(1, FORMAT + 1) for row in rows_in(folder_of(number))]


def assert_whole(gm, folder):
    rows = rows_in(folder)
    assert gm.rows() == rows
    whole = {"ok": True, "entries": len(rows), "head": rows[-1].hash, "warnings": []}
    assert gm.json("verify").items() >= whole.items()
    assert {entry["kind"] for entry in gm.log()} == {row.kind for row in rows}
    gm.text("publish site --gm --armory")


def assert_as_frozen(gm, folder):
    for day, sheets in stored(folder, "sheets.json").items():
        assert as_far_as(sheets, gm.roster(f"--as-of {day}")) == sheets
    for command, answer in stored(folder, "views.json").items():
        assert as_far_as(answer, gm.json(command)) == answer


def assert_numbers(gm, by_moment):
    for moment, characters in by_moment.items():
        for name, expected in characters.items():
            sheet = gm.sheet(name, f"--as-of {moment}")
            assert {key: numbers_on(sheet, [key]) for key in expected} == expected, (moment, name)
