"""Ada and Ben have 32 HP, 12 KI, 10 AR, and both defenses at 16."""

import pytest

from projections.engine.commands import Void
from projections.games.academy.commands import Defend, MakeAttack, Manner, Rest
from projections.mechanics.effects import AddEffect, EndEffect
from projections.mechanics.equipment import Equip
from projections.mechanics.pools import Damage, Heal, Recover
from projections.mechanics.rule_changes import SetRule
from projections.mechanics.trade import Buy, Grant
from tests.academy.cadets import ADA, BEN, revise
from tests.play import ALL, day


@pytest.mark.parametrize(
    ("d20", "effectiveness", "harm"),
    [(1, "glancing", 4), (6, "glancing", 4), (7, "regular", 9), (19, "regular", 9), (20, "critical", 18)],
)
def test_effectiveness(cadets, d20, effectiveness, harm):
    assert cadets.outcome(MakeAttack, "Ada", "Ben", Manner(d20=d20), bonus=13) == {
        "attack_total": 25,
        "defense_total": 16,
        "raw": 9,
        "d20": d20,
        "effectiveness": effectiveness,
        "damage": harm,
    }
    assert cadets.numbers("Ben", "current.HP") == 32 - harm


def test_damage_is_at_least_one(cadets):
    result = cadets.outcome(MakeAttack, "Ada", None, Manner(d20=1), defense_total=99)
    assert (result["raw"], result["damage"]) == (1, 1)


@pytest.mark.parametrize("defending", ["fire", "air", "earth", "water", "spiritual"])
def test_the_element_cycle(cadets, defending):
    cadets.do(revise, "Ben", element=defending)
    cycle = {("fire", "air"), ("air", "earth"), ("earth", "water"), ("water", "fire")}
    for attacking in ("fire", "air", "earth", "water", "spiritual", "none"):
        expected = 15 if (attacking, defending) in cycle else 5 if (defending, attacking) in cycle else 10
        assert cadets.outcome(Defend, "Ben", 26, Manner(element=attacking, d20=10))["damage"] == expected


def test_factors_are_exact_and_rounded_down_once(cadets):
    cadets.do(revise, "Ben", element="air")
    assert cadets.outcome(Defend, "Ben", 19, Manner(element="fire", d20=1))["damage"] == 2
    for rule, factor in {"glancing": 0.29, "critical": 3, "element_strong": 2, "element_weak": 0.25}.items():
        cadets.do(SetRule, f"academy.{rule}", factor)
    attacks = [Manner(d20=1), Manner(d20=20, element="fire"), Manner(d20=10, element="earth")]
    assert [cadets.outcome(Defend, "Ben", 116, each)["damage"] for each in attacks] == [29, 600, 25]


def test_an_attack_has_the_given_element_else_its_weapons_else_the_casters(cadets):
    def harm(bonus, **manner):
        return cadets.outcome(MakeAttack, "Ada", "Ben", Manner(d20=10, **manner), bonus=bonus)["damage"]

    cadets.do(revise, "Ada", element="earth")
    cadets.do(revise, "Ben", element="water")
    assert harm(14) == 10
    assert harm(15, magical=True) == 15
    cadets.do(Buy, "Ada", "Ember Rod")
    cadets.do(Equip, "Ada", "Ember Rod")
    assert harm(10) == 5
    assert harm(10, element="none") == 10


@pytest.mark.parametrize(
    ("kind", "stat", "defense"), [("melee", 13, 16), ("ranged", 14, 16), ("magic", 14, 21), ("healing", 15, 21)]
)
def test_each_kind_of_weapon_has_its_stat_and_its_defense(cadets, kind, stat, defense):
    cadets.catalog(f'[[academy.item]]\nname = "Tool"\nkind = "{kind}"\ndam = 7\nmodifiers = {{ attack = 100 }}')
    cadets.do(AddEffect, ADA, "Odd", [("STR", 1), ("DEX", 2), ("INT", 3), ("SPR", 4)])
    cadets.do(AddEffect, BEN, "Ward", [("MR", 5)])
    cadets.do(Grant, "Ada", "Tool")
    assert cadets.refused(MakeAttack, "Ada", "Ben", Manner(), "Tool") == {"not-equipped"}
    cadets.do(Equip, "Ada", "Tool")
    result = cadets.outcome(MakeAttack, "Ada", "Ben", Manner())
    assert (result["attack_total"], result["defense_total"]) == (stat + 107, defense)
    assert cadets.outcome(MakeAttack, "Ada", "Ben", Manner(), "unarmed")["attack_total"] == 13


def test_brk_lowers_ar_and_never_hp(cadets):
    result = cadets.outcome(MakeAttack, "Ada", "Ben", Manner(brk=True, d20=20), bonus=2)
    assert (result["defense_total"], result["damage"]) == (0, 6)
    assert cadets.numbers("Ben", "current.AR", "defense.physical", "current.HP") == [4, 10, 32]
    cadets.do(Defend, "Ben", 50, Manner(brk=True, d20=10))
    assert cadets.numbers("Ben", "current.AR", "current.HP") == [0, 32]


def test_the_excess_of_damage_and_healing_is_discarded(cadets):
    for call, expected in [
        ((Damage, ADA, {"hp": 99, "ki": 99, "ar": 1}), [0, 0, 9]),
        ((Rest, "Ada", 3), [3, 1, 9]),
        ((Heal, ADA, {"hp": 99}), [32, 1, 9]),
        ((Damage, ADA, {"hp": 1}), [31, 1, 9]),
        ((Recover, ALL), [32, 12, 10]),
    ]:
        cadets.do(*call)
        assert cadets.numbers("Ada", "current.HP", "current.KI", "current.AR") == expected


def test_an_effect_that_lowers_the_maximum_leaves_zero_and_no_debt(cadets):
    cadets.do(Damage, ADA, {"hp": 30})
    cadets.do(AddEffect, ADA, "Withered", [("HP", -10)])
    assert cadets.numbers("Ada", "current.HP") == 0
    cadets.do(Heal, ADA, {"hp": 3})
    assert cadets.numbers("Ada", "current.HP", "HP") == [3, 22]


def test_an_effect_holds_through_its_last_day_and_renews_instead_of_stacking(cadets):
    for _ in range(2):
        cadets.do(AddEffect, ADA, "Giant", [("STR", 30)], until=day("2026-02-07"), on="2026-02-01")
    assert [cadets.numbers("Ada", "STR", as_of=each) for each in ("2026-02-07", "2026-02-08")] == [42, 12]
    assert cadets.refused(EndEffect, ADA, "Giant", on="2026-02-08") == {"no-effect"}
    cadets.do(EndEffect, ADA, "giant", on="2026-02-07")
    assert cadets.numbers("Ada", "effects", as_of="2026-02-07") == []
    assert "before it begins" in cadets.fails(AddEffect, ADA, "Late", until=day("2026-01-01"))
    assert "STR" in cadets.fails(AddEffect, ADA, "Typo", [("STRR", 1)])


def test_a_fight_stands_when_the_past_is_corrected_and_a_replacement_keeps_its_die(cadets):
    boost = cadets.do(AddEffect, ADA, "Strong", [("STR", 10)])
    fight = cadets.record(MakeAttack, "Ada", "Ben", Manner())
    cadets.do(Void, [boost], cascade=False)
    assert cadets.numbers("Ben", "current.HP") == 32 - fight.outcome.damage
    for _ in range(5):
        again = cadets.outcome(MakeAttack, "Ada", "Ben", Manner(), bonus=6, replace=fight.entries[1].seq)
        assert (again["d20"], again["raw"]) == (fight.outcome.d20, 2)
    assert cadets.numbers("Ben", "current.HP") == 32 - again["damage"]


@pytest.mark.parametrize(
    ("call", "options", "cause"),
    [
        ((MakeAttack, "Ada", None, Manner()), {}, "--defense-total"),
        ((MakeAttack, "Ada", "Ben", Manner()), {"defense_total": 3}, "either"),
        ((MakeAttack, "Ada", "ada", Manner()), {}, "both Ada"),
        ((MakeAttack, "Ada", "Ben", Manner(d20=21)), {}, "1 to 20"),
        ((MakeAttack, "Ada", "Ben", Manner(), "Ration"), {}, "not a weapon"),
        ((Rest, "Ada"), {"d4": 0}, "1 to 4"),
        ((Heal, ADA, {"hp": -1}), {}, "from 0"),
    ],
)
def test_bad_input(cadets, call, options, cause):
    assert cause in cadets.fails(*call, **options)
