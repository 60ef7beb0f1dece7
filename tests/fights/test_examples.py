"""Each example gives the turns in its comments and the values at its foot."""

import re

import pytest

from tests.fights.conftest import lines_of
from tests.gm import EXAMPLES


def play_by_hand(gm, example):
    turns, whose = 0, None
    for line in lines_of(example):
        command, _, comment = line.partition("#")
        if comment:
            assert whose.startswith(re.match(r" ([^:,]+)", comment)[1]), line
            assert gm.json("fight board")["turn"] == whose
            turns += 1
        if command.startswith("fight "):
            whose = gm.json(command)["turn"]
    assert whose is None
    return turns


@pytest.mark.parametrize("by_hand", [True, False])
def test_ambush(request, by_hand):
    gm = request.getfixturevalue("sluice" if by_hand else "term")
    assert play_by_hand(gm, "ambush.txt") == 11 if by_hand else gm.do(f"run {EXAMPLES / 'ambush.txt'}")
    assert gm.numbers("Mira", "current.HP", "HP", "xp") == [22, 35, 600]
    assert gm.numbers("Tobin", "current.HP", "HP", "xp") == [43, 43, 300]
    assert {"item": "Tonic", "quantity": 1, "equipped": False} in gm.sheet("Tobin")["inventory"]
    assert gm.numbers("Zoë", "current.HP", "HP", "current.KI", "KI", "xp") == [8, 31, 20, 26, 1300]
    assert len(gm.roster()) == 3
    assert gm.json("verify")["ok"]


@pytest.mark.parametrize("by_hand", [True, False])
def test_goblins(request, by_hand):
    gm = request.getfixturevalue("bridge" if by_hand else "gm")
    assert play_by_hand(gm, "goblins.txt") == 8 if by_hand else gm.do(f"run {EXAMPLES / 'goblins.txt'}")
    assert gm.numbers("Garrick", "current.HP", "HP", "xp") == [16, 16, 37]
    assert gm.sheet("Garrick")["cards"][0]["armor_points"] == 30
    keys = "current.HP", "HP", "current.TP", "TP", "current.MP", "MP", "evasiveness", "xp"
    assert gm.numbers("Osric", *keys) == [9, 13, 2, 3, 6, 12, 6, 37]
    assert gm.json("verify")["ok"]


def test_a_fight_on_each_database_survives_export(anywhere):
    anywhere.given("fight start --foe Rat=2 --value HP=6", "fight hit rat1 20", "fight hit Ada 9")
    anywhere.text("export log.jsonl")
    anywhere.text("--db back.db restore log.jsonl")
    assert anywhere.json("--db back.db fight board") == anywhere.json("fight board")


def test_an_edited_line_of_a_fight_is_redone(gm):
    text = (EXAMPLES / "goblins.txt").read_text("utf-8").replace("catalog load ", f"catalog load {EXAMPLES}/")
    gm.do(f"run {gm.file('notes.txt', text)}")
    gm.do(f"run {gm.file('notes.txt', text.replace('--d20 5 --damage-roll 3', '--d20 5 --damage-roll 1'))} --redo")
    assert gm.numbers("Osric", "current.HP", "xp", "evasiveness") == [11, 37, 6]
    assert gm.json("verify")["ok"]


def test_the_demo_shows_a_fight(demo):
    assert "fought 2 × Marsh Wolf for 3 rounds (Wolves in the reeds)" in demo.text("recap")


def test_the_sample_catalog_s_commented_entries_load(gm):
    sample = re.sub(r"(?m)^# (?=\[\[|\w+ = )(?!starting)", "", gm.text("catalog template"))
    gm.catalog(sample)
    assert {"Ash Hound", "Parry", "Fireball", "Goblin"} < {each["name"] for each in gm.json("catalog list")["catalog"]}
