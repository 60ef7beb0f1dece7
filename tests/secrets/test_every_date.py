"""What is hidden now is hidden in every view, of any date, until it is revealed."""

import pytest

from tests.secrets.players import everything, pages

HIDINGS = [("Ben", "Ben"), ("Ben Blessed", "Blessed")]


@pytest.fixture
def played(academy):
    academy.given("session start --on 2026-02-01", "effect add Ben Blessed --mod HP=9", "note Limping --about Ben")
    academy.given("fight start --with Ada --against Ben", "fight end", "session start --on 2026-02-08")
    academy.do("award --all --xp 1")
    return academy


def read(gm, options=""):
    lines = ["recap 1 --full", "roster --players --json", "journal --players"]
    board = gm.type(f"fight board --players {options or '--as-of session:2'}").out
    return "\n".join([*pages(gm, options).values(), board, *(gm.text(f"{line} {options}") for line in lines)])


@pytest.mark.parametrize(("subject", "word"), HIDINGS)
@pytest.mark.parametrize("when", ["--as-of session:1", "--as-of 2026-02-03", "--known-at {}"])
def test_in_an_earlier_view(played, subject, word, when):
    options = when.format(len(played.log()))
    assert word in read(played, options)
    played.do(f"hide {subject}")
    assert word not in read(played, options)


def test_the_past_is_worked_out_without_the_effect(played):
    played.do("hide Ben Blessed")
    assert played.numbers("Ben", "HP", options="--players --as-of session:1") == 32


@pytest.mark.parametrize(("subject", "word"), HIDINGS)
def test_by_a_gm_who_is_on_a_later_date(played, subject, word):
    played.colleague("Kim").do(f"hide {subject}")
    assert word not in read(played)
    played.do(f"reveal {subject}")
    assert word in everything(played)


@pytest.mark.parametrize(("subject", "word"), HIDINGS)
def test_by_a_gm_who_is_on_an_earlier_date_than_the_revealing(played, subject, word):
    kim = played.colleague("Kim")
    kim.given(f"hide {subject} --on 2026-03-01", f"reveal {subject} --on 2026-03-02")
    played.do(f"hide {subject}")
    assert word not in read(played)


def test_a_revealing_that_is_dated_before_a_hiding_does_not_undo_it(played):
    played.given("hide Ben --on 2026-02-02", "reveal Ben --on 2026-02-05", "hide Ben")
    assert "Ben stays hidden, by entry" in played.text("reveal Ben --on 2026-02-03")
    assert "Ben" not in read(played, "--as-of 2026-02-04")
