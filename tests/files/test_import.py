import csv

import openpyxl
import pytest

from tests.files.workbooks import save_workbook
from tests.gm import EVEN, EXAMPLES

AWARDS = (EXAMPLES / "awards.csv").read_text()
HEADER, *ROWS = AWARDS.splitlines()
TOTALS = [(1650, 1210), (1200, 1250), (600, 1000), (2750, 1820)]


@pytest.fixture
def party(prepared, tmp_path):
    return prepared(tmp_path, "init", f"import {EXAMPLES / 'roster.csv'} --approve")


def totals(gm):
    return [(each["xp"], each["credits"]) for each in gm.roster()]


def load(gm, content, options="", name="awards.csv"):
    return gm.json(f"import {gm.file(name, content)} {options}")


def as_workbook(source, path):
    return save_workbook(path, {"Sheet": csv.reader(source.read_text().splitlines())})


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".ods"])
@pytest.mark.parametrize("awards", ["awards", "awards-grid"])
def test_the_example_tables(gm, suffix, awards):
    for name in ("roster", awards):
        source = EXAMPLES / f"{name}.csv"
        gm.do(f"import {source if suffix == '.csv' else as_workbook(source, gm.folder / f'{name}{suffix}')} --approve")
    assert [xp for xp, _ in totals(gm)] == [1650, 1200, 600, 2750]
    assert gm.numbers("Mira", "credits") == (1210 if awards == "awards" else 1000)
    ash = gm.numbers("Ash [the bold], Jr.", "level", "class_credits", "INT", "classes", "jp", "status")
    assert ash == [4, 1, 31, {"Acolyte": 3, "Sage": 1}, 6400, "active"]


SAVED = {
    "european excel": (EXAMPLES / "awards-as-saved.csv").read_bytes(),
    "tabs": "\n".join("\t".join(row) for row in csv.reader(AWARDS.splitlines())),
    "old mac line ends": AWARDS.replace("\n", "\r"),
    "title, gaps and totals": f"Mira\n\n{HEADER}\n,,,,\n" + "\n\n".join(ROWS) + "\n,TOTAL,3450,460,\n",
    "other headers": AWARDS.replace(HEADER, " WHEN ,Character Name,XP earned,Money (cr),reason"),
    "separators": AWARDS.replace("1200", '"1,200.00"').replace("-40", "(40)").replace(",,", ",-,"),
    "month first": AWARDS.replace("2026-01-17", "1/17/2026").replace("2026-01-24", "24 Jan 2026"),
    "trailing commas": HEADER + "\n" + ",\n".join(ROWS) + ",\n",
    "copied from a chat": f"```csv\n{AWARDS}```\n",
    "header repeated": "\n".join([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]),
}


@pytest.mark.parametrize("variant", SAVED)
def test_a_table_as_people_save_it_is_the_same_table(party, variant):
    load(party, SAVED[variant], name="saved.csv")
    assert totals(party) == TOTALS
    assert load(party, AWARDS)["entries"] == []


def test_it_reports_its_columns_and_what_it_skipped(party):
    party.file("a.csv", "Awards\nCadet,Exp,Mood\nMira,5,fine\nTobin,,\nTotal,5,")
    told = party.text("import a.csv")
    for line in (
        "Cadet → name, Exp → xp",
        "Ignored columns: Mood",
        "row 1: above",
        "row 4: no amount",
        "row 5: totals",
    ):
        assert line in told


def test_every_bad_row_is_listed_at_once(party):
    rows = ["Mira,1.200", "Mria,1", "Tobin,2.5", ",7", "Mira,1,200", "Zoë,-5", "Mira,3"]
    message = party.fails(f"import {party.file('a.csv', chr(10).join(['Cadet,XP', *rows]))}")
    causes = ["ambiguous", "Did you mean", "not a whole", "Cadet is empty", "more cells", "5 short"]
    for number, (line, cause) in enumerate(zip(message.splitlines(), causes, strict=False), start=2):
        assert line.startswith(f"Row {number}: ")
        assert cause in line
    party.file("a.csv", "Cadet,XP\nMira,-1\nAsh,-1\nZoë,-1")
    assert party.objections("import a.csv") == [("not-enough-xp", None)] * 2


@pytest.mark.parametrize(
    "bad", ["2026-02-01,Mira,1o0", "2026-02-01,Mria,100", "1999-02-01,Mira,100", "2026-02-01,Mira,-9000", "x,Mira,100"]
)
def test_one_bad_row_makes_no_other_look_bad(party, bad):
    log = party.file("a.csv", f"Date,Cadet,Credits\n{bad}\n2026-02-02,Mira,-1050\n2026-02-02,Zoë,-1050")
    told = party.type(["import", log]).err
    assert [line[:5] for line in told.splitlines() if line.startswith("Row")] == ["Row 2", "Row 4"]


def test_a_bad_row_does_not_make_an_edited_one_count_twice(party):
    party.do(["import", party.file("a.csv", "Date,Cadet,Credits\n2026-02-01,Mira,-900")])
    edited = party.file("a.csv", "Date,Cadet,Credits\n2026-02-01,Mira,-950\n2026-02-01,Zoë,1o")
    assert "Row 2" not in party.fails(["import", edited, "--update"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Date,Cadet,XP\n03/04/2026,Mira,1", "--date-order"),
        ("Date,Cadet,XP\nFri 03/04/2026,Mira,1", "--date-order"),
        ("Date,Cadet,XP\n13/04/2026,Mira,1\n04/13/2026,Mira,1", "mixed"),
        ("Date,Cadet,XP\n2026-02-01,Mira,1\n,Mira,2", "no date"),
        ("Date,Mira,Tobin\n2026-02-01,1,2\n,1,2", "no date"),
        ("Date,Mira,Tobni\n2026-02-01,1,2", "Tobin O'Hara"),
        ("Cadet,XP,Credits,Note\nMira,1,200,,\nMira,5,,", "more cells"),
        ("Cadet,XP,Exp\nMira,1,2", "could each be xp"),
        ('Cadet,XP,Note\nMira,1,"open\nTobin,2,x', "quotes"),
        ("Cadet,XP\nMi\x1bra,1", "The name holds a control character"),
        ("Wer,Punkte\nMira,1", "--column"),
        ("Name,Squad,STR,CON\nCy,Sage,1,1", "no column for AGI"),
        ("Cadet,XP\nZoë,1".encode("cp1252"), "--encoding"),
        ("Cadet,XP\nZoë,1".encode("utf-16"), "--encoding"),
        ("", "No header"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(party, content, cause):
    assert cause in party.fails(f"import {party.file('a.csv', content)}")


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("Date,Cadet,JP\n03/04/2026,Zoë,5", "--date-order dmy"),
        ("Date,Cadet,JP\nFri 03/04/2026,Zoë,5", "--date-order dmy"),
        ("Date,Cadet,JP\n03/04/2026,Zoë,5\n13/04/2026,Mira,1", ""),
        ("Wer,Punkte,XP\nZoë,5,9", "--column Wer=name --column punkte=JP --column XP=ignore --on 2026-04-03 --again"),
        ("Date,Doc,Session\n2026-04-03,5,1", "--grid jp --column Doc=Zoë"),
        ("Date,Cadet,JP\n2026-04-03,Zoë,5".encode("cp1252"), "--encoding cp1252"),
    ],
)
def test_an_option_or_another_row_settles_the_doubt(party, content, options):
    load(party, content, options)
    line = party.history("Zoë")[-1]
    assert (line["date"], line["changes"]) == ("2026-04-03", {"jp": {"from": 100, "to": 105}})


def test_importing_again_adds_only_what_is_new(party):
    load(party, AWARDS)
    party.do("revise Mira --name Mirabel")
    assert party.json(f"import {EXAMPLES / 'roster.csv'}")["entries"] == []
    assert load(party, "\n".join([HEADER, *sorted(ROWS, reverse=True)]), name="renamed.csv")["entries"] == []
    load(party, "\n".join([HEADER, "2026-01-11,Mira Voss,1,,Forgotten", *ROWS, ROWS[2]]))
    assert [xp for xp, _ in totals(party)] == [1651, 1200, 900, 2750]


@pytest.mark.parametrize("changed", [AWARDS.replace("450", "540"), "\n".join([HEADER, *ROWS[:-1]])])
def test_an_edited_or_removed_row_stops_until_its_entry_is_voided(party, changed):
    race = load(party, AWARDS)["entries"][4]["seq"]
    assert f"registrar void {race}," in party.fails(f"import {party.file('awards.csv', changed)}")
    party.do(f"void {race}")
    load(party, changed)
    assert party.numbers("Mira", "xp") == (1740 if "540" in changed else 1200)


def test_a_row_corrected_by_hand_is_neither_brought_back_nor_doubled(party):
    first = load(party, AWARDS)["entries"][0]["seq"]
    party.do(f"void {first}")
    mended = party.do(f"award Tobin --xp 1300 --replace {first + 1}")
    assert load(party, AWARDS)["entries"] == []
    party.file("awards.csv", AWARDS.replace("Hara,1200", "Hara,1300"))
    assert f"void {first + 1} {mended}" in party.fails("import awards.csv")


def test_an_undated_award_seen_in_another_file_needs_a_date(party):
    weekly = "Cadet,XP\nMira,100"
    load(party, weekly, name="week1.csv")
    assert load(party, weekly, name="week1.csv")["entries"] == []
    assert "--on" in party.fails(f"import {party.file('week2.csv', weekly)}")
    assert "--again" in party.fails("import week2.csv --on 2026-02-08")
    load(party, weekly, "--on 2026-02-08 --again", "week2.csv")
    assert load(party, weekly, name="week2.csv")["entries"] == []
    assert party.numbers("Mira", "xp") == 200


def test_an_undone_import_was_never_seen_and_again_repeats_one(party):
    party.file("awards.csv", AWARDS)
    for line, xp in [
        ("import awards.csv", 1650),
        ("undo", 0),
        ("import awards.csv", 1650),
        ("import awards.csv --again", 3300),
    ]:
        party.do(line)
        assert party.numbers("Mira", "xp") == xp
    assert party.json("import awards.csv")["entries"] == []


def test_the_order_of_rows_does_not_matter(party):
    load(party, "Date,Cadet,XP\n2026-03-01,Mira,-50\n2026-02-01,Mira,60")
    assert party.numbers("Mira", "xp") == 10


def test_a_roster_of_fighters(academy):
    header = "Fighter,Job,Level,IQ,ME,Strength,PP,PE,Speed,Awareness,HP rolls,TP rolls,MP,NPC"
    load(academy, f'```\n{header}\nGar,Soldier,2,10,14,18,15,12,13,15,"3, 4",1 1,6,yes\n```')
    assert academy.numbers("Gar", "HP", "TP", "MP", "damage_bonus", "npc") == [31, 5, 6, 3, True]


def test_a_cadet_called_total_is_not_a_totals_row(academy):
    academy.do(f"enroll Total --squad sage {EVEN} --approve")
    load(academy, "Note,Cadet,XP\nTotal,Ada,1\n,Total,2")
    assert [each["xp"] for each in academy.roster()] == [1, 0, 2]


def test_the_sheets_of_a_workbook(party):
    book = openpyxl.Workbook()
    book.active.append(["Just notes"])
    for name, amount in (("Spring", 1), ("Summer", 10.0), ("Broken", "#REF!")):
        sheet = book.create_sheet(name)
        sheet["B3"], sheet["C3"], sheet["B4"], sheet["C4"] = "Cadet", "XP", "Mira", amount
    book.save("book.xlsx")
    assert "--sheet Spring, Summer or Broken" in party.fails("import book.xlsx")
    assert 'Row 4: XP: "#REF!"' in party.fails("import book.xlsx --sheet Broken")
    party.given("import book.xlsx --sheet spring", "import book.xlsx --sheet Summer --again")
    assert party.numbers("Mira", "xp") == 11
    assert "workbook" in party.fails(f"import {party.file('text.xlsx', AWARDS)}")
