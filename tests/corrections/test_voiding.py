import pytest

from tests.gm import EVEN, PLAIN

EVERY_KIND_OF_COMMAND = [
    "level-up Mira --train STR --train CON --class Sage",
    "award --all --xp 5 --jp 5 --credits 5 --fame 5",
    "deploy Mira Tobin --to Hills",
    "arrive Zoë --at Ferry --kind other",
    "revise Mira --name Mirabel --species brute --squad sage",
    "retire Tobin --dead",
    "unlock Mira Chemist",
    "retrain Tobin --stat STR --class Infantry --ability 'Sword Drill'",
    "sell Tobin 'Ox Charm'",
    "give Tobin Zoë 'Training Sabre' --credits 9",
    "attack Tobin Mira",
    "effect end Zoë 'Marsh Fever'",
    "rules set academy.save_bonus best",
    "void 86",
    "redate --session 5 --on 2026-02-15",
    "award Mira --xp 1 --replace 86",
    "fighter strike Garrick Bandit --d20 20",
    "fighter level-up Garrick",
    f"enroll Cy --squad sage {EVEN} --approve",
    f"fighter add Cy {PLAIN}",
]


@pytest.mark.parametrize("command", EVERY_KIND_OF_COMMAND)
def test_a_dry_run_shows_the_change_and_undo_takes_all_of_it_back(demo, command):
    demo.do("award Mira --xp 3000")
    rows, sheets, then = demo.rows(), demo.roster(), demo.roster("--as-of 2026-02-14")
    dry = demo.json(f"{command} --dry-run")
    assert demo.rows() == rows
    real = demo.json(command)
    assert dry["entries"] == real["entries"]
    assert [each["name"] for each in dry["characters"]] == [each["name"] for each in real["characters"]]
    assert (demo.roster(), demo.roster("--as-of 2026-02-14")) != (sheets, then)
    demo.do("undo")
    assert (demo.roster(), demo.roster("--as-of 2026-02-14")) == (sheets, then)
    assert demo.rows()[: len(rows)] == rows


def test_a_dry_run_of_the_past_shows_todays_sheet(term):
    assert "XP 500 → 600" in term.text("award Mira --xp 100 --session 1 --dry-run")


def test_undo_goes_further_back_says_what_it_voided_and_stops_at_init(gm):
    gm.do(f"enroll Ada --squad sage {EVEN} --approve")
    gm.given("award Ada --xp 1", "award Ada --xp 20")
    gm.do("award Ada --xp 300")
    assert "Ada gained 300 XP" in gm.text("undo")
    gm.do("undo")
    assert gm.numbers("Ada", "xp") == 0
    gm.do("undo")
    assert gm.roster() == []
    assert "nothing left" in gm.fails("undo")
    assert "cannot be voided" in gm.fails("void 1")


def test_voiding_an_award_that_was_spent_is_refused_or_cascades(academy):
    award = academy.do("award Ada Ben --xp 1000")
    level, training = academy.do("level-up Ada"), academy.do("train Ada STR")
    assert academy.objections(f"void {award}") == [("not-enough-xp", level)]
    assert [each["target"] for each in academy.json(f"void {award} --cascade")["entries"]] == [award, level, training]
    assert [(each["level"], each["xp"]) for each in academy.roster()] == [(1, 0), (1, 1000)]


def test_a_cascade_spares_what_an_earlier_void_mends_and_follows_gifts(academy):
    award = academy.do("award Ada --credits 500")
    academy.given("give Ada Ben --credits 1200", "spend Ada --credits 100", "spend Ben --credits 2000")
    academy.do(f"void {award} --cascade")
    assert [each["credits"] for each in academy.roster()] == [900, 1000]


def test_a_cascade_does_not_bring_back_a_typo(academy):
    award = academy.do("award Ada --credits 500")
    typo = academy.do("spend Ada --credits 12")
    academy.do(f"spend Ada --credits 1200 --replace {typo}")
    academy.do(f"void {award} --cascade")
    assert academy.numbers("Ada", "credits") == 1000


def test_voiding_an_enrollment_cannot_be_ruled_through(academy):
    enrollment, award = academy.history("Ada")[0]["seq"], academy.do("award Ada --xp 1")
    assert academy.objections(f"void {enrollment} --ruling Gone") == [("not-enrolled", award)]
    void = academy.do(f"void {enrollment} --cascade")
    academy.do(f"enroll Ada --squad sage {EVEN}")
    assert academy.refused(f"void {void}") == {"name-taken"}


def test_voiding_a_void_brings_the_entry_back_if_it_still_fits(academy):
    spend = academy.do("spend Ada --credits 600")
    void = academy.do(f"void {spend} --note Typo")
    assert f"void {void}" in academy.fails(f"void {spend}")
    later = academy.do("spend Ada --credits 500")
    assert academy.objections(f"void {void}") == [("not-enough-credits", later)]
    academy.do(f"void {void} --cascade")
    assert academy.numbers("Ada", "credits") == 400


def test_two_gms_keep_their_own_dates_and_their_own_undo(academy):
    kim = academy.colleague("Kim")
    academy.do("session start --on 2026-02-01")
    kim.do("session start --on 2026-03-01")
    for _ in range(2):
        academy.do("award Ada --xp 1")
        kim.do("award Ada --xp 10")
    told = [(each["author"], each["date"], each["session"]) for each in academy.log("--limit 2")]
    assert told == [("Sam", "2026-02-01", 1), ("Kim", "2026-03-01", 2)]
    academy.do("undo")
    academy.do("undo")
    assert academy.numbers("Ada", "xp") == 20
