"""Bram has 10 gp, and Ilse 11 gp 5 sp."""

import pytest

from projections.basics.coins import read_amounts
from projections.basics.money import Money
from tests.secrets.players import pages

COINS = {"gp": 100, "sp": 10, "cp": 1}


def purse(gm, name="Bram"):
    return gm.numbers(name, "counters.cp")


@pytest.mark.parametrize(("amount", "text"), [(0, "0 cp"), (7, "7 cp"), (650, "6 gp 5 sp"), (120_001, "1,200 gp 1 cp")])
def test_money_is_written_largest_first_and_read_back(amount, text):
    assert str(Money(amount, COINS)) == text
    assert read_amounts(text, ["cp"], COINS, "cp") == {"cp": amount}


@pytest.mark.parametrize("text", ["6gp 5sp", "6 GP, 5 sp", "5 sp and 6 gp", "65 sp", "6.5 gp"])
def test_money_as_people_write_it(text):
    assert read_amounts(text, ["cp"], COINS, "cp") == {"cp": 650}


@pytest.mark.parametrize(
    ("line", "left", "told"),
    [
        ("award Bram --gp 2 --cp 3", 1203, "Bram gained 2 gp 3 cp."),
        ("award Bram --sp -5", 950, "Bram lost 5 sp."),
        ("spend Bram --gp 1 --sp 2", 880, "purse 10 gp → 8 gp 8 sp"),
        ("give Bram Ilse --sp 11", 890, "gave 1 gp 1 sp to Ilse"),
        ('buy Bram Mug --price "1 gp 5 sp" --quantity 2', 700, "for 3 gp."),
        ("sell Bram Longsword", 1750, "for 7 gp 5 sp."),
        ("award --all --gp 1 --cp 1 --split", 1050, "Left over: 1 cp."),
        ("check Bram gp=9 sp=5 --adjust", 950, "5 sp"),
    ],
)
def test_it_is_typed_in_any_coin_and_change_makes_itself(barrow, line, left, told):
    assert told in barrow.text(line)
    assert purse(barrow) == left
    assert barrow.json("verify")["ok"]


def test_an_amendment_in_any_coin_replaces_the_money(barrow):
    barrow.do(f"amend {barrow.do('award Bram --gp 3 --xp 5')} --sp 4")
    assert barrow.numbers("Bram", "counters") == {"xp": 5, "cp": 1040}


def test_an_operation_and_a_newcomer_take_coins(barrow):
    barrow.given("operation open Barrow --gp 2", "operation close Barrow")
    assert "2 gp each" in barrow.text("operation show Barrow")
    barrow.do("character add Cy --origin Human --class Warden --set Might=9 --set Grace=9 --set Wits=9 --set gp=3")
    assert (purse(barrow), purse(barrow, "Cy")) == (1200, 300)


def test_every_view_shows_coins_and_data_keeps_the_count(barrow):
    barrow.given("stash open Chest", "give Bram Chest --gp 4")
    for view in ("sheet Bram", "roster", "history Bram", "explain Bram purse", "options Bram", "recap", "sheet Chest"):
        assert " gp" in (text := barrow.text(view)), view
        assert "00 cp" not in text, view
    assert "price 12 gp 5 sp" in barrow.text("catalog list")
    assert "has 6 gp and needs 12 gp 5 sp: 6 gp 5 sp short" in barrow.fails("buy Bram Shortbow", code=1)
    assert [term["amount"] for term in barrow.json("explain Bram cp")["terms"]] == [2500, -1500, -400]
    assert ",-1500," in barrow.text("explain Bram cp --csv")


@pytest.mark.parametrize(
    "table",
    [
        "Name,GP,SP\nBram,3,5\n",
        "Name,Item\nBram,3 gp 5 sp\n",
        "Name,Item\nBram,35 sp\n",
        "Name,CP,Note\nBram,2 gp 10 sp,Ghouls\nBram,50,Rats\n",
    ],
)
def test_it_is_imported_in_any_coin(barrow, table):
    barrow.do(f"import {barrow.file('loot.csv', table)}")
    assert purse(barrow) == 1350


def test_a_roster_has_origins_classes_and_coins(barrow):
    table = "Name,Ancestry,Class,Might,Grace,Wits,GP\nCy,Human,Mage 2; Warden,9,9,14,7\n"
    barrow.do(f"import {barrow.file('party.csv', table)}")
    assert barrow.numbers("Cy", "level", "classes", "Wits", "counters.cp") == [3, {"Mage": 2, "Warden": 1}, 15, 700]


def test_players_read_an_operation_s_reward_in_coins(barrow):
    barrow.given("operation open Caves --gp 10")
    assert "Caves, for 10 gp each" in barrow.text("recap")
    assert "10 gp each" in pages(barrow)["operations.html"]
