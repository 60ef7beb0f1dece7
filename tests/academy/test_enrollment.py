import pytest

from tests.gm import EVEN

STATS = ["STR", "CON", "AGI", "DEX", "INT", "SPR"]


def scores(*values):
    return " ".join(f"--{stat.lower()} {value}" for stat, value in zip(STATS, values, strict=True))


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
def test_species_adjust_the_stats(gm, species, adjustments):
    final = [points + change for points, change in zip([12, 12, 12, 12, 11, 11], adjustments, strict=True)]
    gm.do(f"enroll Ada --squad sage --species '{species}' {EVEN}")
    gm.do(f"enroll Ben --squad sage --species '{species}' {scores(*final)} --final-scores")
    assert gm.numbers("Ada", *STATS) == gm.numbers("Ben", *STATS) == final


def test_plain_fauna_asks_for_the_subtype(gm):
    assert "brute, mind, speed, savage, silent" in gm.fails(f"enroll Ada --squad sage --species Fauna {EVEN}")


def test_the_starting_issue(gm):
    gm.do(f"enroll Ada --squad scout {EVEN}")
    keys = "status", "level", "xp", "jp", "credits", "classes", "site", "abilities", "class_levels_unassigned"
    assert gm.numbers("Ada", *keys) == ["pending", 1, 0, 100, 1000, {"Scout": 1}, "Mantodean Academy", ["Rest"], 0]


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        (scores(12, 12, 12, 12, 11, 10), {"point-total"}),
        (scores(12, 12, 12, 12, 11, 12), {"point-total"}),
        (scores(1, 23, 12, 12, 11, 11), {"starting-range"}),
        (scores(27, 2, 7, 12, 11, 11), {"starting-range"}),
        (scores(27, 12, 12, 12, 11, 11) + " --squad chemist", {"starting-range", "point-total", "starting-squad"}),
        (scores(12, 12, 12, 12, 11, 16) + " --level 3", {"point-total"}),
        (scores(12, 12, 12, 12, 11, 10) + " --level 3", {"point-total"}),
        (scores(29, 2, 7, 12, 11, 11) + " --level 3", {"starting-range"}),
        (scores(41, 2, 9, 11, 11, 11) + " --level 9", {"training-cap"}),
        (f"{EVEN} --level 3 --class Sage=2 --class Scout=2", {"one-class-level"}),
        (f"{EVEN} --level 3 --class Scout=2", {"one-class-level"}),
    ],
)
def test_an_unfair_sheet_is_refused_with_every_rule_it_breaks(gm, options, rules):
    assert gm.refused(f"enroll Ada --squad sage {options}") == rules


def test_a_fauna_may_end_outside_the_starting_range(gm):
    gm.do(f"enroll Ada --squad sage --species brute {scores(26, 16, 2, 2, 12, 12)}")
    assert gm.numbers("Ada", "STR", "AGI") == [29, -1]


@pytest.mark.parametrize(("spirit", "saved"), [(11, 4), (14, 1), (15, 0)])
def test_carry_in_keeps_what_was_not_spent(gm, spirit, saved):
    gm.do(f"enroll Ada --squad sage {scores(12, 12, 12, 12, 11, spirit)} --level 3 --class Sage=2 --class Chemist=5")
    assert gm.numbers("Ada", "class_credits", "class_levels_unassigned", "jp") == [saved, 1, 100 + 2000 + 3000]


def test_carried_points_above_the_range_are_trained_points(gm):
    carried = "--level 2 --xp 50 --jp 7 --credits 0 --fame -2"
    gm.do(f"enroll Ada --squad sage {scores(28, 2, 8, 12, 11, 11)} {carried} --approve")
    assert gm.numbers("Ada", "STR", "xp", "jp", "credits", "Fame") == [28, 50, 7, 0, -2]
    assert gm.refused("retrain Ada --stat DEX") == {"not-trained"}
    gm.do("retrain Ada --stat STR")
    assert gm.numbers("Ada", "STR", "class_credits") == [27, 1]


def test_a_sheet_goes_through_approval(gm):
    gm.do(f"enroll Ada --squad sage {EVEN}")
    assert gm.refused("award Ada --xp 1") == gm.refused("retire Ada") == {"not-active"}
    for command, status in [
        ("reject Ada", "rejected"),
        ("revise Ada --traits Tall", "pending"),
        ("approve Ada", "active"),
        ("deploy Ada --to Marsh", "active"),
        ("retire Ada --dead", "retired"),
        ("approve Ada", "active"),
    ]:
        gm.do(command)
        assert gm.numbers("Ada", "status") == status
    assert gm.numbers("Ada", "operation", "dead") == [None, False]
    assert gm.refused("approve Ada") == gm.refused("reject Ada") == {"not-pending"}


@pytest.mark.parametrize("change", ["--species brute", "--squad sage", "--element fire", "--str 13 --con 11"])
def test_revising_the_record_needs_a_training_site(academy, change):
    academy.do("deploy Ada --to Marsh")
    assert academy.refused(f"revise Ada {change}") == {"mid-operation", "training-site"}
    academy.do("return Ada")
    assert academy.refused(f"revise Ada {change}") == {"training-site"}
    academy.do("arrive Ada --at 'mantodean academy'")
    academy.do(f"revise Ada {change}")


def test_words_change_anywhere_and_a_renamed_cadet_keeps_one_history(academy):
    academy.given("deploy Ada --to Marsh", "revise Ada --name Adela --bio Born --traits Tall --player Kim")
    assert academy.numbers("Adela", "bio", "traits", "player") == ["Born", "Tall", "Kim"]
    assert [line["kind"] for line in academy.history("Adela")] == ["cadet-enrolled", "deployed", "cadet-revised"]
    assert "Adela" in academy.fails("sheet Ada")
    assert academy.sheet("Ada", "--as-of 2026-01-02")["name"] == "Ada"


def test_a_new_squad_takes_over_the_first_class_level(academy):
    academy.given("award Ada --xp 1000", "level-up Ada --class Infantry", "revise Ada --squad sage")
    assert academy.numbers("Ada", "squad", "classes") == ["Sage", {"Infantry": 1, "Sage": 1}]
    assert academy.refused("revise Ada --str 13") == {"point-total"}
    assert academy.refused("revise Ada --squad Chemist") == {"starting-squad"}


def test_a_name_is_taken_once_whatever_the_ruling(academy):
    assert academy.refused(f"enroll ' ADA ' --squad sage {EVEN} --ruling Twins") == {"name-taken"}
    assert academy.refused("revise Ben --name ada") == {"name-taken"}
    academy.do("revise Ada --name Adela")
    academy.do(f"enroll Ada --squad sage {EVEN}")


def test_with_no_terminal_what_is_missing_is_a_usage_error(gm):
    assert "--squad, --con, --agi, --dex, --int and --spr" in gm.fails("enroll Ada --str 10")


def test_approving_all_takes_only_the_pending(academy):
    academy.given(*(f"enroll {name} --squad sage {EVEN}" for name in ("Cy", "Di", "Ed")), "reject Di", "retire Ben")
    assert [entry["character"] for entry in academy.json("approve --all")["entries"]] == ["Cy", "Ed"]
    assert "No sheet is pending" in academy.fails("approve --all")
