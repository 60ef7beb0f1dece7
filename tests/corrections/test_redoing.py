"""Running an edited notes file again."""

from datetime import timedelta

import pytest

from tests.gm import EVEN

OTHER = "--str 11 --con 11 --agi 12 --dex 12 --int 12 --spr 12"


def run(gm, *lines, redo=False):
    gm.file("night.txt", "\n".join(lines))
    return gm.json(f"run night.txt {'--redo' * redo}")["entries"]


def redo(gm, *lines):
    return run(gm, *lines, redo=True)


def xp(gm):
    return [sheet["xp"] for sheet in gm.roster()]


def story(gm, name):
    return [(each["date"], each["session"], each["summary"]) for each in gm.history(name)]


def enroll(name, scores=EVEN):
    return f'enroll "{name}" --squad sage {scores} --approve'


def test_an_entry_keeps_its_number_through_a_redo(trio):
    run(trio, "award Ada --xp 100", "award Bo --xp 1")
    redo(trio, "award Ada --xp 100", "award Bo --xp 2")
    trio.do("award Ada --xp 150 --replace 5")
    trio.do("award Bo --xp 3 --replace 6")
    assert xp(trio) == [150, 3, 0]


def test_an_unchanged_line_keeps_its_entries_dice_damage_recipients_and_rulings(trio):
    lines = ["award --all --xp 5", "attack Ada Bo --d20 20", "rest Bo", "spend Cy --credits 5000 --ruling Robbed"]
    kept = [entry["seq"] for entry in run(trio, *lines)[:-1]]
    before = trio.roster()[1:]
    assert len(redo(trio, enroll("Di"), "effect add Ada Mighty --mod STR=20", *lines)) == 3
    assert [entry["voided_by"] for entry in trio.log() if entry["seq"] in kept] == [None] * 7
    assert trio.roster()[1:3] == before[:2]
    assert trio.numbers("Di", "xp") == 0


def test_an_edited_line_is_a_version_and_a_removed_one_takes_all_its_versions(trio):
    run(trio, "award Ada Bo --xp 1", "give Ada Bo --credits 5", "award Cy --jp 1")
    second = redo(trio, "award Bo Cy --xp 2", "give Ada Cy --credits 5", "award Cy --jp 1")
    assert (xp(trio), [sheet["credits"] for sheet in trio.roster()]) == ([0, 2, 2], [995, 1000, 1005])
    trio.do(f"void {second[0]['seq']}")
    assert xp(trio) == [0, 1, 2]
    redo(trio, "award Cy --xp 3", "give Ada Cy --credits 5", "award Cy --jp 1")
    assert xp(trio) == [0, 0, 3]
    redo(trio, "award Cy --jp 1")
    assert (xp(trio), [sheet["credits"] for sheet in trio.roster()]) == ([0, 0, 0], [1000] * 3)


def test_removing_a_line_that_corrected_something_brings_that_back(trio):
    trio.do("award Ada Bo --xp 1")
    run(trio, "award Ada --xp 20 --replace 5", "void 6", "award Cy --xp 3")
    redo(trio, "award Cy --xp 3")
    assert xp(trio) == [1, 1, 3]


FIRST = ["session start --on 2026-02-01", "award Ada --xp 1", "spend Ada --credits 2", "award Ada --jp 3"]


@pytest.mark.parametrize(
    "edited",
    [
        [FIRST[0], *FIRST[:0:-1]],
        [*FIRST[:2], "session start --on 2026-02-08", *FIRST[2:]],
        [*FIRST[:2], "deploy Ada --to Marsh", FIRST[3]],
        ["session start --on 2026-03-01", FIRST[3], "award Ada --xp 9", FIRST[2]],
        [*FIRST[:2], "arrive Ada --at Ferry --kind other", *FIRST[2:]],
    ],
)
def test_the_story_is_that_of_the_file_typed_right_the_first_time(trio, edited):
    right = trio.copy("right.db")
    run(right, *edited)
    run(trio, *FIRST)
    redo(trio, *edited)
    assert story(trio, "Ada") == story(right, "Ada")
    assert run(trio, *edited) == []


def test_an_edited_line_records_again_the_site_and_the_name_that_it_gave(trio):
    run(trio, "arrive Ada --at Ferry --kind other", "revise Bo --name Bob")
    redo(trio, "arrive Ada Cy --at Ferry --kind other", "revise Bo --name Rob")
    assert [(sheet["name"], sheet["site"] == "Ferry") for sheet in trio.roster()] == [
        ("Ada", True),
        ("Rob", False),
        ("Cy", True),
    ]


def test_a_sessions_new_date_takes_along_what_was_added_by_hand(trio):
    run(trio, *FIRST)
    trio.do("award Bo --xp 7")
    redo(trio, "session start --on 2026-02-08", *FIRST[1:])
    assert {line[:2] for name in ("Ada", "Bo") for line in story(trio, name)[1:]} == {("2026-02-08", 1)}


def test_an_edited_enrollment_keeps_its_history_by_its_name(gm):
    run(gm, enroll("Mira Voss"))
    gm.do("award Mira --xp 900")
    redo(gm, enroll("Tobin"), enroll("Mira Voss", OTHER))
    assert {sheet["name"]: sheet["xp"] for sheet in gm.roster()} == {"Tobin": 0, "Mira Voss": 900}


@pytest.mark.parametrize("other", [enroll("Mina Voss"), enroll("Mira", OTHER), enroll("Kestrel")])
def test_a_history_never_goes_to_another_name_however_like(gm, other):
    run(gm, enroll("Mira Voss"))
    gm.do("award Mira --xp 900")
    assert "who has a history" in gm.fails(["run", gm.file("night.txt", other), "--redo"])


def test_an_enrollment_with_no_history_is_simply_replaced(gm):
    run(gm, enroll("Mira Vos"))
    redo(gm, enroll("Mira Voss"))
    assert [sheet["name"] for sheet in gm.roster()] == ["Mira Voss"]


def test_where_it_is_unclear_who_is_who_it_stops_and_says_how_to_tell(gm):
    run(gm, enroll("Mira Vos"))
    gm.do("award Mira --xp 900")
    gm.file("night.txt", f"{enroll('Tobin')}\n{enroll('Kestrel')}")
    message = gm.fails("run night.txt --redo")
    assert "Tobin on line 1 or Kestrel on line 2" in message
    assert 'registrar revise "Mira Vos" --name NAME' in message
    gm.do("revise Mira --name Kestrel")
    gm.do("run night.txt --redo")
    assert {sheet["name"]: sheet["xp"] for sheet in gm.roster()} == {"Tobin": 0, "Kestrel": 900}


def test_a_session_stays_with_its_gm_when_another_edits_its_line(trio):
    trio.do("session start --on 2026-02-04")
    run(trio, *FIRST, "session end")
    redo(trio.colleague("Kim"), "session start --on 2026-02-05", *FIRST[1:], "session end")
    sessions = trio.json("session list")["sessions"]
    assert [(each["author"], each["open_for"]) for each in sessions] == [("Sam", None)] * 2


def test_voiding_an_edited_rule_brings_the_old_one_back(trio):
    run(trio, "rules set academy.xp_per_level 9 --on 2026-02-01")
    edit = redo(trio, "rules set academy.xp_per_level 500 --on 2026-02-01")
    trio.do(f"void {edit[0]['seq']}")
    assert trio.numbers("Ada", "xp_for_next_level") == 9


def test_an_edited_line_stays_in_the_session_that_was_opened_by_hand(trio):
    trio.do("session start --on 2026-02-01")
    run(trio, "arrive Ada --at Camp --kind other")
    for site in ("Fort", "Keep"):
        redo(trio, f"arrive Ada --at {site} --kind other")
        places = [(each["date"], each["session"]) for each in trio.log() if site in each["summary"]]
        assert places == [("2026-02-01", 1)] * 2


def test_a_line_keeps_its_day_though_its_first_entry_holds_from_the_beginning(trio):
    run(trio, "arrive Ada --at Camp --kind other")
    day = story(trio, "Ada")[-1][0]
    trio.clock_offset = timedelta(days=3)
    redo(trio, "award Ada --xp 1", "arrive Ada --at Fort --kind other")
    assert story(trio, "Ada")[1:] == [(day, None, "Gained 1 XP."), (day, None, "Arrived at Fort.")]
