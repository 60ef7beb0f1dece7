"""A correction does what it seems to say, or else its answer tells what it left and what to type."""

import pytest

from tests.gm import PLAIN


def purses(gm):
    return [sheet["credits"] - 1000 for sheet in gm.roster()]


def notices(gm, line):
    return " ".join(gm.json(line)["notices"])


@pytest.mark.parametrize(
    ("award", "expected"),
    [("Ada Bo --split", [300, 300, 0]), ("--all --split", [300, 300, 300]), ("--all", [600, 600, 900])],
)
def test_a_split_amended_with_names_is_split_among_them(trio, award, expected):
    trio.given(f"award {award} --credits 900", "amend 5 Ada Bo --credits 600")
    assert purses(trio) == expected


def test_shares_that_were_meant_differently_are_not_guessed_at(trio):
    trio.given("award --all --credits 900 --split", "amend 5 Ada Bo --credits 5 --each")
    assert "--split" in trio.fails("amend 5 Bo Cy --credits 600")


@pytest.mark.parametrize(
    ("award", "correction", "told"),
    [
        ("--all --split", "award Ada Bo --credits 900 --split --replace 5", ["Cy's share (entry 7)", "total 1,200"]),
        ("--all --split", "amend 5 Ada --credits 1", ["Bo's share (entry 6) and Cy's share (entry 7)", "total 601"]),
        ("Ada Bo --split", "award Ada Bo --credits 900 --replace 5", ["total 1,800 Credits"]),
        ("Ada Bo", "award Ada Cy --credits 900 --replace 5", ["Bo's share (entry 6)", "adds Cy"]),
    ],
)
def test_the_answer_tells_what_a_group_comes_to(trio, award, correction, told):
    trio.do(f"award {award} --credits 900")
    answer = notices(trio, correction)
    assert [each for each in told if each not in answer] == []


def test_a_group_amended_whole_leaves_nothing_to_tell(trio):
    trio.given("award --all --xp 9 --fame 1", "amend 5 Bo --fame 2")
    assert notices(trio, "amend 5 --xp 1") == ""


def test_an_award_that_a_ruled_cost_takes(trio):
    trio.do("spend Cy --credits 1500 --ruling Owed")
    assert "Cy now spent 1,300 Credits (was: spent 1,000 Credits)" in notices(trio, "award Cy --credits 300 --before 5")
    assert notices(trio, "award Cy --credits 300") == ""


def test_an_amendment_does_not_lack_what_it_changes(academy):
    fighter, purchase = academy.do(f"fighter add Gar {PLAIN} --hp-roll 3"), academy.do("buy Ada Ration --quantity 4")
    assert notices(academy, f"amend {fighter} --hp-roll 4") == notices(academy, f"amend {purchase} --quantity 1") == ""


@pytest.mark.parametrize("by_hand", ["amend 5 --credits 600", "void 5", "amend 5 --note Salvage"])
def test_an_edited_line_says_which_correction_it_overrides(trio, by_hand):
    path = trio.file("night.txt", "award Ada --credits 900\naward Bo --xp 1")
    trio.do(f"run {path}")
    correction = trio.do(by_hand)
    trio.file("night.txt", "award Ada --credits 800\naward Bo --xp 2")
    (told,) = (each for each in trio.json(f"run {path} --redo")["notices"] if "overrides" in each)
    assert told == f"Line 1 was edited, and overrides your correction in entry {correction}."
    trio.file("night.txt", "award Ada --credits 700\naward Bo --xp 2")
    assert "overrides" not in notices(trio, f"run {path} --redo")


def test_a_file_that_is_reused_for_another_evening(trio):
    path = trio.file("tonight.txt", "award Ada --xp 50\naward Ada --xp 60")
    trio.do(f"run {path}")
    trio.file("tonight.txt", "award Ada --xp 50\naward Ada --xp 6")
    assert "new evening" not in trio.fails(f"run {path}")
    trio.file("tonight.txt", "session start\naward Bo --xp 70")
    assert "a new evening in an old file. If so, add --again" in " ".join(trio.fails(f"run {path}").split())


@pytest.fixture
def evening(trio):
    """Entries 5 to 10."""
    trio.given("session start One --on 2026-02-01", "award Ada Bo --credits 900 --split", "buy Ada Rope --price 5")
    trio.given("award Cy --xp 1", "void 9")
    return trio


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("amend 6 --except Bo", "Void their share"),
        ("amend 6 --except Bo --credits 600", "Void their share"),
        ("amend 6 --each", "changes nothing alone"),
        ("amend 8 --quantity 2 --cascade", "Only void and undo take --cascade"),
        ("buy Ada Rope --replace 8 --cascade", "Only void and undo take --cascade"),
        ("amend 8 --no-secret", "registrar reveal"),
        ("amend 8 --item Net", "registrar buy Ada Rope --price 5 --replace 8"),
        ("amend 5 --title Deux", "registrar session start One --replace 5"),
        ("amend 5 Deux", "registrar session start One --replace 5"),
        ("amend 10 --xp 1", "To take it back: registrar void 10"),
        ("undo 8", "registrar void 8"),
        ("void 8-6", "from the lower number"),
        ("void 6-999999", "10,000 entries at most"),
    ],
)
def test_a_first_guess_is_told_the_way(evening, line, advice):
    assert advice in " ".join(evening.fails(line).split())


@pytest.mark.parametrize("entries", ["6-8", "6–7 8"])
def test_a_range_of_entries(evening, entries):
    evening.do(f"void {entries}")
    assert purses(evening) == [0, 0, 0]


@pytest.mark.parametrize("what", ["--session 1", "8"])
def test_a_move_to_the_same_date_records_nothing(evening, what):
    answer = evening.json(f"redate {what} --on 2026-02-01")
    assert answer["entries"] == []
    assert "already" in answer["notices"][0]


def test_an_entry_moves_into_a_session(evening):
    evening.given("session start --on 2026-02-08", "redate 8 --session 2")
    assert [evening.history("Ada")[-1][key] for key in ("date", "session")] == ["2026-02-08", 2]


def test_a_die_that_is_given_again_is_not_lacking(academy):
    fighter = academy.do(f"fighter add Gar {PLAIN} --hp-roll 3")
    assert notices(academy, f"fighter add Gar {PLAIN} --hp-roll 4 --replace {fighter}") == ""


def test_a_rename_is_told_of_the_old_name(trio):
    assert "Ada took the name Ida" in trio.text("revise Ada --name Ida")
    assert "Ada took the name Ida" in trio.text("log")
    assert "Ada took the name Ida" in trio.text("undo")


def test_a_correction_is_not_told_as_the_characters_doing(evening):
    assert "Voided entry 10: voided entry 9." in evening.text("void 10")


def test_an_entry_that_is_moved_to_a_later_day_is_not_told_as_if_it_came_after_itself(trio):
    trio.given("damage Ada --hp 3 --on 2026-01-05", "heal Ada --hp 99 --on 2026-01-05")
    assert "Ada was healed 3 HP" in trio.text("redate 6 --on 2026-01-06")
    gift = trio.do("give Ada Bo --credits 900 --on 2026-01-05")
    assert "Ada gave 900 Credits to Bo" in trio.text(f"amend {gift} --on 2026-01-06")
