"""What the GM said about how to read a table holds for its later imports."""

import pytest

from tests.files.test_importing_again import table, xp

ROWS = ["2026-01-05,Pell,100,7", "2026-01-12,Wren,20,7", "2026-01-19,Odo,30,7", "2026-01-26,Odo,4,7"]
EDITED = [*ROWS[:3], "2026-01-26,Odo,5,7"]
HEADER = "Date,Name,Punkte,Credits"


@pytest.fixture
def mapped(trio):
    trio.do([*table(trio, "log.csv", ROWS, HEADER), "--column", "Punkte=xp"])
    return trio


@pytest.mark.parametrize("name", ["log.csv", "log (1).csv", "final.csv"])
def test_a_column_keeps_its_meaning(mapped, name):
    answer = mapped.json([*table(mapped, name, EDITED, HEADER), "--update"])
    assert (xp(mapped), mapped.numbers("Odo", "credits")) == ([100, 20, 35], 1014)
    assert any("As last time" in notice and "Punkte=xp" in notice for notice in answer["notices"])
    assert mapped.json(table(mapped, name, EDITED, HEADER))["entries"] == []


def test_standard_input_is_read_once(mapped):
    mapped.text("import -", "Date,Name,XP\n2026-02-02,Pell,1")
    assert xp(mapped) == [101, 20, 34]


def test_another_table_is_read_afresh(mapped):
    other = ["2026-02-02,Pell,900,1"]
    mapped.do(table(mapped, "other.csv", other, HEADER))
    mapped.do([*table(mapped, "log.csv", ["2026-02-03,Pell,900,1"], HEADER), "--new-table"])
    assert mapped.numbers("Pell", "xp", "credits") == [100, 1009]


def test_what_is_said_now_wins_and_is_kept(mapped):
    mapped.do([*table(mapped, "log.csv", ROWS, HEADER), "--update", "--column", "punkte=jp"])
    mapped.do([*table(mapped, "log.csv", EDITED, HEADER), "--update"])
    assert mapped.numbers("Odo", "xp", "jp") == [0, 135]


def test_a_new_column_needs_only_its_own_meaning(mapped):
    grown = table(mapped, "log.csv", [*ROWS, "2026-02-02,Pell,1,,2"], HEADER + ",Bonus XP")
    assert "Bonus XP=xp" in mapped.fails(grown)
    mapped.do([*grown, "--column", "Bonus XP=xp"])
    assert xp(mapped) == [103, 20, 34]


def test_a_column_that_has_its_usual_name_now(mapped):
    assert mapped.json(table(mapped, "log.csv", ROWS, HEADER.replace("Punkte", "XP")))["entries"] == []


def test_a_grid_keeps_its_amount_and_its_order_of_dates(trio):
    trio.do([*table(trio, "pay.csv", ["02/01/2026,5"], "Date,Pell"), "--grid", "credits", "--date-order", "dmy"])
    trio.do([*table(trio, "pay.csv", ["02/01/2026,6"], "Date,Pell"), "--update"])
    assert trio.numbers("Pell", "xp", "credits", options="--as-of 2026-01-02") == [0, 1006]


def test_a_split_stays_split_until_each_is_said(trio):
    trio.do([*table(trio, "xp.csv", ["2026-01-05,Pell & Wren,100,"]), "--split"])
    edited = [*table(trio, "xp.csv", ["2026-01-05,Pell & Wren,120,"]), "--update"]
    trio.do(edited)
    assert xp(trio) == [60, 60, 0]
    trio.do([*edited, "--each"])
    assert (xp(trio), trio.json(edited)["entries"]) == ([120, 120, 0], [])


def test_one_file_may_be_both_loot_and_awards(trio):
    both = table(trio, "haul.csv", ["2026-01-05,Pell,Rope,2,40"], "Date,Name,Item,Quantity,Credits")
    for ignored in ("Credits", "Item", "Credits", "Item"):
        trio.json([*both, "--column", f"{ignored}=ignore"])
    sheet = trio.sheet("Pell")
    assert (sheet["credits"], sheet["inventory"][0]["quantity"]) == (1040, 2)
