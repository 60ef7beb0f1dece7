from datetime import date, timedelta

from tests.gm import EVEN, GM


def last(gm):
    entry = gm.log("--limit 1")[0]
    return entry["date"], entry["session"]


def in_days(days):
    return (date.today() + timedelta(days=days)).isoformat()


def test_a_forgotten_award_moves_every_later_total_but_not_what_was_known(term):
    def totals(options=""):
        return [line["changes"]["xp"]["to"] for line in term.history(f"Mira --field xp {options}")]

    then = term.log("--limit 1")[0]
    term.do("award Mira --xp 50 --session 1")
    assert totals() == [0, 600, 650, 1250, 3550, 2550, 550]
    for known_at in (then["seq"], then["recorded_at"]):
        assert totals(f"--known-at {known_at}") == [0, 600, 1200, 3500, 2500, 500]
    assert term.numbers("Mira", "xp", options="--known-at today --as-of session:1") == 650
    assert "Nothing had been recorded" in term.fails("sheet Mira --known-at '2020-01-01 23:10'")


def test_before_takes_effect_just_ahead_of_an_entry(academy):
    deployment = academy.do("deploy Ada --to Marsh --on 2026-02-01")
    award = academy.do(f"award Ada --xp 1000 --before {deployment}")
    level = academy.do(f"level-up Ada --before {deployment}")
    first = academy.do(f"award Ada --jp 1 --before {award}")
    assert [line["seq"] for line in academy.history("Ada --from 2026-02-01")] == [first, award, level, deployment]
    assert "disagree" in academy.fails(f"award Ada --xp 1 --before {deployment} --on 2026-02-02")


def test_nothing_happens_before_the_enrollment_and_no_level_is_gained_twice(academy):
    assert academy.refused("award Ada --xp 1 --on 2025-12-31 --ruling Early") == {"not-enrolled"}
    academy.do("award Ada --xp 9000 --on 2026-01-02")
    level = academy.do("level-up Ada --on 2026-03-01")
    assert academy.objections("level-up Ada --on 2026-02-01 --ruling Twice") == [("level-sequence", level)]


def test_a_redated_entry_goes_by_its_original_number_unless_before_is_given(academy):
    early, late = academy.do("award Ada --xp 1 --on 2026-03-01"), academy.do("award Ada --xp 2 --on 2026-02-01")
    academy.do(f"redate {early} --on 2026-02-01")
    assert [(line["seq"], line["date"]) for line in academy.history("Ada")[1:]] == [
        (early, "2026-02-01"),
        (late, "2026-02-01"),
    ]
    academy.do(f"redate {late} --before {early}")
    assert [line["seq"] for line in academy.history("Ada")[1:]] == [late, early]
    assert academy.objections(f"redate {early} --on 2025-02-01") == [("not-enrolled", early)]


def test_both_sides_of_a_gift_move_together(academy):
    academy.do(f"redate {academy.do('give Ada Ben --credits 5 --on 2026-03-01')} --on 2026-02-01")
    assert [each["credits"] for each in academy.roster("--as-of 2026-02-01")] == [995, 1005]


def test_a_whole_session_moves_in_one_command_with_its_corrections(gm):
    gm.given(f"enroll Ada --squad sage {EVEN} --approve --on 2024-12-01", "session start --on 2025-01-10")
    typo = gm.do("award Ada --xp 9000")
    gm.given("level-up Ada", "session end")
    mended = gm.do(f"award Ada --xp 1000 --replace {typo}")
    gm.do("redate --session 1 --on 2026-01-10")
    assert gm.json("session list")["sessions"][0]["date"] == "2026-01-10"
    assert gm.numbers("Ada", "level", "xp", options="--as-of session:1") == [2, 0]
    gm.do(f"void {mended}")
    assert [gm.numbers("Ada", "xp", options=f"--as-of 2026-01-{day}") for day in ("09", "10")] == [0, 8000]


def test_amending_rewords_the_note_and_the_log_keeps_the_first(academy):
    award = academy.do("award --all --xp 1 --note 'The butler did it' --gm-note Keep")
    academy.do(f"amend {award} --note Dinner")
    assert [(academy.history(name)[-1]["note"], academy.history(name)[-1]["gm_note"]) for name in ("Ada", "Ben")] == [
        ("Dinner", "Keep")
    ] * 2
    assert academy.log()[award - 1]["as_recorded"]["note"] == "The butler did it"
    academy.do("undo")
    assert academy.history("Ben")[-1]["note"] == "The butler did it"


def test_the_default_date_and_session(academy):
    academy.do("award Ada --xp 1")
    assert last(academy) == (in_days(0), None)
    academy.given("session start --on 2026-02-01", "award Ada --xp 1")
    assert last(academy) == ("2026-02-01", 1)
    academy.do("award Ada --xp 1 --on 2026-02-02")
    assert last(academy) == ("2026-02-02", None)
    academy.do("session start")
    assert last(academy) == (in_days(0), 2)
    academy.do("award Ada --xp 1 --on 2026-02-01")
    assert last(academy) == ("2026-02-01", 1)


def test_the_latest_date_is_that_of_the_entries_that_stand(academy):
    assert academy.refused(f"award Ada --xp 1 --on {in_days(2)}") == {"future-date"}
    tomorrow = academy.do(f"award Ada --xp 1 --on {in_days(1)}")
    follower = academy.do("award Ben --xp 1")
    assert last(academy)[0] == in_days(1)
    academy.given(f"void {tomorrow}", f"redate {follower} --on 2026-01-05", "award Ben --xp 1")
    assert last(academy)[0] == in_days(0)


def test_an_in_world_calendar(tmp_path):
    gm = GM(tmp_path / "world.db", tmp_path)
    gm.do("init --calendar in-world")
    gm.given("site approve Keep", "rules set academy.starting_jp 5")
    assert "--on" in gm.fails(f"enroll Ada --squad sage {EVEN}")
    gm.given(f"enroll Ada --squad sage {EVEN} --approve --on 3412-05-01", "arrive Ada --at Keep")
    assert (last(gm)[0], gm.numbers("Ada", "jp")) == ("3412-05-01", 5)


def test_after_eighteen_idle_hours_the_gm_must_say_which_day(academy):
    academy.do("session start --on 2026-02-01")
    for hours in (17, 34):
        academy.clock_offset = timedelta(hours=hours)
        academy.do("award Ada --xp 1")
    academy.clock_offset = timedelta(hours=52, minutes=1)
    academy.do("award Ada --xp 1 --on 2026-02-01")
    assert "session resume" in academy.fails("award Ada --xp 1")
    academy.given("session resume", "award Ada --xp 1")
    assert last(academy) == ("2026-02-01", 1)


def test_as_of_a_session_tells_two_on_one_day_apart(academy):
    for amount in (1, 10):
        academy.given("session start --on 2026-02-01", f"award Ada --xp {amount}", "session end")
    academy.do("award Ada --xp 100 --session 1")
    assert [academy.numbers("Ada", "xp", options=f"--as-of session:{number}") for number in (1, 2)] == [101, 111]


def test_an_undone_session_gives_its_number_back(academy):
    academy.do("session start Oops")
    undo = academy.do("undo")
    academy.do("session start Intake")
    assert [(each["number"], each["title"]) for each in academy.json("session list")["sessions"]] == [(1, "Intake")]
    assert academy.refused(f"void {undo}") == {"session-taken"}


def test_the_answer_to_a_backdated_entry_shows_that_day_too_where_today_differs(academy):
    academy.given("damage Ada --hp 10 --on 2026-02-01", "recover Ada --on 2026-03-01")
    assert "Ada on 2026-02-01  current HP 22 → 25" in academy.text("heal Ada --hp 3 --on 2026-02-01")
    answer = academy.json("heal Ada --hp 1 --on 2026-02-01")
    then = [{"name": "Ada", "changes": {"current.HP": {"from": 25, "to": 26}}}]
    assert (answer["characters"], answer["that_day"]) == ([], {"date": "2026-02-01", "characters": then})
    assert "that_day" not in academy.json("award Ada --xp 1 --on 2026-02-01")
