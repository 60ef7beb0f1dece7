import pytest

from projections.mechanics.counters import Award
from projections.mechanics.effects import AddEffect
from projections.mechanics.pools import Damage
from projections.mechanics.rule_changes import SetRule
from tests.academy.cadets import ADA, EVEN, enroll, level_up


def with_stats(cadets, **stats):
    cadets.do(AddEffect, ADA, "Changed", [(stat, score - EVEN[stat]) for stat, score in stats.items()])


@pytest.mark.parametrize(
    ("score", "toward_zero", "down"),
    [(-1, -3, -4), (4, -2, -2), (5, -1, -2), (7, -1, -1), (8, 0, -1), (10, 0, 0), (12, 0, 0), (13, 1, 1), (16, 2, 2)],
)
def test_modifiers(cadets, score, toward_zero, down):
    with_stats(cadets, STR=score)
    assert cadets.numbers("Ada", "modifiers.STR") == toward_zero
    cadets.do(SetRule, "academy.modifier_rounding", "down")
    assert cadets.numbers("Ada", "modifiers.STR") == down


def test_all_thirteen_derived_stats_and_the_totals(cadets):
    with_stats(cadets, STR=16, CON=9, AGI=19, DEX=13, INT=22, SPR=7)
    cadets.do(Award, ADA, {"fame": -2})
    sheet = cadets.sheet("Ada")
    assert sheet["derived"] == {
        "FOR": 6,
        "WIL": 5,
        "CHA": 8,
        "MV": 4,
        "AP": 7,
        "ASS": 1,
        "PR": 11,
        "BRK": 1,
        "MR": 10,
        "Fame": -2,
        "HP": 29,
        "AR": 10,
        "KI": 19,
    }
    assert sheet["defense"] == {"physical": 21, "magical": 20}
    assert sheet["attacks"] == [{"weapon": "unarmed", "total": 16}]
    cadets.do(SetRule, "academy.save_bonus", "best")
    assert cadets.numbers("Ada", "FOR", "WIL") == [4, 5]


@pytest.mark.parametrize(
    ("agility", "move", "action"), [(1, 2, 5), (4, 3, 5), (7, 3, 6), (15, 3, 6), (16, 3, 7), (19, 4, 7)]
)
def test_move_and_action_points_round_toward_zero(cadets, agility, move, action):
    with_stats(cadets, AGI=agility)
    assert cadets.numbers("Ada", "MV", "AP") == [move, action]


def test_ki_is_never_below_zero(cadets):
    with_stats(cadets, INT=2, SPR=2)
    assert cadets.numbers("Ada", "KI", "current.KI") == [0, 0]


def test_a_bonus_to_a_save_reaches_what_follows_from_it_once(cadets):
    cadets.do(AddEffect, ADA, "Steady", [("FOR", 2), ("WIL", 3)])
    assert cadets.numbers("Ada", "FOR", "PR", "WIL", "MR", "CHA") == [3, 8, 4, 9, 5]


def test_a_level_raises_current_hp_by_what_it_adds(cadets):
    cadets.do(Damage, ADA, {"hp": 10})
    cadets.do(Award, ADA, {"xp": 1000})
    cadets.do(level_up, "Ada", ["CON"])
    assert cadets.numbers("Ada", "current.HP", "HP") == [25, 35]


def test_house_rules_set_the_starting_issue(play):
    for rule, value in {"points": 72, "stat_max": 13, "stat_min": 11, "starting_credits": 50, "starting_jp": 0}.items():
        play.do(SetRule, f"academy.{rule}", value)
    assert play.refused(enroll, "Ada", on="2020-01-01") == {"point-total"}
    assert play.refused(enroll, "Ada", scores=EVEN | {"STR": 14}) == {"starting-range"}
    play.do(enroll, "Ada", scores=EVEN | {"STR": 13, "CON": 13}, on="2020-01-01")
    assert play.numbers("Ada", "credits", "jp") == [50, 0]
