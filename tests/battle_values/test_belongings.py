"""A fighter's XP, gold and items."""

import pytest

from tests.gm import PLAIN

CATALOG = """
[[battle-values.item]]
name = "Draught"
price = 15
heal = { hp = "1d6+1d4+1", TP = 1 }

[[battle-values.item]]
name = "Smoke"
effect = { name = "Hidden", modifiers = { Evasiveness = 2 } }

[[battle-values.weapon]]
name = "Axe"
type = "axe"
damage = "4+1D8"
price = 30
"""


@pytest.fixture
def pair(gm):
    gm.catalog(CATALOG)
    gm.given(*(f"fighter add {name} {PLAIN} --hp-roll 4 --tp-roll 2" for name in ("Garrick", "Ilse")))
    return gm


def carried(gm, name):
    return {each["item"]: each["quantity"] for each in gm.sheet(name)["inventory"]}


def test_xp_and_gold_come_and_go(pair):
    pair.given("award Garrick --xp 150 --gold 70", "buy Garrick axe", "buy Garrick Draught --quantity 2")
    assert pair.refused("buy Garrick Draught") == {"not-enough-gold"}
    pair.given("give Garrick Ilse Draught --gold 4", "sell Garrick Axe", "spend Garrick --gold 1 --tp 1")
    assert pair.numbers("Garrick", "xp", "gold", "level", "current.TP") == [150, 70 - 30 - 30 - 4 + 15 - 1, 1, 2]
    assert (carried(pair, "Garrick"), carried(pair, "Ilse")) == ({"Draught": 1}, {"Draught": 1})
    assert "Gear Draught" in " ".join(pair.text("sheet Ilse").split())


def test_a_card_needs_no_ownership_and_nothing_is_equipped(pair):
    pair.given("fighter card Ilse Field --weapon Axe", "grant Garrick Axe")
    assert pair.numbers("Ilse", "card") == "Field"
    assert "fighter card" in pair.fails("equip Garrick Axe")


def test_a_draught_heals_by_its_dice_and_is_used_up(pair):
    pair.given("grant Garrick Draught", "damage Ilse --hp 14 --tp 2")
    assert "from 2 to 10" in pair.fails("use Garrick Draught Ilse --roll 11")
    used = pair.do("use Garrick Draught Ilse --roll 7")
    assert pair.numbers("Ilse", "current.HP", "current.TP") == [1 + 7 + 1, 2]
    assert pair.refused("use Garrick Draught") == {"not-owned"}
    pair.do(f"use Garrick Draught Ilse --replace {used} --note Kept")
    assert pair.numbers("Ilse", "current.HP") == 9
    pair.do(f"void {used + 2}")
    pair.do(f"void {used}")
    assert (pair.numbers("Ilse", "current.HP"), carried(pair, "Garrick")) == (1, {"Draught": 1})


def test_with_no_target_an_item_acts_on_its_user(pair):
    pair.given("grant Garrick Smoke", "grant Garrick Axe")
    assert "no dice" in pair.fails("use Garrick Smoke --roll 3")
    assert "does nothing when it is used" in pair.fails("use Garrick Axe")
    pair.do("use Garrick Smoke")
    assert pair.numbers("Garrick", "evasiveness") == 6 + 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("heal = { KI = 3 }", "no pool"),
        ("heal = { HP = 2.5 }", "whole number"),
        ("heal = { HP = -2 }", "below 0"),
        ('heal = { HP = "1d4", TP = "1d4" }', "one roll cannot be for both"),
        ('effect = { name = "X", modifiers = { STR = 1 } }', "no modifier"),
    ],
)
def test_an_item_that_cannot_act_is_refused(gm, line, cause):
    file = gm.file("bad.toml", f'[[battle-values.item]]\nname = "Bad"\n{line}')
    assert cause in gm.fails(["catalog", "load", file])


def test_armor_has_a_price_too(pair):
    pair.catalog('[[battle-values.armor]]\nname = "Mail"\nrating = 12\npoints = 40\nprice = 25')
    pair.given("award Ilse --gold 30", "buy Ilse Mail", "grant Ilse Mail", "sell Ilse Mail", "drop Ilse Mail")
    assert (pair.numbers("Ilse", "gold"), carried(pair, "Ilse")) == (30 - 25 + 12, {})
