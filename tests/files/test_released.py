"""A table that a release recorded is never recorded twice, however it is read now."""

import pytest

from tests.files.test_importing_again import table
from tests.gm import EXAMPLES, GM

FIRST, SECOND = EXAMPLES / "released", EXAMPLES / "released_2"


def restored(folder, tmp_path):
    gm = GM(tmp_path / "released.db", tmp_path)
    gm.text(["restore", folder / "campaign.jsonl"])
    return gm


@pytest.fixture
def first(tmp_path, los_angeles):
    return restored(FIRST, tmp_path)


@pytest.fixture
def second(tmp_path):
    return restored(SECOND, tmp_path)


def totals(gm):
    return {each["name"]: [each.get(key) for key in ("xp", "credits", "gold")] for each in gm.roster()}


@pytest.mark.parametrize("name", ["grid.csv", "grid (1).csv", "other.csv"])
def test_a_table_that_is_read_as_it_was_is_recognised(first, name):
    assert first.json(["import", first.file(name, (FIRST / "grid.csv").read_bytes())])["entries"] == []
    assert first.json(["import", FIRST / "undated.csv"])["entries"] == []


@pytest.mark.parametrize("name", ["cadets.csv", "fighters.csv", "stamped.csv", "played.csv", "merged.xlsx"])
@pytest.mark.parametrize("prefix", ["", "our "])
def test_one_that_is_read_differently_stops_until_it_is_updated(first, name, prefix):
    before, command = totals(first), ["import", first.file(prefix + name, (FIRST / name).read_bytes())]
    assert "--update" in first.fails(command)
    first.do([*command, "--update"])
    assert totals(first) == before
    assert first.json(command)["entries"] == []


def test_an_update_mends_the_dates_that_a_release_missed(first):
    answer = first.json(["import", FIRST / "played.csv", "--update"])
    awards = [entry["date"] for entry in answer["entries"] if entry["kind"] == "awarded"]
    assert awards == ["2026-01-10", "2026-01-17"]


@pytest.mark.parametrize(("option", "gain"), [("--update", 500 - 11), ("--again", 500)])
def test_a_new_row_of_a_released_rows_date_and_character_may_be_that_row(first, option, gain):
    before, command = first.numbers("Pell", "xp"), table(first, "other.csv", ["2026-01-20,Pell,500,"])
    for options in ([], ["--new-table"]):
        assert "Row 2 may be entry 13 " in first.fails([*command, *options])
    first.do([*command, option])
    assert first.numbers("Pell", "xp") == before + gain


def test_a_table_of_its_own_never_replaces_anothers_row(first):
    before, rows = first.numbers("Pell", "xp"), ["2026-01-19,Pell,1000,", "2026-01-20,Pell,500,"]
    first.do(table(first, "other.csv", rows[:1]))
    assert "Void any entry that is the same" in first.fails(table(first, "other.csv", rows))
    first.do([*table(first, "other.csv", rows), "--update"])
    assert first.numbers("Pell", "xp") == before + 1500


def test_nor_does_an_update_choose_between_two_tables(first):
    both = table(first, "other.csv", ["2026-01-20,Pell,500,", "2026-01-22,Pell,500,"])
    assert "give it that name again" in first.fails([*both, "--update"])


def test_release_2_read_a_plain_table_as_it_is_read_now(second):
    assert second.json(["import", SECOND / "plain.csv"])["entries"] == []
    second.do(["import", second.file("plain.csv", (SECOND / "plain.csv").read_text() + "2026-01-19,Kit,4")])
    assert second.numbers("Kit", "xp") == 34


@pytest.mark.parametrize(
    ("name", "who", "lines"),
    [
        ("signed.csv", "Gar", [("2026-01-02", "Gained 100 gold.", None), ("2026-01-05", "Lost 30 gold.", None)]),
        ("secret.csv", "Hob", [("2026-01-05", "Gained 10 XP.", None)]),
        ("weekday.csv", "Jon", [("2026-04-03", "Gained 10 XP.", None)]),
        (
            "hidden.md",
            "Ivy",
            [("2026-01-05", "Gained 10 XP.", "Saved the mayor"), ("2026-01-12", "Gained 20 XP.", "Met a stranger")],
        ),
    ],
)
@pytest.mark.parametrize("prefix", ["", "our "])
def test_what_release_2_misread_is_mended_by_an_update(second, name, who, lines, prefix):
    command = ["import", second.file(prefix + name, (SECOND / name).read_bytes()), "--date-order", "dmy"]
    assert "--update" in second.fails(command)
    second.do([*command, "--update"])
    standing = [line for line in second.history(who)[1:] if line["changes"]]
    assert [(line["date"], line["summary"], line["note"]) for line in standing] == lines
    assert second.json(command)["entries"] == []


def test_a_row_that_release_2_left_standing_is_asked_about(second):
    assert "--whole" in second.fails(["import", SECOND / "mended.csv"])
    second.do(["import", SECOND / "mended.csv", "--update", "--whole"])
    assert second.numbers("Lux", "xp") == 650
