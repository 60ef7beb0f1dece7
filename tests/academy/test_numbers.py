import pytest

from tests.gm import EVEN


def with_stats(gm, **stats):
    """Ada starts at 12, 12, 12, 12, 11, 11."""
    mods = [f"--mod {stat}={score - (11 if stat in ('INT', 'SPR') else 12)}" for stat, score in stats.items()]
    gm.do(f"effect add Ada Changed {' '.join(mods)}")


@pytest.mark.parametrize(
    ("score", "toward_zero", "down"),
    [(-1, -3, -4), (4, -2, -2), (5, -1, -2), (7, -1, -1), (8, 0, -1), (10, 0, 0), (12, 0, 0), (13, 1, 1), (16, 2, 2)],
)
def test_modifiers(academy, score, toward_zero, down):
    with_stats(academy, STR=score)
    assert academy.numbers("Ada", "modifiers.STR") == toward_zero
    academy.do("rules set academy.modifier_rounding down")
    assert academy.numbers("Ada", "modifiers.STR") == down


def test_all_thirteen_derived_stats_and_the_totals(academy):
    with_stats(academy, STR=16, CON=9, AGI=19, DEX=13, INT=22, SPR=7)
    academy.do("award Ada --fame -2")
    sheet = academy.sheet("Ada")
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
    academy.do("rules set academy.save_bonus best")
    assert academy.numbers("Ada", "FOR", "WIL") == [4, 5]


@pytest.mark.parametrize(
    ("agility", "move", "action"), [(1, 2, 5), (4, 3, 5), (7, 3, 6), (15, 3, 6), (16, 3, 7), (19, 4, 7)]
)
def test_move_and_action_points_round_toward_zero(academy, agility, move, action):
    with_stats(academy, AGI=agility)
    assert academy.numbers("Ada", "MV", "AP") == [move, action]


def test_ki_is_never_below_zero(academy):
    with_stats(academy, INT=2, SPR=2)
    assert academy.numbers("Ada", "KI", "current.KI") == [0, 0]


def test_a_bonus_to_a_save_reaches_what_follows_from_it_once(academy):
    academy.do("effect add Ada Steady --mod FOR=2 --mod WIL=3")
    assert academy.numbers("Ada", "FOR", "PR", "WIL", "MR", "CHA") == [3, 8, 4, 9, 5]


def test_a_level_raises_current_hp_by_what_it_adds(academy):
    academy.given("damage Ada --hp 10", "award Ada --xp 1000", "level-up Ada --train CON")
    assert academy.numbers("Ada", "current.HP", "HP") == [25, 35]


def test_house_rules_set_the_starting_issue(gm):
    for rule in ("points 72", "stat_max 13", "stat_min 11", "starting_credits 50", "starting_jp 0"):
        gm.do(f"rules set academy.{rule}")
    assert gm.refused(f"enroll Ada --squad sage {EVEN} --on 2020-01-01") == {"point-total"}
    assert gm.refused(f"enroll Ada --squad sage {EVEN} --str 14") == {"starting-range"}
    gm.do(f"enroll Ada --squad sage {EVEN} --str 13 --con 13 --on 2020-01-01")
    assert gm.numbers("Ada", "credits", "jp") == [50, 0]
