import pytest

from projections.games.academy.abilities import learn
from projections.games.academy.advancement import certify, level_up, train, unlock
from projections.games.academy.deployment import arrive, come_back, deploy
from projections.games.academy.retraining import retrain
from projections.mechanics import sites
from projections.mechanics.counters import award, spend
from projections.mechanics.equipment import equip
from projections.mechanics.party import Who
from projections.mechanics.rule_changes import set_rule
from projections.mechanics.trade import buy
from tests.academy.cadets import ADA, EVEN, enroll, scores
from tests.play import ALL, named


def test_the_xp_table_and_the_jp_awards(cadets):
    jp = 100
    for level, cost in enumerate([1000, 2000, 3000, 4000, 5000, 6000, 7000, 8000, 9000, 10_000], start=2):
        cadets.do(award, ADA, {"xp": cost - 1})
        assert cadets.refused(level_up, "Ada") == {"not-enough-xp"}
        cadets.do(award, ADA, {"xp": 1})
        cadets.do(level_up, "Ada")
        jp += {2: 2000, 5: 5000, 10: 10_000}.get(level, level * 1000)
        assert cadets.numbers("Ada", "level", "xp", "jp") == [level, 0, jp]


def test_the_level_up_checklist(cadets):
    cadets.do(award, ADA, {"xp": 3500})
    cadets.do(level_up, "Ada")
    keys = "level", "xp", "class_credits", "jp", "class_levels_unassigned", "HP"
    assert cadets.numbers("Ada", *keys) == [2, 2500, 2, 2100, 1, 34]
    cadets.do(train, "Ada", ["STR", "dexterity"])
    cadets.do(certify, "Ada", "sage")
    assert cadets.numbers("Ada", "STR", "DEX", "class_credits", "classes") == [13, 13, 0, {"Infantry": 1, "Sage": 1}]
    assert cadets.refused(train, "Ada", ["STR"]) == {"no-class-credits"}
    assert cadets.refused(certify, "Ada", "Sage") == {"one-class-level"}


@pytest.mark.parametrize(
    "training", [(level_up, "Ada"), (train, "Ada", ["STR"]), (certify, "Ada", "Sage"), (unlock, "Ada", "Chemist")]
)
def test_training_needs_an_open_site_and_no_deployment(cadets, training):
    cadets.do(award, ADA, {"xp": 3000})
    cadets.do(level_up, "Ada")
    cadets.do(deploy, ADA, "Marsh")
    assert cadets.refused(*training) == {"mid-operation", "training-site"}
    cadets.do(arrive, ADA, "Post", kind="field-post", stopover=True)
    assert cadets.refused(*training) == {"mid-operation"}
    cadets.do(arrive, ADA, "post")
    cadets.do(sites.close, "Post")
    assert cadets.refused(*training) == {"training-site"}
    cadets.do(sites.approve, "Post")
    cadets.do(*training)


def test_one_operation_at_a_time(cadets):
    assert cadets.refused(come_back, ADA) == {"not-deployed"}
    cadets.do(deploy, ADA, "Marsh")
    assert cadets.numbers("Ada", "operation", "site") == ["Marsh", None]
    assert cadets.refused(deploy, named("Ada", "Ben"), "Hills") == {"already-deployed"}
    cadets.do(come_back, ADA)
    assert cadets.numbers("Ada", "operation", "site") == [None, None]


def test_sites(cadets):
    assert "--kind" in cadets.fails(arrive, ADA, "Nowhere")
    assert "always" in cadets.fails(sites.close, "Mantodean Academy")
    cadets.do(sites.approve, "Old Temple", "temple archive")
    cadets.do(arrive, ADA, "old temple", on="2026-01-02")
    cadets.do(unlock, "Ada", "Chemist", on="2026-01-02")
    assert cadets.numbers("Ada", "site") == "Old Temple"


@pytest.mark.parametrize(("unit", "held"), [("xp", 0), ("jp", 100), ("credits", 1000)])
def test_a_penalty_stops_at_zero(cadets, unit, held):
    assert cadets.refused(award, ADA, {unit: -held - 1}) == {f"not-enough-{unit}"}
    cadets.do(award, ADA, {unit: -held})
    assert cadets.numbers("Ada", unit) == 0


def test_spending(cadets):
    assert cadets.refused(spend, "Ada", {"credits": 1001, "jp": 101}) == {"not-enough-credits", "not-enough-jp"}
    assert "from 0" in cadets.fails(spend, "Ada", {"credits": -5})
    cadets.do(spend, "Ada", {"credits": 1000, "jp": 100})
    assert cadets.numbers("Ada", "credits", "jp") == [0, 0]


def test_the_level_cap_stops_levels_and_not_xp(cadets):
    cadets.do(set_rule, "academy.level_cap", 2)
    cadets.do(award, ADA, {"xp": 9000})
    cadets.do(level_up, "Ada")
    assert cadets.refused(level_up, "Ada") == {"level-cap"}
    cadets.do(award, ADA, {"xp": 1})
    cadets.do(set_rule, "academy.level_cap", "none")
    cadets.do(level_up, "Ada")
    assert cadets.numbers("Ada", "level", "xp") == [3, 6001]


def test_house_rules_set_what_a_level_costs_and_gives(cadets):
    for rule, value in {"xp_per_level": 10, "jp_per_level": 7, "class_credits_per_level": 3}.items():
        cadets.do(set_rule, f"academy.{rule}", value)
    cadets.do(award, ADA, {"xp": 10})
    cadets.do(level_up, "Ada")
    assert cadets.numbers("Ada", "xp", "jp", "class_credits") == [0, 114, 3]


@pytest.mark.parametrize("forbidder", ["rule", "class"])
def test_same_stat_is_judged_for_each_level_oldest_first(cadets, forbidder):
    if forbidder == "rule":
        cadets.do(set_rule, "academy.same_stat_training", False)
    else:
        cadets.catalog('[[academy.class]]\nname = "Infantry"\nsame_stat_training = false')
    cadets.do(award, ADA, {"xp": 3000})
    assert cadets.refused(level_up, "Ada", ["STR", "STR"]) == {"same-stat"}
    cadets.do(level_up, "Ada", ["STR"])
    cadets.do(level_up, "Ada")
    assert cadets.refused(train, "Ada", ["STR"]) == {"same-stat"}
    cadets.do(train, "Ada", ["CON", "CON", "STR"])
    assert cadets.numbers("Ada", "STR", "CON") == [14, 14]


def test_gear_neither_counts_toward_the_training_cap_nor_stops_at_it(cadets):
    cadets.do(enroll, "Ox", "infantry", scores(36, 9, 9, 9, 9, 8), species="brute", level=7, approved=True)
    cadets.do(buy, "Ox", "Ox Charm")
    cadets.do(equip, "Ox", "Ox Charm")
    cadets.do(train, "Ox", ["STR"])
    assert cadets.numbers("Ox", "STR") == 43
    assert cadets.refused(train, "Ox", ["STR"]) == {"training-cap"}
    cadets.do(set_rule, "academy.training_cap", 41)
    cadets.do(train, "Ox", ["STR"])


def test_special_classes(cadets):
    cadets.catalog('[[academy.class]]\nname = "Duelist"\nspecial = true\ncounts_as_standard = true')
    cadets.do(unlock, "Ada", "Chemist")
    cadets.do(unlock, "Ada", "Chemist")
    assert cadets.refused(unlock, "Ada", "Duelist") == {"one-class-level"}
    cadets.do(award, ADA, {"xp": 1000})
    cadets.do(level_up, "Ada")
    assert cadets.refused(certify, "Ada", "Chemist") == cadets.refused(unlock, "Ada", "Scout") == {"class-eligibility"}
    cadets.do(unlock, "Ada", "Duelist")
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
        cadets.do(certify, "Ox", "Warden")
        assert cadets.numbers("Ox", "FOR") == 1 + 2 + 1
    else:
        assert cadets.refused(certify, "Ox", "Warden") == {"class-eligibility"}


def test_retraining_gives_back_what_was_spent(cadets):
    cadets.do(award, ADA, {"xp": 1000})
    cadets.do(level_up, "Ada")
    before = cadets.sheet("Ada")
    cadets.do(train, "Ada", ["STR"])
    cadets.do(certify, "Ada", "Infantry")
    cadets.do(unlock, "Ada", "Chemist")
    cadets.do(learn, "Ada", "Sword Drill")
    cadets.do(retrain, "Ada", ["STR"], ["Infantry", "Chemist"], ["Sword Drill"])
    assert cadets.sheet("Ada") == before
    refusals = cadets.refused(retrain, "Ada", ["STR"], ["Sage", "Infantry"], ["Mend"])
    assert refusals == {"not-trained", "not-certified", "one-class-level", "not-known"}
    cadets.do(train, "Ada", ["STR"])
    cadets.do(deploy, ADA, "Marsh")
    assert "mid-operation" in cadets.refused(retrain, "Ada", ["STR"])


def test_who_an_award_is_for(cadets):
    cadets.do(enroll, "Cy")
    cadets.do(enroll, "Foe", npc=True, approved=True)
    assert "pending approval: Cy" in cadets.record(award, ALL, {"xp": 1}).notices[0]
    cadets.do(award, Who(everyone=True, excepted=["Ben"]), {"xp": 10})
    cadets.do(deploy, named("Ben", "Foe"), "Marsh")
    cadets.do(award, Who(operation="marsh"), {"xp": 100})
    assert "Left over: 1 XP" in cadets.record(award, named("Ada", "Ben"), {"xp": 2001}, split=True).notices[0]
    assert [each["xp"] for each in cadets.roster()] == [1011, 1101, 0, 100]
    assert "Marsh" in cadets.fails(award, Who(operation="Mrash"), {"xp": 1})
    assert "nobody" in cadets.fails(award, Who(everyone=True, excepted=["Ada", "Ben"]), {"xp": 1})
    assert "Say who" in cadets.fails(award, Who(), {"xp": 1})
    assert "amount" in cadets.fails(award, ADA, {})
