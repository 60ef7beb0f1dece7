import pytest

from projections.games.battle_values.commands import BeginDay
from projections.mechanics.counters import Spend
from projections.mechanics.effects import AddEffect
from projections.mechanics.pools import Damage, Heal
from projections.mechanics.status import Retire
from projections.mechanics.verbs import Learn, Use
from tests.battle_values.fighters import GAR, add, level_up, revise

# As the rulebook prints them: the lowest score, the highest, and the value. 99 stands for an open end.
TABLES = {
    ("PS", "damage_bonus"): [(3, 8, 0), (9, 12, 1), (13, 17, 2), (18, 22, 3), (23, 99, 4)],
    ("PP", "attack_bonus"): [(3, 9, 0), (10, 14, 1), (15, 19, 2), (20, 99, 3)],
    ("PP", "evasiveness"): [(3, 6, 5), (7, 10, 6), (11, 15, 7), (16, 20, 8), (21, 99, 9)],
    ("Awareness", "initiative"): [(3, 9, 0), (10, 14, 1), (15, 99, 2)],
    ("Spd", "movement"): [(3, 8, 4), (9, 13, 5), (14, 18, 6), (19, 99, 7)],
    ("IQ", "magic_resistance"): [(3, 7, 4), (8, 11, 5), (12, 15, 6), (16, 19, 7), (20, 99, 8)],
    ("ME", "psionic_resistance"): [(3, 5, 3), (6, 9, 4), (10, 13, 5), (14, 17, 6), (18, 21, 7), (22, 99, 8)],
}


@pytest.mark.parametrize(("attribute", "value"), TABLES)
def test_both_ends_of_every_band(play, attribute, value):
    expected = {score: result for *ends, result in TABLES[attribute, value] for score in ends}
    for score in expected:
        play.do(add, f"F{score}", {attribute: score})
    assert [each["values"][value] for each in play.roster()] == list(expected.values())
    assert play.refused(add, "Weak", {attribute: 2}) == {"attribute-range"}


def test_hp_and_tp_come_from_the_stored_rolls(cadets):
    cadets.do(add, "Gar", level=2, hp_rolls=[1, 4], tp_rolls=[2, 3], race="sylph", job="soldier")
    assert cadets.numbers("Gar", "HP", "TP", "initiative", "evasiveness", "techs") == [27, 8, 4, 7, ["Quick Draw"]]
    cadets.do(level_up, "Gar", hp_roll=2, tp_roll=1, extra_tp=5, techs=["Keen Edge"])
    assert cadets.numbers("Gar", "level", "HP", "TP", "initiative") == [3, 30, 15, 5]
    cadets.do(revise, "Gar", job="none", attributes={"PE": 12}, name="Garrick")
    assert cadets.numbers("Garrick", "HP", "TP", "techs") == [22, 14, ["Keen Edge"]]
    assert "one for each level" in cadets.fails(add, "Two", hp_rolls=[1, 1])


def test_a_replacement_keeps_the_rolls_and_the_fighter(play):
    added = play.do(add, "Gar", level=30)
    level = play.do(level_up, "Gar")
    hp, tp = play.numbers("Gar", "HP", "TP")
    play.do(add, "Garrick", {"PE": 11}, level=30, replace=added)
    play.do(level_up, "Garrick", extra_tp=2, replace=level)
    assert play.numbers("Garrick", "level", "HP", "TP") == [31, hp + 1, tp + 2]


def test_permanent_techs_cannot_take_maximum_tp_below_zero(play):
    play.catalog("".join(f'[[battle-values.tech]]\nname = "Cost {tp}"\npermanent_tp = {tp}\n' for tp in (2, 3)))
    play.do(add, "Gar", tp_rolls=[1])
    assert play.refused(Learn, "Gar", "Cost 3") == {"not-enough-tp"}
    play.do(Learn, "Gar", "Cost 2")
    assert play.numbers("Gar", "TP") == 0
    assert play.refused(Learn, "Gar", "Cost 2") == {"already-known"}


def test_a_new_day_restores_tp_mp_and_sp_but_not_hp(cadets):
    cadets.do(add, "Gar", hp_rolls=[1], tp_rolls=[2], pools={"MP": 5}, npc=True)
    cadets.do(Damage, GAR, {"hp": 4})
    assert cadets.refused(Use, "Gar", "Keen Edge") == {"not-known"}
    cadets.do(Learn, "Gar", "Keen Edge")
    cadets.do(Use, "Gar", "Keen Edge")
    cadets.do(Spend, "Gar", {"mp": 5})
    assert cadets.numbers("Gar", "current") == {"HP": 8, "TP": 1, "MP": 0, "SP": None}
    refusals = cadets.refused(Spend, "Gar", {"tp": 2, "mp": 1, "sp": 1})
    assert refusals == {"not-enough-tp", "not-enough-mp", "not-enough-sp"}
    cadets.do(BeginDay, [], everyone=True)
    cadets.do(Heal, GAR, {"hp": 1})
    assert cadets.numbers("Gar", "current") == {"HP": 9, "TP": 3, "MP": 5, "SP": None}


def test_effects_and_retirement_work_on_fighters(play):
    play.do(add, "Gar")
    play.do(AddEffect, GAR, "Skill", [("PP", 10), ("attack", 1), ("movement", -1)])
    play.do(Retire, GAR)
    assert play.numbers("Gar", "attack_bonus", "evasiveness", "movement", "status") == [4, 8, 4, "retired"]
    assert play.refused(level_up, "Gar") == {"not-active"}
