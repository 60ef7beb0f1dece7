"""A campaign of an earlier format goes on to use all that came with format 3."""

import pytest

from tests.gm import EVEN, EXAMPLES, GM
from tests.requests.table import Sender
from tests.storage.frozen import FORMS, folder_of, rows_in, thawed

CROWN = """
[[academy.item]]
name = "Crown"
kind = "accessory"
slot = "brow"
modifiers = { INT = 4 }
secret = true

[[academy.effect]]
name = "Warded"
absorbs = { HP = 5 }
"""


@pytest.fixture(params=FORMS)
def old(request, tmp_path, number):
    return thawed(folder_of(number), request, tmp_path)


def gains(gm, field, names, *lines):
    before = [gm.numbers(name, field) for name in names]
    for line in lines:
        gm.do(line)
    return [gm.numbers(name, field) - was for name, was in zip(names, before, strict=True)]


def correct_what_was_worked_out(old):
    opened = old.do("operation open Weir --xp 100")
    old.given("deploy Mira Tobin --to Weir", 'operation close Weir --at "Mantodean Academy"')
    assert gains(old, "xp", ["Mira", "Tobin"], f"amend {opened} --xp 150 --name Sluice") == [50, 50]
    assert old.json("operation show Sluice")["party"] == ["Mira Voss", "Tobin O'Hara"]


def seat_two_tables(old):
    other = old.colleague("Noor")
    other.do("session start --on 2026-08-01 --with Zoë Ash")
    assert gains(old, "jp", ["Mira", "Tobin", "Zoë"], "award --all 7 jp") == [7, 7, 0]
    assert gains(other, "jp", ["Mira", "Zoë", "Ash"], "award --all 9 jp") == [0, 9, 9]
    old.given("stash open Purse --game academy", "award Purse --credits 21")
    assert gains(old, "credits", ["Mira", "Zoë", "Purse"], "give Purse --split") == [10, 0, -20]
    other.do("session end")


def keep_and_reveal_secrets(old):
    old.catalog(CROWN)
    old.given("grant Mira Crown --equip", f"enroll Hesk --squad sage {EVEN} --npc", "reveal Hesk --without-sheet")
    assert [old.numbers("Mira", "INT", options=who) for who in ("", "--players")] == [8 + 4, 8]
    old.do("reveal Mira Crown")
    assert old.numbers("Mira", "INT", options="--players") == 8 + 4
    assert [each["name"] for each in old.roster("--has Crown")] == ["Mira Voss"]


def use_things_that_act(old):
    old.given(*(f"catalog load {EXAMPLES / name}" for name in ("bestiary.toml", "tactics.toml")), "recover --all")
    assert gains(old, "current.HP", ["Tobin"], "effect add Tobin Warded", "damage Tobin 15") == [-15 + 5]
    assert gains(old, "current.HP", ["Tobin"], "use Mira Knit Tobin --roll 1") == [1 + 8 // 3]
    old.given("recover Garrick", "damage Garrick 9", 'grant Garrick "Staff of Mending"')
    assert gains(old, "current.HP", ["Garrick"], *["use Garrick Staff --roll 1"] * 2) == [2 * (1 + 10 // 5)]
    assert old.refused("use Garrick Staff") == {"no-charges"}


def let_a_player_take_part(old):
    old.do("revise Mira --player Kim")
    assert old.json("invite Kim --url http://127.0.0.1:8765")["token"]
    kim = Sender(old, "Kim")
    basket, note = (kim.ask(line).request for line in ("buy Mira Tonic --quantity 2", "note Hello"))
    assert gains(old, "credits", ["Mira"], f"request decline {note}", f"request grant {basket}") == [-2 * 30]
    old.do("fight start --foe Rat --value HP=1 --value AP=1 --value xp=20 --with Mira")
    old.do("fight join --foe Spider --value HP=6 --value AP=1 --hidden")
    assert [each["name"] for each in old.json("fight board --players")["combatants"]] == ["Mira Voss", "Rat"]
    assert kim.status("fight hit Rat --d20 10") == "granted"
    assert gains(old, "xp", ["Mira"], "fight end --award") == [20]


def play_a_d20_game(old):
    old.given(
        f"game load {EXAMPLES / 'emberdeep.toml'}",
        "character add Bram --game emberdeep --origin Dwarf --class Warden --roll 10 --set Might=14 --set Grace=10 "
        "--set Wits=8 --pending",
        "approve Bram",
        "buy Bram Longsword --equip",
        "fight start --with Bram --foe Ghoul --initiative Bram=15 --initiative Ghoul=12",
        "fight delay",
        "fight hit Bram 15 6",
        "effect add Ghoul Dazed --skips-turns --turns 2",
        "fight hit Ghoul 20 4",
        "fight end --award --loot Bram",
        "recover Bram --rest short --roll 1",
        'arrive Bram --at "Mantodean Academy"',
        "level-up Bram --roll 7",
    )
    most = 10 + 7 + 2 * 3
    assert old.numbers("Bram", "counters.cp", "HP", "current.HP") == [2500 - 1500 + 300, most, most - (6 + 2) + (1 + 3)]


def keep_a_calendar_with_a_festival(old):
    marsh = (EXAMPLES / "marsh-reckoning.toml").read_text("utf-8")
    calendar = 'era = "MR"\n' + marsh.replace("leap_days = 1", "leap_days = 1\nin_week = false")
    old.given(f"calendar load {old.file('calendar.toml', calendar)}", 'clock set "30 Thaw 413"', "clock pass 1")
    assert old.json("clock").items() >= {"text": "1 Highwater 413 MR", "weekday": None}.items()


def import_the_latest_rows(old):
    header = "Date,Name,Credits +,Credits -,Notes (GM only)\n"
    rows = ["2026-08-02,Zoë,100,30,Bribed\n", "2026-08-03,Zoë,5,,\n", "2026-08-04,Zoë,2,,\n"]
    assert gains(old, "credits", ["Zoë"], f"import {old.file('purse.csv', header + rows[0] + rows[1])}") == [75]
    latest = old.file("purse.csv", header + rows[1] + rows[2])
    assert gains(old, "credits", ["Zoë"], f"import {latest} --update --partial") == [2]


@pytest.mark.parametrize("number", [1, 2])
def test_it_uses_every_feature_and_still_verifies_moves_and_publishes(old, number):
    stored = rows_in(folder_of(number))
    old.do("session start --on 2026-08-01 --with Mira Tobin")
    correct_what_was_worked_out(old)
    seat_two_tables(old)
    keep_and_reveal_secrets(old)
    use_things_that_act(old)
    let_a_player_take_part(old)
    play_a_d20_game(old)
    keep_a_calendar_with_a_festival(old)
    old.do("session end")
    import_the_latest_rows(old)

    assert old.rows()[: len(stored)] == stored
    verdict = old.json(f"verify --head {stored[-1].hash}")
    assert verdict.items() >= {"ok": True, "warnings": []}.items()
    old.text("export moved.jsonl")
    moved = GM(old.folder / "moved.db", old.folder)
    moved.text("restore moved.jsonl")
    assert (moved.rows(), moved.roster()) == (old.rows(), old.roster())
    moved.text("publish site --armory")
    pages = "".join(page.read_text("utf-8") for page in (old.folder / "site").rglob("*.html"))
    assert [word in pages for word in ("Sluice", "Bram", "Hesk", "Weir", "Spider", "Bribed")] == [True] * 3 + [
        False
    ] * 3
