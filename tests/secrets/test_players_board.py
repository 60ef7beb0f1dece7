"""The players' board, and the foes and names that stay off it."""

import pytest

from tests.fights.conftest import place
from tests.gm import EVEN
from tests.secrets.players import everything

RAT = "--foe Rat --value HP=90 --value AP=1"
SPIDER = "--foe Spider --value HP=50 --value AP=500"


@pytest.fixture
def night(academy):
    academy.given("session start --on 2026-02-01", f'enroll "Spymaster Crane" --squad sage {EVEN} --npc --approve')
    return academy


def board(gm, options=""):
    return gm.json(f"fight board --players {options}")


def names(gm, options=""):
    return [each["name"] for each in board(gm, options)["combatants"]]


def all_they_read(gm):
    return everything(gm) + gm.text("fight board --players") + gm.text("history Ada --players --all")


def test_the_party_is_as_they_know_it_and_a_foe_is_a_name_and_its_damage(night):
    night.given(f"fight start {RAT}", "effect add Ada Cursed --mod HP=-10 --secret", "effect add Ada Brave --turns 2")
    night.given("effect add Rat Raging --mod STR=2", "heal Rat --hp 1")
    dealt = night.json("fight hit Rat 20 --by Ada")["outcome"]["damage"]
    night.given("heal Rat --hp 2", "damage Rat --hp 200")
    ada = place(night, "Ada", "--players")
    assert (ada["current"]["HP"], [each["name"] for each in ada["effects"]]) == (32, ["Brave"])
    rat = place(night, "Rat", "--players")
    assert rat.keys() == place(night, "Rat").keys()
    shown = {"name": "Rat", "side": "foes", "down": True, "status": "active", "damage": dealt + 200}
    assert {key: value for key, value in rat.items() if value} == shown


@pytest.mark.parametrize("lines", [[f"fight join {SPIDER} --hidden"], [f"fight join {SPIDER}", "hide Spider"]])
def test_a_hidden_foe_changes_nothing_for_them_however_often_it_has_the_turn(night, lines):
    night.do(f"fight start {RAT}")
    plain = night.copy("plain.db")
    night.given(*lines)
    assert place(night, "Spider")["hidden"]
    for _ in range(3):
        assert board(night) == board(plain)
        while night.json("fight board")["turn"] == "Spider":
            night.do("fight pass --note Skittered")
        assert night.json("fight board")["turn"] == board(plain)["turn"]
        night.do("fight pass")
        plain.do("fight pass")
    assert night.text("recap --full") == plain.text("recap --full")


@pytest.mark.parametrize(
    "line", ["reveal Spider", "fight hit Ada 1 --by Spider", "fight hit Spider 1 --by Ada", "attack Ada Spider --d20 1"]
)
def test_it_is_hidden_until_it_is_revealed_acts_or_is_a_target(night, line):
    night.given(f"fight start {SPIDER} --hidden", "damage Spider --hp 7")
    assert "Spider" not in all_they_read(night)
    night.do(line)
    assert place(night, "Spider", "--players")["damage"] < 7
    assert "fought Spider" in night.text("recap")
    night.do("hide Spider")
    assert names(night) == ["Ada", "Ben"]


def test_a_corrected_start_keeps_its_foes_hidden(night):
    first = night.do(f"fight start {SPIDER} --hidden")
    night.do(f"amend {first} --with Ada")
    night.do(f"fight start {SPIDER} --replace {first}")
    assert "Spider" not in all_they_read(night)


def test_a_foe_that_is_hidden_now_is_hidden_on_an_earlier_day(night):
    night.given(f"fight start {RAT}", "session start --on 2026-02-08", "hide Rat")
    assert names(night, "--as-of session:1") == ["Ada", "Ben"]
    assert "Rat" not in night.text("recap 1 --as-of session:1")


def test_what_a_hidden_foe_does_to_another_is_not_counted(night):
    night.given(f"fight start {RAT}", f"fight join {SPIDER} --value attack=40 --hidden", "fight hit Rat 20 --by Spider")
    assert place(night, "Rat")["current"]["HP"] < 90
    assert (names(night), place(night, "Rat", "--players")["damage"]) == (["Ada", "Ben", "Rat"], 0)


def test_a_note_on_a_foe_s_turn_is_not_read_on_the_effect_that_starts_the_next(night):
    night.given("effect add Ada Ben Stung --each-turn HP=-1", f"fight start {SPIDER} --hidden")
    while night.json("fight pass --note Skittered")["turn"] == "Spider":
        pass
    assert "Stung" in (read := all_they_read(night) + night.text("history Ben --players --all"))
    assert "Skittered" not in read


def test_only_names_that_he_had_once_they_had_met_him(night):
    night.given("fight start --against Crane", 'revise Crane --name "A Stranger"')
    assert names(night) == ["Ada", "Ben"]
    night.do("fight hit Stranger 10 --by Ada")
    assert "fought A Stranger" in night.text("recap")
    assert "Crane" not in all_they_read(night)
    assert place(night, "A Stranger", "--players")["current"] == {}


def test_a_fight_of_none_whom_they_see_is_no_fight(night):
    none = night.fails("fight board --players")
    night.do(f"fight start --with Crane {RAT}")
    assert night.fails("fight board --players") == none


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("fight join --against Crane --hidden", "is for foes"),
        ("reveal Rat", "see already"),
        ("reveal Rat --as-player", "cannot become"),
    ],
)
def test_what_cannot_be_meant(night, line, words):
    night.do(f"fight start {RAT}")
    assert words in night.fails(line)
