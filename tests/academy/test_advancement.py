import pytest

from projections.games.academy.commands import Certify, Retrain, Unlock
from projections.mechanics.counters import Award, Spend
from projections.mechanics.equipment import Equip
from projections.mechanics.party import Who
from projections.mechanics.places import Arrive, Deploy, Return
from projections.mechanics.rule_changes import SetRule
from projections.mechanics.sites import ApproveSite, CloseSite
from projections.mechanics.trade import Buy
from projections.mechanics.verbs import Learn, Train
from tests.academy.cadets import ADA, EVEN, enroll, level_up, scores
from tests.play import ALL, named


def test_the_xp_table_and_the_jp_awards(cadets):
    jp = 100
    for level, cost in enumerate([1000, 2000, 3000, 4000, 5000, 6000, 7000, 8000, 9000, 10_000], start=2):
        cadets.do(Award, ADA, {"xp": cost - 1})
        assert cadets.refused(level_up, "Ada") == {"not-enough-xp"}
        cadets.do(Award, ADA, {"xp": 1})
        cadets.do(level_up, "Ada")
        jp += {2: 2000, 5: 5000, 10: 10_000}.get(level, level * 1000)
        assert cadets.numbers("Ada", "level", "xp", "jp") == [level, 0, jp]


def test_the_level_up_checklist(cadets):
    cadets.do(Award, ADA, {"xp": 3500})
    cadets.do(level_up, "Ada")
    keys = "level", "xp", "class_credits", "jp", "class_levels_unassigned", "HP"
    assert cadets.numbers("Ada", *keys) == [2, 2500, 2, 2100, 1, 34]
    cadets.do(Train, "Ada", ["STR", "dexterity"])
    cadets.do(Certify, "Ada", "sage")
    assert cadets.numbers("Ada", "STR", "DEX", "class_credits", "classes") == [13, 13, 0, {"Infantry": 1, "Sage": 1}]
    assert cadets.refused(Train, "Ada", ["STR"]) == {"no-class-credits"}
    assert cadets.refused(Certify, "Ada", "Sage") == {"one-class-level"}


@pytest.mark.parametrize(
    "training", [(level_up, "Ada"), (Train, "Ada", ["STR"]), (Certify, "Ada", "Sage"), (Unlock, "Ada", "Chemist")]
)
def test_training_needs_an_open_site_and_no_deployment(cadets, training):
    cadets.do(Award, ADA, {"xp": 3000})
    cadets.do(level_up, "Ada")
    cadets.do(Deploy, ADA, "Marsh")
    assert cadets.refused(*training) == {"mid-operation", "training-site"}
    cadets.do(Arrive, ADA, "Post", kind="field-post", stopover=True)
    assert cadets.refused(*training) == {"mid-operation"}
    cadets.do(Arrive, ADA, "post")
    cadets.do(CloseSite, "Post")
    assert cadets.refused(*training) == {"training-site"}
    cadets.do(ApproveSite, "Post")
    cadets.do(*training)


def test_one_operation_at_a_time(cadets):
    assert cadets.refused(Return, ADA) == {"not-deployed"}
    cadets.do(Deploy, ADA, "Marsh")
    assert cadets.numbers("Ada", "operation", "site") == ["Marsh", None]
    assert cadets.refused(Deploy, named("Ada", "Ben"), "Hills") == {"already-deployed"}
    cadets.do(Return, ADA)
    assert cadets.numbers("Ada", "operation", "site") == [None, None]


def test_sites(cadets):
    assert "--kind" in cadets.fails(Arrive, ADA, "Nowhere")
    assert "always" in cadets.fails(CloseSite, "Mantodean Academy")
    cadets.do(ApproveSite, "Old Temple", "temple archive")
    cadets.do(Arrive, ADA, "old temple", on="2026-01-02")
    cadets.do(Unlock, "Ada", "Chemist", on="2026-01-02")
    assert cadets.numbers("Ada", "site") == "Old Temple"


@pytest.mark.parametrize(("unit", "held"), [("xp", 0), ("jp", 100), ("credits", 1000)])
def test_a_penalty_stops_at_zero(cadets, unit, held):
    assert cadets.refused(Award, ADA, {unit: -held - 1}) == {f"not-enough-{unit}"}
    cadets.do(Award, ADA, {unit: -held})
    assert cadets.numbers("Ada", unit) == 0


def test_spending(cadets):
    assert cadets.refused(Spend, "Ada", {"credits": 1001, "jp": 101}) == {"not-enough-credits", "not-enough-jp"}
    assert "from 0" in cadets.fails(Spend, "Ada", {"credits": -5})
    cadets.do(Spend, "Ada", {"credits": 1000, "jp": 100})
    assert cadets.numbers("Ada", "credits", "jp") == [0, 0]


def test_the_level_cap_stops_levels_and_not_xp(cadets):
    cadets.do(SetRule, "academy.level_cap", 2)
    cadets.do(Award, ADA, {"xp": 9000})
    cadets.do(level_up, "Ada")
    assert cadets.refused(level_up, "Ada") == {"level-cap"}
    cadets.do(Award, ADA, {"xp": 1})
    cadets.do(SetRule, "academy.level_cap", "none")
    cadets.do(level_up, "Ada")
    assert cadets.numbers("Ada", "level", "xp") == [3, 6001]


def test_house_rules_set_what_a_level_costs_and_gives(cadets):
    for rule, value in {"xp_per_level": 10, "jp_per_level": 7, "class_credits_per_level": 3}.items():
        cadets.do(SetRule, f"academy.{rule}", value)
    cadets.do(Award, ADA, {"xp": 10})
    cadets.do(level_up, "Ada")
    assert cadets.numbers("Ada", "xp", "jp", "class_credits") == [0, 114, 3]


@pytest.mark.parametrize("forbidder", ["rule", "class"])
def test_same_stat_is_judged_for_each_level_oldest_first(cadets, forbidder):
    if forbidder == "rule":
        cadets.do(SetRule, "academy.same_stat_training", False)
    else:
        cadets.catalog('[[academy.class]]\nname = "Infantry"\nsame_stat_training = false')
    cadets.do(Award, ADA, {"xp": 3000})
    assert cadets.refused(level_up, "Ada", ["STR", "STR"]) == {"same-stat"}
    cadets.do(level_up, "Ada", ["STR"])
    cadets.do(level_up, "Ada")
    assert cadets.refused(Train, "Ada", ["STR"]) == {"same-stat"}
    cadets.do(Train, "Ada", ["CON", "CON", "STR"])
    assert cadets.numbers("Ada", "STR", "CON") == [14, 14]


def test_gear_neither_counts_toward_the_training_cap_nor_stops_at_it(cadets):
    cadets.do(enroll, "Ox", "infantry", scores(36, 9, 9, 9, 9, 8), species="brute", level=7, approved=True)
    cadets.do(Buy, "Ox", "Ox Charm")
    cadets.do(Equip, "Ox", "Ox Charm")
    cadets.do(Train, "Ox", ["STR"])
    assert cadets.numbers("Ox", "STR") == 43
    assert cadets.refused(Train, "Ox", ["STR"]) == {"training-cap"}
    cadets.do(SetRule, "academy.training_cap", 41)
    cadets.do(Train, "Ox", ["STR"])


def test_special_classes(cadets):
    cadets.catalog('[[academy.class]]\nname = "Duelist"\nspecial = true\ncounts_as_standard = true')
    cadets.do(Unlock, "Ada", "Chemist")
    cadets.do(Unlock, "Ada", "Chemist")
    assert cadets.refused(Unlock, "Ada", "Duelist") == {"one-class-level"}
    cadets.do(Award, ADA, {"xp": 1000})
    cadets.do(level_up, "Ada")
    assert cadets.refused(Certify, "Ada", "Chemist") == cadets.refused(Unlock, "Ada", "Scout") == {"class-eligibility"}
    cadets.do(Unlock, "Ada", "Duelist")
    assert cadets.numbers("Ada", "classes", "class_levels_unassigned") == [
        {"Infantry": 1, "Chemist": 2, "Duelist": 1},
        0,
    ]


@pytest.mark.parametrize(
    ("level", "infantry", "con", "allowed"), [(4, 2, 16, True), (3, 2, 16, False), (4, 1, 16, False), (4, 2, 15, False)]
)
def test_a_catalog_class_has_prerequisites_and_features(cadets, level, infantry, con, allowed):
    cadets.do(
        enroll, "Ox", "infantry", EVEN | {"CON": con}, level=level, classes=(("Infantry", infantry),), approved=True
    )
    if allowed:
        cadets.do(Certify, "Ox", "Warden")
        assert cadets.numbers("Ox", "FOR") == 1 + 2 + 1
    else:
        assert cadets.refused(Certify, "Ox", "Warden") == {"class-eligibility"}


def test_retraining_gives_back_what_was_spent(cadets):
    cadets.do(Award, ADA, {"xp": 1000})
    cadets.do(level_up, "Ada")
    before = cadets.sheet("Ada")
    cadets.do(Train, "Ada", ["STR"])
    cadets.do(Certify, "Ada", "Infantry")
    cadets.do(Unlock, "Ada", "Chemist")
    cadets.do(Learn, "Ada", "Sword Drill")
    cadets.do(Retrain, "Ada", ["STR"], ["Infantry", "Chemist"], ["Sword Drill"])
    assert cadets.sheet("Ada") == before
    refusals = cadets.refused(Retrain, "Ada", ["STR"], ["Sage", "Infantry"], ["Mend"])
    assert refusals == {"not-trained", "not-certified", "one-class-level", "not-known"}
    cadets.do(Train, "Ada", ["STR"])
    cadets.do(Deploy, ADA, "Marsh")
    assert "mid-operation" in cadets.refused(Retrain, "Ada", ["STR"])


def test_who_an_award_is_for(cadets):
    cadets.do(enroll, "Cy")
    cadets.do(enroll, "Foe", npc=True, approved=True)
    assert "pending approval: Cy" in cadets.record(Award, ALL, {"xp": 1}).notices[0][0]
    cadets.do(Award, Who(everyone=True, excepted=["Ben"]), {"xp": 10})
    cadets.do(Deploy, named("Ben", "Foe"), "Marsh")
    cadets.do(Award, Who(operation="marsh"), {"xp": 100})
    assert "Left over: 1 XP" in cadets.record(Award, named("Ada", "Ben"), {"xp": 2001}, split=True).notices[0][0]
    assert [each["xp"] for each in cadets.roster()] == [1011, 1101, 0, 100]
    assert "Marsh" in cadets.fails(Award, Who(operation="Mrash"), {"xp": 1})
    assert "nobody" in cadets.fails(Award, Who(everyone=True, excepted=["Ada", "Ben"]), {"xp": 1})
    assert "Say who" in cadets.fails(Award, Who(), {"xp": 1})
    assert "amount" in cadets.fails(Award, ADA, {})
