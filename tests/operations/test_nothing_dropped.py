"""Options whose value, and not only whose presence, has to count."""

import pytest

from tests.gm import EXAMPLES, PLAIN


def open_sessions(gm):
    return [each["number"] for each in gm.json("session list")["sessions"] if each["open_for"]]


def test_resuming_takes_its_session_from_either_place(demo):
    demo.do("session resume --session 2")
    assert open_sessions(demo) == [2]
    assert "both session 1 and session 3" in demo.fails("session resume 1 --session 3")


def test_ending_a_session_that_is_not_open_ends_no_other(demo):
    demo.do("session resume 5")
    assert "has session 5 open, not session 2" in demo.fails("session end --session 2")
    demo.do("session end --session 5")
    assert open_sessions(demo) == []


@pytest.mark.parametrize("verb", ["end", "resume"])
def test_a_session_keeps_its_date_and_says_how_to_move_it(demo, verb):
    demo.do("session resume 5")
    assert "keeps its date" not in demo.text(f"session {verb} --on 2026-02-14 --dry-run")
    assert "registrar redate --session 5 --on 2026-02-15" in demo.text(f"session {verb} --on 2026-02-15")


@pytest.mark.parametrize("when", ["--on 2026-02-01", "--session 2", "--before 57"])
def test_a_calendar_cannot_be_dated(demo, when):
    assert "takes no date" in demo.fails(f"calendar load {EXAMPLES / 'marsh-reckoning.toml'} {when}")


def test_all_means_the_fighters_in_a_fighter_s_command(academy):
    academy.given(f"fighter add Gar {PLAIN} --hp-roll 1", "damage Ada --hp 5")
    academy.given("fighter damage --all --hp 4", "fighter heal --all --hp 1")
    assert [academy.numbers(name, "current.HP") for name in ("Ada", "Ben", "Gar")] == [27, 32, 9]
