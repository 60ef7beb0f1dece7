"""Logs as real groups keep them."""

import pytest

from tests.files.workbooks import save_workbook
from tests.gm import EVEN, PLAIN

either_workbook = pytest.mark.parametrize("suffix", [".xlsx", ".ods"])


def load(gm, content, options=""):
    return gm.json(f"import {gm.file('log.csv', content)} {options}")


def stopped(gm, content, options=""):
    return gm.fails(f"import {gm.file('log.csv', content)} {options}")


def each(gm, key):
    return [sheet[key] for sheet in gm.roster()]


def dates(answer):
    return [entry["date"] for entry in answer["entries"] if entry["character"]]


def book(gm, suffix, text, *merged):
    return save_workbook(gm.folder / f"log{suffix}", {"Log": [line.split(",") for line in text.split("\n")]}, merged)


@pytest.mark.parametrize(
    "content",
    [
        "Date,Name,Credits\n2026-01-05 21:00,Pell,-1500\n2026-01-05 19:00,Pell,800",
        "Date,Name,Credits\n1/25/2026 11:00 AM,Wren,0\n1/25/2026 1:00 PM,Pell,-1500\n1/25/2026 12:00 PM,Pell,800",
        "Date,Time,Name,Credits\n2026-01-05,21:00,Pell,-1500\n2026-01-05,19:00,Pell,800",
        "Date,Name,Credits\n2026-01-05 19:00,Pell,800\n2026-01-05,Pell,-1500",
        "Date,Name,Credits\n2026-01-12,Pell,-1500\n2026-01-12,Pell,700\n2026-01-05,Pell,100",
        "Date,Name,Credits\n2026-01-05 21:00,Pell,-1500\n2026-01-05 21:00,Pell,700\n2026-01-05 19:00,Pell,100",
        "Date,Name,Credits\n2026-01-05,Pell,800\n2026-01-05,Pell,-1500\n2026-01-12,Odo,1\n2026-01-19,Odo,1\n2026-01-03,Odo,1",
    ],
    ids=["times", "noon", "own column", "no time", "newest first", "newest first by time", "one late row"],
)
@pytest.mark.parametrize("options", ["", "--ruling 'As kept'"])
def test_rows_take_effect_in_the_order_that_they_happened(trio, content, options):
    load(trio, content, options)
    assert trio.numbers("Pell", "credits") == 300


def test_a_row_added_later_takes_its_place_in_its_day(trio):
    log = "Date,Name,Credits,Note\n2026-01-05 19:00,Pell,-900,Boat\n2026-01-05 21:00,Pell,-50,Supper"
    load(trio, log)
    load(trio, log + "\n2026-01-05 20:00,Pell,800,Prize")
    assert [line["note"] for line in trio.history("Pell")[1:]] == ["Boat", "Prize", "Supper"]


@pytest.mark.parametrize("header", ["date_played", "Date played", "Timestamp"])
def test_other_headers_for_the_date(trio, header):
    assert dates(load(trio, f"{header},Name,XP\n2026-01-05 19:00:00,Pell,5")) == ["2026-01-05"]


@pytest.mark.parametrize("header", ["Date", "Date played"])
def test_the_day_of_play_wins_over_when_a_form_was_filled_in(trio, header):
    assert dates(load(trio, f"Timestamp,{header},Name,XP\n2026-01-09 08:00,2026-01-05,Pell,5")) == ["2026-01-05"]


@pytest.mark.parametrize("day", ["2026-01-05", "05/01/2026", "5 Jan 2026"])
def test_an_unknown_column_of_dates_stops_an_undated_table(trio, day):
    log = f"Spieltag,Name,XP\n{day},Pell,5"
    assert "--column Spieltag=date" in stopped(trio, log).replace('"', "")
    assert dates(load(trio, log, "--column Spieltag=date --date-order dmy")) == ["2026-01-05"]
    assert dates(load(trio, log, "--column Spieltag=ignore --on 2026-02-02 --again")) == ["2026-02-02"]


@pytest.mark.parametrize("header", ["additional_xp", "BonusXP", "Extra experience", "xp_gained"])
def test_a_second_column_of_an_amount_is_mapped_or_ignored(trio, header):
    log = f"Date,Name,xp,{header},Session\n2026-01-05,Pell,100,20,1\n2026-01-05,Wren,,7,1"
    assert f"{header}=xp" in stopped(trio, log)
    load(trio, log, f"--column '{header}=xp'")
    assert each(trio, "xp") == [120, 7, 0]
    trio.do("undo")
    load(trio, log, f"--column '{header}=ignore'")
    assert each(trio, "xp") == [100, 0, 0]


def test_an_amount_under_a_longer_header(trio):
    assert "xp_this_week=xp" in stopped(trio, "Name,xp_this_week\nPell,5")
    load(trio, "Name,xp_gained,credits_gained,XP notes\nPell,5,6,for the relay", "--again")
    assert trio.numbers("Pell", "xp", "credits") == [5, 1006]


def test_each_character_gains_what_their_own_game_counts(trio):
    trio.do(f"fighter add Gar {PLAIN} --on 2026-01-01")
    load(trio, "Date,Name,XP,Credits,Gold\n2026-01-05,Pell,5,6,0\n2026-01-05,Gar,7,0,8")
    load(trio, "Date,Gar\n2026-01-12,30", "--grid gold --new-table")
    assert (trio.numbers("Pell", "xp", "credits"), trio.numbers("Gar", "xp", "gold")) == ([5, 1006], [7, 38])
    assert "does not apply to Pell" in stopped(trio, "Name,Gold\nPell,3", "--new-table")


def test_one_characters_own_log(trio):
    log = "Date,Player,XP\n2026-01-05,Dana,100\n2026-01-12,Dana,50"
    assert "--for NAME" in stopped(trio, log.replace("Player", "Place"))
    for name in ("Pell", "Wren", "Pell"):
        load(trio, log, f"--for {name}")
    assert each(trio, "xp") == [150, 150, 0]
    assert "Did you mean" in stopped(trio, log, "--for Pel")


@pytest.mark.parametrize("names", ["Pell, Wren & Odo", "pell; wren; odo", "Pell, Wren, and Odo", "Pell/Wren+Odo"])
@pytest.mark.parametrize(("options", "share"), [("", 100), ("--split", 33)])
def test_several_names_in_one_cell(trio, names, options, share):
    for _ in range(2):
        load(trio, f'Name,XP\n"{names}",100', options)
    assert each(trio, "xp") == [share] * 3


def test_what_a_split_leaves_over_is_told_with_its_row(trio):
    notices = load(trio, "Name,XP\nPell & Wren,4\nPell & Wren,5", "--split")["notices"]
    assert [notice for notice in notices if "Left over" in notice] == ["Row 3: Left over: 1 XP. It goes to nobody."]


def test_a_whole_name_that_matches_wins(trio):
    trio.do(f"enroll 'Salt & Pepper, Jr.' --squad sage {EVEN} --approve --on 2026-01-01")
    load(trio, 'Name,XP\n"Salt & Pepper, Jr.",1\n"Odo, Salt & Pepper, Jr. & Pell",10')
    assert each(trio, "xp") == [10, 0, 10, 11]
    assert "twice" in stopped(trio, "Name,XP\nPell & pell,1")
    assert 'Nobody is called "Wern"' in stopped(trio, "Name,XP\nPell & Wern,1")


def test_a_time_in_another_zone_falls_on_the_gms_own_day(trio, los_angeles):
    stamps = ["2026-01-06 03:30:00 UTC", "2026-01-07 07:30:00 UTC", "2026-01-08 03:30:00", "2026-07-07T07:30:00Z"]
    answer = load(trio, "Date,Name,XP\n" + "".join(f"{stamp},Pell & Wren,1\n" for stamp in stamps))
    assert dates(answer)[::2] == ["2026-01-05", "2026-01-06", "2026-01-08", "2026-07-07"]
    assert any("moved 2 rows" in notice for notice in answer["notices"])


def carried(gm, name):
    return {held["item"]: held["quantity"] for held in gm.sheet(name)["inventory"]}


def test_a_loot_list(trio):
    loot = "Date,Holder,Item,Qty,Value\n2026-01-05,Pell,Rope,2,5\n2026-01-05,Wren & Odo,Lantern,,9\nTotal,,,2,14"
    for _ in range(2):
        load(trio, loot)
    assert [carried(trio, name) for name in ("Pell", "Wren", "Odo")] == [{"Rope": 2}, {"Lantern": 1}, {"Lantern": 1}]
    load(trio, "Item,Quantity\nRope,3", "--for Odo")
    assert carried(trio, "Odo") == {"Lantern": 1, "Rope": 3}


def test_loot_that_is_nearly_a_known_item_may_be_a_slip(trio):
    trio.do("grant Pell Lantern --on 2026-01-02")
    assert "--unlisted" in stopped(trio, "Name,Item\nPell,Lanterm")
    load(trio, "Name,Item\nPell,Lanterm", "--unlisted")
    assert carried(trio, "Pell") == {"Lantern": 1, "Lanterm": 1}


def test_loot_from_before_its_holder_joined_is_refused_with_its_row(trio):
    trio.file("log.csv", "Date,Name,Item\n2026-01-05,Pell,Rope\n2025-01-05,Wren,Rope")
    assert trio.fails("import log.csv", code=1).startswith("Row 3")


def test_loot_is_split_only_into_whole_shares(trio):
    assert "evenly" in stopped(trio, "Name,Item,Quantity\nPell & Wren,Arrow,5", "--split")
    load(trio, "Name,Item,Quantity\nPell & Wren,Arrow,6", "--split")
    assert carried(trio, "Wren") == {"Arrow": 3}


def test_money_beside_loot_could_be_its_worth(trio):
    both = "Name,Item,Quantity,Credits\nPell,Rope,2,40"
    assert "Credits=ignore" in stopped(trio, both)
    load(trio, both, "--column Credits=ignore")
    assert (carried(trio, "Pell"), trio.numbers("Pell", "credits")) == ({"Rope": 2}, 1000)


def test_marks_for_a_blank_are_blank_only_where_no_text_belongs(trio):
    roster = "Name,Squad,STR,CON,AGI,DEX,INT,SPR,Level,Element,Date\nN/A,Sage,12,12,12,12,11,11,N/A,-,2026-01-01"
    load(trio, roster, "--approve")
    load(trio, "Date,Name,XP,Credits,Note\n2026-01-05,N/A,5,N/A,NA")
    assert trio.numbers("N/A", "xp", "credits", "level") == [5, 1000, 1]
    assert trio.history("N/A")[-1]["note"] == "NA"


@either_workbook
def test_a_date_merged_down_three_rows_dates_all_three(trio, suffix):
    log = "Awards,,\nDate,Name,XP\n2026-01-05,Pell,1\n,Wren,2\n,,3\n2026-01-12,Odo,4"
    answer = trio.json(["import", book(trio, suffix, log, "A1:C1", "A3:A5", "B4:B5")])
    assert dates(answer) == ["2026-01-05"] * 3 + ["2026-01-12"]
    assert each(trio, "xp") == [1, 5, 4]


@either_workbook
@pytest.mark.parametrize(
    ("log", "cells"), [("Name,XP\nPell,500\nWren,", "B2:B3"), ("Date,Pell,Wren\n2026-01-05,500,", "B2:C2")]
)
def test_an_amount_merged_across_two_cadets_could_be_each_or_split(trio, suffix, log, cells):
    assert f"Cells {cells} " in trio.fails(["import", book(trio, suffix, log, cells)])


def test_an_amount_merged_just_as_its_name_is_counts_once(trio):
    trio.do(["import", book(trio, ".xlsx", "Name,XP,Note\nPell,500,Relay\n,,Race", "A2:A3", "B2:B3")])
    assert each(trio, "xp") == [500, 0, 0]


@pytest.mark.parametrize("options", ["", "--on 2026-01-20"])
def test_a_sheet_of_present_totals_is_not_doubled(trio, options):
    trio.given("award Pell --xp 900 --on 2026-01-05", "award Wren --xp 400 --credits 50 --on 2026-01-05")
    totals = "Name,XP,Credits\nPell,900,1000\nWren,450,1050"
    assert "registrar check --from " in stopped(trio, totals, options)
    load(trio, totals, f"--again {options}")
    assert each(trio, "xp") == [1800, 850, 0]


@pytest.mark.parametrize("totals", ["Name,XP\nPell,1\nWren,9000", "Name,XP,Credits\nOdo,5,20", "Pell,Wren\n3,4"])
def test_nor_is_one_that_is_far_from_them(trio, totals):
    trio.do("award Pell --xp 900 --on 2026-01-05")
    assert "registrar check --from " in stopped(trio, totals)


@pytest.mark.parametrize(
    ("log", "xp"),
    [
        ("Name,XP,Credits\nWren,50,0\nOdo,7,", [100, 50, 7]),
        ("Name,XP\nPell,100\nPell,100", [300, 0, 0]),
        ("Date,Name,XP\n2026-01-12,Pell,100", [200, 0, 0]),
        ("Name,XP,Credits\nPell,80,-5", [180, 0, 0]),
        ("Name,XP +\nPell,80", [180, 0, 0]),
    ],
    ids=["they have none", "two rows of one cadet", "dated", "a loss", "a sign"],
)
def test_awards_that_cannot_be_totals(trio, log, xp):
    trio.do("award Pell --xp 100 --on 2026-01-05")
    load(trio, log)
    assert each(trio, "xp") == xp
