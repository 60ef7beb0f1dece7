"""Lines that only the campaign can make sense of."""

import re
import shlex

import pytest

from cli.invocation.fighting import in_full
from cli.invocation.program import command_named
from cli.invocation.workspace import Workspace
from tests.gm import EVEN, EXAMPLES, PLAIN


def offered(message):
    return [line.strip().removeprefix("registrar ") for line in message.splitlines() if line.startswith("  registrar")]


def gear(gm, name, *, equipped=False):
    return {each["item"]: each["quantity"] for each in gm.sheet(name)["inventory"] if each["equipped"] or not equipped}


def test_other_spellings_of_a_command(academy):
    academy.given("stash open Chest", "operation open Marsh", "grant Ada 3 Ration")
    workspace = Workspace(academy.location)
    for typed, meant in {
        "Edit Ada --name Ida": "revise Ada --name Ida",
        "train Ada Sword Drill": "learn Ada Sword Drill",
        "spend Ada --class Scout": "certify Ada Scout",
        "level-up Ada AGI Scout": "level-up Ada --train AGI --class Scout",
        "check Ada DEX --dc 14": "roll Ada DEX --dc 14",
        "check Ada xp=0": "check Ada xp=0",
        "give Ada Ration": "grant Ada Ration",
        "give Ada Bne Ration": "give Ada Bne Ration",
        "pay Ada Ben 5": "give Ada Ben 5",
        "pay Ada 5 for Ben": "spend Ada 5 for Ben",
        "stash put Ada Ration": "give Ada Ration --to Chest",
        "take Ada Ration --from Chest": "give Ada Ration --from Chest",
        "sell Ada all Rations": "sell Ada 3 Ration",
        "award Ada 2 Ration": "grant Ada 2 Ration",
        "award Ada Bne": "award Ada Bne",
        "deploy Ada Ben Marsh": "deploy Ada Ben --to Marsh",
        "operation mark Marsh --complete 1 2": "operation mark Marsh '1 and 2' done",
        "fight heal Ada 2": "heal Ada 2",
        "check Ada xp": "check Ada xp",
        "damage Ada 3 'Fell off the wall'": "damage Ada 3 --note 'Fell off the wall'",
        "damage Ada 3 'Zed Unknown'": "damage Ada 3 'Zed Unknown'",
        "kill Ada": "retire Ada --dead",
        "hp Ada -3": "damage Ada 3",
        "long rest": "recover --all",
        "effect Ada Wet": "effect add Ada Wet",
        "clock +2w": "clock pass 14",
        "deploy party": "deploy --to Marsh --all",
        "objective done 1": "operation mark Marsh 1 done",
        "history Ada xp": "history Ada --field xp",
        "train Ada INT 2": "train Ada INT INT",
        "clock pass 1 night": "clock pass 1",
        "fight surrender Wolf": "fight leave Wolf --note Surrendered",
        "fight Ada attack Wolf 12": "fight hit Wolf 12 --by Ada",
        "fight The Hit": "fight start The Hit",
        "note list": "journal",
        "session edn": "session edn",
    }.items():
        assert in_full(shlex.split(typed), workspace, command_named) == shlex.split(meant)


def test_a_command_on_one_character_takes_several_as_one(academy):
    first = academy.do("buy Ada Ben 2 Ration")
    academy.given(f"amend {first} --quantity 3", "buy party jacket", "equip --all --except Ben all")
    assert [gear(academy, name) for name in ("Ada", "Ben")] == [{"Ration": 3, "Padded Jacket": 1}] * 2
    assert [gear(academy, name, equipped=True) for name in ("Ada", "Ben")] == [{"Padded Jacket": 1}, {}]
    academy.do("spend Ben 800")
    assert academy.refused("buy --all sabre") == {"not-enough-credits"}
    assert "Give names or --all" in academy.fails("drop Ada Ration --all")


def test_everyone_who_is_ready_levels_up(academy):
    academy.do("award Ada 1000 xp")
    assert "not ready for a level: Ben" in academy.text("level-up --all")
    assert [each["level"] for each in academy.roster()] == [2, 1]


def test_two_readings_are_both_offered_and_each_does_its_own(academy):
    academy.given(f'enroll "Tom Marsh" --squad sage {EVEN} --approve', 'stash open "Party Chest"')
    for line in offered(academy.fails("grant Ada Marsh Longbow")) + offered(academy.fails("award party 7 credits")):
        academy.do(line)
    assert [gear(academy, name) for name in ("Ada", "Tom")] == [{"Marsh Longbow": 2}, {"Marsh Longbow": 1}]
    assert [academy.numbers(name, "credits") for name in ("Ben", "Chest")] == [1007, 7]
    academy.given("grant Ben sabre rod")
    assert "cannot have both" in academy.fails("equip Ben all")


def test_last_and_a_range_stand_for_an_entry(academy):
    first = academy.do("award all 500 xp")
    academy.do(f"amend {first}–{first + 1} --xp 50")
    academy.do("amend last --xp 5")
    academy.do("buy Ada sabre jacket")
    assert "several things" in academy.fails("amend last --quantity 2")
    academy.do("void last")
    academy.do("award Ben 7 xp --replace last")
    assert ([each["xp"] for each in academy.roster()], gear(academy, "Ada")) == ([5, 7], {})


def test_a_fight_may_start_without_its_foes_and_end_with_an_award(academy):
    academy.do("fight start Cellar")
    academy.do("foe add Rat --hp 30 --ap 99")
    assert academy.json("fight board")["turn"] == "Rat"
    assert offered(academy.fails("hit 9")) == ["fight hit Ada 9", "fight hit Ben 9"]
    assert offered(academy.fails("fight hit Ada Rat"))[0] == "fight hit Rat --by Ada"
    academy.do("fight hit Rat Ada --roll 9")
    academy.do("kill rat")
    assert [each["kind"] for each in academy.json("todo")["todo"]] == ["fight"]
    academy.do("fight end --xp 101 --split")
    assert [each["xp"] for each in academy.roster()] == [50, 50]


def test_closing_an_operation_may_add_to_its_reward(academy):
    academy.given("operation open Bell --xp 10 --objective Ring --objective Run", "deploy Ada", "op mark all done")
    academy.do("operation close --xp 5")
    assert [each["xp"] for each in academy.roster()] == [15, 0]
    assert "2 of 2 done" in academy.text("operation")


def test_a_roll_adds_the_modifier_and_a_heal_with_no_amount_is_whole(academy):
    academy.given("effect add Ada Quick DEX+8", "damage all 9", "heal Ada full")
    assert academy.json("roll Ada DEX")["dice"] == f"1d20+{academy.sheet('Ada')['modifiers']['DEX']}"
    assert [line.split("'")[0] for line in academy.text("roll --all DEX").splitlines()] == ["Ada", "Ben"]
    assert [academy.json(f"roll Ada DEX --dc {dc}")["success"] for dc in (2, 40)] == [True, False]
    assert [academy.numbers(name, "current.HP") for name in ("Ada", "Ben")] == [32, 23]
    assert [each["effect"] for each in academy.json("effect list")["effects"]] == ["Quick"]
    academy.given("effect add Ada Wet", "effect end Ada all")
    assert academy.sheet("Ada")["effects"] == []
    assert [each["name"] for each in academy.json("catalog list sabres")["catalog"]] == ["Training Sabre"]


def test_the_units_and_rests_of_a_game_of_ones_own(gm):
    gm.text(f"game load {EXAMPLES / 'emberdeep.toml'}")
    gm.given("character add Pip Might=12 Grace=12 Wits=12 --class Warden --origin Human", "award Pip 5 gp 3sp")
    assert "30 gp 3 sp" in gm.text("sheet Pip")
    assert offered(gm.fails("rest Pip")) == ["recover Pip --rest short", "recover Pip --rest long"]


def test_all_means_the_game_of_those_at_the_table(academy):
    academy.given(f"fighter add Gar {PLAIN}", "session start --with Gar", "award --all --xp 3")
    assert academy.numbers("Gar", "xp") == 3


@pytest.mark.parametrize("way_out", [0, 1])
def test_a_level_dated_before_the_arrival_is_not_told_to_arrive_again(academy, way_out):
    academy.given("deploy Ada --to Marsh --on 2026-01-02", "award Ada 1000 xp --on 2026-01-02")
    academy.do("arrive Ada --at Academy --on 2026-01-09")
    lines = academy.fails("level-up Ada --on 2026-01-05", 1).splitlines()
    academy.do([line.partition("registrar ")[2] for line in lines if "registrar " in line][way_out])
    if way_out:
        academy.do("level-up Ada --on 2026-01-05")
    assert academy.numbers("Ada", "level") == 2


def test_void_last_does_not_pass_over_a_void(academy):
    first = academy.do("award Ada --xp 10")
    academy.given("award Ben --xp 20", f"void {first}")
    assert "registrar undo" in academy.fails("void last")


def test_a_roll_for_everyone_leaves_out_the_absent(academy):
    academy.do("session start --absent Ben")
    assert [line.split("'")[0] for line in academy.text("roll --all DEX").splitlines()] == ["Ada"]
    assert "DEX" in academy.fails("roll Ada perception")


def test_an_amendment_is_typed_as_its_command_was(academy):
    academy.given("award Ada 500 credits")
    academy.do("amend last 50 credits")
    academy.do('note "The bel tower"')
    academy.do('amend last "The bell tower"')
    assert academy.numbers("Ada", "credits") == 1050
    assert [each["text"] for each in academy.json("journal")["entries"]] == ["The bell tower"]


def test_an_ending_offers_what_was_left_out_of_it(academy):
    academy.given("operation open Marsh", "deploy Ada --to Marsh", "fight start --with Ada --foe Rat --hp 1 --xp 30")
    academy.do("damage Rat 1")
    for line in ("fight end", "operation close Marsh"):
        offer = re.search(r"registrar\s+(amend\s+\d+\s+--\S+( SITE)?)", academy.text(line))[1]
        academy.do(offer.replace("SITE", '"Mantodean Academy"'))
    assert academy.numbers("Ada", "xp", "site") == [30, "Mantodean Academy"]


def test_self_is_whoever_takes_the_turn(academy):
    academy.given("grant Ada Ration", "fight start --with Ada --foe Rat --hp 9 --value AP=1")
    assert "Ada used Ration" in academy.text("fight use Ration on self")
