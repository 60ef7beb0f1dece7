"""Tables in workbooks and Markdown notes."""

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
