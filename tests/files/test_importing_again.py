"""A table that is kept up, downloaded again, and edited."""

from collections import Counter

import pytest

from tests.gm import PLAIN

HEADER = "Date,Name,XP,Note"
ROWS = [
    "2026-01-05,Pell,100,Relay",
    "2026-01-05,Wren,100,Relay",
    "2026-01-12,Pell,20,Race",
    "2026-01-12,Odo,30,Triage",
    "2026-01-19,Wren,4,Drill",
]
REWORDED = [row.replace("Race", "The great race") for row in ROWS]


def table(gm, name, rows, header=HEADER):
    return ["import", gm.file(name, "\n".join([header, *rows]))]


def xp(gm):
    return [each["xp"] for each in gm.roster() if each["system"] == "academy"]


@pytest.fixture
def kept(trio):
    """Its rows are entries 5 to 9."""
    assert trio.do(table(trio, "xp.csv", ROWS)) == 5
    return trio


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("xp (1).csv", REWORDED[2:3]),
        ("XP(2).csv", REWORDED[2:3]),
        ("xp - Copy.csv", REWORDED[2:3]),
        ("final.csv", REWORDED[:4]),
    ],
)
def test_a_second_download_or_a_table_with_most_of_the_rows_is_that_table(kept, name, rows):
    message = kept.fails(table(kept, name, rows))
    assert all(part in message for part in ("entry 7 ", "--update", "--new-table"))


@pytest.mark.parametrize(("name", "rows"), [("xp (2026).csv", REWORDED[2:3]), ("other.csv", REWORDED[:3])])
def test_a_table_that_shares_less_is_another_only_if_the_gm_says_so(kept, name, rows):
    assert "may be entry 7 (2026-01-12), imported from xp.csv" in kept.fails(table(kept, name, rows))
    kept.do([*table(kept, name, rows), "--new-table"])
    assert xp(kept) == [140, 104, 30]


def test_three_shared_rows_are_not_enough_of_a_long_table(kept):
    kept.do(table(kept, "xp.csv", [*ROWS, "2026-01-26,Odo,1,", "2026-01-27,Odo,1,"]))
    kept.do(table(kept, "other.csv", [*ROWS[:3], "2026-02-02,Pell,20,"]))
    assert xp(kept) == [140, 104, 32]


@pytest.mark.parametrize("options", [[], ["--update"]])
def test_a_renamed_file_with_a_new_column_of_notes_is_not_recorded_twice(kept, options):
    command = table(kept, "xp v2.csv", [f"{row},Lich" for row in ROWS], f"{HEADER},GM note")
    assert kept.fails([*command, *options]).count("imported from xp.csv") == 5
    assert xp(kept) == [120, 104, 30]


def test_an_extract_with_a_corrected_amount_is_not_recorded_twice(kept):
    assert "Row 3 may be entry 8 " in kept.fails(table(kept, "week.csv", [ROWS[2], "2026-01-12,Odo,35,Triage"]))


def test_another_table_may_give_other_amounts_on_the_same_days(kept):
    kept.do(table(kept, "bonus.csv", ["2026-01-12,Pell,7,Race", "2026-01-12,Odo,8,"]))
    assert xp(kept) == [127, 104, 38]


def test_a_partial_table_s_first_row_is_not_doubled_by_a_later_date(kept):
    kept.do([*table(kept, "xp.csv", ROWS[2:]), "--update", "--partial"])
    moved = table(kept, "xp.csv", ["2026-01-13,Pell,20,Race", ROWS[4]])
    assert "Row 2 differs from entry 7 (2026-01-12) only in its date" in kept.fails(moved)
    kept.given("void 7")
    kept.do(moved)
    assert xp(kept) == [120, 104, 30]


def test_an_update_does_not_move_undated_rows_to_today(trio):
    trio.do([*table(trio, "xp.csv", ["Pell,100,a", "Pell,20,b"], "Name,XP,Note"), "--on", "2026-01-10"])
    edited = [*table(trio, "xp.csv", ["Pell,100,c", "Pell,20,d"], "Name,XP,Note"), "--update"]
    assert "2026-01-10 to keep that entry's day" in trio.fails(edited)
    trio.do([*edited, "--on", "2026-01-10"])
    assert trio.json("sheet Pell --as-of 2026-01-10")["xp"] == 120
    assert xp(trio) == [120, 0, 0]


@pytest.mark.parametrize("name", ["xp.csv", "xp (1).csv"])
def test_a_new_table_stays_apart(kept, name):
    other = ["2026-01-12,Odo,500,Heist"]
    kept.do([*table(kept, name, other), "--new-table"])
    assert kept.json(table(kept, name, other))["entries"] == []
    assert kept.json(table(kept, "xp.csv", ROWS if name != "xp.csv" else other))["entries"] == []
    assert xp(kept) == [120, 104, 530]


def test_update_replaces_edited_rows_and_voids_removed_ones(kept):
    edited = table(kept, "xp (1).csv", [ROWS[0], "2026-01-12,Pell,25,", ROWS[3], ROWS[4], "2026-01-26,Odo,1,New"])
    answer = kept.json([*edited, "--update"])
    assert sorted(entry["target"] for entry in answer["entries"] if "target" in entry) == [6, 7]
    assert "Replaced, because their rows were edited: entry 7 (row 3)." in answer["notices"]
    assert "Voided, because their rows were removed: entry 6." in answer["notices"]
    assert (xp(kept), kept.history("Pell")[-1]["note"]) == ([125, 4, 31], None)
    assert kept.json(edited)["entries"] == []
    assert kept.json("verify")["ok"]
    kept.do("undo")
    assert xp(kept) == [120, 104, 30]
    assert kept.json(table(kept, "xp.csv", ROWS))["entries"] == []


@pytest.mark.parametrize(("last", "total"), [(["2026-01-15,Pell,350,"], 650), ([], 300)], ids=["edited", "deleted"])
def test_a_missing_row_outside_the_files_dates_stops_even_an_update(trio, last, total):
    rows = ["2026-01-05,Pell,100,", "2026-01-12,Pell,200,"]
    trio.do(table(trio, "xp.csv", [*rows, "2026-01-19,Pell,300,"]))
    mended = table(trio, "xp.csv", [*rows, *last])
    for options in ([], ["--update"]):
        assert "--update --whole" in trio.fails([*mended, *options])
    trio.do([*mended, "--update", "--whole"])
    assert trio.numbers("Pell", "xp") == total


def test_so_does_an_older_download(kept):
    kept.do(table(kept, "xp (1).csv", [*ROWS, "2026-01-26,Odo,1,New"]))
    assert "older download" in kept.fails([*table(kept, "xp.csv", ROWS), "--update"])


def test_a_partial_table_keeps_its_earlier_rows_and_is_remembered(kept):
    recent = table(kept, "xp (1).csv", ROWS[2:])
    assert "--update --partial" in kept.fails([*recent, "--update"])
    kept.do([*recent, "--partial"])
    later = table(kept, "xp (2).csv", [ROWS[4], "2026-01-26,Pell,100,Relay"])
    assert any("Kept 4 rows" in notice for notice in kept.json(later)["notices"])
    assert xp(kept) == [220, 104, 30]
    kept.do([*later, "--whole"])
    assert xp(kept) == [100, 4, 0]
    assert "--partial" in kept.fails(table(kept, "xp.csv", ["2026-01-26,Pell,100,Relay"]))


def test_a_partial_table_loses_a_later_row_only_when_the_gm_says_so(kept):
    kept.do([*table(kept, "xp.csv", ROWS[2:]), "--partial"])
    shorter = table(kept, "xp.csv", ROWS[2:4])
    for options in (["--partial"], ["--update"]):
        assert "entry 9 " in kept.fails([*shorter, *options])
    kept.do([*shorter, "--update", "--partial"])
    assert xp(kept) == [120, 100, 30]
    assert "either" in kept.fails([*shorter, "--whole", "--partial"])


def test_an_edit_that_cannot_be_paired_by_name_and_date_is_a_void_and_a_new_row(trio):
    trio.do(table(trio, "xp.csv", ["2026-01-05,Pell,1,A", "2026-01-05,Pell,2,B", "2026-01-12,Wren,3,C"]))
    edited = table(trio, "xp.csv", ["2026-01-05,Pell,10,A", "2026-01-05,Pell,20,B", "2026-01-13,Wren,3,C"])
    kinds = Counter((each["kind"], "target" in each) for each in trio.json([*edited, "--update"])["entries"][:-1])
    assert (kinds, xp(trio)) == ({("entry-voided", True): 3, ("awarded", False): 3}, [30, 3, 0])


def test_update_puts_a_gain_ahead_of_the_loss_that_it_now_pays_for(trio):
    header, loss, gain = "Date,Name,XP", "2026-01-05,Pell,-50", "2026-01-05,Pell,70"
    trio.do(table(trio, "xp.csv", ["2026-01-05,Pell,100", loss, gain], header))
    trio.do([*table(trio, "xp.csv", [gain, loss], header), "--update"])
    assert xp(trio) == [20, 0, 0]


def test_update_is_refused_whole_if_a_later_entry_rests_on_a_row(kept):
    kept.do("award Pell --xp -120 --on 2026-02-01")
    assert kept.refused([*table(kept, "xp.csv", [*ROWS[:2], *ROWS[3:]]), "--update"]) == {"not-enough-xp"}


def test_update_takes_the_place_of_a_correction_made_by_hand(kept):
    kept.given("award Pell --xp 21 --replace 7", "award Odo --xp 31 --replace 8")
    kept.do([*table(kept, "xp.csv", [*ROWS[:2], "2026-01-12,Pell,22,Race", ROWS[4]]), "--update"])
    assert xp(kept) == [122, 104, 0]


def test_update_of_a_split_row(trio):
    for names, amount, shares in [
        ("Pell & Wren", 10, [5, 5, 0]),
        ("Pell & Wren", 20, [10, 10, 0]),
        ("Pell & Odo", 20, [10, 0, 10]),
    ]:
        trio.do([*table(trio, "xp.csv", [f"2026-01-05,{names},{amount},"]), "--split", "--update"])
        assert xp(trio) == shares


def test_update_of_a_roster_keeps_each_characters_history(gm):
    header, row = "Date,Name,Squad,STR,CON,AGI,DEX,INT,SPR", "2026-01-01,Pell,Sage,{},12,12,11,11"
    gm.do([*table(gm, "roster.csv", [row.format("12,12")], header), "--approve"])
    gm.do("award Pell --xp 5")
    before = gm.numbers("Pell", "STR")
    gm.do([*table(gm, "roster.csv", [row.format("14,10")], header), "--update"])
    assert gm.numbers("Pell", "STR", "xp", "status") == [before + 2, 5, "active"]


def test_update_of_a_fighter_keeps_the_dice(gm):
    header = "Name,Level," + ",".join(word[2:] for word in PLAIN.split()[::2])
    gm.do(table(gm, "roster.csv", ["Gar,20,10,10,10,10,10,10,10"], header))
    rolled = gm.numbers("Gar", "HP", "TP")
    gm.do([*table(gm, "roster.csv", ["Gar,20,11,10,10,10,10,10,10"], header), "--update"])
    assert gm.numbers("Gar", "IQ", "HP", "TP") == [11, *rolled]
