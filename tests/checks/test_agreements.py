import pytest

from tests.checks.papers import to_tell, warnings


@pytest.fixture
def agreed(party):
    party.do("check Ada xp=600 credits=1000 --on 2026-01-10")
    return party


@pytest.mark.parametrize(
    ("correction", "xp"),
    [
        ("void 5", 0),
        ("amend 5 --xp 500", 500),
        ("award Ada --xp 700 --replace 5", 700),
        ("redate 5 --on 2026-01-11", 0),
        ("redate 6 --on 2026-01-04", 0),
        ("award Ada --xp 1 --on 2026-01-06", 601),
        ("award Ada --xp 2 --before 6", 602),
    ],
)
def test_a_correction_goes_through_and_says_so_until_the_next_check(agreed, correction, xp):
    (warning,) = warnings(agreed, correction)
    (task,) = to_tell(agreed)
    assert f"XP 600 → {xp} " in warning
    assert f"XP 600 → {xp} " in task["what"]
    assert (task["character"], "Credits" in warning) == ("Ada", False)
    agreed.do(task["command"].removeprefix("registrar "))
    assert to_tell(agreed) == []


@pytest.mark.parametrize(
    "line",
    [
        "award Ada --xp 5 --on 2026-01-10",
        "award Ada --jp 5 --on 2026-01-06",
        "award Ben --xp 5 --on 2026-01-06",
        "amend 5 --note Bravery",
        "void 6",
    ],
)
def test_what_leaves_the_agreed_numbers_alone_says_nothing(agreed, line):
    assert (warnings(agreed, line), to_tell(agreed)) == ([], [])


def test_it_is_said_once_and_ends_with_the_correction(agreed):
    void = agreed.do("void 5")
    assert warnings(agreed, "award Ada --jp 5 --on 2026-01-06") == []
    agreed.do("check Ada credits=1000")
    assert (len(to_tell(agreed)), to_tell(agreed, "--as-of 2026-01-09"), to_tell(agreed, "--known-at 6")) == (1, [], [])
    agreed.do(f"void {void}")
    assert to_tell(agreed) == []


def test_a_backdated_house_rule_says_so(party):
    """The modifier of a 9 is 0 or -1 by the way that it rounds."""
    party.do("enroll Di --squad sage --str 9 --con 12 --agi 12 --dex 12 --int 14 --spr 11 --approve --on 2026-01-01")
    party.text(["check", "Di", *(f"{key}={n}" for key, n in party.sheet("Di")["derived"].items())])
    (warning,) = warnings(party, "rules set academy.modifier_rounding down --on 2026-01-02")
    assert "Di's paper sheet" in warning


def test_a_backdated_secret_changes_nothing_agreed(party):
    party.do(f"check Ada STR={party.numbers('Ada', 'STR')}")
    assert warnings(party, "effect add Ada Hexed --mod STR=-3 --secret --on 2026-01-06") == []
    assert warnings(party, "reveal Ada Hexed --on 2026-01-07")


def test_a_number_that_left_the_sheet_can_be_agreed_again(demo):
    field = next(key for entry in demo.history("Garrick") for key in entry["changes"] if key.endswith(".critical"))
    demo.text(["check", "Garrick", f"{field}={demo.json(['explain', 'Garrick', field])['value']}"])
    written = next(entry["seq"] for entry in demo.history("Garrick") if field in entry["changes"])
    assert warnings(demo, f"void {written} --ruling Fiat")
    demo.do(to_tell(demo)[0]["command"].removeprefix("registrar "))
    assert to_tell(demo) == []


def test_the_storys_clock_dates_a_check_and_can_change_what_was_agreed(party):
    strength = party.numbers("Ada", "STR")
    party.given('clock set "3 March 1888"', "effect add Ada Weak --mod STR=-2 --days 2")
    passed = party.do("clock pass 3")
    party.do(f'check Ada STR={strength - 2} --as-of "story:3 March 1888"')
    party.do(f"check Ada STR={strength}")
    assert to_tell(party) == []
    (warning,) = warnings(party, f"void {passed}")
    assert f"STR {strength} → {strength - 2} " in warning


def doublings(gm, line):
    return [notice for notice in gm.json(line)["notices"] if "count twice" in notice]


@pytest.mark.parametrize("when", ["--on 2026-01-10", "--session 1"])
@pytest.mark.parametrize(
    ("paper", "late"),
    [
        (900, "award Ada --xp 300 --on 2026-01-07"),
        (900, "award Ada --xp 100 --on 2026-01-07"),
        (900, "amend 5 --xp 900"),
        (0, "void 5"),
        (500, "amend 5 --xp 500"),
    ],
)
def test_an_entry_that_an_adjustment_stood_for_counts_once(party, paper, late, when):
    party.given("session start --on 2026-01-10", f"check Ada xp={paper} --adjust {when}")
    assert doublings(party, late) == []
    assert (party.numbers("Ada", "xp"), to_tell(party)) == (paper, [])


def test_a_check_of_a_session_s_end_is_worked_out_without_a_later_session_of_that_day(party):
    party.given("session start --on 2026-01-10", "session start --on 2026-01-10", "award Ada --xp 7")
    party.given("check Ada xp=900 --adjust --session 1", "amend 5 --xp 700")
    assert (party.numbers("Ada", "xp"), to_tell(party)) == (907, [])


def test_an_award_of_as_much_later_on_that_day_comes_with_the_way_to_count_it_once(party):
    party.do("check Ada xp=900 --adjust --on 2026-01-10")
    for options in ("--xp 40 --on 2026-01-10", "--xp 300 --on 2026-01-11", "--jp 300 --on 2026-01-10"):
        assert doublings(party, f"award Ada {options} --dry-run") == []
    (told,) = doublings(party, "award Ada Ben --xp 300 --on 2026-01-10")
    party.do(told.partition("registrar ")[2])
    assert party.numbers("Ada", "xp") == 900
