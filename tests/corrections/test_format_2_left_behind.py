"""A campaign in which corrections of format 2 left things behind. Its export is never regenerated.

Entry 14 paid Ada and the NPC Crane 400 XP for a reward that is now 500. Entry 19 adjusted Bo's XP by 500, and an award
of 200 was put before it. Bo was added to a fight that had ended, and the fight of entry 37 is open behind a later one.
"""

from pathlib import Path

import pytest

from tests.secrets.players import everything

AS_IT_WAS = [410, 700, 410]


@pytest.fixture
def old(prepared, tmp_path):
    return prepared(tmp_path, f"restore {Path(__file__).with_name('format_2_left_behind.jsonl')}")


def xp(gm):
    return [each["xp"] for each in gm.roster()[:3]]


@pytest.mark.parametrize(
    "line",
    ["award Ada Bo --jp 1 --before 7", "amend 10 --objective Go", "amend 11 --ruling Fiat", "redate 7 --before 6"],
)
def test_it_stays_as_it_is_while_no_source_changes(old, line):
    assert xp(old) == AS_IT_WAS
    assert not any("reworks" in entry for entry in old.json(line)["entries"])
    assert xp(old) == AS_IT_WAS


@pytest.mark.parametrize(
    ("line", "now"),
    [
        ("amend 10 --xp 600", [610, 700, 610]),
        ("deploy Bo --to Bell --before 14", [510, 700, 510]),
        ("amend 51 --xp 100", [410, 500, 410]),
        ("fight leave Bo --before 30", [410, 700, 410]),
        ("amend 24 --value xp=30", [410, 710, 410]),
    ],
)
def test_a_corrected_source_is_followed_with_the_npcs_that_were_paid_and_undone(old, line, now):
    old.do(line)
    assert xp(old) == now
    old.do("undo")
    assert xp(old) == AS_IT_WAS


@pytest.mark.parametrize(("line", "kept"), [("amend 7 --ruling Fiat", 1), ("void 7", 1), ("void 7 8", 0)])
def test_its_remainder_follows_the_shares(old, line, kept):
    old.do(line)
    assert old.numbers("Chest", "credits") == kept


def test_players_read_only_the_corrected_names_and_words(old):
    seen = everything(old)
    assert [word in seen for word in ("traitor", "Lair", "Plot", "Meet Hesk", "Mill", "Gong")] == [False] * 3 + [
        True
    ] * 3


def test_what_was_left_in_a_fight_comes_with_the_way_out(old):
    verdict = old.json("verify")
    assert (verdict["ok"], len(verdict["warnings"])) == (True, 1)
    old.do(old.type("verify").err.partition("registrar ")[2])
    assert not old.json("verify").get("warnings")
    start = "fight start --with Bo --foe Rat --value HP=1"
    old.do(old.fails(start).partition("registrar ")[2])
    old.do(start)
