import shlex

import pytest

from cli.invocation.menu import COMMANDS
from cli.invocation.program import manual_of
from tests.gm import EVEN, EXAMPLES, PLAIN


@pytest.fixture
def chest(evening):
    evening.do("stash open 'Party Chest'")
    return evening


def holdings(gm, name):
    sheet = gm.sheet(name)
    return sheet["credits"], {each["item"]: each["quantity"] for each in sheet["inventory"]}


def test_it_trades_like_a_character(chest):
    chest.given(
        *("award Chest --credits 100", "give Ada Chest --credits 50", "spend Chest --credits 10"),
        *("buy Chest Rope --price 7 --quantity 4", "sell Chest Rope --price 2", "drop Chest Rope", "grant Chest Gem"),
        *("give Chest Ben Rope", "award --all --credits 1000"),
    )
    assert holdings(chest, "Chest") == (114, {"Rope": 1, "Gem": 1})
    assert [term["amount"] for term in chest.json("explain Chest credits")["terms"]] == [100, 50, -10, -28, 2]
    assert chest.refused("spend Chest --credits 115") == {"not-enough-credits"}
    assert "does not apply" in chest.fails("award Chest --xp 1")
    assert "Rope · Gem" in chest.text("sheet Chest")
    roster = chest.json("roster")
    assert [[each["name"] for each in roster[key]] for key in roster] == [["Ada", "Ben"], ["Party Chest"]]
    assert chest.refused("stash open ADA") == {"name-taken"}
    chest.do(f"amend {chest.history('Chest')[0]['seq']} --name Purse")
    assert holdings(chest, "Purse")[0] == 114


def test_every_command_s_example_takes_a_stash_or_says_why_not(demo):
    demo.given("stash open Chest --on 2026-01-10", "stash open Sack --game battle-values --on 2026-01-10")
    stashes = {"Mira": "Chest", "Tobin": "Chest", "Zoë": "Chest", "Garrick": "Sack", "Bandit": "Sack"}
    accepted = set()
    for example in (each for name in COMMANDS for each in manual_of(name)[1]):
        words = shlex.split(example)[1:]
        for index in (index for index, word in enumerate(words) if word in stashes):
            line = [*words[:index], stashes[words[index]], *words[index + 1 :]]
            answer = demo.copy("trial.db").type(line)
            assert answer.code in (0, 1, 2) and "damaged" not in answer.err, line
            accepted |= {line[0]} if answer.code == 0 else set()
    assert accepted == {"award", "explain", "grant", "history", "note", "replay", "sheet"}


def test_the_remainder_of_a_split_follows_its_corrections(chest):
    seq = chest.do("award --all --credits 101 --xp 3 --split")

    def credits():
        return [holdings(chest, name)[0] for name in ("Ada", "Ben", "Chest")]

    assert credits() == [1050, 1050, 1]
    for line, expected in [
        (f"amend {seq} Ada --credits 7", [1007, 1050, 1]),
        (f"award --all --credits 20 --split --replace {seq}", [1010, 1010, 0]),
        (f"amend {seq} --credits 31", [1015, 1015, 1]),
        (f"award --all --credits 31 --replace {seq}", [1031, 1031, 0]),
        ("undo", [1015, 1015, 1]),
    ]:
        chest.do(line)
        assert credits() == expected, line


def test_a_remainder_needs_exactly_one_stash_and_someone_in_view(chest):
    chest.given(*(f"enroll {name} --squad scout {EVEN} --npc --approve" for name in ("Spy", "Mole")))
    chest.given("award Spy Mole --credits 3 --split", "award --all --credits 3 --split --on 2026-01-05")
    chest.given("stash open Cellar", "award --all --credits 3 --split")
    assert [each["credits"] for each in chest.json("roster")["stashes"]] == [0, 0]


def test_an_estate_is_given_whole(chest):
    chest.given('buy Ada "Training Sabre" --price 100', 'equip Ada "Training Sabre"', "grant Ada Gem --quantity 2")
    chest.given("award Ada --xp 5", "retire Ada --dead")
    seq = chest.do("give Ada Chest --everything")
    assert (holdings(chest, "Ada"), holdings(chest, "Chest")) == ((0, {}), (900, {"Training Sabre": 1, "Gem": 2}))
    assert "nothing to give" in chest.fails("give Ada Chest --everything")
    assert "no item or amount" in chest.fails("give Ben Chest --everything --credits 1")
    chest.do(f"amend {seq} --ruling Willed")
    assert (holdings(chest, "Chest")[0], chest.numbers("Ada", "xp")) == (900, 5)


def test_a_loot_list_imports_to_a_stash(chest):
    loot = chest.file("loot.csv", "Item,Quantity\nRation,3\nPearl of Dawn,1\n")
    for _ in range(2):
        chest.text(f"import {loot} --for Chest")
        assert holdings(chest, "Chest") == (0, {"Ration": 3, "Pearl of Dawn": 1})


def test_a_split_in_a_table_leaves_its_remainder_once(chest):
    for credits, options, expected in [(101, "", 1), (101, "", 1), (103, "--update", 1), (104, "--update", 0)]:
        table = chest.file("pay.csv", f"Date,Name,Credits\n2026-01-11,Ada & Ben,{credits}\n")
        chest.text(f"import {table} --split {options}")
        assert [holdings(chest, name)[0] for name in ("Ada", "Chest")] == [1000 + credits // 2, expected]


def test_each_game_has_its_own_stashes(stair):
    stair.given(
        "stash open Mule", "award --all --gold 9 --split", "give Pike Mule --everything", "note Hm --about Mule"
    )
    assert stair.sheet("Mule")["counters"] == {"gold": 179}
    assert stair.numbers("Pike", "counters.gold", "counters.xp") == [0, 350]
    stair.given(f"fighter add Gar {PLAIN}", "stash open Sack --game battle-values", "award Sack --gold 5")
    stair.given("give Sack Gar --gold 2", "effect add Gar Lame --days 1", "fighter new-day --all", "clock pass 1")
    assert (stair.numbers("Sack", "gold"), stair.sheet("Gar")["effects"]) == (3, [])
    assert "Lanternfall" in stair.fails("give Mule Sack --gold 1")
    stair.text("publish site")


def test_a_new_edition_of_a_game_minds_what_a_stash_holds(stair):
    text = (EXAMPLES / "lanternfall.toml").read_text("utf-8")
    stair.do(["game", "load", stair.file("gems.toml", text.replace("xp = 0", "xp = 0\ngems = 0"))])
    stair.given("stash open Mule", "award Mule --gems 2")
    assert "while Mule has it" in stair.fails(f"game load {EXAMPLES / 'lanternfall.toml'}", code=1)
    assert "while Ottoline has it" in stair.fails(
        ["game", "load", stair.file("w.toml", text.replace("Wits", "Will"))], code=1
    )
