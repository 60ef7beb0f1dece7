import pytest

from ledger.errors import InputError
from projections.games.academy.commands import Retrain
from projections.mechanics.counters import Award
from projections.mechanics.places import Arrive, Deploy, Return
from projections.mechanics.status import Approve, Reject, Retire
from tests.academy.cadets import ADA, BEN, STATS, enroll, level_up, revise, scores


@pytest.mark.parametrize(
    ("species", "adjustments"),
    [
        ("human", [0, 0, 0, 0, 0, 0]),
        ("Brute Fauna", [3, 3, -3, -3, 0, 0]),
        ("mind", [-3, 0, 0, -3, 3, 3]),
        ("SPEED fauna", [-3, -3, 3, 3, 0, 0]),
        ("savage", [3, -3, 3, 3, -3, -3]),
        ("silent", [-3, -3, 3, -3, 3, 3]),
    ],
)
def test_species_adjust_the_stats(play, species, adjustments):
    final = [points + change for points, change in zip([12, 12, 12, 12, 11, 11], adjustments, strict=True)]
    play.do(enroll, "Ada", species=species)
    play.do(enroll, "Ben", species=species, scores=scores(*final), scores_are_final=True)
    assert play.numbers("Ada", *STATS) == play.numbers("Ben", *STATS) == final


def test_plain_fauna_asks_for_the_subtype(play):
    assert "brute, mind, speed, savage, silent" in play.fails(enroll, "Ada", species="Fauna")


def test_the_starting_issue(play):
    play.do(enroll, "Ada", "scout")
    keys = "status", "level", "xp", "jp", "credits", "classes", "site", "abilities", "class_levels_unassigned"
    assert play.numbers("Ada", *keys) == ["pending", 1, 0, 100, 1000, {"Scout": 1}, "Mantodean Academy", ["Rest"], 0]


@pytest.mark.parametrize(
    ("points", "options", "rules"),
    [
        ((12, 12, 12, 12, 11, 10), {}, {"point-total"}),
        ((12, 12, 12, 12, 11, 12), {}, {"point-total"}),
        ((1, 23, 12, 12, 11, 11), {}, {"starting-range"}),
        ((27, 2, 7, 12, 11, 11), {}, {"starting-range"}),
        ((27, 12, 12, 12, 11, 11), {"squad": "chemist"}, {"starting-range", "point-total", "starting-squad"}),
        ((12, 12, 12, 12, 11, 16), {"level": 3}, {"point-total"}),
        ((12, 12, 12, 12, 11, 10), {"level": 3}, {"point-total"}),
        ((29, 2, 7, 12, 11, 11), {"level": 3}, {"starting-range"}),
        ((41, 2, 9, 11, 11, 11), {"level": 9}, {"training-cap"}),
        ((12, 12, 12, 12, 11, 11), {"level": 3, "classes": (("Sage", 2), ("Scout", 2))}, {"one-class-level"}),
        ((12, 12, 12, 12, 11, 11), {"level": 3, "classes": (("Scout", 2),)}, {"one-class-level"}),
    ],
)
def test_an_unfair_sheet_is_refused_with_every_rule_it_breaks(play, points, options, rules):
    assert play.refused(enroll, "Ada", scores=scores(*points), **options) == rules


def test_a_fauna_may_end_outside_the_starting_range(play):
    play.do(enroll, "Ada", species="brute", scores=scores(26, 16, 2, 2, 12, 12))
    assert play.numbers("Ada", "STR", "AGI") == [29, -1]


@pytest.mark.parametrize(("spirit", "saved"), [(11, 4), (14, 1), (15, 0)])
def test_carry_in_keeps_what_was_not_spent(play, spirit, saved):
    play.do(enroll, "Ada", "sage", scores(12, 12, 12, 12, 11, spirit), level=3, classes=(("Sage", 2), ("Chemist", 5)))
    assert play.numbers("Ada", "class_credits", "class_levels_unassigned", "jp") == [saved, 1, 100 + 2000 + 3000]


def test_carried_points_above_the_range_are_trained_points(play):
    carried = {"level": 2, "xp": 50, "jp": 7, "credits": 0, "fame": -2}
    play.do(enroll, "Ada", "sage", scores(28, 2, 8, 12, 11, 11), approved=True, **carried)
    assert play.numbers("Ada", "STR", "xp", "jp", "credits", "Fame") == [28, 50, 7, 0, -2]
    assert play.refused(Retrain, "Ada", ["DEX"]) == {"not-trained"}
    play.do(Retrain, "Ada", ["STR"])
    assert play.numbers("Ada", "STR", "class_credits") == [27, 1]


def test_a_sheet_goes_through_approval(play):
    play.do(enroll, "Ada")
    assert play.refused(Award, ADA, {"xp": 1}) == play.refused(Retire, ADA) == {"not-active"}
    for call, options, status in [
        ((Reject, "Ada"), {}, "rejected"),
        ((revise, "Ada"), {"profile": {"traits": "Tall"}}, "pending"),
        ((Approve, ["Ada"]), {}, "active"),
        ((Deploy, ADA, "Marsh"), {}, "active"),
        ((Retire, ADA), {"dead": True}, "retired"),
        ((Approve, ["Ada"]), {}, "active"),
    ]:
        play.do(*call, **options)
        assert play.numbers("Ada", "status") == status
    assert play.numbers("Ada", "operation", "dead") == [None, False]
    assert play.refused(Approve, ["Ada"]) == play.refused(Reject, "Ada") == {"not-pending"}


@pytest.mark.parametrize(
    "change", [{"species": "brute"}, {"squad": "sage"}, {"element": "fire"}, {"scores": {"STR": 13, "CON": 11}}]
)
def test_revising_the_record_needs_a_training_site(cadets, change):
    cadets.do(Deploy, ADA, "Marsh")
    assert cadets.refused(revise, "Ada", **change) == {"mid-operation", "training-site"}
    cadets.do(Return, ADA)
    assert cadets.refused(revise, "Ada", **change) == {"training-site"}
    cadets.do(Arrive, ADA, "mantodean academy")
    cadets.do(revise, "Ada", **change)


def test_words_change_anywhere_and_a_renamed_cadet_keeps_one_history(cadets):
    cadets.do(Deploy, ADA, "Marsh")
    cadets.do(revise, "Ada", name="Adela", profile={"bio": "Born", "traits": "Tall", "player": "Kim"})
    assert cadets.numbers("Adela", "bio", "traits", "player") == ["Born", "Tall", "Kim"]
    assert [line["kind"] for line in cadets.history("Adela")] == ["cadet-enrolled", "deployed", "cadet-revised"]
    with pytest.raises(InputError, match="Adela"):
        cadets.sheet("Ada")
    assert cadets.sheet("Ada", as_of="2026-01-02")["name"] == "Ada"


def test_a_new_squad_takes_over_the_first_class_level(cadets):
    cadets.do(Award, ADA, {"xp": 1000})
    cadets.do(level_up, "Ada", class_name="Infantry")
    cadets.do(revise, "Ada", squad="sage")
    assert cadets.numbers("Ada", "squad", "classes") == ["Sage", {"Infantry": 1, "Sage": 1}]
    assert cadets.refused(revise, "Ada", scores={"STR": 13}) == {"point-total"}
    assert cadets.refused(revise, "Ada", squad="Chemist") == {"starting-squad"}


def test_a_name_is_taken_once_whatever_the_ruling(cadets):
    assert cadets.refused(enroll, " ADA ", ruling="Twins") == {"name-taken"}
    assert cadets.refused(revise, "Ben", name="ada") == {"name-taken"}
    cadets.do(revise, "Ada", name="Adela")
    cadets.do(enroll, "Ada")


def test_approving_all_takes_only_the_pending(cadets):
    for name in ("Cy", "Di", "Ed"):
        cadets.do(enroll, name)
    cadets.do(Reject, "Di")
    cadets.do(Retire, BEN)
    assert cadets.whom(Approve, [], everyone=True) == ["Cy", "Ed"]
    assert "No sheet is pending" in cadets.fails(Approve, [], everyone=True)
