import pytest


def test_setting_the_clock_back_after_a_leap_offers_the_correction(evening):
    evening.do("effect add Ada Chilled --mod AGI=-3 --days 3")
    slip = evening.do("clock set 1898-03-02")
    assert f'registrar clock set "2 March 1888" --replace {slip}' in evening.text("clock set 1888-03-02 --dry-run")
    assert "--replace" not in evening.text(f"clock set 1888-03-02 --replace {slip}")
    assert [each["name"] for each in evening.sheet("Ada")["effects"]] == ["Chilled"]


def test_an_answer_tells_only_of_what_a_gm_did(evening):
    awarded = evening.do("award Ada --xp 5")
    evening.do(f"void {awarded}")
    assert f": voided entry {awarded}." in evening.text("undo")
    evening.do("clock pass 30")
    evening.do("undo")
    moved = evening.text("redate --session 1 --on 2026-01-11")
    assert ("gained 5 XP" in moved, "30 days" in moved) == (True, False)


@pytest.mark.parametrize("line", ["use Chest Rope", "level-up Chest", "learn Chest Mend", "revise Chest --name Box"])
def test_a_stash_says_what_it_is_to_a_character_s_verb(evening, line):
    evening.do("stash open Chest")
    assert evening.fails(line) == "Chest is a stash, which only holds money and items.\n"
