"""A campaign stored in format 1 opens, whole, in this release."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.gm import GM, ROOT
from tests.test_examples import COLUMNS, foot_of_first_term

STORED = ROOT / "tests" / "format_1"
HEAD = "72d97481e265ba3a3d5fba1595f4d95aebf1ca21d86d026c13a83b38fb975169"


@pytest.fixture(params=["dump", "export", "export on postgresql"])
def old(request, tmp_path):
    is_shared = "postgresql" in request.param
    gm = GM(request.getfixturevalue("server").new_database() if is_shared else tmp_path / "old.db", tmp_path)
    if request.param == "dump":
        with closing(sqlite3.connect(gm.location)) as connection:
            connection.executescript((STORED / "campaign.sql").read_text("utf-8"))
    else:
        gm.text(["restore", STORED / "campaign.jsonl"])
    return gm


def as_far_as(stored, current):
    """The current value without the keys that later releases have added."""
    if isinstance(stored, dict):
        return {key: as_far_as(value, current[key]) for key, value in stored.items()}
    if isinstance(stored, list):
        return [as_far_as(*pair) for pair in zip(stored, current, strict=True)]
    return current


def test_every_entry_is_there_and_can_be_told(old):
    assert old.json("verify").items() >= {"ok": True, "entries": 154, "head": HEAD, "warnings": []}.items()
    assert len({entry["kind"] for entry in old.log()}) == 63
    old.text("publish site --gm")


def test_it_gives_the_sheets_that_it_gave(old):
    for day, sheets in json.loads((STORED / "sheets.json").read_text("utf-8")).items():
        assert as_far_as(sheets, old.roster(f"--as-of {day}")) == sheets


def test_those_sheets_are_the_rulebooks(old):
    for name, options, expected in foot_of_first_term():
        assert old.numbers(name, *COLUMNS, options=options or "--as-of 2026-01-24") == expected
    assert old.numbers("Ash", "xp", "jp", "credits") == [200 + 1200 + 5 + 77, 9100 - 100 + 50, 1000 - 400 + 240 - 40]
    assert old.numbers("Ash", "INT", "HP", "current.HP") == [23 - 3, (9 + 4 + 10 // 2) * 2, 36 - 7 + 2]
    assert old.numbers("Ilse", "HP", "TP", "initiative") == [10 + 2 + 3 + 5, 4 + 5 + 2 + 1, 1 + 3]


def test_play_goes_on_and_no_file_is_doubled(old):
    for command, file in (("import", "recruits.csv"), ("import", "awards.csv"), ("run", "spring.txt")):
        assert old.json([command, STORED / file])["entries"] == []
    assert old.do("award Ash --xp 18 --replace 141") == 155
    assert old.numbers("Ash", "xp") == 200 + 18 + 5 + 77
    assert old.json(f"verify --head {HEAD}")["ok"]
