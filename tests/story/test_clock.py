from tests.secrets.players import everything

CHILL = "effect add Ada Chilled --mod AGI=-3 --days 3"


def effects(gm, name="Ada", options=""):
    return [each["name"] for each in gm.sheet(name, options)["effects"]]


def test_the_sunken_bell_gives_the_values_at_its_foot(bell):
    columns = "xp", "credits", "AGI"
    assert bell.numbers("Mira", *columns, options='--as-of story:"1 Highwater 412"') == [500, 1383, 17]
    assert bell.numbers("Mira", *columns) == [900, 1283, 20]
    assert [bell.numbers(name, "xp", "credits") for name in ("Tobin", "Zoë")] == [[200, 1183], [1600, 1483]]
    assert bell.numbers("Party Chest", "credits") == 201
    assert bell.json("verify")["ok"]
    bell.text("export log.jsonl")
    bell.text("--db again.db restore log.jsonl")
    assert bell.json("--db again.db roster") == bell.json("roster")


def test_days_need_the_clock_to_be_set(academy):
    assert set(academy.json("clock").values()) == {None}
    for line in ("clock pass 1", CHILL, "roster --as-of story:1888-03-01"):
        assert "registrar clock set DATE" in academy.fails(line)
    first, passed = academy.do("clock set 1888-03-01"), academy.do("clock pass 1")
    assert academy.objections(f"void {first}") == [("clock-not-set", passed)]
    academy.do(f"void {first} --cascade")
    assert academy.json("clock")["text"] is None


def test_an_effect_ends_once_and_does_not_come_back(evening):
    evening.given(CHILL, "clock pass 2")
    assert evening.sheet("Ada")["effects"][0]["ends"] == "4 March 1888"
    (changed,) = evening.json("clock pass 1")["characters"]
    assert (changed["name"], changed["changes"]["effects.Chilled"]["to"]) == ("Ada", None)
    evening.do("clock set 1888-02-01")
    assert effects(evening) == []
    (line,) = [each for each in evening.history("Ada") if each["kind"] == "effect-expired"]
    assert (line["seq"], line["session"], line["story_date"]) == (None, 1, "4 March 1888")


def test_a_flashback_ends_nothing_and_a_renewal_counts_afresh(evening):
    evening.given(CHILL, "clock set 1870-01-01", "clock pass 10", "clock set 1888-03-03", CHILL, "clock pass 2")
    assert effects(evening) == ["Chilled"]
    evening.do("clock pass 1")
    assert effects(evening) == []


def test_correcting_a_move_corrects_the_effect_and_is_judged(evening):
    evening.do(CHILL)
    passed, ended = evening.do("clock pass 2"), evening.do("effect end Ada Chilled")
    assert evening.objections(f"clock pass 3 --replace {passed}") == [("no-effect", ended)]
    evening.do(f"void {ended}")
    evening.do(f"clock pass 3 --replace {passed}")
    assert effects(evening) == []
    evening.do("undo")
    assert effects(evening) == ["Chilled"]
    evening.do(f"amend {passed - 1} --days 2")
    assert effects(evening) == []


def test_a_day_of_the_story_ends_as_the_clock_first_leaves_it(evening):
    evening.given(
        *("award Ada --xp 1", "clock pass 5", "award Ada --xp 20", "clock pass 1", "session start --on 2026-01-10"),
        *("clock set 1888-03-01", "award Ada --xp 300", "clock set 1888-03-09"),
    )
    expected = {"1888-02-01": 0, "1888-03-01": 1, "1888-03-05": 1, "1888-03-06": 21, "1888-03-07": 321, "1999-1-1": 321}
    assert {day: evening.numbers("Ada", "xp", options=f"--as-of story:{day}") for day in expected} == expected
    (changed,) = evening.json("diff story:1888-03-01 story:1888-03-06")["characters"]
    assert changed["changes"] == {"xp": {"from": 1, "to": 21}}
    assert evening.json("replay story:1888-03-06")["characters"][0]["xp"] == 21
    assert len(evening.json("session list --as-of story:1888-03-06")["sessions"]) == 1
    assert evening.json("clock --as-of session:1")["text"] == "7 March 1888"
    dates = [each["story_date"] for each in evening.history("Ada")]
    assert dates == [None] * (len(dates) - 3) + ["1 March 1888", "6 March 1888", "1 March 1888"]
    assert evening.log("--as-of story:1888-03-06")[-1]["summary"] == "Gained 20 XP."


def test_a_later_session_of_the_same_day_leaves_an_earlier_one_s_sheet_alone(evening):
    evening.given("effect add Ada Hale --mod HP=10 --days 1", "session start --on 2026-01-10", "clock pass 1")
    assert effects(evening, options="--as-of session:1") == ["Hale"]
    hit_points = evening.numbers("Ada", "HP")
    assert f"/{hit_points + 10}" in evening.text("recap 1")


def test_a_secret_effect_that_is_revealed_ends_on_its_own_day(evening):
    evening.given(f"{CHILL} --secret", "effect add Ben Hexed --mod HP=-5 --days 1 --secret", "clock pass 2")
    assert "Chilled" not in everything(evening)
    evening.do("reveal Ada Chilled")
    assert "until 4 March 1888" in everything(evening)
    evening.do("clock pass 1")
    seen = everything(evening)
    assert (seen.count("Chilled wore off"), "ost the effect" in seen, "Hexed" in seen) == (1, False, False)


def test_passing_days_refills_nothing(evening):
    evening.given("damage Ada --hp 4", "clock pass 30")
    current, most = evening.numbers("Ada", "current.HP", "HP")
    assert current == most - 4


def test_a_game_s_own_rule_never_refuses_a_move_of_the_clock(stair):
    stair.do("effect add Pike Mighty --mod Might=10 --days 3")
    first, laden = stair.do("clock pass 2"), stair.do("award Pike --gold 600")
    stair.do("clock pass 1")
    assert stair.refused("award Pike --gold 1") == {"over-laden"}
    stair.do(f"clock pass 5 --before {laden}")
    stair.do("undo")
    stair.do(f"clock pass 1 --before {first}")
    assert effects(stair, "Pike", "--as-of story:1888-03-04") == []
    assert stair.json("verify")["ok"]


def test_nor_one_that_ends_a_curse_sooner_than_it_had_ended(stair):
    stair.do("effect add Pike Weak --mod Might=-3 --days 3")
    passed = stair.do("clock pass 5")
    stair.do("award Pike --gold 150")
    stair.do(f"clock pass 3 --before {passed}")
    assert stair.json("verify")["ok"]


def test_a_ruling_on_a_move_excuses_what_it_breaks_for_as_long_as_it_stands(evening):
    evening.do(CHILL)
    ended = evening.do("effect end Ada Chilled")
    ruled = evening.do(f"clock pass 3 --before {ended} --ruling Fiat")
    evening.do(f"clock pass 3 --before {ruled}")
    assert evening.json("verify")["ok"]
    assert evening.objections(f"void {ruled}") == [("no-effect", ended)]


def test_a_move_is_amended_by_its_days_or_its_date(evening):
    dated, passed = evening.do("clock set 1898-03-02"), evening.do("clock pass 30")
    evening.given(f'amend {dated} --date "2 March 1888"', f"amend {passed} --days 3")
    assert evening.json("clock")["text"] == "5 March 1888"


def test_a_recap_that_opens_with_days_passing_is_dated_from_before_them(evening):
    evening.given("session start --on 2026-01-17", "clock pass 3")
    assert "1 March 1888 to 4 March 1888" in evening.text("recap")
