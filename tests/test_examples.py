"""Each example notes file gives the values at its foot."""

import pytest

from tests.gm import EXAMPLES

COLUMNS = ["level", "xp", "jp", "credits", "STR", "CON", "AGI", "DEX", "INT", "SPR"]
COLUMNS += ["FOR", "WIL", "CHA", "MV", "AP", "PR", "MR", "HP", "KI"]


def foot_of_first_term():
    rows = [line.split()[1:] for line in (EXAMPLES / "first-term.txt").read_text("utf-8").splitlines()[-7:]]
    return [
        (row[0], options, [int(cell) for cell in row[1:20]])
        for options, part in (("--as-of 2026-01-10", rows[:3]), ("", rows[4:]))
        for row in part
    ]


@pytest.mark.parametrize(("name", "options", "expected"), foot_of_first_term())
def test_first_term(term, name, options, expected):
    assert term.numbers(name, *COLUMNS, options=options) == expected


def test_first_term_classes_and_places(term):
    assert [(each["classes"], each["operation"], each["site"]) for each in term.roster()] == [
        ({"Scout": 2, "Sage": 1}, None, "Reedwatch Post"),
        ({"Infantry": 2}, None, "Reedwatch Post"),
        ({"Sage": 1}, "Glass Marsh", None),
    ]


def test_sparring(term):
    told = term.text(f"run {EXAMPLES / 'sparring.txt'}")
    assert "25 STR + 6 DAM + 2 proficiency = 33 against 18: raw 15, critical (20), 30 damage" in told
    mira, night = ("CON", "FOR", "PR", "current.HP", "HP"), "--as-of 2026-01-31"
    assert term.numbers("Mira", *mira, options=night) == [13, 4, 9, 10, 37]
    assert term.numbers("Mira", *mira, options="--as-of 2026-02-08") == [11, 3, 8, 8, 35]
    assert term.numbers("Tobin", "credits", "jp", "current.AR", "AR", "defense.physical") == [833, 1600, 12, 13, 25]
    assert term.numbers("Zoë", "current.HP", "HP", options=night) == [25, 31]


def test_skirmish(gm):
    gm.do(f"run {EXAMPLES / 'skirmish.txt'}")
    assert gm.numbers("Garrick", "current.HP", "HP", "current.TP", "TP", "base_attack") == [6, 16, 3, 3, {"axe": 4}]
    assert gm.numbers("Bandit", "current.HP", "HP", "current.TP", "TP", "initiative") == [11, 23, 1, 3, 1]
    field = {"attack": 3, "damage": "1d8+7", "evasiveness": 6, "movement": 4, "armor_points": 10, "armor_rating": 6}
    assert gm.sheet("Garrick")["cards"][0].items() >= (field | {"MAR": 3, "SAR": 0, "critical": 20}).items()
    assert gm.sheet("Bandit")["cards"][0].items() >= {"attack": 1, "damage": "1d4+5", "evasiveness": 7}.items()
