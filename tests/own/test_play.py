import pytest

from tests.gm import EXAMPLES, GM
from tests.own.conftest import GAMES

ABLE = "--set Str=16 --set Dex=9 --set Con=14 --set Int=13"


def test_the_example_gives_the_values_at_its_foot(location, tmp_path):
    gm = GM(location, tmp_path)
    gm.do("init")
    gm.do(f"run {EXAMPLES / 'lanternfall.txt'}")
    keys = ("level", "counters.xp", "counters.gold", "edge", "Guard", "current.HP", "HP", "Oil")
    assert gm.numbers("Ottoline", *keys) == [2, 350, 100, 2, 13, 18, 18, 4]
    assert gm.numbers("Pike", *keys) == [1, 350, 174, 2, 15, 5, 7, 3]
    assert [(each["system"], each["inventory"]) for each in gm.roster()] == [
        ("lanternfall", [{"item": "Buckler", "quantity": 1, "equipped": True}]),
        ("lanternfall", [{"item": "Poultice", "quantity": 1, "equipped": False}]),
    ]
    assert gm.refused("award Pike --gold 200") == {"over-laden"}
    assert gm.refused("level-up Ottoline") == {"not-enough-xp"}
    assert gm.json("verify")["ok"]


def test_the_views_need_no_more_from_the_gm(stair):
    assert stair.json("explain Ottoline guard")["formula"] == "(10 + (9 - 10) // 2 + 2) + 2"
    assert [row["command"] for row in stair.json("todo")["todo"]] == ["registrar level-up Pike"]
    assert "gold 139 → 174" in stair.text("history Pike --field gold")
    assert "**Ottoline** reached level 2" in stair.text("recap 1")
    stair.do("revise Pike --set wits=15 --name Pikeman --on 2026-03-08")
    assert "Oil 3 → 5" in stair.text("diff 2026-03-07 2026-03-08")
    stair.text("publish site")
    assert "Buckler" in next((stair.folder / "site").rglob("*ottoline*.html")).read_text("utf-8")


def test_joining(stair):
    stats = "--set Might=10 --set Grace=10 --set Wits"
    assert stair.refused(f"character add Ash {stats}=19") == {"starting-range"}
    assert stair.refused(f"character add Ash {stats}=3 --level 5") == {"level-cap"}
    assert stair.refused(f"character add Ash {stats}=3 --set gold=501") == {"over-laden"}
    assert '--set "Grace=N" --set "Wits=N"' in stair.fails("character add Ash --set Might=9")
    assert "set twice" in stair.fails(f"character add Ash {stats}=3 --set might=4")
    assert "registrar enroll" in stair.fails("character add Ash --game academy")
    stair.do(f"character add Ash {stats}=18 --set XP=1000 --set gold=0 --level 3 --player Kim")
    assert stair.numbers("Ash", "status", "level", "counters", "player") == [
        "active",
        3,
        {"xp": 1000, "gold": 0},
        "Kim",
    ]
    stair.do("revise Ash --set Wits=21")
    assert "award Ash --gold 7" in stair.fails("revise Ash --set gold=7")


def test_two_games_keep_apart(stair):
    stair.do(f"game load {GAMES / 'highroad.toml'}")
    assert "lanternfall or the-high-road" in stair.fails(f"character add Wren {ABLE}")
    stair.do(f'character add Wren --game "The High Road" {ABLE}')
    assert "no item" in stair.fails("buy Wren Buckler")
    assert "Wren is a wayfarer" in stair.fails("give Pike Wren Poultice")


def test_a_cumulative_table_to_level_twenty(gm):
    gm.given(f"game load {GAMES / 'highroad.toml'}", f"character add Wren {ABLE}", "award Wren --xp 37999")
    gm.given(*["level-up Wren"] * 18)
    assert gm.refused("level-up Wren") == {"not-enough-xp"}
    gm.given("award Wren --xp 1", "level-up Wren", "buy Wren Greataxe --equip", "buy Wren Amulet --equip")
    assert gm.refused("level-up Wren") == {"level-cap"}
    assert gm.numbers("Wren", "counters.XP", "HP", "Defence", "Attack") == [38_000, 20 * (6 + 4), 9, 6 + 3 + 1]
    gm.given("spend Wren --spell-slots 4", "grant Wren Shield")
    assert gm.numbers("Wren", "current.Spell Slots") == 10 + 1 - 4
    assert "unequipped" in gm.text("equip Wren Shield")


def test_a_level_may_be_paid_for(gm):
    game = 'name = "G"\ncounters = { xp = 12 }\nlevels = { counter = "XP", needs = [7, 6], spends = true }'
    gm.given(f"game load {gm.file('g.toml', game)}", "character add Wren", "level-up Wren")
    assert gm.numbers("Wren", "level", "counters.xp") == [2, 5]
    assert gm.refused("level-up Wren") == {"not-enough-xp"}


@pytest.fixture
def embers(gm):
    gm.given(f"game load {GAMES / 'embers.toml'}", "session start", "character add Moth --set Body=2 --set Mind=1")
    return gm


def test_points_are_earned_and_spent_without_levels(embers):
    embers.given("award Moth --story-points 7", "spend Moth --story-points 4")
    assert embers.numbers("Moth", "counters.Story Points", "Poise") == [6, 2]
    assert embers.refused("spend Moth --story-points 7") == {"not-enough-story-points"}
    assert embers.refused("level-up Moth") == {"level-cap"}
    assert "Level" not in embers.text("sheet Moth")


def test_a_value_that_divides_by_zero_stops_nothing(embers):
    assert "Share ?" in embers.text("sheet Moth")
    assert "Share ? = 10 // (1 - 1)" in embers.text("explain Moth Share")
    assert "Share ? → 5" in embers.text("revise Moth --set Mind=3")
    assert "Share 5 → ?" in embers.text("effect add Moth Dazed --mod Mind=-2")
    assert embers.numbers("Moth", "Share") == "?"
    assert embers.text("roster --csv").splitlines()[1].count(",?") == 1
    embers.text("publish site")
    assert embers.json("verify")["ok"]


def test_an_effect_or_the_clock_may_make_a_rule_false(stair):
    stair.do("effect add Pike Strong --mod Might=5 --until 2026-03-10 --on 2026-03-08")
    stair.do("award Pike --gold 400 --on 2026-03-09")
    assert stair.refused("award Pike --gold 1 --on 2026-03-11") == {"over-laden"}
    stair.given("award Pike --xp 5 --on 2026-03-11", "spend Pike --gold 4 --on 2026-03-11")
    assert stair.json("verify")["ok"]


def test_a_correction_is_judged_by_the_games_rules(stair):
    spent = stair.do("spend Pike --gold 100 --on 2026-03-08")
    awarded = stair.do("award Pike --gold 250 --on 2026-03-09")
    stair.do("effect add Pike Nimble --mod Grace=1 --on 2026-03-08")
    assert stair.objections(f"void {spent}") == [("over-laden", awarded)]


def test_tables_are_imported_by_the_games_own_columns(stair):
    roster = stair.file("r.csv", "Delver,Might,Grace,Wits,Level,Gold\nAsh,9,9,9,2,0\nBo,8,8,8,,\n")
    awards = stair.file("a.csv", "Name,XP,Gold\nAsh,10,5\nBo,,1\n")
    stair.do(f"import {roster} --on 2026-03-08")
    stair.do(f"import {awards} --on 2026-03-08 --again")
    assert stair.numbers("Ash", "level", "counters") == [2, {"xp": 10, "gold": 5}]
    assert stair.numbers("Bo", "level", "counters") == [1, {"xp": 0, "gold": 26}]
    assert stair.json(f"import {roster}")["entries"] == []


def test_an_amended_use_keeps_its_target(stair):
    stair.do("damage Ottoline --hp 9")
    used = stair.do("use Pike Poultice Ottoline --roll 1")
    stair.do(f"amend {used} --roll 4")
    assert stair.numbers("Ottoline", "current.HP") == 18 - 9 + 5


@pytest.mark.parametrize(("typed", "might"), [("+2", 9), ("-2", 5), ("2", 2)])
def test_a_signed_stat_is_a_change_to_what_is_written(stair, typed, might):
    stair.given("spend Pike --gold 174", "effect add Pike Strong --mod Might=5")
    revised = stair.do(f"revise Pike --set Might={typed}")
    stair.do(f"amend {revised} --player Kim")
    assert stair.numbers("Pike", "Might") == might + 5
    assert "award Pike --xp 7" in stair.fails("revise Pike --set xp=+7")
    assert "from 0" in stair.fails("revise Pike --set Might=-10")


def test_a_sign_is_part_of_a_score_that_may_be_below_zero(gm):
    game = gm.file("g.toml", 'name = "G"\nstats = { Cool = [-1, 2] }')
    gm.given(f"game load {game}", "character add Wren --set Cool=+1")
    assert '--set "Cool=2" or --set "Cool=3"' in gm.fails("revise Wren --set Cool=+2")
    gm.do("revise Wren --set Cool=-1")
    assert gm.numbers("Wren", "Cool") == -1


def test_a_roster_line_has_only_what_there_is(gm):
    game = 'name = "Fen"\npools = ["HP", "Slots"]\ncounters = { luck = 0, gold = 4 }\nvalues = { HP = 5, Slots = 0 }'
    gm.given(f"game load {gm.file('g.toml', game)}", "character add Wren")
    assert gm.text("roster").splitlines()[1].split() == ["Wren", "character", "HP", "5/5,", "4", "gold"]


def test_a_stash_and_a_note_need_no_more_from_the_gm(stair):
    stair.given("stash open Chest --game Lanternfall", "give Pike Chest Poultice --gold 74", "note Owes --about Pike")
    stair.given("award --all --gold 5 --split", "give Chest Ottoline --everything")
    assert [stair.numbers(name, "counters.gold") for name in ("Pike", "Chest", "Ottoline")] == [102, 0, 177]
    assert "Owes" in stair.text("history Pike")
    assert stair.json("verify")["ok"]


def test_a_roster_may_spell_out_the_usual_stats(gm):
    stats = ", ".join(f"{stat} = [1, 20]" for stat in ("STR", "DEX", "CON", "INT", "Grit"))
    game = gm.file("g.toml", f'name = "G"\nstats = {{ {stats} }}')
    gm.do(f"game load {game}")
    short = gm.file("r.csv", "Character,Class,Strength,DEX,CON,INT\nAsh,Thief,9,8,7,6\n")
    assert "characters of G has no column for Grit" in gm.fails(f"import {short}")
    whole = gm.file("r.csv", "Character,Class,Strength,DEX,CON,INT,Grit\nAsh,Thief,9,8,7,6,5\n")
    gm.do(f"import {whole}")
    assert gm.numbers("Ash", "STR", "Grit") == [9, 5]


def test_several_stats_in_one_option_are_told_apart(stair):
    told = stair.fails("character add Bo --set Might=9,Grace=10,Wits=11")
    stair.do("character add Bo " + told.partition(": ")[2].rstrip(".\n"))
    assert stair.numbers("Bo", "Might", "Grace", "Wits") == [9, 10, 11]


def test_what_was_typed_as_a_change_stays_a_change(gm):
    game = 'name = "G"\npools = ["HP"]\nstats = { Rolled = [1, 99] }\nvalues = { HP = "Rolled" }'
    gm.given(f"game load {gm.file('game.toml', game)}", "character add A --set Rolled=10")
    first, second = gm.do("revise A --set Rolled=+5"), gm.do("revise A --set Rolled=+6")
    amended = gm.do(f"amend {first} --set Rolled=+8")
    assert gm.numbers("A", "HP") == 24
    gm.do(f"amend {second} --player Kim")
    assert [term["amount"] for term in gm.json("explain A Rolled")["terms"]] == [10, 8, 6]
    gm.do(f"void {amended} {first}")
    assert gm.numbers("A", "HP") == 16
    gained = gm.do("revise A --set Rolled=+4")
    gm.do("revise A --set Rolled=-20")
    assert gm.refused(f"void {gained}") == {"not-enough-rolled"}
