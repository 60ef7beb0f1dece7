"""Foes, the order, and things that act. In the Academy the hounds have AP 8, Mira 7, and Tobin and Zoë 6."""

import pytest

from tests.fights.conftest import hp, place, turn
from tests.gm import PLAIN

HOUNDS, GOBLINS = "fight start --foe hound=2", "fight start --foe Goblin=3"


def test_a_foe_made_up_on_the_spot_has_10_in_every_score(sluice):
    sluice.do('fight start --foe "Big Rat" --value HP=6 --value attack=14 --value xp=30')
    rat = place(sluice, "Big Rat")
    assert (rat["side"], rat["current"], rat["defenses"]) == ("foes", {"HP": 6, "AR": 10}, {"phys": 16, "mag": 16})
    sluice.do("damage rat --hp 6")
    sluice.do("fight end --award")
    assert sluice.numbers("Tobin", "xp") == 210
    assert "Nobody is called" in sluice.fails("damage rat --hp 1")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("fight start --foe Rat --value attack=3", "needs HP"),
        ("fight start --foe Rat --value HP=3 --value atack=3", "Did you mean attack"),
        ("fight start --foe Rat --foe Bat --value HP=3", "one kind"),
        ("fight start --foe Hund", 'Did you mean "Ash Hound"'),
        ("fight start --foe hound=101", "100"),
        ("fight start --foe hound=60 --foe hound=41", "100 foes"),
        ("fight start --foe Goblin", "nobody"),
        ("fight hit Mira", "no fight open"),
        ("fight board", "no fight open"),
    ],
)
def test_a_bad_start(sluice, line, said):
    assert said in sluice.fails(line)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (HOUNDS, "still open"),
        ("fight hit hound", "could be"),
        ("fight hit hound1", "who acts"),
        ("fight hit Mira 12 4", "1 number"),
        ("fight hit Mira 21", "cannot show"),
        ("fight hit Mira 12 --d20 12", "once"),
        ("fight hit Mira --tech Parry", "does not apply"),
        ("fight assist Mira", "side"),
        ("fight use Riptide --by Zoë", "TARGET"),
        ("fight use Riptide hound1 --d20 3 --d20 4 --by Zoë", "1 target"),
        ("award hound1 --xp 5", "is a foe"),
        ("retire hound1", "is a foe"),
        ("deploy hound1 --to Marsh", "is a foe"),
        ("give Tobin hound1 Tonic", "is a foe"),
    ],
)
def test_a_bad_turn(sluice, line, said):
    sluice.do(HOUNDS)
    assert said in sluice.fails(line)


def test_foes_use_up_no_names_and_number_on(bridge):
    bridge.given("fight start --foe Goblin", "fight join --foe Goblin=2", f"fighter add Goblin {PLAIN}")
    assert [each["name"] for each in bridge.json("fight board")["combatants"]][2:] == ["Goblin", "Goblin 2", "Goblin 3"]
    assert [each["name"] for each in bridge.roster()] == ["Garrick", "Osric", "Goblin"]
    bridge.do("damage goblin1 --hp 7")
    assert (hp(bridge, "Goblin"), [each["kind"] for each in bridge.json("todo")["todo"]]) == (0, ["fight"])


def test_a_foe_s_exact_name_wins_over_a_word_of_a_character_s(bridge):
    bridge.given(
        f'fighter add "Goblin King" {PLAIN} --npc', "fight start --foe Goblin --against King", "damage Goblin --hp 2"
    )
    assert hp(bridge, "Goblin") == 5
    assert place(bridge, "Goblin King")["side"] == "foes"


def test_each_gm_has_a_fight_of_their_own(bridge):
    other = bridge.colleague("Kim: 2")
    bridge.do(f"{GOBLINS} --with Garrick")
    assert other.refused(f"{GOBLINS} --session 1") == {"already-fighting"}
    assert (turn(other, f"{GOBLINS} --with Osric --session 1"), turn(bridge, "fight pass")) == ("Osric", "Goblin 1")


def test_out_of_turn_leaves_the_order_and_the_down_cannot_act(sluice):
    sluice.do(HOUNDS)
    assert turn(sluice, "fight hit hound2 10 --by Mira") == "Ash Hound 1"
    assert turn(sluice, "damage Zoë hound1 --hp 99") == "Ash Hound 2"
    for line in (
        "fight pass --by Zoë",
        "fight rest --by Zoë",
        "fight use Riptide hound2 --by Zoë",
        "attack Zoë hound2",
    ):
        assert sluice.objections(line) == [("down", None)]
    sluice.do("fight end")
    assert sluice.sheet("Zoë")["down"]
    assert all("down" in sluice.text(view) for view in ("sheet Zoë", "roster", "todo"))


def test_the_turn_meter_is_a_house_rule(sluice):
    sluice.given("rules set academy.turn_meter 10", HOUNDS)
    assert [place(sluice, name)["order"]["meter"] for name in ("Ash Hound 1", "Mira Voss")] == [16, 14]


def test_an_effect_counts_only_turns_that_begin_after_it(bridge):
    bridge.given(GOBLINS, "effect add Garrick goblin1 Burning --turns 2 --each-turn HP=-4", "fight pass")
    assert (hp(bridge, "Garrick"), place(bridge, "Garrick")["effects"][0]["turns"]) == (16, 2)
    assert (turn(bridge, "fight pass"), hp(bridge, "Goblin 1")) == ("Goblin 1", 3)
    bridge.given(*["fight pass"] * 4)
    assert (turn(bridge, "fight pass"), hp(bridge, "Goblin 1"), hp(bridge, "Garrick")) == ("Goblin 2", 0, 12)
    assert (turn(bridge, "undo"), hp(bridge, "Goblin 1")) == ("Osric", 3)
    bridge.do("fight end")
    assert bridge.sheet("Garrick")["effects"] == []


def test_an_effect_from_before_the_fight_acts_on_its_first_turn(bridge):
    bridge.given("effect add Garrick Bleeding --each-turn HP=-1", GOBLINS)
    assert hp(bridge, "Garrick") == 15


def test_a_turn_that_damage_passed_on_still_has_its_start(bridge):
    bridge.given(GOBLINS, "effect add Osric Stung --each-turn HP=-2", "damage Garrick --hp 99", "fight pass")
    assert hp(bridge, "Osric") == 11


def test_an_assist_is_for_one_attack_in_one_fight(sluice):
    sluice.given(HOUNDS, "fight assist Mira --by Tobin", "fight assist Mira --by Zoë")
    assert [sluice.json("attack Mira hound1 --d20 1")["outcome"]["attack_total"] for _ in range(2)] == [31, 29]
    sluice.given("fight assist Mira --by Zoë", "fight end")
    assert sluice.json("attack Mira --defense-total 1")["outcome"]["attack_total"] == 29


def test_a_foe_s_magic_and_abilities(sluice):
    sluice.catalog(
        '[[academy.foe]]\nname = "Wisp"\nvalues = { HP = 5, attack = 30, AP = 20 }\n'
        'magical = true\nabilities = ["Riptide"]'
    )
    sluice.do("fight start --foe Wisp")
    assert sluice.json("fight hit Tobin 10")["outcome"]["damage"] == 30 - 13
    assert sluice.json("fight use Riptide Mira --d20 10")["outcome"]["attack_total"] == 32


def test_things_act_outside_a_fight(sluice):
    sluice.given("learn Zoë Mend", "damage Mira Tobin --hp 20", "use Tobin Tonic")
    mend = sluice.do("use Zoë Mend Mira --roll 5")
    assert [sluice.numbers(name, "current.HP") for name in ("Mira", "Tobin")] == [22, 31]
    sluice.do(f"amend {mend} --roll 8")
    assert sluice.numbers("Mira", "current.HP") == 25


def test_a_power_must_be_known_and_paid_for(bridge):
    bridge.given(GOBLINS, "spend Osric --mp 7")
    assert bridge.refused("fight use Fireball goblin1") == {"not-known", "not-enough-mp"}
    assert bridge.refused("fight use Fireball goblin1 --by Osric") == {"not-enough-mp"}
    assert "does nothing for a strike" in bridge.fails("fight hit goblin1 --tech Parry")
    assert "no rule" in bridge.fails("fight rest")


def test_bare_numbers_and_a_bonus(bridge):
    bridge.do(GOBLINS)
    outcome = bridge.json("fight hit Garrick 2 3 13 --bonus 3 --by goblin1")["outcome"]
    assert (outcome["total"], outcome["to_hp"], outcome["to_armor"]) == (6, 4, 0)


@pytest.mark.parametrize(
    ("entry", "named"),
    [
        ("battle-values.tech]]\ntp = 1\nmodifiers = { evasiveness = 3 }", "effect = "),
        ("battle-values.tech]]\nheal = { HP = 3 }", "Give it tp"),
        ('battle-values.power]]\nkind = "magic"\ndamage = "1d6"\nheal = { HP = "1d4" }', "one roll"),
        ('battle-values.weapon]]\ntype = "a"\ndamage = "1"\nweight = nan', "0.5"),
        ('academy.item]]\nkind = "melee"\nheal = { HP = 3 }', "supply"),
        ('academy.item]]\nkind = "supply"\ndam = 3', "attack = "),
        ('academy.ability]]\neffect = { name = "X", each_turn = { TP = 1 } }', "each_turn"),
        ('battle-values.tech]]\nweapon_type = "axe"\nmodifiers = { evasiveness = 1 }', "attack and damage"),
        ("battle-values.armor]]\nrating = 5\npoints = 5\nneeds = { PS = 12 }", "Give penalties"),
        ("academy.ability]]\nclass_level = 3", "with class"),
        ("academy.ability]]\nstarting = true\njp = 50", "with class"),
        ("academy.class]]\ncounts_as_standard = true", "special = true"),
        ('academy.item]]\nkind = "accessory"\ntier = 2', "weapons, armor and shields"),
        ("battle-values.tech]]\ntp = 1\nevasiveness = 3", "modifiers = { evasiveness"),
        ("academy.ability]]\nturns = 2", "effect = { turns"),
        ("academy.ability]]\ndam = 2", "attack = { dam"),
        ("academy.foe]]\nHP = 5", "values = { HP"),
        ('academy.foe]]\nvalues = { HP = 1 }\nabilities = ["Bite"]', "academy.ability"),
    ],
)
def test_a_key_that_can_have_no_effect_is_refused(gm, entry, named):
    assert named in gm.fails(["catalog", "load", gm.file("bad.toml", f'[[{entry}\nname = "Thing"')])


def test_two_slots_a_fraction_and_a_secret(sluice):
    toml = """
        [[academy.item]]
        name = "Pike"
        kind = "melee"
        slot = ["hand", "off-hand"]
        secret = true
        [[academy.item]]
        name = "Buckler"
        kind = "accessory"
        slot = "off-hand"
        [[battle-values.weapon]]
        name = "Dart"
        type = "dart"
        damage = "1d4"
        weight = 0.25
    """
    assert (len(sluice.catalog(toml)), sluice.catalog(toml)) == (3, [])
    sluice.given("buy Zoë Pike --price 1 --equip", "grant Zoë Buckler")
    assert "unequipped Pike" in sluice.text("equip Zoë Buckler")
    listed = {each["name"]: each for each in sluice.json("catalog list")["catalog"]}
    assert (listed["Dart"]["weight"], listed["Pike"]["secret"]) == (0.25, True)


def test_roll_records_nothing(gm):
    rows, rolled = gm.rows(), gm.json("roll 3d6+1d4+2")
    assert (len(rolled["rolls"]), rolled["total"] - sum(rolled["rolls"]), gm.rows()) == (4, 2, rows)


def test_a_foe_has_a_sheet_whose_numbers_are_explained(sluice):
    sluice.given(HOUNDS, "effect add hound2 Soaked --mod AP=-3", "damage hound2 --hp 4")
    assert sluice.numbers("hound2", "name", "current.HP", "HP", "AP", "attack") == ["Ash Hound 2", 10, 14, 5, 27]
    assert "10 / 14" in sluice.text("sheet hound2")
    assert [term["amount"] for term in sluice.json("explain hound2 AP")["terms"]] == [8, -3]
    assert [term["amount"] for term in sluice.json("explain hound2 current.HP")["terms"]] == [14, -4]
    assert [sluice.json(f"explain hound2 defense.{mode}")["value"] for mode in ("physical", "magical")] == [18, 14]
    sluice.do("effect end hound2 Soaked")
    assert len(sluice.history("hound2")) == 4


def test_a_foe_s_damage_is_explained(bridge):
    bridge.given(GOBLINS, "effect add goblin1 Raging --mod damage=2")
    assert [term["amount"] for term in bridge.json("explain goblin1 damage_bonus")["terms"]] == [1, 2]


def test_a_hit_on_one_s_own_side_is_pointed_out(bridge):
    bridge.do(GOBLINS)
    assert bridge.json("fight hit Osric 1")["notices"] == ["Osric is on Garrick's own side."]
    assert bridge.json("fight hit goblin1 1 --by Garrick")["notices"] == []


def test_one_who_retires_in_a_fight_is_out_but_not_down(bridge):
    bridge.do(GOBLINS)
    assert turn(bridge, "retire Garrick") == "Osric"
    assert not place(bridge, "Garrick")["down"]
    assert "retired" in bridge.text("fight board")


def test_a_stash_neither_fights_nor_wakes_to_a_new_day(bridge):
    bridge.do("stash open Chest --game battle-values")
    assert [each["character"] for each in bridge.json("fighter new-day --all")["entries"]] == ["Garrick", "Osric"]
    for side in ("--with", "--against"):
        assert "stash" in bridge.fails(f"{GOBLINS} {side} Chest")


def test_values_change_a_foe_of_the_catalog_for_one_fight(bridge):
    bridge.given("fight start --foe goblin=2 --value hp=3 --value xp=40", "fight join --foe Goblin")
    keys = "name", "HP", "evasiveness", "magic_resistance", "xp", "particulars.Damage"
    assert bridge.numbers("goblin1", *keys) == ["Goblin 1", 3, 6, 4, 40, "1d4+1"]
    assert bridge.numbers("goblin3", "HP", "xp") == [7, 25]


def test_an_answer_counts_an_effect_down(bridge):
    bridge.given("effect add Garrick Dazed --turns 3", GOBLINS)
    assert "Garrick  Dazed (2 turns)" in bridge.text("fight pass")


def test_a_foe_has_no_paper_sheet(bridge):
    bridge.do(GOBLINS)
    assert "is a foe" in bridge.fails("check goblin1 HP=7")


def test_more_of_a_kind_that_was_made_up_can_join(bridge):
    bridge.given("fight start --foe Wolf --value HP=5", "fight join --foe wolf=2")
    assert hp(bridge, "Wolf 3") == 5
