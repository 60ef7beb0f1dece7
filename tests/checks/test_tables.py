import re

import pytest

from tests.checks.papers import differences
from tests.gm import PLAIN


def table(gm, text):
    return f"--from {gm.file('sheets.csv', text)}"


@pytest.mark.parametrize(
    "totals",
    [
        "Name,XP,Credits\nAda,600,1000\nBen,50,1000",
        "Cadet;Exp;Money\nAda;600;1 000\nBen;50;1 000\nTotal;650;2 000",
        "Player,XP earned,Credits\nAda,600,1000\nBen,50,1000",
        'Name,XP,Credits\nAda,600,1000\n"Ben & Cy",50,1000',
        "| Name | XP | Credits |\n|---|---|---|\n| [[Ada]] | 600 | 1000 |\n| Ben | 50 | 1000 |",
    ],
)
def test_the_command_that_an_import_of_present_totals_suggests(party, totals):
    refusal = party.fails(["import", party.file("our totals.csv", totals)])
    line = re.search("registrar check (.*)", refusal)[1]
    assert differences(party, line)[0] == ("Ben", "xp", 50, 0, [])
    party.do(f"check {line} --adjust")
    assert [party.numbers(name, "xp", "credits") for name in ("Ada", "Ben")] == [[600, 1000], [50, 1000]]


@pytest.mark.parametrize(
    ("name", "totals", "options"),
    [
        ("grid.csv", "Ada,Ben\n600,0", ""),
        ("grid.csv", "Ada,Ben\n1000,1000", "--grid credits"),
        ("own.csv", "XP,Credits\n600,1000", "--for Ada --on 2026-01-20"),
        ("old.csv", "Name,Pünktchen\nAda,600".encode("cp1252"), "--encoding cp1252 --column Pünktchen=xp"),
        ("parts.csv", "Name,XP,Bonus XP\nAda,500,100", "--column 'Bonus XP=xp'"),
        ("two.md", "# Old\n|Name|XP|\n|-|-|\n|Ada|1|\n\n# New\n|Name|XP|\n|-|-|\n|Ada|600|", "--sheet New"),
    ],
)
def test_it_reads_the_table_as_the_import_was_told_to(party, name, totals, options):
    refusal = party.fails(f"import {party.file(name, totals)} {options}")
    entry = party.json(re.search("registrar (check .*)", refusal)[1])["entries"][0]
    assert (entry["kind"], entry["character"]) == ("sheet-checked", "Ada")


def test_one_difference_records_no_row(party):
    sheets = table(party, "Name,Total XP,Level\nAda,0,1\nBen,0,1\nCy,,2")
    assert differences(party, f"{sheets} --adjust") == [("Ada", "xp", 0, 600, [5]), ("Cy", "level", 2, 1, [4])]


def test_headers_as_players_write_them(party):
    party.given("damage Ada --hp 3", "grant Ada Rope --quantity 2")
    strength, hp = party.numbers("Ada", "STR", "HP")
    sheets = table(party, f"Character,Strength,Max HP,Current HP,Rope,Shoe\nAda,{strength},{hp},{hp},1,9\nBen,,,,1,9")
    found = [each[:4] for each in differences(party, sheets)]
    assert found == [
        ("Ada", "current.HP", hp, hp - 3),
        ("Ada", "inventory.Rope", 1, 2),
        ("Ben", "inventory.Rope", 1, 0),
    ]
    assert "Ignored columns: Shoe" in party.fails(f"check {sheets}", 1)


def test_what_is_left_of_a_pool_is_not_its_maximum(party):
    party.do("damage Ada --hp 3")
    hp = party.numbers("Ada", "HP")
    sheets = table(party, f"Name,HP (max),HP (current),Level (now)\nAda,{hp},{hp},2")
    assert [each[1:4] for each in differences(party, sheets)] == [("current.HP", hp, hp - 3), ("level", 2, 1)]


def test_two_games_share_a_table(party):
    party.do(f"fighter add Gar {PLAIN} --on 2026-01-01")
    party.do("check --adjust " + table(party, "Name,Credits,Gold\nAda,1000,0\nGar,0,5"))
    assert party.numbers("Gar", "gold") == 5


def test_a_date_column_dates_each_row_and_that_of_joining_does_not(party):
    entries = party.json("check " + table(party, "Date,Name,XP\n2026-01-04,Ada,0\n2026-01-09,Ben,0"))["entries"]
    assert [each["date"] for each in entries] == ["2026-01-04", "2026-01-09"]
    party.do("check " + table(party, "Joined,Name,XP\n2026-01-01,Ada,600"))


def test_one_characters_own_table(party):
    assert differences(party, "Ada " + table(party, "XP,Credits\n600,990")) == [("Ada", "credits", 990, 1000, [])]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Name,XP\nAda,600\nAda,600", "Row 3: Ada has an earlier row"),
        ("Name,XP\nAdda,600\nBen,x", 'Row 2: Nobody is called "Adda". Did you mean Ada?\nRow 3: XP: "x" is not'),
        ("Name,XP\nAda,1,200", "more cells than the header"),
        ("Name,XP\nAda,", "no numbers to check"),
        ("Colour,Shoe\nRed,9", "It needs a Name column"),
    ],
)
def test_a_bad_table(party, text, words):
    assert words in party.fails(f"check {table(party, text)} --adjust")
