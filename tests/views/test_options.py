import json

import pytest

from tests.gm import EVEN, EXAMPLES, PLAIN

SPECIAL = {"Chemist", "Herald"}
MORE = """
[[academy.class]]
name = "Herald"
special = true
counts_as_standard = true
needs = { stats = { SPR = 12 } }
[[battle-values.tech]]
name = "Iron Will"
permanent_tp = 30
[[battle-values.item]]
name = "Rope"
price = 2
"""
HOARDER = """
name = "Hoard"
money = "gold"
stats = { Might = [1, 20] }
counters = { gold = 30 }
rule = [{ name = "reserve", holds = "gold >= Might" }]
item = [{ name = "Pebble", price = 5 }, { name = "Gem", price = 25 }, { name = "Crown", price = 1, secret = true }]
"""


def blocked(gm, arguments):
    shelves = gm.json(f"options {arguments}")
    return {each["name"]: each["blocked_by"] for shelf in shelves.values() for each in shelf}


def assert_the_commands_agree(gm, name):
    shelves, tried = gm.json(f"options {name}"), 0
    for shelf, verb in {"abilities": "learn", "classes": "certify", "items": "buy"}.items():
        for each in shelves[shelf]:
            answer = gm.type(["unlock" if each["name"] in SPECIAL else verb, name, each["name"], "--dry-run", "--json"])
            if each["cost"] is None:
                assert (answer.code, each["blocked_by"][0]) == (2, "no-price")
            else:
                refused = json.loads(answer.out).get("refused", [])
                assert (answer.code, each["blocked_by"]) == (bool(refused), [one["rule"] for one in refused]), each
            tried += 1
    assert tried


@pytest.mark.parametrize("name", ["Mira", "Zoë", "Garrick", "Newt", "Tobin"])
def test_every_option_is_blocked_by_just_what_refuses_its_command(demo, name):
    demo.catalog(MORE + (EXAMPLES / "bestiary.toml").read_text("utf-8"))
    demo.given(f"enroll Newt --squad acolyte {EVEN}", "retire Tobin", "award Garrick --gold 5")
    assert_the_commands_agree(demo, name)


def test_a_new_cadet_s_options_and_their_costs(academy):
    rows = academy.rows()
    shelves = academy.json("options Ada")
    assert {each["name"]: (each["cost"], each["blocked_by"]) for each in shelves["abilities"]} == {
        "Sword Drill": (500, ["not-enough-jp", "class-eligibility"]),
        "Mend": (100, ["class-eligibility"]),
        "Field Survey": (0, ["class-eligibility"]),
    }
    assert [(each["name"], each["cost"], each["blocked_by"]) for each in shelves["items"][:2]] == [
        ("Training Sabre", 200, []),
        ("Marsh Longbow", 650, ["gear-permission"]),
    ]
    assert academy.rows() == rows


def test_classes_that_a_level_up_would_accept_are_told_apart(academy):
    def with_next_level():
        return [each["name"] for each in academy.json("options Ada")["classes"] if each["with_next_level"]]

    assert with_next_level() == []
    academy.do("award Ada --xp 1000")
    assert with_next_level() == ["Infantry", "Scout", "Acolyte", "Sage"]
    assert "At level-up  Infantry (1 class level), Scout" in academy.text("options Ada")
    academy.do("level-up Ada")
    assert (with_next_level(), blocked(academy, "Ada")["Sage"]) == ([], [])


def test_what_the_level_s_jp_and_class_would_open_comes_with_it(academy):
    def with_next_level(shelf):
        return [each["name"] for each in academy.json("options Ada")[shelf] if each["with_next_level"]]

    academy.catalog(
        """
        [academy]
        ability = [
            { name = "Dear", jp = 2100 }, { name = "Too Dear", jp = 2101 },
            { name = "Master", class = "Infantry", class_level = 3 }, { name = "Brew", class = "Chemist" },
        ]
        """
    )
    assert with_next_level("abilities") == with_next_level("items") == []
    academy.do("award Ada --xp 1000")
    # She has 100 JP and Infantry 1. Level 2 brings 2,000 JP and one class level, which cannot be a special one.
    assert with_next_level("abilities") == ["Sword Drill", "Mend", "Field Survey", "Dear"]
    assert "Marsh Longbow" in with_next_level("items")
    classes = {each["name"]: each["level_up_in"] for each in academy.json("options Ada")["abilities"]}
    assert [classes[name] for name in ("Sword Drill", "Mend", "Dear")] == [["Infantry"], ["Sage"], []]
    assert "Field Survey (free, with a level in Scout), Dear (2,100 JP)" in academy.text("options Ada")
    academy.given("level-up Ada --class Scout", "learn Ada Dear", 'learn Ada "Field Survey"', "buy Ada Longbow")


def test_the_past_has_its_own_purse_and_prices(academy):
    academy.do("spend Ada --credits 900 --on 2026-02-01")
    academy.catalog('[[academy.item]]\nname = "Ration"\nkind = "supply"\nprice = 2000', "--on 2026-03-01")
    days = ["2026-01-31", "2026-02-01", "2026-03-01"]
    then = [blocked(academy, f"Ada --as-of {day}") for day in days]
    assert [(bool(each["Ox Charm"]), bool(each["Ration"])) for each in then] == [(0, 0), (1, 0), (1, 1)]


def test_a_game_s_own_rule_blocks_and_counts_an_effect(gm):
    gm.do(f"game load {gm.file('hoard.toml', HOARDER)}")
    gm.do("character add Pim --set Might=3 --on 2026-01-01")
    assert blocked(gm, "Pim") == {"Pebble": [], "Gem": []}
    gm.do("award Pim --gold 1 --on 2026-01-03")
    gm.do("effect add Pim Giant --mod Might=10 --on 2026-01-02")
    assert blocked(gm, "Pim") == {"Pebble": [], "Gem": ["reserve"]}
    assert_the_commands_agree(gm, "Pim")


def test_a_secret_is_listed_only_for_the_gm_and_says_so(gm):
    gm.do(f"game load {gm.file('hoard.toml', HOARDER)}")
    gm.do("character add Pim --set Might=3")
    assert "Crown" not in gm.text("options Pim")
    assert "Gem (25 gold), Crown (1 gold, secret)" in gm.text("options Pim --gm")


def test_a_fighter_is_offered_techs_and_powers_and_no_foe(demo):
    demo.do(f"catalog load {EXAMPLES / 'bestiary.toml'}")
    demo.do("learn Garrick Fireball")
    assert {each["name"]: (each["cost"], each["blocked_by"]) for each in demo.json("options Garrick")["abilities"]} == {
        "Quick Draw": (1, ["already-known"]),
        "Keen Edge": (0, []),
        "Parry": (0, []),
        "Fireball": (0, ["already-known"]),
    }
    assert "Goblin" not in demo.text("options Garrick --gm")


def test_an_empty_catalog_says_how_to_fill_it(gm):
    gm.do(f"fighter add Odo {PLAIN}")
    assert gm.json("options Odo") == {"abilities": [], "classes": [], "items": []}
    assert "catalog load" in gm.text("options Odo")


def test_a_stash_has_no_options(term):
    term.text(f"run {EXAMPLES / 'sunken-bell.txt'}")
    assert "has no options" in term.fails("options Chest")
    assert "armory.html" in term.json("publish site --armory")["written"]


def test_a_blocker_says_what_would_lift_it(academy):
    academy.catalog('[[academy.item]]\nname = "Drill Shield"\nkind = "shield"\ntier = 1\nprice = 1')
    shelves = academy.json("options Ben")
    reasons = {each["name"]: each["reasons"] for each in shelves["classes"] + shelves["items"]}
    assert reasons["Drill Shield"] == ["Drill Shield is tier 1 shield, and Ben's classes allow none of that kind."]
    assert reasons["Sage"] == ["Ben has no class level to assign. Each level-up brings one, and JP cannot buy more."]
