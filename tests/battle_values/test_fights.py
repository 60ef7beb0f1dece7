"""With every attribute at 10, a fighter has attack +1, damage +1, evasiveness 6, and both resistances at 5."""

import pytest

from tests.gm import EXAMPLES, PLAIN


@pytest.fixture
def ford(prepared, tmp_path):
    return prepared(
        tmp_path,
        "init",
        f"catalog load {EXAMPLES / 'catalog.toml'}",
        f"fighter add Gar {PLAIN} --hp-roll 4 --tp-roll 4",
        f"fighter add Foe {PLAIN} --pe 95 --hp-roll 4 --tp-roll 4",
        "fighter card Gar Field --weapon 'Cheap Sword'",
        "fighter card Foe Mail --armor 'Warded Mail'",
    )


def strike(gm, options):
    return gm.json(f"fighter strike Gar Foe {options}")["outcome"]


def card(gm, name):
    return gm.sheet(name)["cards"][0]


def wear_down(gm, points):
    gm.do(f"fighter resist Foe --magic --damage {points} --d20 1")


def test_a_strike_hits_at_the_evasiveness_on_the_targets_card(ford):
    assert not strike(ford, "--d20 3")["hit"]
    assert strike(ford, "--d20 4 --damage-roll 2 --armor-roll 13") == {
        "d20": 4,
        "total": 5,
        "evasiveness": 5,
        "hit": True,
        "critical": False,
        "damage": 7,
        "to_armor": 0,
        "to_hp": 7,
    }
    assert strike(ford, "--d20 4 --damage-roll 2 --armor-roll 12")["to_armor"] == 7
    assert (ford.numbers("Foe", "current.HP"), card(ford, "Foe")["armor_points"]) == (93, 33)


def test_a_natural_twenty_always_hits_and_a_wider_critical_must_still_hit(ford):
    ford.given('fighter learn Gar "Keen Edge"', "effect add Foe Blur --mod evasiveness=50")
    assert strike(ford, "--d20 19 --tech 'Keen Edge'")["damage"] == 0
    assert strike(ford, "--d20 20 --damage-roll 3")["damage"] == 16


@pytest.mark.parametrize(
    ("options", "critical"),
    [("--d20 19", False), ("--d20 17 --tech 'Keen Edge'", False), ("--d20 18 --tech 'Keen Edge'", True)],
)
def test_a_tech_widens_the_critical_range_when_paid_for(ford, options, critical):
    ford.do("fighter learn Gar 'Keen Edge'")
    assert strike(ford, options)["critical"] is critical
    assert ford.numbers("Gar", "current.TP") == (3 if "tech" in options else 5)


def test_mastery_and_techs_count_for_their_weapon_type_only(ford):
    ford.catalog(
        '[[battle-values.tech]]\nname = "Axeman"\npermanent_tp = 1\nweapon_type = "axe"\ncritical = 17\n'
        "modifiers = { attack = 1, damage = 2 }"
    )
    ford.given("fighter learn Gar Axeman", "fighter card Gar Chop --weapon Axe", "fighter card Gar Fists")
    ford.given("fighter mastery Gar axe --attack 9 --damage 1", "fighter mastery Gar AXE --attack 2")
    sheet = ford.sheet("Gar")
    assert (sheet["card"], sheet["base_attack"]) == ("Field", {"axe": 4, "sword": 1})
    faces = [(each["attack"], each["damage"], each["critical"]) for each in sheet["cards"]]
    assert faces == [(1, "1d4+5", 20), (3, "1d8+8", 17), (1, "1", 20)]


def test_a_bare_card_deals_the_ps_bonus_and_at_least_one(ford):
    ford.given("fighter card Gar Fists", "fighter wield Gar fists", "fighter revise Gar --ps 3")
    assert strike(ford, "--d20 10")["damage"] == 1


def test_a_strike_needs_a_card_and_its_target_does_not(ford):
    ford.do(f"fighter add Bare {PLAIN}")
    assert ford.refused("fighter strike Bare Gar") == ford.refused("fighter wield Bare Field") == {"no-card"}
    assert ford.json("fighter strike Gar Bare --d20 5 --damage-roll 1 --armor-roll 1")["outcome"]["to_hp"] == 6


def test_a_weapon_weighs_at_most_twice_ps(ford):
    ford.given("fighter revise Gar --ps 6", "fighter card Gar Field --weapon Axe", "fighter revise Gar --ps 5")
    assert (
        ford.refused("fighter card Gar Other --weapon Axe")
        == ford.refused("fighter strike Gar Foe")
        == {"weapon-weight"}
    )
    ford.do("fighter card Gar Field --weapon Axe --ruling 'It is enchanted'")
    assert strike(ford, "--d20 20")["hit"]


@pytest.mark.parametrize(("left", "rating", "mar"), [(11, 12, 6), (10, 6, 3), (1, 6, 3), (0, 0, 0)])
def test_armor_halves_at_a_quarter_and_fails_at_none_but_its_penalties_stay(ford, left, rating, mar):
    wear_down(ford, 40 - left)
    ford.do("fighter card Foe Spare --weapon Knife --armor 'Warded Mail'")
    for each in ford.sheet("Foe")["cards"]:
        assert (each["armor_points"], each["armor_rating"], each["MAR"], each["evasiveness"]) == (left, rating, mar, 5)


def test_what_armor_cannot_take_goes_to_hp_and_repair_stops_at_its_points(ford):
    wear_down(ford, 38)
    result = strike(ford, "--d20 10 --damage-roll 4 --armor-roll 6")
    assert (result["to_armor"], result["to_hp"]) == (2, 7)
    for line, points in [
        ("new-day Foe", 0),
        ("repair Foe 'Warded Mail' --points 15", 15),
        ("repair Foe 'warded mail' --points 99", 40),
    ]:
        ford.do(f"fighter {line}")
        assert card(ford, "Foe")["armor_points"] == points


@pytest.mark.parametrize(("ps", "pe", "movement"), [(20, 12, 5), (19, 12, 4), (20, 11, 4)])
def test_penalties_apply_unless_the_wearer_has_both_ps_and_pe(ford, ps, pe, movement):
    ford.do(f"fighter revise Foe --ps {ps} --pe {pe}")
    assert card(ford, "Foe")["movement"] == movement


@pytest.mark.parametrize("margin", [0, 1])
def test_each_edge_of_the_resistance_bands(ford, margin):
    ford.do(f"rules set battle-values.resistance_margin {margin}")
    absorbed, resisted, failed = ("absorbed", 9, 0), ("resisted", 0, 4), ("failed", 0, 9)
    magic = {1: absorbed, 6: absorbed, 7: resisted, 11 + margin: resisted, 12 + margin: failed, 20: failed}
    psionic = {1: resisted, 5 + margin: resisted, 6 + margin: failed}
    for against, bands in (("magic", magic), ("psionic", psionic)):
        for d20, expected in bands.items():
            result = ford.json(f"fighter resist Foe --{against} --damage 9 --d20 {d20} --dry-run")["outcome"]
            assert (result["result"], result["to_armor"], result["to_hp"]) == expected


def test_initiative_shows_ties_and_records_nothing(ford):
    ford.do(f"fighter add Quick {PLAIN} --job Soldier")
    before = ford.rows()
    order = ford.json("fighter order Gar Quick Foe")["order"]
    assert [(each["place"], each["name"], each["tied"]) for each in order] == [
        (1, "Quick", False),
        (2, "Gar", True),
        (2, "Foe", True),
    ]
    assert ford.rows() == before


@pytest.mark.parametrize(
    "options", ["--d20 21", "--d20 0", "--damage-roll 5", "--d20 1 --damage-roll 0", "--armor-roll 21"]
)
def test_a_roll_that_the_dice_cannot_show(ford, options):
    assert "from 1 to" in ford.fails(f"fighter strike Gar Foe {options}")


def test_replaying_never_rolls_a_die(ford, monkeypatch):
    ford.given("fighter level-up Gar", *["fighter strike Gar Foe", "fighter resist Foe --magic --damage 3"] * 5)
    before = ford.roster()
    monkeypatch.setattr("projections.rules.dice.random", None)
    assert ford.json("replay today --steps")["characters"] == before
    assert ford.json("verify")["ok"]
