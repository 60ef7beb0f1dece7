from datetime import timedelta

import pytest

from tests.gm import EVEN


@pytest.fixture
def world(prepared, tmp_path):
    return prepared(
        tmp_path,
        "init --calendar in-world",
        "session start --on 0412-03-01",
        f"enroll Ada --squad sage {EVEN} --approve",
    )


def when(gm, line):
    gm.do(line)
    (entry,) = gm.log("--limit 1")
    return entry["date"], entry["session"]


def session_date(gm):
    return gm.json("session list")["sessions"][0]["date"]


def test_tomorrow_counts_from_the_campaign_and_moves_the_session_on(world):
    assert when(world, "award Ada --xp 1 --on tomorrow") == ("0412-03-02", 1)
    assert when(world, "award Ada --xp 20") == ("0412-03-02", 1)
    assert when(world, "award Ada --xp 300 --on yesterday") == ("0412-03-01", 1)
    world.given("award Ada --xp 4000 --on tomorrow", "effect add Ada Tired --until tomorrow")
    assert (session_date(world), world.sheet("Ada")["effects"][0]["until"]) == ("0412-03-03", "0412-03-04")
    assert world.numbers("Ada", "xp", options="--as-of yesterday") == 321
    assert world.numbers("Ada", "xp", options="--as-of session:1") == 4321
    assert "4,000 XP" in world.text("recap")
    world.do("undo")
    assert session_date(world) == "0412-03-02"


def test_a_secret_entry_moves_no_date(world):
    world.given("effect add Ada Blessed --until 0412-03-05", f"enroll Keeper --squad sage {EVEN} --npc --approve")
    seen = world.text("recap")
    world.given("award Keeper --xp 1 --on 0412-09-01", "effect add Ada Doomed --secret --on 0412-10-01")
    assert (world.text("recap"), session_date(world)) == (seen, "0412-03-01")
    assert [each["name"] for each in world.sheet("Ada")["effects"]] == ["Blessed"]
    world.do("session end")
    assert when(world, "award Ada --xp 1") == ("0412-03-01", 1)


def test_a_session_of_several_days_moves_with_its_days_apart(world):
    world.given("award Ada --xp 1 --on 0412-03-04", "session end")
    move = world.do("redate --session 1 --on 0412-05-01")
    assert [line["date"] for line in world.history("Ada")] == ["0412-05-01", "0412-05-04"]
    world.do(f"void {move}")
    assert [line["date"] for line in world.history("Ada")] == ["0412-03-01", "0412-03-04"]


def test_today_is_the_clock_s(academy):
    academy.clock_offset = timedelta(days=40)
    assert when(academy, "award Ada --xp 1 --on today")[0] == academy.clock().date().isoformat()
