"""Pike has Might 7 and 174 gold, and may carry 50 gold for each point."""

import pytest

from tests.own.conftest import LANTERNFALL


@pytest.fixture
def laden(stair):
    """Pike's 574 gold relies on an effect, whose entry is `strong`."""
    stair.strong = stair.do("effect add Pike Strong --mod Might=5 --on 2026-03-08")
    stair.awarded = stair.do("award Pike --gold 400 --on 2026-03-09")
    return stair


@pytest.mark.parametrize(
    "change",
    [
        "effect add Pike Weak --mod Might=-4 --on 2026-03-08",
        "effect end Pike Strong --on 2026-03-08",
        "effect add Pike Strong --mod Grace=1 --on 2026-03-08",
        "effect add Pike Strong --mod Might=1 --replace {}",
        "effect add Pike Quick --mod Grace=1 --replace {}",
        "effect add Ottoline Strong --mod Might=5 --replace {}",
        "amend {} --until 2026-03-08",
        "void {}",
        "void {} --cascade",
        "redate {} --on 2026-03-12",
    ],
)
def test_a_rule_never_refuses_an_effect_or_a_correction_of_one(laden, change):
    laden.do(change.format(laden.strong))
    assert laden.numbers("Pike", "counters.gold") == 574
    assert laden.numbers("Pike", "Might", options="--as-of 2026-03-09") < 12
    assert laden.json("verify")["ok"]
    assert laden.refused("award Pike --gold 99 --on 2026-03-10") == {"over-laden"}
    laden.do("undo")
    assert laden.json("verify")["ok"]


def test_what_the_entry_once_had_still_bounds_a_correction(laden):
    laden.do(f"void {laden.strong}")
    laden.do("award Pike --gold 26 --on 2026-03-08")
    assert laden.objections("award Pike --gold 1 --on 2026-03-08") == [("over-laden", laden.awarded)]
    assert laden.json("verify")["ok"]


def test_a_backdated_effect_does_not_blind_the_rule(stair):
    spent = stair.do("spend Pike --gold 100 --on 2026-03-08")
    awarded = stair.do("award Pike --gold 250 --on 2026-03-09")
    stair.do("effect add Pike Weak --mod Might=-1 --on 2026-03-08")
    assert stair.objections(f"void {spent}") == [("over-laden", awarded)]


def test_a_rule_that_is_only_true_or_false_cannot_be_broken_behind_an_effect(stair):
    game = stair.file("game.toml", LANTERNFALL.replace('"gold <= Might * 50"', '"not gold > Might * 50"'))
    stair.do(f"game load {game} --on 2026-03-08")
    strong = stair.do("effect add Pike Strong --mod Might=5 --on 2026-03-08")
    awarded = stair.do("award Pike --gold 400 --on 2026-03-09")
    stair.do(f"void {strong}")
    assert stair.objections("award Pike --gold 27 --on 2026-03-08") == [("over-laden", awarded)]


def test_a_ruling_keeps_its_entry_whatever_becomes_of_an_effect(laden):
    laden.do("award Pike --gold 100 --on 2026-03-10 --ruling 'A mule'")
    laden.do(f"void {laden.strong}")
    assert laden.json("verify")["ok"]


@pytest.mark.parametrize(
    "move", ["clock pass 3 --on 2026-03-09", "clock pass 5 --replace {earlier}", "redate {later} --on 2026-03-09"]
)
def test_a_rule_never_refuses_a_move_of_the_clock(stair, move):
    stair.given("clock set 412-01-01 --on 2026-03-08", "effect add Pike Strong --mod Might=5 --days 3 --on 2026-03-08")
    earlier = stair.do("clock pass 1 --on 2026-03-09")
    stair.do("award Pike --gold 400 --on 2026-03-10")
    later = stair.do("clock pass 2 --on 2026-03-11")
    stair.do(move.format(earlier=earlier, later=later))
    assert stair.numbers("Pike", "Might", "counters.gold", options="--as-of 2026-03-10") == [7, 574]
    assert stair.json("verify")["ok"]


@pytest.mark.parametrize(
    "holds", ["Away == 0 or level <= Cap", "not (Away and level > Cap)", "level <= Cap if Away else 1"]
)
def test_no_comparison_of_a_false_rule_may_move_further_from_true(gm, holds):
    game = f"""name = "Fen"
stats = {{ Cap = [1, 9] }}
counters = {{ xp = 9 }}
levels = {{ counter = "xp", needs = [1, 2, 3] }}
values = {{ Away = 0 }}
rule = [{{ name = "afield", holds = "{holds}" }}]"""
    gm.given(f"game load {gm.file('fen.toml', game)}", "character add Wren --set Cap=1", "level-up Wren")
    gm.do("effect add Wren Lost --mod Away=1")
    assert gm.refused("level-up Wren") == {"afield"}
    gm.do("award Wren --xp 1")
    verdict = gm.json("verify")
    assert verdict["ok"]
    assert [each["message"] for each in verdict["warnings"]] == [f"Wren now breaks afield ({holds})."]
    gm.given("revise Wren --set Cap=3", "level-up Wren")
    assert gm.json("verify")["warnings"] == []
