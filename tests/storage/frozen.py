"""The campaigns that were frozen in each stored format."""

import json
import sqlite3
from contextlib import closing

from ledger.chain import SealedEntry
from tests.gm import GM, ROOT

FORMS = ["dump", "export", "export on postgresql"]


RELEASED_FORMATS = (1, 2)


def folder_of(number):
    return ROOT / "tests" / f"format_{number}"


def stored(folder, name):
    return json.loads((folder / name).read_text("utf-8"))


def rows_in(folder):
    lines = map(json.loads, (folder / "campaign.jsonl").read_text("utf-8").splitlines())
    return [SealedEntry(*(line[column] for column in SealedEntry._fields)) for line in lines]


def thawed(folder, request, tmp_path):
    """The GM of a frozen campaign, in the one of `FORMS` that a fixture was given."""
    is_shared = "postgresql" in request.param
    location = request.getfixturevalue("server").new_database() if is_shared else tmp_path / "old.db"
    gm = GM(location, tmp_path, rows_in(folder)[0].author)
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


def released_rows():
    return [row for number in RELEASED_FORMATS for row in rows_in(folder_of(number))]
