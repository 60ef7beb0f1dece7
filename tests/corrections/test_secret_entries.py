"""What corrections and answers make of secret entries."""

import pytest

from tests.gm import EVEN
from tests.secrets.players import everything


@pytest.fixture
def night(trio):
    trio.given(
        "session start --on 2026-02-01",
        *(f"enroll {npc} --squad sage {EVEN} --npc --approve" for npc in ("Spy", "Rat")),
    )
    return trio


@pytest.mark.parametrize(
    ("secret", "public"),
    [
        ("award Spy --xp 5", "award Ada --xp 5"),
        ("award Spy --xp 5", "award Spy Ada --xp 5"),
        ("give Spy Rat --credits 5", "give Spy Ada --credits 5"),
        ("arrive Spy --at Lair --kind other", "arrive Ada --at Lair"),
    ],
)
def test_a_note_that_players_could_not_see_becomes_a_gm_note(night, secret, public):
    entries = night.json(f"{secret} --note Bribed --gm-note Twice")["entries"]
    seq = next(each["seq"] for each in entries if each["character"])
    assert "now a GM note: Bribed" in " ".join(night.json(f"{public} --replace {seq}")["notices"])
    assert "Bribed" not in everything(night)
    assert night.history("Ada")[-1]["gm_note"] == "Twice / Bribed"


@pytest.mark.parametrize(
    ("old", "new", "who"),
    [
        ("award Spy --xp 5 --note Bribed", "award Rat --xp 5", "Rat"),
        ("award Spy --xp 5 --note Secret", "award Ada --xp 5 --note Bribed", "Ada"),
        ("give Spy Bo --credits 5 --note Bribed", "give Spy Ada --credits 5", "Ada"),
    ],
)
def test_any_other_note_stays_a_note(night, old, new, who):
    night.do(f"{new} --replace {night.do(old)}")
    assert [night.history(who)[-1][key] for key in ("note", "gm_note")] == ["Bribed", None]


def test_an_answer_shows_today_without_a_secret_that_is_dated_ahead(prepared, tmp_path):
    start = "init --calendar in-world", "session start --on 1201-03-01", f"enroll Ada --squad scout {EVEN} --approve"
    gm = prepared(tmp_path, *start)
    doom = gm.json("effect add Ada Doom --mod HP=-5 --secret --on tomorrow")
    assert (doom["characters"], doom["that_day"]["date"]) == ([], "1201-03-02")
    assert "HP 32 → 2\n" in gm.text("damage Ada --hp 30")
    gm.do("heal Ada --hp 10 --on 1201-03-05")
    assert "HP 10 → 2" in gm.text("undo")
    assert gm.numbers("Ada", "current.HP") == 2


def test_what_happened_meanwhile_stays_secret_when_they_are_revealed(night):
    night.given("hide Cy", "award Cy --xp 33")
    told = night.text("reveal Cy")
    assert ("XP 33 /" in told, "Gained 33" in told) == (True, False)
    assert "came back into the story" in night.text("recap")


def test_renaming_a_hidden_character_says_which_name_players_read(night):
    night.do("give Spy Ada --credits 1")
    assert "still says Spy" in " ".join(night.json("revise Spy --name Vex")["notices"])
    night.do("give Vex Ada --credits 2")
    assert all(told in night.text("recap") for told in ("1 Credit from Spy", "2 Credits from Vex"))


def test_a_corrected_name_is_corrected_in_what_others_did(night):
    night.catalog('academy.item = [{ name = "Tonic", kind = "supply", price = 1, heal = { HP = "1d4" } }]')
    night.given("give Spy Ada --credits 1", "attack Bo Spy --d20 9", "buy Cy Tonic")
    use = night.do("use Cy Tonic Spy --roll 1")
    night.given("fight start --with Ada --against Spy", "fight hit Spy --by Ada --d20 9", "fight end")
    assert "name Vex wherever" in " ".join(night.json("amend 6 --name Vex")["notices"])
    assert "Spy" not in everything(night) + night.text("history Ada --all")
    assert all(told in night.text("recap") for told in ("from Vex", "hit Vex", "on Vex", "fought Vex"))
    night.given(f"amend {use} --roll 2", f"enroll Spy --squad sage {EVEN} --npc --approve", "give Spy Bo --credits 2")
    assert "2 Credits from Spy" in night.text("recap")


def test_a_voided_rename_gives_the_old_name_back(night):
    rename = night.do("revise Spy --name Vex")
    night.do("give Vex Ada --credits 1")
    assert "name Spy wherever" in " ".join(night.json(f"void {rename}")["notices"])
    assert "Vex" not in everything(night)


def test_a_hidden_characters_deed_that_becomes_anothers_is_announced(night):
    seq = night.do("effect add Spy Possessed")
    assert "Players will" not in night.text(f"effect add Rat Possessed --replace {seq}")
    assert "- Effects: Possessed" in night.json(f"effect add Ada Possessed --replace {seq}")["notices"]


def test_a_fight_of_hidden_characters_is_secret_and_moves_no_date(prepared, tmp_path):
    cadets = (f"enroll {name} --squad scout {EVEN} --approve" for name in ("Ada", "Spy --npc"))
    gm = prepared(tmp_path, "init --calendar in-world", "session start --on 1201-03-01", *cadets)
    for line in ("fight start --with Spy --foe Rat --value HP=3", "fight end"):
        assert all(entry["secret"] for entry in gm.json(f"{line} --on 1201-09-01")["entries"])
    assert gm.json("session list")["sessions"][0]["date"] == "1201-03-01"
    assert not gm.json("fight start --with Ada --against Spy --on 1201-09-02")["entries"][0]["secret"]
