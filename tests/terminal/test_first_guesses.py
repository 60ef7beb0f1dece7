"""What a GM types before reading any help."""

import pytest

from tests.gm import EVEN, PLAIN


def test_two_stats_with_a_comma(academy):
    academy.given("award Ada --xp 1000", "level-up Ada --train STR,con")
    assert academy.numbers("Ada", "STR", "CON", "class_credits") == [13, 13, 0]


def test_one_word_of_an_item_or_a_site(academy):
    academy.given(
        'site approve "Reedwatch Post"', "buy Ada sabre --equip", "grant Ada charm", "arrive Ada --at reedwatch"
    )
    academy.given('grant Ben "Old Sabre"', "grant Ben Charm --unlisted", "drop Ben sabre")
    ada = academy.sheet("Ada")
    assert ([each["item"] for each in ada["inventory"]], ada["site"]) == (
        ["Training Sabre", "Ox Charm"],
        "Reedwatch Post",
    )
    assert [each["item"] for each in academy.sheet("Ben")["inventory"]] == ["Charm"]
    assert 'could be "Training Sabre" or "Old Sabre"' in academy.fails("buy Ben sabre")


def test_a_bare_amount_is_in_the_usual_unit_or_else_is_asked_about(academy):
    academy.given("damage Ada Ben 12", "heal --all 5", "spend Ada 40", "give Ada Ben 100")
    assert [academy.numbers(name, "current.HP", "credits") for name in ("Ada", "Ben")] == [[25, 860], [25, 1100]]
    assert "Say of what: --xp 500, --jp 500" in academy.fails("award Ada 500")
    assert "no unit" in academy.fails("damage Ada --amount 3 --ki 1")
    academy.do(f"amend {academy.do('damage Ada 1')} --amount 2")
    assert academy.numbers("Ada", "current.HP") == 23


def test_a_wrong_field_suggests_a_few(academy):
    assert "defense.physical" in academy.fails("explain Ada physical")
    for field in ("attac", "zzz"):
        assert 0 < academy.fails(f"explain Ada {field}").count(",") < 6
    assert all(each in academy.fails("explain Ada zzz") for each in ("level", "STR"))


def test_a_gift_of_gear_may_be_worn_at_once_and_is_known_in_any_word_order(academy):
    academy.catalog('academy.item = [{ name = "Charm of Oxen", kind = "accessory", modifiers = { STR = 3 } }]')
    granted = academy.do('grant Ada "Oxen Charm" --equip')
    academy.do(f"amend {granted} --quantity 2")
    assert academy.sheet("Ada")["inventory"] == [{"item": "Charm of Oxen", "quantity": 2, "equipped": True}]


def test_a_plus_sign_never_sets_a_score(gm):
    gm.do(f"fighter add Gar {PLAIN}")
    assert "cannot add to it" in gm.fails("revise Gar --ps +2")


def test_a_fighters_standing_has_xp_and_gold(gm):
    gm.given("session start", f"fighter add Gar {PLAIN}", "award Gar --xp 150 --gold 4", "heal Gar --hp 1")
    assert "150 XP, 4 gold" in gm.text("roster")
    assert "had nothing to heal" in gm.text("recap --full")


def test_a_game_of_ones_own_is_worded_right(gm):
    game = gm.file("g.toml", 'name = "Fen"\nnoun = "adventurer"\ncounters = { gold = 0 }')
    gm.given("session start", f"game load {game}", "character add Pip")
    assert "Pip, an adventurer" in gm.fails("award Pip --gp 5")
    assert "Pip is an adventurer" in gm.fails("unlock Pip Sage")
    assert "loaded" not in gm.text("recap")


def test_a_long_answer_says_each_thing_once(academy):
    academy.given(*(f"enroll {name} --squad sage {EVEN} --approve" for name in ("Cy", "Di", "Ed", "Flo")))
    academy.given("operation open Marsh --xp 100 --credits 5", "deploy --all --to Marsh", "award Cy --xp 1")
    lines = academy.text("operation close Marsh --at Academy").splitlines()
    assert [line.partition("  ")[2] for line in lines[1:-1]] == [
        "Each of Ada, Ben, Cy, Di, Ed and Flo gained 100 XP and 5 Credits.",
        "Each of Ada, Ben, Cy, Di, Ed and Flo arrived at Mantodean Academy.",
        "XP 0 → 100",
        "XP 1 → 101",
        "Credits 1,000 → 1,005  back from Marsh  at Mantodean Academy",
    ]


def test_equipping_swaps_as_one_deed_and_a_ruling_wears_both(academy):
    def worn():
        return [each["item"] for each in academy.sheet("Ada")["inventory"] if each["equipped"]]

    academy.given("grant Ada sabre --equip", "grant Ada rod")
    swap = academy.do("equip Ada rod")
    assert worn() == ["Ember Rod"]
    academy.do(f"equip Ada rod --note Again --replace {swap}")
    assert worn() == ["Ember Rod"]
    academy.given("void " + str(academy.log()[-1]["seq"]), f"void {swap + 1}")
    assert worn() == ["Training Sabre"]
    academy.do("equip Ada rod --ruling 'Four arms'")
    assert worn() == ["Training Sabre", "Ember Rod"]


def test_the_roster_says_who_has_an_item(academy):
    academy.given(f"enroll Shade --squad sage {EVEN} --npc", "grant Shade charm", "grant Ben charm --quantity 2")
    rows = [line.split() for line in academy.text("roster --has charm").splitlines()[1:]]
    assert rows == [["Ben", "Ox", "Charm", "2"], ["Shade", "Ox", "Charm", "1"]]
    assert [each["name"] for each in academy.roster("--has charm --players")] == ["Ben"]
    assert academy.text("roster --has sabre") == 'Nobody has "sabre".\n'


def gear(gm, name="Ada"):
    return {each["item"]: each["quantity"] for each in gm.sheet(name)["inventory"]}


@pytest.mark.parametrize(
    ("items", "bought"),
    [
        ('"Training Sabre" "Padded Jacket"', {"Training Sabre": 1, "Padded Jacket": 1}),
        ("Training Sabre jacket", {"Training Sabre": 1, "Padded Jacket": 1}),
        ("3 Rations", {"Ration": 3}),
        ("sabre 3 Ration", {"Training Sabre": 1, "Ration": 3}),
        ("Ration x3 sabre x2", {"Ration": 3, "Training Sabre": 2}),
        ("2 Old Boot --price 1", {"Old Boot": 2}),
    ],
)
def test_buying_several_items(academy, items, bought):
    academy.do(f"buy Ada {items}")
    assert gear(academy) == bought


def test_several_items_are_recorded_whole_and_corrected_one_by_one(academy):
    assert academy.refused("buy Ada sabre 9999 Ration") == {"not-enough-credits"}
    for line in ("2 Ration 3", "2 3 Ration", "2 Ration --qty 3", 'sabre "Ox Charm" --price 1', "0 Ration"):
        academy.fails(f"buy Ada {line}")
    assert "one item or two" in academy.fails("grant Ada Silver Charm")
    first = academy.do("buy Ada sabre 3 Ration")
    academy.do(f"amend {first + 1} --qty 2")
    assert gear(academy) == {"Training Sabre": 1, "Ration": 2}
    academy.do("undo")
    academy.do("undo")
    assert gear(academy) == {}


def test_a_notes_line_with_several_items_is_redone(academy):
    academy.text(f"run {academy.file('night.txt', 'buy Ada sabre 3 Ration jacket')}")
    academy.text(f"run {academy.file('night.txt', 'buy Ada sabre 2 Ration')} --redo")
    assert gear(academy) == {"Training Sabre": 1, "Ration": 2}
    academy.text("verify")


def test_a_stash_is_split_among_the_party_and_keeps_the_rest(academy):
    academy.given("stash open Chest", "award Chest --credits 301", "give Chest 100 --split")
    assert "keeps the 1 Credit" in academy.text("give Chest --split")
    assert [each["credits"] for each in academy.roster()] == [1150, 1150]
    assert "too little" in academy.fails("give Chest --split")
    assert academy.refused("give Chest --split --credits 10") == {"not-enough-credits"}
    assert "--split" in academy.fails("give Chest --credits 1")
    academy.do("undo")
    assert [each["credits"] for each in academy.roster()] == [1050, 1050]


def test_todo_leaves_out_an_npcs_unspent_points(academy):
    academy.given(*(f"enroll {who} --squad sage {EVEN} --approve --level 3" for who in ("Cy", "Shade --npc")))
    assert {each["character"] for each in academy.json("todo")["todo"]} == {"Cy"}


def test_single_quotes_in_a_notes_file_do_not_become_part_of_a_name(academy):
    notes = academy.file("night.txt", "stash open 'Party Chest'")
    assert "Use double quotes" in academy.fails(f"run {notes}")


def test_the_start_of_a_word_finds_a_name_that_must_be_known_and_never_makes_loot_one(academy):
    academy.given("award all 1000 xp", "level-up Ada --class inf", "effect add Ada Poisoned", "effect end Ada poison")
    academy.given("grant Ada Rat", "grant Ada sabre jacket", "equip Ada sab Padded Jacket")
    ada = academy.sheet("Ada")
    assert (ada["classes"], ada["effects"]) == ({"Infantry": 2}, [])
    assert {each["item"]: each["equipped"] for each in ada["inventory"]} == {
        "Rat": False,
        "Training Sabre": True,
        "Padded Jacket": True,
    }


def test_an_objective_goes_by_a_word_and_a_group_alone_shows_its_list(academy):
    academy.given('operation open Marsh --objective "Find the bell" --objective "Find the key"', "op done Marsh key")
    assert "could be" in academy.fails("operation mark Marsh find done")
    assert "1 of 2 done" in academy.text("operation")
    academy.do("operation mark Marsh 1 done")
    assert "2 of 2 done" in academy.text("operation")


def test_money_is_never_granted_as_an_item(academy):
    academy.do("loot Ada 250 credits")
    assert academy.numbers("Ada", "credits", "inventory") == [1250, []]


def test_other_words_for_renaming_splitting_and_searching(academy):
    academy.given("stash open Chest", "award Chest --credits 200", 'rename Ada "Ada Quill"', "split Chest 150")
    academy.given('note "The keeper lied." --gm')
    assert academy.numbers("Quill", "credits") == 1075
    assert academy.text("stash show Chest") == academy.text("sheet Chest")
    assert academy.numbers("Chest", "credits") == 50
    assert "The keeper lied." in academy.text("search keeper")
    assert "keeper" not in academy.text("journal --players")
