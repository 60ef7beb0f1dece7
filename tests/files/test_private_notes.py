"""Notes that the table's writer took to be out of the players' sight."""

import pytest

from tests.files.workbooks import save_workbook

ROWS = [["Date", "Name", "XP", "Notes"], ["2026-01-10", "Wren", "5", "The mayor is the lich"]]


def notes_of_the_award(gm):
    (award,) = [each for each in gm.json("log")["entries"] if each["kind"] == "awarded"]
    return award["note"], award["gm_note"]


def under(gm, label):
    return ["import", gm.file("xp.csv", "\n".join([label, *map(",".join, ROWS)]))]


@pytest.mark.parametrize("label", [",,,GM only", "Players,,DM's eyes only,", ",,,SECRET"])
def test_a_label_above_the_header_stops_the_import(trio, label):
    assert "may not be meant for players" in trio.fails(under(trio, label))
    trio.do([*under(trio, label), "--column", "Notes=gm-note"])
    assert notes_of_the_award(trio) == (None, "The mayor is the lich")


@pytest.mark.parametrize("label", ["Spring term,,,", "GM only,,,For all", "Secrets of the Marsh,,,"])
def test_another_label_leaves_the_notes_public(trio, label):
    trio.do(under(trio, label))
    assert notes_of_the_award(trio) == ("The mayor is the lich", None)


@pytest.mark.parametrize("name", ["xp.xlsx", "xp.ods"])
def test_a_hidden_column_of_notes_stops_the_import(trio, name):
    command = ["import", str(save_workbook(trio.folder / name, {"XP": ROWS}, hidden_column=4))]
    assert "may not be meant for players" in trio.fails(command)
    trio.do([*command, "--column", "Notes=note"])
    assert notes_of_the_award(trio) == ("The mayor is the lich", None)


@pytest.mark.parametrize("name", ["xp.xlsx", "xp.ods"])
def test_a_hidden_column_of_amounts_is_read(trio, name):
    trio.do(["import", str(save_workbook(trio.folder / name, {"XP": ROWS}, hidden_column=3))])
    assert trio.json("sheet Wren")["xp"] == 5


@pytest.mark.parametrize("note", ["Met [[Duke Orsino|a man]]", "Saved him %%the lich%%", "Won <!-- by a trick -->"])
def test_markdown_that_was_pasted_into_a_spreadsheet_is_not_published(trio, note):
    command = ["import", trio.file("xp.csv", f"Date,Name,XP,Notes\n2026-01-10,Wren,5,{note}")]
    assert "Row 2: Players would read this" in trio.fails(command)
