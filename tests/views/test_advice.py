"""Slips that a GM makes at the table, and what each is answered with."""

import pytest

from tests.gm import EVEN


@pytest.mark.parametrize("line", [f"enroll Ivy --squad scout {EVEN} Marsh", 'learn Ada "Sword Drill" now'])
def test_a_word_left_over_gets_advice_on_quotes(academy, line):
    assert "is left over. Put words that belong together in quotes" in academy.fails(line)
    assert "Line 1: " in academy.fails(f"run {academy.file('notes.txt', line)}")


def test_a_number_after_the_die_is_left_over(academy):
    assert "is left over" in academy.fails("rest Ada --d4 2 3")


def test_help_is_a_word_too(gm):
    assert gm.text("help") == gm.text("--help")
    assert gm.text("help fighter strike") == gm.text("fighter strike --help")


def test_a_session_before_the_last_one_is_pointed_out(gm):
    assert gm.json("session start --on 2026-01-10")["notices"] == []
    assert gm.json("session start --on 2026-01-10")["notices"] == []
    assert "redate --session 3" in gm.json("session start --on 2025-01-17")["notices"][0]


@pytest.mark.parametrize(
    ("name", "full", "field"), [("Mira", "strength", "STR"), ("Mira", "hit points", "HP"), ("Garrick", "Speed", "Spd")]
)
def test_a_field_can_be_spelled_out(demo, name, full, field):
    assert demo.json(["explain", name, full])["field"] == field
    assert demo.json(["history", name, "--field", full]) == demo.json(["history", name, "--field", field])


def test_one_credit_is_singular(academy):
    assert "gained 1 Credit." in academy.text("award Ada --credits 1")
    assert "for 1 Credit." in academy.text("buy Ada Ration --price 1")
    assert "gave 1 Credit to" in academy.text("give Ada Ben --credits 1")


@pytest.mark.parametrize(
    "line",
    [
        "award Ada --xp 1 --xp 2",
        "award Ada --xp=1 --note a --note b",
        "award Ada --xp 1 --amount xp=2",
        "sheet Ada --as-of today --as-of yesterday",
        "--db one.db --db other.db roster",
    ],
)
def test_an_option_that_cannot_count_twice_is_not_taken_twice(academy, line):
    assert "is given twice" in academy.fails(line)


def test_text_that_looks_like_an_option_is_no_second_one(academy):
    academy.do("award Ada --xp 1 --note --xp")
    assert academy.log("--limit 1")[0]["note"] == "--xp"
