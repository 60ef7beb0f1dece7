"""Putting a turn off, and changing sides."""

import pytest

from tests.fights.conftest import hp, place, turn
from tests.gm import EVEN, PLAIN

RAT = "--foe Rat --value HP=30 --value xp=10"


@pytest.fixture(params=["meters", "rounds"])
def yard(request, gm):
    """All are equally quick, so the order is Ada, Ben, Cy and the Rat."""
    joining = f"enroll {{}} --squad sage {EVEN} --approve" if request.param == "meters" else f"fighter add {{}} {PLAIN}"
    gm.given("session start", *map(joining.format, ("Ada", "Ben", "Cy")), f"fight start {RAT}")
    assert ahead(gm) == ["Ada", "Ben", "Cy", "Rat", "Ada"]
    return gm


def ahead(gm, options=""):
    board = gm.json(f"fight board {options}")
    return [board["turn"], *board["next"]]


def test_a_delay_moves_one_turn_and_no_later_one(yard):
    yard.do("fight delay --after Cy")
    assert ahead(yard) == ahead(yard, "--players") == ["Ben", "Cy", "Ada", "Rat", "Ada"]
    assert [turn(yard, "fight pass") for _ in range(6)] == ["Cy", "Ada", "Rat", "Ada", "Ben", "Cy"]
    assert yard.json("fight board")["round"] == 2
    assert "delayed their turn" in yard.text("recap --full")


def test_with_no_name_it_waits_for_the_next_and_two_cannot_wait_for_each_other(yard):
    assert [turn(yard, line) for line in ("delay", "delay", "pass", "pass")] == ["Ben", "Ada", "Ben", "Cy"]
    assert "Nobody else acts" in yard.fails("delay --after Cy")


def test_the_turn_comes_back_when_the_awaited_falls_and_is_lost_when_its_holder_does(yard):
    yard.given("fight delay --after Rat", "fight delay --after Rat", "damage Rat 99", "damage Ben 99")
    assert "Rat does not act" in yard.fails("delay --after Rat")
    assert [turn(yard, "pass") for _ in range(3)] == ["Ada", "Ada", "Cy"]


def test_an_effect_acts_and_counts_once_for_a_delayed_turn(yard):
    yard.given("effect add Ben Stung --each-turn HP=-2 --turns 2")
    full = hp(yard, "Ben")
    yard.given("fight pass", "fight delay", "fight pass", "fight pass")
    assert (hp(yard, "Ben"), place(yard, "Ben")["effects"][0]["turns"]) == (full - 2, 1)


def test_a_delay_is_corrected_like_any_turn(yard):
    delay = yard.do("fight delay")
    yard.do(f"amend {delay} --after Rat")
    assert ahead(yard) == ["Ben", "Cy", "Rat", "Ada", "Ada"]
    assert turn(yard, "undo") == "Ben"
    yard.given("fight pass", "fight pass")
    assert turn(yard, f"void {delay}") == "Cy"
    yard.do("fight end")
    assert yard.json("verify")["ok"]


def test_a_delayed_rest_takes_its_own_cost_off_the_meter(academy):
    academy.do(f"fight start {RAT}")
    full = place(academy, "Ada")["order"]["meter"]
    academy.given("fight delay", "fight pass", "fight rest")
    assert place(academy, "Ada")["order"]["meter"] == full - 80


def test_changing_sides_decides_the_award_and_follows_a_correction(yard):
    turned = yard.do("fight join --against Ada")
    assert [place(yard, "Ada", options)["side"] for options in ("", "--players")] == ["foes", "foes"]
    assert yard.refused("fight join --against Ada") == {"already-fighting"}
    yard.given("damage Rat 99", "fight end --award")
    assert [each["xp"] for each in yard.roster()] == [0, 5, 5]
    assert "Ada changed sides" in yard.text("recap")
    yard.do(f"void {turned}")
    assert [each["xp"] for each in yard.roster()] == [3, 3, 3]


def test_a_foe_that_came_over_is_worth_nothing(yard):
    yard.given("fight join Rat", "damage Rat 99")
    assert "no XP to award" in yard.text("fight end --award")
    assert "Rat changed sides" in yard.text("recap")


def test_a_start_names_whom_it_left_out_and_takes_a_player(academy):
    academy.given("revise Ada --player Priya", f"enroll Cy --squad sage {EVEN} --approve", "session start --absent Cy")
    assert academy.json(f"fight start {RAT} --with Priya")["notices"] == ["Left out of the fight: Ben."]
