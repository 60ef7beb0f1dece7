"""Tables in workbooks and Markdown notes."""

import re
import resource
import zipfile

import openpyxl
import pytest

from tests.files.workbooks import save_workbook

either_workbook = pytest.mark.parametrize("suffix", [".xlsx", ".ods"])

NOTE = """---
tags: [campaign]
---
# The marsh, so far

| Place | Weather |
| --- | --- |
| Relay | Fog |

```
| Name | XP |
| --- | --- |
| Pell | 9999 |
```

## Awards

| **Date** | Name | XP | Note |
|:---|:-:|--:|---|
| [[2026-01-05]] | [[Pell]] | **1,200** | Took the *relay* \\| kept it |
| 2026-01-06 | [[People/Wren\\|the Bold]] | 30 | |

| 2026-01-07 | [[Odo#Stats|Odo]] | `4` | [map](marsh.png) |

So ends the month | more to come.
"""


def xp(gm):
    return [each["xp"] for each in gm.roster()]


def rows(text):
    return [line.split(",") for line in text.splitlines()]


@pytest.mark.parametrize(
    ("name", "content"),
    [("log.md", NOTE), ("pasted.txt", NOTE), ("callout.md", NOTE.replace("\n|", "\n> |"))],
    ids=["note", "pasted", "callout"],
)
def test_a_markdown_table_is_read_like_any_other(trio, name, content):
    trio.do(["import", trio.file(name, content)])
    assert xp(trio) == [1200, 30, 4]
    assert [trio.history(who)[-1]["note"] for who in ("Pell", "Odo")] == ["Took the relay | kept it", "map"]


def test_a_markdown_table_needs_no_outer_pipes(trio):
    trio.do(["import", trio.file("log.md", "Name | XP\n--- | ---\nPell | 5\nWren | 6\nSee [[Odo|him]] next.")])
    assert xp(trio) == [5, 6, 0]


@pytest.mark.parametrize(("row", "cause"), [("| Pell | 1 | 200 |", "more cells"), ("| Pell | ~~5~~ |", "not a number")])
def test_a_bad_markdown_row_is_named_by_its_line(trio, row, cause):
    message = trio.fails(["import", trio.file("log.md", f"# Log\n\n| Name | XP |\n|-|-|\n{row}")])
    assert message.startswith("Row 5: ")
    assert cause in message


def test_one_of_several_markdown_tables_is_chosen_by_its_heading(trio):
    trio.file("log.md", "# May\n|Name|XP|\n|-|-|\n|Pell|1|\n# June\n|Name|XP|\n|-|-|\n|Pell|20|")
    assert "--sheet May or June" in trio.fails("import log.md")
    trio.do("import log.md --sheet june")
    assert xp(trio) == [20, 0, 0]


@either_workbook
def test_a_hidden_sheet_is_passed_over_unless_named(trio, suffix):
    sheets = {"Cover": rows("Our game"), "Old": rows("Name,XP\nPell,7")}
    book = save_workbook(trio.folder / f"book{suffix}", sheets, hidden=["Old"])
    assert "--sheet Old" in trio.fails(["import", book])
    trio.do(["import", save_workbook(book, sheets | {"New": rows("Name,XP\nWren,1")}, hidden=["Old"])])
    assert xp(trio) == [0, 1, 0]
    trio.do(["import", book, "--sheet", "Old"])
    assert xp(trio) == [7, 1, 0]


def in_300_megabytes():
    resource.setrlimit(resource.RLIMIT_DATA, (300 * 2**20, 300 * 2**20))


def test_a_stray_cell_is_refused_before_its_sheet_is_laid_out(trio):
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet("Tidy")):
        sheet.append(["Name", "XP"])
        sheet.append(["Pell", 5])
    book.active["CP1048576"] = "oops"
    book["Tidy"]["CP1048576"].number_format = "0.00"
    book.save("stray.xlsx")
    answer = trio.process("import stray.xlsx", preexec_fn=in_300_megabytes)
    assert (answer.code, "CP1048576" in answer.err) == (2, True)
    trio.do("import stray.xlsx --sheet Tidy")
    assert xp(trio) == [5, 0, 0]


def test_a_stray_cell_in_an_ods(trio):
    tidy = zipfile.ZipFile(save_workbook(trio.folder / "tidy.ods", {"Log": rows("Name,XP\nPell,5")}))
    far = (
        '<table:table-row table:number-rows-repeated="1048573"><table:table-cell/></table:table-row>'
        '<table:table-row><table:table-cell table:number-columns-repeated="93"/>{}</table:table-row></table:table>'
    )
    for name, cell in (("stray", '<table:table-cell office:value-type="float" office:value="1"/>'), ("padded", "")):
        with zipfile.ZipFile(f"{name}.ods", "w") as book:
            for part in tidy.namelist():
                book.writestr(part, tidy.read(part).replace(b"</table:table>", far.format(cell).encode()))
    answer = trio.process("import stray.ods", preexec_fn=in_300_megabytes)
    assert (answer.code, "CP1048576" in answer.err) == (2, True)
    trio.do("import padded.ods")
    assert xp(trio) == [5, 0, 0]


def test_the_rule_under_a_markdown_header_is_no_skipped_row(academy):
    answer = academy.text(["import", academy.file("xp.md", "| Name | XP |\n| --- | --- |\n| Ada | 5 |\n")])
    assert "Ada gained 5 XP" in answer
    assert "Skipped" not in answer


def note_of(gm, *lines, header="| Name | XP | Note |"):
    return ["import", gm.file("log.md", "\n".join([header, "|-|-|-|", *lines]))]


@pytest.mark.parametrize(
    "row",
    [
        "| Pell | 5 | Saved the mayor %%who is the lich%% |",
        "| Pell | 5 | Saved the mayor <!-- who is the lich --> |",
        "| Pell %%who is%% | 5 | Saved the mayor | <!--the lich-->",
    ],
)
def test_what_a_note_hides_goes_to_the_gm_note(trio, row):
    trio.do(note_of(trio, row))
    line = trio.history("Pell")[-1]
    assert (line["note"], line["gm_note"]) == ("Saved the mayor", "who is the lich")


def test_a_comment_in_a_header_is_part_of_it(trio):
    assert "not be meant for players" in trio.fails(note_of(trio, "|Pell|5|Lich|", header="|Name|XP|Note %%Sam%%|"))
    trio.do(note_of(trio, "|Pell|5|Lich|", header="|Name|XP|Note %%GM only%%|"))
    assert trio.history("Pell")[-1]["gm_note"] == "Lich"


@pytest.mark.parametrize(
    "hidden", ["%%\n|Wren|6||\n%%", "%% |Wren|6|| %%", "<!--\n|Wren|6||\n-->", "%%\n\n|Name|XP|\n|-|-|\n|Wren|6|\n%%"]
)
def test_a_row_inside_a_comment_is_not_recorded(trio, hidden):
    trio.do(note_of(trio, "|Pell|5|`%%`|", hidden, "Odo|7|"))
    assert xp(trio) == [5, 0, 7]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["|Pell|5|Saved %%the|", "|Wren|6|lich%%|"], "Row 3: A comment goes on past its cell"),
        (["|Pell|%%5|%% 6|"], "Row 3: A comment goes on past its cell"),
        (["|Pell|5||", "%%", "|Wren|6||"], "Line 4: This comment is never closed"),
    ],
)
def test_a_comment_whose_reach_is_unclear_is_refused(trio, lines, cause):
    assert cause in trio.fails(note_of(trio, *lines))


@pytest.mark.parametrize("name", ["[[People/Pell\\|the Bold]]", "[[People/Ferryman\\|Pell]]", "[[Pell\\|pell]]"])
def test_a_link_reads_as_its_alias_and_either_may_name_a_character(trio, name):
    row = f"| [[2026-01-05\\|Session 1]] | {name} | 5 | Met [[Villains/Duke Orsino\\|a hooded stranger]] |"
    trio.do(note_of(trio, row, header="| Date | Name | XP | Note |"))
    line = trio.history("Pell")[-1]
    assert (line["date"], line["note"]) == ("2026-01-05", "Met a hooded stranger")
    trio.do([*note_of(trio, "| 2026-01-12 | 20 |", header=f"| Date | {name} |"), "--new-table"])
    assert xp(trio) == [25, 0, 0]


def test_a_link_that_names_two_characters_is_refused(trio):
    assert "Row 3: [[Pell|Wren]] could be Pell or Wren" in trio.fails(note_of(trio, "| [[Pell\\|Wren]] | 5 | |"))


def test_every_table_is_counted_and_named_though_it_is_not_understood(trio):
    trio.file("log.md", "# Pack\n|Name|Quantity|\n|-|-|\n|Rope|2|\n# Purse\n|XP|Fame|\n|-|-|\n|5|1|")
    assert "holds 2 tables. Give --sheet Pack or Purse" in trio.fails("import log.md --for Pell")
    assert "No header was recognised" in trio.fails("import log.md --for Pell --sheet Pack")
    assert "Passed over 1 other table: Pack." in trio.text("import log.md --for Pell --sheet Purse")
    trio.do("import log.md --for Pell --sheet Pack --column Name=item")
    assert (xp(trio), trio.sheet("Pell")["inventory"][0]["quantity"]) == ([5, 0, 0], 2)


def test_one_that_is_plainly_about_something_else_is_only_named(trio):
    assert "Passed over 1 other table: The marsh, so far." in trio.text(["import", trio.file("log.md", NOTE)])


def test_a_table_stays_itself_when_its_note_gains_another(trio):
    may = "# May\n|Date|Name|XP|\n|-|-|-|\n|2026-05-01|Pell|1|\n|2026-05-01|Wren|{}|\n"
    trio.do(["import", trio.file("log.md", may.format(2))])
    trio.file("log.md", may.format(20) + "# June\n|Name|XP|\n|-|-|\n")
    trio.do("import log.md --sheet May --update")
    assert xp(trio) == [1, 20, 0]


@either_workbook
def test_a_formula_with_no_saved_result_is_refused(trio, suffix):
    log = rows("Name,XP,Share\nPell,5,=B2/2\nWren,=B2*2,\nTotal,=SUM(B2:B3),")
    book = save_workbook(trio.folder / f"book{suffix}", {"Log": log})
    message = trio.fails(["import", book, "--column", "Share=ignore"])
    assert all(part in message for part in ("Cell B3 ", "Open the file", "save it"))
    log[2][1] = "10"
    trio.do(["import", save_workbook(book, {"Log": log}), "--column", "Share=ignore"])
    assert xp(trio) == [5, 10, 0]


@pytest.mark.parametrize(
    ("cell", "gain"), [('r="B3"><f>2*3</f><v>6</v>', 6), ('r="B3" t="str"><f>""</f><v></v>', 0)], ids=["6", "empty"]
)
def test_a_formula_with_a_saved_result_is_that_result(trio, cell, gain):
    bare = zipfile.ZipFile(save_workbook(trio.folder / "bare.xlsx", {"Log": rows("Name,XP\nPell,5\nWren,=2*3")}))
    with zipfile.ZipFile("saved.xlsx", "w") as book:
        for part in bare.namelist():
            book.writestr(part, re.sub(rb'r="B3">.*?(?=</c>)', cell.encode(), bare.read(part)))
    trio.do("import saved.xlsx")
    assert xp(trio) == [5, gain, 0]


def test_a_fraction_in_a_note_and_an_endless_duration(trio):
    book = openpyxl.Workbook()
    for sheet, last in ((book.active, 2.5), (book.create_sheet("Timed"), 1e15)):
        sheet.append(["Name", "XP", "Note"] if last == 2.5 else ["Lap"])
        sheet.append(["Pell", 99.99999999999999, last])
    book["Timed"]["C2"].number_format = "[h]:mm:ss"
    book.save("book.xlsx")
    trio.do("import book.xlsx")
    assert (xp(trio), trio.history("Pell")[-1]["note"]) == ([100, 0, 0], "2.5")
    assert "a duration too long" in trio.fails("import book.xlsx --sheet Timed")
