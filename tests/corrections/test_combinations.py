"""Combinations that the long random campaigns have turned up."""


def test_a_cascade_sees_what_moves_with_a_session(academy):
    academy.given("session start --on 2026-02-05", "session end")
    move = academy.do("redate --session 1 --on 2026-02-01")
    academy.given("award Ada --xp 500 --session 1", "award Ada --xp -300 --on 2026-02-02")
    academy.do(f"void {move} --cascade")
    assert [(line["date"], line["changes"]["xp"]["to"]) for line in academy.history("Ada")[1:]] == [("2026-02-05", 500)]


def test_a_deed_goes_into_a_new_day_by_its_first_number_however_it_has_moved(academy):
    first, other = academy.do("award Ada --xp 1 --on 2026-02-02"), academy.do("award Ada --xp 10 --on 2026-02-05")
    mended = academy.do(f"award Ada --xp 2 --replace {first}")
    for where in (f"--before {other}", "--on 2026-02-03", "--on 2026-02-05"):
        academy.do(f"redate {mended} {where}")
    assert [line["seq"] for line in academy.history("Ada")[1:]] == [mended, other]


def test_a_cascade_is_not_offered_for_what_is_being_brought_back(academy):
    void = academy.do(f"void {academy.do('spend Ada --credits 400 --on 2026-02-06')}")
    academy.do("spend Ada --credits 700 --on 2026-02-01")
    assert "--cascade" not in academy.fails(f"void {void} --cascade", 1)


def test_a_version_on_a_new_day_does_not_keep_the_place_that_it_had_on_the_old(academy):
    first, other = academy.do("award Ada --xp 1 --on 2026-02-02"), academy.do("award Ada --xp 10 --on 2026-02-05")
    mended = academy.do(f"amend {academy.do(f'award Ada --xp 100 --before {first}')} --xp 200 --on 2026-02-05")
    assert [line["seq"] for line in academy.history("Ada")[1:]] == [first, other, mended]


def test_a_cascade_voids_what_breaks_by_following_its_session(academy):
    academy.given("award Ada --xp 500 --on 2026-02-05", "session start --on 2026-02-03")
    move = academy.do("redate --session 1 --on 2026-02-06")
    loss = academy.do("award Ada --xp -300")
    assert academy.json(f"void {move} --cascade")["notices"][0].endswith(f"broken a rule: {loss}.")
    assert academy.numbers("Ada", "xp") == 500
