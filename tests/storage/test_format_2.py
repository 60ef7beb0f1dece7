"""A campaign stored in format 2 opens, whole, in this release."""

import pytest

from tests.storage.frozen import (
    EVERY_FORM,
    FORMS,
    assert_as_frozen,
    assert_numbers,
    assert_whole,
    folder_of,
    rows_in,
    stored,
    thawed,
)
from tests.test_examples import COLUMNS, foot_of_first_term

STORED = folder_of(2)


@pytest.fixture(params=FORMS)
def old(request, tmp_path):
    return thawed(STORED, request, tmp_path)


@pytest.mark.parametrize("old", EVERY_FORM, indirect=True)
def test_every_entry_is_there_and_can_be_told(old):
    assert_whole(old, STORED)


def test_it_gives_the_sheets_and_the_story_that_it_gave(old):
    assert_as_frozen(old, STORED)


# What the examples state at their feet. The ambush came before the sunken bell, so its 100 XP and purchases count.
EXAMPLES = {
    "2026-01-31": {
        "Mira": {"current.HP": 22, "HP": 35, "xp": 600},
        "Tobin": {"current.HP": 43, "HP": 43, "xp": 300},
        "Zoë": {"current.HP": 8, "HP": 31, "current.KI": 20, "KI": 26, "xp": 1300},
    },
    "'story:1 Highwater 412'": {"Mira": {"xp": 500 + 100, "credits": 1383 - 650, "AGI": 17}},
    "2026-03-07": {
        "Mira": {"xp": 900 + 100, "credits": 1283 - 650, "AGI": 20},
        "Tobin": {"xp": 200 + 100, "credits": 1183 - 2 * 30},
        "Zoë": {"xp": 1600 + 100, "credits": 1483},
        "Party Chest": {"credits": 201},
        "Garrick": {"current.HP": 16, "HP": 16, "xp": 37},
        "Osric": {"current.HP": 9, "HP": 13, "current.TP": 2, "current.MP": 6, "evasiveness": 6, "xp": 37},
        "Ottoline": {"level": 2, "counters.xp": 350, "counters.gold": 100, "Guard": 13, "current.HP": 18, "Oil": 4},
        "Pike": {"level": 1, "counters.xp": 350, "counters.gold": 174, "Guard": 15, "current.HP": 5, "HP": 7},
    },
}
# Worked out from the rulebooks and the commands that were typed.
AT_THE_END = {
    "Dax": {
        "level": 5,
        "xp": 50 + 4000 - 4000 + 10 + 6 + (1 + 2 + 40 + 8),
        "jp": 900 + 5000 + 1,
        "credits": 1000 - 3 * 15 - 2 * 20 - 300 + 9 + 1000,
        "HP": (9 + 5 + 12 // 2) * 2,
        "KI": 10 + (15 + 1 - 10) + (11 - 10),
        "STR": 12 - 1,
    },
    "Eve": {"xp": 100 + 3, "jp": 100 + 20, "credits": 2 * 50, "STR": 13 - 3, "INT": 11 + 3, "npc": False},
    "Kell": {"HP": 10 + 1 + 2, "TP": 1 + 4, "MP": 10 * 2, "evasiveness": 6 + 1, "xp": 20, "gold": 30},
    "Garrick": {"current.HP": 16 - (2 + 1 + 2) + 2},
    "Old Wick": {"level": 3, "counters.sparks": 25 - 20, "Glow": 5 * 3},
}


@pytest.mark.parametrize("old", ["dump"], indirect=True)
def test_those_sheets_are_the_rulebooks(old):
    for name, options, expected in foot_of_first_term():
        assert old.numbers(name, *COLUMNS, options=options or "--as-of 2026-01-24") == expected
    assert_numbers(old, EXAMPLES | {"2026-07-05": AT_THE_END})
    # The examples' comments say whose turn follows the ambush's eighth, and the toll bridge's sixth.
    boards = [answer for command, answer in stored(STORED, "views.json").items() if command.startswith("fight board")]
    assert [board["turn"] for board in boards[:2]] == ["Zoë Lund", "Goblin 3"]


def test_play_goes_on_and_no_file_is_doubled(old):
    head = rows_in(STORED)[-1].hash
    for command, file, *options in (
        ("import", "awards.csv"),
        ("import", "dax.csv", "--for=Dax"),
        ("run", "summer.txt"),
    ):
        assert old.json([command, STORED / file, *options])["entries"] == []
    (gift,) = (row.seq for row in rows_in(STORED) if row.kind == "gift-given" and "is_everything" in row.payload)
    old.do(f"void {gift}")
    assert [old.numbers(name, "credits") for name in ("Dax", "Eve")] == [AT_THE_END["Dax"]["credits"] - 1000, 1095]
    assert old.json(f"verify --head {head}")["ok"]
