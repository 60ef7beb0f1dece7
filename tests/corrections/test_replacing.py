import pytest

from tests.gm import EVEN


def xp(gm):
    return [each["xp"] for each in gm.roster()]


def test_a_typo_under_a_level_up(academy):
    typo = academy.do("award Ada --xp 12,000 --on 2026-02-01 --note Relay")
    level = academy.do("level-up Ada --on 2026-02-01")
    assert academy.objections(f"award Ada --xp 120 --replace {typo}") == [("not-enough-xp", level)]
    mended = academy.do(f"award Ada --xp 1,200 --replace {typo}")
    assert academy.numbers("Ada", "level", "xp") == [2, 200]
    lines = [(each["summary"], each["voided_by"], each["date"], each["note"]) for each in academy.history("Ada --all")]
    assert lines[1:3] == [
        ("Gained 12,000 XP.", mended, "2026-02-01", "Relay"),
        ("Gained 1,200 XP.", None, "2026-02-01", "Relay"),
    ]
    assert "12,000" not in academy.text("history Ada")


@pytest.mark.parametrize("which", ["first", "second"])
def test_a_party_award_replaced_twice_leaves_only_the_third_amount(academy, which):
    first = academy.do("award --all --xp 12000")
    second = academy.do(f"award --all --xp 1200 --replace {first + 1}")
    assert xp(academy) == [1200, 1200]
    third = academy.do(f"award --all --xp 120 --replace {first if which == 'first' else second}")
    assert xp(academy) == [120, 120]
    academy.do(f"void {third}")
    assert xp(academy) == [1200, 120]


def test_shares_are_found_through_every_earlier_correction(academy):
    academy.do(f"enroll Cy --squad sage {EVEN} --approve")
    first = academy.do("award Ada Ben --xp 1")
    second = academy.do(f"award Ada Cy --xp 10 --replace {first}")
    assert xp(academy) == [10, 1, 10]
    third = academy.do(f"award Ada --xp 100 --replace {second}")
    academy.do(f"award --all --xp 1000 --replace {third}")
    assert xp(academy) == [1000, 1000, 1000]


def test_an_award_to_the_wrong_cadet_moves_and_moves_back(academy):
    wrong = academy.do("award Ada --xp 5")
    right = academy.do(f"award Ben --xp 5 --replace {wrong}")
    assert xp(academy) == [0, 5]
    academy.do(f"void {right}")
    assert xp(academy) == [5, 0]


def test_a_gift_to_the_wrong_cadet_is_taken_back_from_them(academy):
    academy.do(f"enroll Cy --squad sage {EVEN} --approve")
    gift = academy.do("give Ada Ben --credits 100")
    for line, credits in [
        (f"give Ada Cy --credits 100 --replace {gift}", [900, 1000, 1100]),
        (f"give Ada Ben --credits 7 --replace {gift}", [993, 1007, 1000]),
        ("undo", [900, 1000, 1100]),
        (f"give Ben Ada --credits 1 --replace {gift}", [1001, 999, 1000]),
    ]:
        academy.do(line)
        assert [each["credits"] for each in academy.roster()] == credits


@pytest.mark.parametrize("approval", ["with it", "later"])
@pytest.mark.parametrize("again", ["", "--approve"])
def test_a_replaced_enrollment_keeps_the_cadet_the_approval_and_the_history(gm, approval, again):
    enrollment = gm.do(f"enroll Aad --squad sage {EVEN} {'--approve' if approval == 'with it' else ''}")
    gm.given(*["approve Aad"] * (approval == "later"), "award Aad --xp 7")
    gm.do(f"enroll Ada --squad scout {EVEN} --replace {enrollment} {again}")
    assert [(each["name"], each["squad"], each["status"], each["xp"]) for each in gm.roster()] == [
        ("Ada", "Scout", "active", 7)
    ]


def test_a_level_up_is_decided_where_the_old_one_stood(academy):
    academy.do("award Ada --xp 3000 --on 2026-01-02")
    first = academy.do("level-up Ada --train STR --on 2026-01-03")
    academy.do("level-up Ada --on 2026-01-09")
    academy.do(f"level-up Ada --train DEX --replace {first} --on 2026-01-05")
    assert academy.numbers("Ada", "level", "xp", "STR", "DEX") == [3, 0, 12, 13]
    assert academy.numbers("Ada", "level", options="--as-of 2026-01-04") == 1


def test_a_house_rule_can_be_replaced(academy):
    rule = academy.do("rules set academy.xp_per_level 5 --on 2026-02-01")
    academy.do(f"rules set academy.xp_per_level 500 --replace {rule}")
    assert academy.numbers("Ada", "xp_for_next_level", options="--as-of 2026-02-01") == 500


def test_what_cannot_be_replaced(academy):
    void = academy.do(f"void {academy.do('award Ada --xp 1')}")
    for seq in (1, void):
        assert "cannot be replaced" in academy.fails(f"award Ada --xp 2 --replace {seq}")
    assert "no entry 999" in academy.fails("award Ada --xp 2 --replace 999")


def test_the_answer_says_what_was_replaced_so_that_a_mistyped_number_shows(academy):
    award = academy.do("award Ada --xp 1")
    assert f"entry {award} (gained 1 XP)" in academy.text(f"award Ada --xp 5 --replace {award}")
    assert f"entry {award + 1} (gained 5 XP)" in academy.text(f"award Ada --xp 7 --replace {award}")
    academy.do("undo")
    assert f"entry {award + 1} (Ada gained 5 XP)" in academy.text(f"award Ben --xp 9 --replace {award}")
