import re

import pytest

from tests.gm import EXAMPLES, GM
from tests.own.conftest import EMBERDEEP, evening_until

GHOULS = "fight start --foe Ghoul=2 --initiative Ilse=18 --initiative Ghoul=12 --initiative Bram=5"
SCORES = "--set Might=10 --set Grace=10 --set Wits=12"
WAND = '"Wand of Wards"'


def charges(gm, name):
    return next((each["charges"] for each in gm.sheet(name)["inventory"] if "charges" in each), None)


def places(gm):
    return {each["name"]: each for each in gm.json("fight board")["combatants"]}


def test_the_evening_gives_the_values_at_its_foot(location, tmp_path):
    gm = GM(location, tmp_path)
    gm.do("init")
    gm.do(f"run {EXAMPLES / 'emberdeep.txt'}")
    keys = "classes", "counters", "current", "HP", "Hit Dice", "Slots", "Might", "Wits", "operation", "site"
    assert gm.numbers("Bram", *keys) == [
        *({"Warden": 2}, {"xp": 400, "cp": 1600}, {"HP": 22, "Hit Dice": 1, "Slots": 0}),
        *(23, 2, 0, 16, 8, None, "Hearth"),
    ]
    assert gm.numbers("Ilse", *keys) == [
        *({"Mage": 2, "Warden": 1}, {"xp": 900, "cp": 650}, {"HP": 14, "Hit Dice": 3, "Slots": 2}),
        *(14, 3, 3, 11, 17, None, "Hearth"),
    ]
    assert gm.numbers("Bram", "origins", "ability_charges") == [{"ancestry": "Dwarf"}, {"Second Wind": 1}]
    assert gm.sheet("Bram")["inventory"] == [
        {"item": "Longsword", "quantity": 1, "equipped": True},
        {"item": "Rope", "quantity": 2, "equipped": False},
        {"item": "Wand of Wards", "quantity": 1, "equipped": False, "charges": [2]},
    ]
    assert [(each["item"], each["quantity"]) for each in gm.sheet("Ilse")["inventory"]] == [
        ("Shortbow", 1),
        ("Arrow", 18),
    ]
    assert gm.sheet("Ilse")["abilities"] == ["Scorch", "Slumber", "Second Wind"]
    assert "Slots" not in gm.text("sheet Bram")
    assert gm.json("verify")["ok"]


def test_the_evening_gives_the_refusals_in_its_comments(gm):
    refusals = re.findall(
        r"^# (.+?) +would be refused here: (.+)$", (EXAMPLES / "emberdeep.txt").read_text("utf-8"), re.M
    )
    assert len(refusals) == 4
    done = 0
    for line, rule in refusals:
        earlier = evening_until(f"# {line}")
        gm.given(*earlier[done:])
        done = len(earlier)
        assert gm.refused(line) == {rule}


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ("--class Warden", "needs an ancestry. Give --origin NAME: Dwarf or Human"),
        ("--origin Dwarf", "Say which class, with --class CLASS: Warden or Mage"),
        ("--origin Dwarf --origin Human --class Warden", "each an ancestry"),
        ("--origin Dwarf --class Warden --roll 11", "1d10 cannot show 11"),
        ("--origin Dwarf --class Warden --class Mage", "2 classes at level 1"),
    ],
)
def test_a_new_character_needs_an_origin_and_a_class(barrow, options, told):
    assert told in " ".join(barrow.fails(f"character add Cy {SCORES} {options}").split())


def test_a_class_counts_the_origin_and_a_carried_in_character_rolls_for_each_level(barrow):
    assert barrow.refused(f"character add Cy {SCORES} --origin Dwarf --class Mage") == {"class-eligibility"}
    added = barrow.do(
        f"character add Cy {SCORES} --origin Human --level 3 --class Warden --class Mage --roll 9 --roll 2"
    )
    hp = barrow.numbers("Cy", "HP")
    assert hp - 9 - 2 in range(1, 7)
    barrow.do(f"amend {added} --player Kim")
    assert barrow.numbers("Cy", "classes", "HP", "Slots") == [{"Warden": 1, "Mage": 2}, hp, 3]


def test_stat_points_may_be_saved_and_stop_at_the_cap(barrow):
    barrow.given("arrive Bram --at Hearth --kind other", "award Bram --xp 900", "level-up Bram", "level-up Bram")
    assert "2 stat points to spend" in barrow.text("todo")
    assert barrow.refused("train Bram Wits Wits Wits") == {"no-stat-points"}
    barrow.do("revise Bram --set Might=17")
    assert barrow.refused("train Bram Might,Might") == {"training-cap"}
    barrow.do("train Bram Might Grace")
    assert barrow.numbers("Bram", "Might", "Grace", "stat_points") == [20, 11, 0]


def test_todo_and_options_say_what_is_open(barrow):
    barrow.do("award Ilse --xp 300")
    assert [(row["kind"], row["command"]) for row in barrow.json("todo")["todo"]] == [
        ("level-up-waiting", "registrar arrive Ilse --at SITE")
    ]
    assert barrow.refused("learn Ilse Slumber") == {"class-eligibility"}
    barrow.do("arrive Ilse --at Hearth --kind other")
    options = barrow.json("options Ilse")
    assert [(each["name"], each["blocked_by"]) for each in options["classes"]] == [("Warden", []), ("Mage", [])]
    slumber = options["abilities"][-1]
    assert (slumber["cost"], slumber["blocked_by"], slumber["with_next_level"]) == (500, ["class-eligibility"], True)


def test_a_rest_costs_heals_and_refills_only_what_names_it(barrow):
    barrow.given("damage Bram --hp 15", 'use Bram "Second Wind" --roll 1', "recover Bram Ilse")
    assert (barrow.sheet("Bram")["ability_charges"], charges(barrow, "Ilse")) == ({"Second Wind": 0}, [2])
    barrow.do("damage Bram --hp 10")
    rested = barrow.do("recover Bram --rest short")
    hp = barrow.numbers("Bram", "current.HP")
    assert barrow.refused("recover Bram --rest short") == {"not-enough-hit-dice"}
    barrow.do(f"amend {rested} --ruling 'The same roll'")
    assert barrow.numbers("Bram", "current.HP") == hp
    barrow.do("recover --all --rest long")
    assert (barrow.numbers("Bram", "current.HP", "current.Hit Dice"), charges(barrow, "Ilse")) == ([13, 1], [3])
    assert "has no dice" in barrow.fails("recover Bram --rest long --roll 3")


def test_the_emptiest_copy_is_used_first_and_parted_with_first(barrow):
    barrow.given(f"grant Ilse {WAND} --quantity 2", *[f"use Ilse {WAND}"] * 3)
    assert charges(barrow, "Ilse") == [0, 2, 3]
    barrow.given(f"give Ilse Bram {WAND}", f"drop Ilse {WAND}")
    assert (charges(barrow, "Bram"), charges(barrow, "Ilse")) == ([0], [3])
    assert barrow.refused(f"use Bram {WAND}") == {"no-charges"}


def test_charges_follow_a_correction_through_a_stash(barrow):
    used = barrow.do(f"use Ilse {WAND}")
    barrow.given("stash open Chest", f"give Ilse Chest {WAND}", "give Chest Bram --everything")
    assert charges(barrow, "Bram") == [1]
    barrow.do(f"void {used}")
    assert charges(barrow, "Bram") == [2]
    barrow.do("undo")
    barrow.do(f"use Bram {WAND}")
    assert barrow.refused(f"use Ilse {WAND} --before {used}") == {"no-charges"}
    assert barrow.json("verify")["ok"]


def test_initiative_is_rolled_once_for_a_kind_and_kept_by_a_correction(barrow):
    started = barrow.do("fight start --foe Ghoul=2")
    barrow.do("fight join --foe Ghoul")
    rolled = {name: place["order"]["initiative"] for name, place in places(barrow).items()}
    assert rolled["Ghoul 1"] == rolled["Ghoul 2"] == rolled["Ghoul 3"]
    assert rolled["Ilse"] - 2 in range(1, 21)
    barrow.do(f"amend {started} --initiative Bram=40")
    assert {name: place["order"]["initiative"] for name, place in places(barrow).items()} == rolled | {"Bram": 40}


def test_a_foe_has_middling_stats_and_follows_the_formulas(barrow):
    barrow.do("fight start --foe Rat --value HP=3 --value Grace=14 --value damage=1d2")
    assert barrow.numbers("Rat", "HP", "Might", "Guard", "edge") == [3, 10, 12, 2]
    assert barrow.refused("fight join --foe Mist --value Grace=3") == {"down"}


def test_an_attack_needs_its_ammunition_and_a_correction_keeps_its_dice(barrow):
    barrow.given("drop Ilse Arrow --quantity 19", GHOULS)
    shot = barrow.do("fight hit ghoul1 7 3")
    assert places(barrow)["Ghoul 1"]["current"] == {"HP": 11}
    assert barrow.refused("fight hit ghoul1 --by Ilse") == {"not-owned"}
    barrow.do(f"amend {shot} --bonus 1")
    assert places(barrow)["Ghoul 1"]["current"] == {"HP": 11 - (3 + 2)}
    barrow.do(f"amend {shot} --d20 20")
    assert places(barrow)["Ghoul 1"]["current"] == {"HP": 11 - (2 * 3 + 2)}
    barrow.do("fight hit ghoul2 15 --by Ilse --weapon unarmed")
    assert places(barrow)["Ghoul 2"]["current"] == {"HP": 10}


def test_the_loot_is_listed_or_given_and_follows_the_fallen(barrow):
    barrow.given("stash open Chest", GHOULS, "damage ghoul1 --hp 11")
    felled = barrow.do("damage ghoul2 --hp 11")
    assert "and 2 × Rope. To take that: registrar amend" in " ".join(barrow.text("fight end --dry-run").split())
    barrow.do("fight end --loot Chest")
    assert barrow.numbers("Chest", "counters.cp", "inventory") == [
        600,
        [{"item": "Rope", "quantity": 2, "equipped": False}],
    ]
    barrow.do(f"void {felled}")
    assert barrow.numbers("Chest", "counters.cp") == 300


def test_an_operation_pays_any_games_characters(barrow):
    barrow.given("return --all", "operation open Crypt --xp 50", "deploy --all --to Crypt")
    barrow.do("operation close Crypt --at Hearth --kind other")
    assert barrow.numbers("Ilse", "counters.xp", "operation", "site") == [50, None, "Hearth"]


def test_a_value_can_read_pools_places_and_traits(gm):
    more = 'Speed = "6 - carried.weight // 10 - equipped.weight - deployed + at_site - (current.HP < HP)"\nedge'
    gm.given(f"game load {gm.file('game.toml', EMBERDEEP.replace('edge', more, 1))}")
    gm.do(f"character add Cy {SCORES} --origin Human --class Warden --roll 9 --pending")
    steps = ["buy Cy Rope", "approve Cy", "buy Cy Longsword --equip", "deploy Cy --to Pit", "damage Cy --hp 1"]
    speeds = [gm.do(step) and gm.numbers("Cy", "Speed") for step in [*steps, "arrive Cy --at Inn --kind other"]]
    assert speeds == [5, 5, 2, 1, 0, 2]


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('"15 gp"', '"15 pg"', "item: 'Longsword': price: There is no coin or counter"),
        ('"15 gp"', '"15 xp"', "is not money"),
        ("cp = 1 }", "cp = 2 }", "coins: money must name the smallest"),
        ("gp = 100", "all = 100", "coins: all: registrar award already uses --all"),
        ("slot_table[Mage]", "slot_table[Maeg]", "Did you mean Mage?"),
        ("slot_table[Mage]", "current.Slots", "goes in a circle"),
        ("carried.weight", "carried.wieght", "Did you mean weight?"),
        ('["Scorch"]', '["Scorh"]', "class: 'Mage': There is no ability"),
        ('["short", "long"]', '["shrot"]', "There is no rest"),
        ('ammunition = "Arrow"', 'ammunition = "Arow"', "Did you mean Arrow?"),
        ('"3 gp"', '"2d6 gp"', "has dice, and loot is fixed"),
        ('"5 cp"', '"0.5 cp"', "0.5 cp is not a whole number of cp"),
        ('"3 gp"', '"3 pg"', "neither an amount of money nor an item"),
        ('"d20 + target.grace_mod <', '"2d6 + target.grace_mod <', "one roll cannot be for both"),
        ("target.Guard", "target.Gard", "Did you mean target.Guard?"),
        ('"Wits >= 13"', '"1d6 >= 3"', "cannot roll dice"),
        ('name = "Mage"', 'name = "Wits"', "already a name under stats"),
    ],
)
def test_a_mistake_is_refused_with_its_place(gm, old, new, told):
    assert old in EMBERDEEP
    assert told in " ".join(gm.fails(f"game load {gm.file('game.toml', EMBERDEEP.replace(old, new, 1))}").split())


def test_a_files_own_names_win_over_the_formats(gm):
    game = """name = "Old"
pools = ["HP"]
stats = { rolled = [1, 20], deployed = [0, 9], site = [0, 9], d6 = [1, 6] }
values = { HP = "rolled + deployed + d6" }
item = [{ name = "Tonic", heal = { HP = "d20" }, effect = { name = "Warm", turns = 2 } }]"""
    assert "never act without a [fight]. See Tonic" in " ".join(
        gm.text(f"game load {gm.file('old.toml', game)}").split()
    )
    gm.given("character add A --set rolled=20 --set deployed=5 --set site=2 --set d6=1", "deploy A --to Pit")
    gm.given("damage A --hp 25", "grant A Tonic", "use A Tonic --roll 17")
    assert gm.numbers("A", "HP", "current.HP") == [26, 18]
    assert gm.json("explain A site")["value"] == 2
    for option in ("--turns 2", "--each-turn HP=-1", "--skips-turns"):
        assert "has no fights" in " ".join(gm.fails(f"effect add A Ill {option}").split())


def test_a_fight_can_still_be_read_once_the_game_has_none(barrow):
    barrow.given(GHOULS, "fight hit ghoul1 19 3", "fight end")
    peaceful = (
        EMBERDEEP[: EMBERDEEP.index("# In an act's")]
        + EMBERDEEP[EMBERDEEP.index("[[rest]]") : EMBERDEEP.index("# A foe is")]
    )
    barrow.do(f"game load {barrow.file('game.toml', peaceful)}")
    assert "fought 2 × Ghoul" in barrow.text("recap")
    barrow.text("publish site")
    assert "has no rules for fights" in barrow.fails(GHOULS)


def test_a_game_may_throw_another_die_for_each_target(gm):
    game = """name = "Drift"
pools = ["Hull"]
values = { Hull = 20, Aim = 1 }
fight = { die = "2d6", lands = "die + Aim >= 8", damage = "1d6 + die - 7" }"""
    gm.given(f"game load {gm.file('drift.toml', game)}", "character add Kit", "fight start --foe Drone --value Hull=9")
    assert "2d6 cannot show 13" in gm.fails("fight hit Drone 13 --by Kit")
    gm.given("fight hit Drone 6 6 --by Kit", "fight hit Drone 10 2 --by Kit")
    assert gm.numbers("Drone", "current.Hull") == 9 - (2 + 10 - 7)


def test_a_file_that_loads_the_game_may_stop_in_the_middle_of_a_past_evening(gm):
    gm.given(*evening_until("fight hit ghoul2"))
    assert gm.json("fight board")["turn"] == "Bram"


def test_a_misspelled_trait_is_pointed_out(gm):
    text = (EXAMPLES / "emberdeep.toml").read_text("utf-8").replace("{ weight = 10 }", "{ wieght = 10, shine = 1 }")
    answer = " ".join(gm.text(f"game load {gm.file('game.toml', text)}").split())
    assert "the trait wieght of" in answer
    assert "shine" not in answer


def test_a_foe_s_each_turn_is_not_sent_to_its_victims(gm):
    text = (EXAMPLES / "emberdeep.toml").read_text("utf-8").replace("xp = 400", "xp = 400\neach_turn = { HP = 1 }")
    assert "goes to whoever the foe hits" in " ".join(gm.fails(f"game load {gm.file('game.toml', text)}").split())


def test_a_delay_keeps_a_rolled_initiative_for_the_next_round(barrow):
    barrow.given(GHOULS, "fight delay --after Bram")
    turns = [barrow.json("fight pass")["turn"] for _ in range(5)]
    assert turns == ["Ghoul 2", "Bram", "Ilse", "Ilse", "Ghoul 1"]


def test_an_amendment_gives_a_die_for_every_target_or_none(barrow):
    barrow.given("fight start --foe Ghoul=2 --initiative Ilse=18 --initiative Ghoul=12 --initiative Bram=5")
    use = barrow.do("fight use Scorch ghoul1 ghoul2 --roll 6 --d20 4 --d20 14")
    assert "has 2 targets" in barrow.fails(f"amend {use + 2} --d20 3")
    barrow.do(f"amend {use + 2} --d20 4 3")
    ghouls = [each for each in barrow.json("fight board")["combatants"] if each["side"] == "foes"]
    assert [each["current"]["HP"] for each in ghouls] == [11 - 9, 11 - 9]
