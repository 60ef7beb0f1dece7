import pytest

from tests.gm import EVEN


def test_a_deployment_remembered_late(academy):
    academy.do("award Ada --xp 1000 --on 2026-01-02")
    level = academy.do("level-up Ada --on 2026-02-01")
    late = "deploy Ada --to Marsh --on 2026-01-15"
    assert ("mid-operation", level) in academy.objections(late)
    deployment = academy.do(f"{late} --ruling 'Trained by beacon'")
    assert academy.numbers("Ada", "level", "operation") == [2, "Marsh"]
    academy.do(f"deploy Ada --to 'Glass Marsh' --replace {deployment}")
    assert academy.json("verify")["ok"]
    assert "mid-operation" in academy.refused("train Ada STR")


def test_a_ruling_is_shown_wherever_its_entry_is(academy):
    academy.given("session start", "level-up Ada --train STR --ruling Milestone")
    for view in (
        "history Ada",
        "log",
        "recap",
        "replay today --steps",
        "log --csv",
        "explain Ada jp",
        "explain Ada STR",
    ):
        assert "Milestone" in academy.text(view), view
    academy.text("publish site")
    assert "Milestone" in next(academy.folder.glob("site/*-ada.html")).read_text()


def test_an_excused_cost_pays_what_there_is(academy):
    academy.given("award Ada --xp 300", "level-up Ada --ruling Milestone", "spend Ada --credits 5000 --ruling Robbed")
    assert academy.numbers("Ada", "level", "xp", "credits") == [2, 0, 0]


@pytest.mark.parametrize(
    ("ruled", "innocent"),
    [
        ("certify Ada Sage", "level-up Ada --class Scout"),
        ("train Ada STR", "level-up Ada --train STR --train STR"),
        ("revise Ada --str 45", "level-up Ada --train CON"),
        ("revise Ada --str 45", "revise Ada --element fire"),
        ("spend Ada --jp 500", "spend Ada --credits 1"),
        ("award Ada --xp 1 --on 2999-01-01", "award Ada --xp 1"),
    ],
)
def test_a_ruling_does_not_make_later_entries_fail(academy, ruled, innocent):
    academy.do("award Ada --xp 1000")
    assert academy.refused(ruled)
    academy.do(f"{ruled} --ruling Because")
    academy.do(innocent)
    assert academy.json("verify")["ok"]


def test_a_ruling_on_a_void_shows_beside_the_entry_that_it_excuses(academy):
    award = academy.do("award Ada --xp 1000")
    academy.do("level-up Ada")
    void = academy.do(f"void {award} --ruling 'Keep the level'")
    assert academy.history("Ada")[-1]["excused"] == [
        {"rule": "not-enough-xp", "entry": void, "ruling": "Keep the level"}
    ]


def test_a_house_rule_holds_from_its_date_and_what_was_paid_stays(academy):
    academy.given("award Ada --xp 5000 --on 2026-02-01", "level-up Ada --on 2026-02-02", "level-up Ada --on 2026-03-10")
    february = academy.roster("--as-of 2026-02-28")
    academy.do("rules set academy.xp_per_level 500 --on 2026-03-01")
    academy.do("level-up Ada --on 2026-03-11")
    assert academy.roster("--as-of 2026-02-28") == february
    assert academy.numbers("Ada", "xp") == 5000 - 1000 - 2000 - 1500
    differing = [each for each in academy.json("rules show")["rules"] if each["differs"]]
    assert [(each["key"], each["value"], each["since"]) for each in differing] == [
        ("academy.xp_per_level", 500, "2026-03-01")
    ]
    assert "* changed from 1,000, since 2026-03-01" in academy.text("rules show")


def test_a_rule_in_the_past_is_checked_against_everyone(academy):
    academy.do("award --all --xp 1000 --on 2026-02-01")
    levels = [academy.do(f"level-up {name} --on 2026-02-02") for name in ("Ada", "Ben")]
    cap = "rules set academy.level_cap 1 --on 2026-01-15"
    assert academy.objections(cap) == [("level-cap", seq) for seq in levels]
    academy.do(f"{cap} --ruling Grandfathered")
    assert academy.json("verify")["ok"]


def test_a_rule_set_before_the_first_character_holds_from_the_beginning(gm):
    gm.do("rules set academy.starting_jp 7")
    gm.do(f"enroll Ada --squad sage {EVEN} --on 2020-01-01")
    gm.do("rules set academy.starting_jp 8")
    gm.do(f"enroll Ben --squad sage {EVEN} --on 2020-01-01")
    assert [each["jp"] for each in gm.roster()] == [7, 7]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("academy.xp_per_levl 5", "academy.xp_per_level"),
        ("academy.xp_per_level 0", "from 1"),
        ("academy.points 70.5", "whole"),
        ("academy.stat_min 27", "cannot be above"),
        ("academy.stat_max 1", "cannot be above"),
        ("academy.save_bonus most", "sum, best"),
        ("academy.same_stat_training maybe", "yes or no"),
        ("academy.sell_ratio 50", "0 to 1"),
        ("academy.critical nan", "factor"),
        ("battle-values.resistance_margin 2", "0 to 1"),
    ],
)
def test_a_rules_value_is_checked(gm, arguments, cause):
    assert cause in gm.fails(f"rules set {arguments}")
