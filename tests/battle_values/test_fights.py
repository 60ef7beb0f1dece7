"""With every attribute at 10, a fighter has attack +1, damage +1, evasiveness 6, and both resistances at 5."""

import pytest

from projections.games.battle_values.commands import BeginDay, MakeStrike, Repair, Resist, SetMastery, Wield, WriteCard
from projections.games.battle_values.strikes import Rolls
from projections.mechanics.effects import AddEffect
from projections.mechanics.rule_changes import SetRule
from projections.mechanics.verbs import Learn
from tests.battle_values.fighters import FOE, add, revise


@pytest.fixture
def ford(cadets):
    cadets.do(add, "Gar", hp_rolls=[4], tp_rolls=[4])
    cadets.do(add, "Foe", {"PE": 95}, hp_rolls=[4], tp_rolls=[4])
    cadets.do(WriteCard, "Gar", "Field", weapon="Cheap Sword")
    cadets.do(WriteCard, "Foe", "Mail", armor="Warded Mail")
    return cadets


def strike(ford, tech=None, **rolls):
    return ford.outcome(MakeStrike, "Gar", "Foe", *Rolls(**rolls), [tech] if tech else [])


def card(ford, name):
    return ford.sheet(name)["cards"][0]


def wear_down(ford, points):
    ford.do(Resist, "Foe", points, magic=True, d20=1)


def test_a_strike_hits_at_the_evasiveness_on_the_targets_card(ford):
    assert not strike(ford, d20=3)["hit"]
    assert strike(ford, d20=4, damage=2, armor=13) == {
        "d20": 4,
        "total": 5,
        "evasiveness": 5,
        "hit": True,
        "critical": False,
        "damage": 7,
        "to_armor": 0,
        "to_hp": 7,
    }
    assert strike(ford, d20=4, damage=2, armor=12)["to_armor"] == 7
    assert (ford.numbers("Foe", "current.HP"), card(ford, "Foe")["armor_points"]) == (93, 33)


def test_a_natural_twenty_always_hits_and_a_wider_critical_must_still_hit(ford):
    ford.do(Learn, "Gar", "Keen Edge")
    ford.do(AddEffect, FOE, "Blur", [("evasiveness", 50)])
    assert strike(ford, "Keen Edge", d20=19)["damage"] == 0
    assert strike(ford, d20=20, damage=3)["damage"] == 16


@pytest.mark.parametrize(
    ("d20", "tech", "critical"), [(19, None, False), (17, "Keen Edge", False), (18, "Keen Edge", True)]
)
def test_a_tech_widens_the_critical_range_when_paid_for(ford, d20, tech, critical):
    ford.do(Learn, "Gar", "Keen Edge")
    assert strike(ford, tech, d20=d20)["critical"] is critical
    assert ford.numbers("Gar", "current.TP") == (3 if tech else 5)


def test_mastery_and_techs_count_for_their_weapon_type_only(ford):
    ford.catalog(
        '[[battle-values.tech]]\nname = "Axeman"\npermanent_tp = 1\nweapon_type = "axe"\ncritical = 17\n'
        "modifiers = { attack = 1, damage = 2 }"
    )
    ford.do(Learn, "Gar", "Axeman")
    ford.do(WriteCard, "Gar", "Chop", weapon="Axe")
    ford.do(WriteCard, "Gar", "Fists")
    ford.do(SetMastery, "Gar", "axe", attack=9, damage=1)
    ford.do(SetMastery, "Gar", "AXE", attack=2)
    sheet = ford.sheet("Gar")
    assert (sheet["card"], sheet["base_attack"]) == ("Field", {"axe": 4, "sword": 1})
    faces = [(each["attack"], each["damage"], each["critical"]) for each in sheet["cards"]]
    assert faces == [(1, "1d4+5", 20), (3, "1d8+8", 17), (1, "1", 20)]


def test_a_bare_card_deals_the_ps_bonus_and_at_least_one(ford):
    ford.do(WriteCard, "Gar", "Fists")
    ford.do(Wield, "Gar", "fists")
    ford.do(revise, "Gar", attributes={"PS": 3})
    assert strike(ford, d20=10)["damage"] == 1


def test_a_strike_needs_a_card_and_its_target_does_not(ford):
    ford.do(add, "Bare")
    assert ford.refused(MakeStrike, "Bare", "Gar") == {"no-card"}
    assert ford.refused(Wield, "Bare", "Field") == {"no-card"}
    assert ford.outcome(MakeStrike, "Gar", "Bare", *Rolls(d20=5, damage=1, armor=1))["to_hp"] == 6


def test_a_weapon_weighs_at_most_twice_ps(ford):
    ford.do(revise, "Gar", attributes={"PS": 6})
    ford.do(WriteCard, "Gar", "Field", weapon="Axe")
    ford.do(revise, "Gar", attributes={"PS": 5})
    assert ford.refused(WriteCard, "Gar", "Other", weapon="Axe") == {"weapon-weight"}
    assert ford.refused(MakeStrike, "Gar", "Foe") == {"weapon-weight"}
    ford.do(WriteCard, "Gar", "Field", weapon="Axe", ruling="It is enchanted")
    assert strike(ford, d20=20)["hit"]


@pytest.mark.parametrize(("left", "rating", "mar"), [(11, 12, 6), (10, 6, 3), (1, 6, 3), (0, 0, 0)])
def test_armor_halves_at_a_quarter_and_fails_at_none_but_its_penalties_stay(ford, left, rating, mar):
    wear_down(ford, 40 - left)
    ford.do(WriteCard, "Foe", "Spare", weapon="Knife", armor="Warded Mail")
    for each in ford.sheet("Foe")["cards"]:
        assert (each["armor_points"], each["armor_rating"], each["MAR"], each["evasiveness"]) == (left, rating, mar, 5)


def test_what_armor_cannot_take_goes_to_hp_and_repair_stops_at_its_points(ford):
    wear_down(ford, 38)
    result = strike(ford, d20=10, damage=4, armor=6)
    assert (result["to_armor"], result["to_hp"]) == (2, 7)
    for call, points in [
        ((BeginDay, ["Foe"]), 0),
        ((Repair, "Foe", "Warded Mail", 15), 15),
        ((Repair, "Foe", "warded mail", 99), 40),
    ]:
        ford.do(*call)
        assert card(ford, "Foe")["armor_points"] == points


@pytest.mark.parametrize(("ps", "pe", "movement"), [(20, 12, 5), (19, 12, 4), (20, 11, 4)])
def test_penalties_apply_unless_the_wearer_has_both_ps_and_pe(ford, ps, pe, movement):
    ford.do(revise, "Foe", attributes={"PS": ps, "PE": pe})
    assert card(ford, "Foe")["movement"] == movement


@pytest.mark.parametrize("margin", [0, 1])
def test_each_edge_of_the_resistance_bands(ford, margin):
    ford.do(SetRule, "battle-values.resistance_margin", margin)
    absorbed, resisted, failed = ("absorbed", 9, 0), ("resisted", 0, 4), ("failed", 0, 9)
    magic = {1: absorbed, 6: absorbed, 7: resisted, 11 + margin: resisted, 12 + margin: failed, 20: failed}
    psionic = {1: resisted, 5 + margin: resisted, 6 + margin: failed}
    for against, bands in (("magic", magic), ("psionic", psionic)):
        for d20, expected in bands.items():
            result = ford.copy().outcome(Resist, "Foe", 9, d20=d20, **{against: True})
            assert (result["result"], result["to_armor"], result["to_hp"]) == expected


@pytest.mark.parametrize("rolls", [Rolls(21), Rolls(0), Rolls(damage=5), Rolls(1, damage=0), Rolls(armor=21)])
def test_a_roll_that_the_dice_cannot_show(ford, rolls):
    assert "from 1 to" in ford.fails(MakeStrike, "Gar", "Foe", *rolls)
