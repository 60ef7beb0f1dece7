"""A site that only an NPC has reached stays secret, whatever is done to it, until a player's character arrives."""

import pytest

from tests.gm import EVEN
from tests.secrets.players import everything


@pytest.fixture
def approval(academy):
    academy.given("session start --on 2026-02-01", f"enroll Keeper --squad sage {EVEN} --npc --approve")
    return academy.do("arrive Keeper --at Lair --kind other --note Skulking")


@pytest.mark.parametrize(
    "lines",
    [
        ["amend {} --kind field-post", "amend {} --kind guild-school", "undo"],
        ["site approve Lair --kind field-post --replace {}"],
        ["site approve Lair --kind field-post", "site close Lair"],
        ["site approve Lair --kind field-post --on 2026-01-20"],
        ["site close Lair --note Skulking", "site approve Lair"],
        ["site close Lair", "void {} --cascade"],
        ["redate {} --on 2026-01-20", "undo"],
    ],
)
def test_it_stays_secret_and_every_answer_says_so(academy, approval, lines):
    for line in lines:
        entries = academy.json(line.format(approval))["entries"]
        assert {each["secret"] for each in entries} == {True}, line
        assert [word for word in ("Lair", "Skulking") if word in everything(academy)] == [], line


def test_players_hear_what_becomes_of_it_once_they_have_been_there(academy, approval):
    academy.given("site close Lair --note Early", "site approve Lair", "arrive Ada --at Lair")
    academy.given("site close Lair --note Flooded")
    assert [word for word in ("Skulking", "Early", "Flooded") if word in everything(academy)] == ["Flooded"]


def test_it_can_be_approved_openly_once_the_arrival_is_taken_back(academy, approval):
    academy.do("undo")
    academy.do("site approve Lair")
    assert "**New training site:** Lair" in academy.text("recap")
