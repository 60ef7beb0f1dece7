"""Ada and Bo have INT 11, SPR 11, AP 6 and 32 HP. Gar has IQ 10, 14 HP, and resists magic on 1 to 5."""

import pytest

from tests.fights.conftest import hp, place, turn
from tests.gm import EVEN, EXAMPLES, PLAIN

MORE = """
[[academy.effect]]
name = "Poisoned"
modifiers = { STR = "-level - 1", AGI = -1 }
each_turn = { HP = -2 }
turns = 3

[[academy.item]]
name = "Dart"
kind = "supply"
effect = { name = "poisoned", turns = "1d4 + level" }

[[academy.item]]
name = "Bow"
kind = "ranged"
slot = "hand"
ammunition = "Dart"

[[battle-values.weapon]]
name = "Sling"
type = "sling"
damage = "1d4*2"
ammunition = "Stone"

[[battle-values.item]]
name = "Stone"

[[battle-values.tech]]
name = "Brace"
tp = "level"
charges = "IQ // 10"
recharge = "day"
effect = { name = "Braced", absorbs = { HP = "PE // 2" } }
"""
RATS = "fight start --foe Rat=3 --value HP=30 --value AP=1"


@pytest.fixture
def table(prepared, tmp_path, tmp_path_factory):
    more = tmp_path_factory.getbasetemp() / "more-tactics.toml"
    more.write_text(MORE)
    return prepared(
        tmp_path,
        "init",
        *(f"catalog load {file}" for file in (EXAMPLES / "tactics.toml", more)),
        *(f"enroll {name} --squad scout {EVEN} --approve" for name in ("Ada", "Bo")),
        f"fighter add Gar {PLAIN} --mp 9 --hp-roll 3 --tp-roll 2",
        "fighter card Gar Fists",
        "learn Gar Sleep",
    )


def effects(gm, name):
    return {each["name"]: each["turns"] for each in gm.sheet(name)["effects"]}


def trolls(gm, who):
    """The troll comes last, regains 3 HP a turn for three turns, and is down."""
    slow = "AP=5" if who == "Ada" else "initiative=-5"
    gm.given(f"fight start --with {who} --foe Troll --value HP=9 --value {slow}")
    gm.given("effect add Troll Mending --each-turn HP=3 --turns 3", "damage Troll --hp 9")


def test_a_formula_uses_its_users_numbers_and_what_it_dealt_stays(table):
    blessed = table.do("effect add Ada Blessed --mod SPR=4")
    table.do("damage Bo --hp 20")
    working = "1d6 + SPR // 3 = 4 + 15 // 3 = 9"
    assert working in table.text("use Ada Knit Bo --roll 4")
    assert working in table.json("explain Bo current.HP")["terms"][-1]["label"]
    table.do(f"void {blessed}")
    assert table.numbers("Bo", "current.HP") == 32 - 20 + 9
    assert "1d6 + 11 // 3" in table.text("explain Ada abilities.Knit")


def test_healing_is_at_least_0(table):
    table.given("effect add Ada Hollow --mod SPR=-41", "damage Bo --hp 5", "use Ada Knit Bo --roll 1 --ruling Free")
    assert table.numbers("Bo", "current.HP") == 27


def test_a_brk_ability_lowers_armor_alone(table):
    table.do("use Ada Sunder Bo --d20 10")
    assert table.numbers("Bo", "current.AR", "current.HP") == [10 - (1 + 1 + 2), 32]


def test_a_thing_takes_only_so_many_targets(table):
    table.do(RATS)
    assert table.refused("fight use Thunderclap rat1 rat2 rat3") == {"too-many-targets"}


def test_a_resistible_effect_needs_more_than_a_glancing_blow(table):
    table.given(RATS, "fight use Thunderclap rat1 rat2 --d20 6 --d20 7")
    assert (effects(table, "rat1"), effects(table, "rat2")) == ({}, {"Stunned": 1})


def test_a_power_with_no_damage_allows_a_save(table):
    table.do("fight start --with Gar --foe Imp=2 --value HP=5 --value initiative=-1")
    answer = table.json("fight use Sleep imp1 imp2 --d20 6 --d20 5")
    assert (answer["turn"], effects(table, "imp1"), effects(table, "imp2")) == ("Imp 2", {"Asleep": 1}, {})
    assert table.json("fight board")["next"] == ["Gar", "Imp 2", "Gar", "Imp 1"]
    assert table.refused("fight hit Gar --by imp1") == {"skips-turns"}
    assert [turn(table, "fight pass") for _ in range(4)] == ["Gar", "Imp 2", "Gar", "Imp 1"]
    assert effects(table, "imp1") == {}


def test_a_correction_gives_a_skipped_turn_back(table):
    table.do("fight start --with Gar --foe Imp=2 --value HP=5 --value initiative=-1")
    cast = table.do("fight use Sleep imp1 --d20 6")
    assert turn(table, f"amend {cast} --d20 5") == "Imp 1"
    assert turn(table, "undo") == "Imp 2"
    assert table.json("verify")["ok"]


def test_a_turn_is_skipped_also_where_damage_passed_it_on(table):
    table.do("fight start --with Gar --foe Imp=2 --value HP=5 --initiative Imp=9")
    table.do("effect add imp2 Dazed --skips-turns --turns 1")
    assert turn(table, "damage imp1 --hp 5") == "Gar"
    assert turn(table, "fight hit imp2 19") == "Imp 2"
    assert (hp(table, "Imp 2"), effects(table, "imp2")) == (4, {})


def test_where_nobody_would_ever_act_the_gm_passes(table):
    table.given(
        "effect add Gar Stone --skips-turns", "fight start --with Gar --foe Imp --value HP=5 --initiative Imp=9"
    )
    table.do("effect add Imp Stone --skips-turns")
    assert turn(table, "fight pass") == "Gar"
    assert "loses this turn to Stone" in table.fails("fight hit Imp")
    assert turn(table, "fight pass") == "Imp"


@pytest.mark.parametrize("who", ["Ada", "Gar"])
def test_a_troll_gets_up_again(table, who):
    trolls(table, who)
    assert turn(table, "fight pass") == "Troll"
    assert (hp(table, "Troll"), place(table, "Troll")["down"]) == (3, False)
    assert turn(table, "fight pass") == who
    assert effects(table, "Troll") == {"Mending": 2}


@pytest.mark.parametrize("who", ["Ada", "Gar"])
def test_the_effects_of_one_who_stays_down_count_down_once_a_round(table, who):
    trolls(table, who)
    table.given("effect end Troll Mending", "effect add Troll Burning --each-turn HP=-1 --turns 2")
    assert [(turn(table, "fight pass"), effects(table, "Troll")) for _ in range(2)] == [
        (who, {"Burning": 1}),
        (who, {}),
    ]


def test_an_effect_absorbs_damage_but_no_cost_and_ends_when_spent(table):
    table.given("effect add Gar Ward --absorbs HP=5 --absorbs MP=1", "use Gar Sleep Gar --d20 1", "damage Gar --hp 3")
    assert table.numbers("Gar", "current.HP", "current.MP") == [14, 7]
    assert "lost 2 HP (2 HP absorbed)" in table.text("damage Gar --hp 4")
    assert effects(table, "Gar") == {"Ward": None}
    table.do("damage Gar --mp 1")
    assert (table.numbers("Gar", "current.HP", "current.MP"), effects(table, "Gar")) == ([12, 7], {})


def test_an_effect_of_the_catalog_needs_no_retyping(table):
    table.given("effect add Ada poisoned", "effect add Bo Poisoned --mod AGI=-5 --turns 1")
    assert (table.numbers("Ada", "STR", "AGI"), effects(table, "Ada")) == ([10, 11], {"Poisoned": 3})
    assert (table.numbers("Bo", "STR", "AGI"), effects(table, "Bo")) == ([10, 7], {"Poisoned": 1})
    table.given("grant Ada Dart", "use Ada Dart Bo --roll 4")
    assert (table.numbers("Bo", "STR", "AGI"), effects(table, "Bo")) == ([10, 11], {"Poisoned": 5})


def test_an_item_with_charges_is_not_used_up(table):
    table.given('grant Gar "Staff of Mending"', "damage Gar --hp 13", *["use Gar Staff --roll 1"] * 2)
    assert table.numbers("Gar", "current.HP") == 1 + 2 * (1 + 2)
    assert table.sheet("Gar")["inventory"][0]["charges"] == [0]
    assert table.refused("use Gar Staff") == {"no-charges"}


def test_a_new_day_is_the_rest_day(table):
    table.given("learn Gar Brace", "use Gar Brace", "recover Gar")
    assert table.sheet("Gar")["effects"][0]["absorbs"] == {"HP": 5}
    assert table.refused("use Gar Brace") == {"no-charges"}
    for rest in ("fighter new-day Gar", "recover Gar --rest day"):
        table.given(rest, "use Gar Brace")
        assert table.numbers("Gar", "current.TP") == 2


def test_an_attack_spends_ammunition_hit_or_miss(table):
    table.given("grant Ada Bow --equip", "grant Ada Dart", "attack Ada Bo")
    assert table.refused("attack Ada Bo") == {"not-owned"}
    table.given("fighter card Gar Fists --weapon Sling", "grant Gar Stone --quantity 2")
    table.given(
        "fight start --with Gar --foe Imp --value HP=20", "fight hit Imp 1 1 --by Gar", "fight hit Imp 15 3 --by Gar"
    )
    assert hp(table, "Imp") == 20 - (3 * 2 + 1)
    assert table.refused("fighter strike Gar Imp") == {"not-owned"}


def test_the_academy_has_no_initiative(table):
    assert "does not apply" in table.fails(f"{RATS} --initiative Ada=3")


def test_a_fighter_waits_for_approval_and_goes_on_an_operation(table):
    table.given(f"fighter add Kell {PLAIN} --pending", "reject Kell", "revise Kell --ps 12")
    assert table.refused("deploy Kell --to Pit") == {"not-active"}
    assert "awaits approval" in table.text("todo")
    table.given("approve Kell", "operation open Pit --xp 40 --credits 5", "deploy Kell Ada --to Pit")
    assert "Kell is paid no Credits" in table.text("operation close Pit")
    assert (table.numbers("Kell", "xp", "operation"), table.numbers("Ada", "xp", "credits")) == ([40, None], [40, 1005])


@pytest.mark.parametrize(
    ("rule", "line"), [("learn_at_sites", "learn Ada Drill"), ("buy_at_sites", "buy Ada Mug --price 1")]
)
def test_a_house_rule_keeps_learning_or_buying_to_a_training_site(table, rule, line):
    table.catalog('[[academy.ability]]\nname = "Drill"')
    table.do("deploy Ada --to Pit")
    table.text(f"{line} --dry-run")
    table.do(f"rules set academy.{rule} yes")
    assert table.refused(line) == {"mid-operation", "training-site"}
    table.given("arrive Ada --at Academy", line)
