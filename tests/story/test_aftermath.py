"""What was paid stays as recorded, and the answer says when a correction has left it behind."""

import pytest


@pytest.fixture
def raid(evening):
    evening.opened, evening.deployed = evening.do("operation open Raid --xp 100"), evening.do("deploy Ada --to Raid")
    evening.closed = evening.do("operation close Raid --at 'Mantodean Academy'")
    return evening


@pytest.mark.parametrize(
    ("correction", "xp"),
    [
        ("amend {0.opened} --xp 120", [120, 0]),
        ("operation open Raid --replace {0.opened}", [0, 0]),
        ("void {0.deployed}", [0, 0]),
        ("amend {0.deployed} --to Elsewhere", [0, 0]),
        ("deploy Ben --to Raid --before {0.closed}", [100, 100]),
        ("return Ada --before {0.closed}", [0, 0]),
    ],
)
def test_a_correction_before_a_closing_gives_the_command_that_pays_rightly(raid, correction, xp):
    line = correction.format(raid)
    (notice,) = (each for each in raid.json(line)["notices"] if "The closing of Raid" in each)
    assert '--at "Mantodean Academy"' in notice
    assert "The closing" not in raid.text(notice.partition("registrar ")[2])
    assert [each["xp"] for each in raid.roster()] == xp


def test_a_fresh_process_says_it_too(raid):
    assert "The closing of Raid is now wrong about Ada" in raid.process(f"void {raid.deployed}").out


def test_a_change_that_leaves_the_pay_right_says_nothing(raid):
    for line in (f"amend {raid.opened} --objective Go", "deploy Ben --to Raid", "undo", f"void {raid.closed}"):
        assert "The closing" not in raid.text(line)


def test_a_change_of_attendance_names_the_awards_that_it_leaves_behind(raid):
    absent, awarded = raid.do("session absent Ben"), raid.do("award --all --xp 5")
    said = "Awards stay as they were recorded. See whether {} should share in entry " + f"{awarded}."
    assert raid.json(f"void {absent} --dry-run")["notices"] == [said.format("Ben")]
    assert raid.json(f"session absent Ada --before {raid.opened} --dry-run")["notices"] == [said.format("Ada")]
    assert raid.json("session present Ben")["notices"] == []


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
