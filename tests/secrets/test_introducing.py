"""`reveal --without-sheet`: a name, descriptions and notes, and no numbers, gear or entries."""

import pytest

from tests.fights.conftest import place
from tests.gm import EVEN, PLAIN
from tests.secrets.players import everything, pages

PRIVATE = ["Traitor", "Bribed", "Gewgaw", "7,777", "Vast", "Plotted", "Joanna"]


@pytest.fixture(params=[f"enroll Hale --squad sage {EVEN} --approve", f"fighter add Hale {PLAIN}"])
def met(academy, request):
    academy.given("session start --on 2026-02-01", f"{request.param} --npc --bio Kindly --player Joanna --note Traitor")
    academy.given("award Hale --xp 7777 --note Bribed", "note Plotted --about Hale")
    academy.given("grant Hale Gewgaw --unlisted", "reveal Hale --without-sheet --note Waved")
    academy.given("effect add Hale Vast --mod HP=5", "note Smiled --about Hale", "award Hale --xp 1 --note Bribed")
    return academy


def read(gm):
    answers = (gm.text(f"{line} --players") for line in ("sheet Hale", "history Hale", "roster --csv", "roster"))
    return "\n".join([everything(gm), *pages(gm, "--armory").values(), *answers])


def test_players_get_a_page_with_who_it_is(met):
    (page,) = (page for name, page in pages(met).items() if "hale" in name)
    assert [word for word in ("Kindly", "Smiled", "Waved", "HP", "XP") if word in page] == ["Kindly", "Smiled", "Waved"]
    assert [word for word in PRIVATE if word in read(met)] == []
    assert [value for value in met.sheet("Hale", "--players").values() if type(value) in (int, dict, list)] == []
    assert "People they have met" in pages(met)["index.html"]


def test_the_page_follows_the_name_and_descriptions(met):
    met.do('revise Hale --name "Mother Hale" --bio Stern --note Traitor')
    seen = met.sheet("Hale", "--players")
    assert (seen["name"], seen["bio"]) == ("Mother Hale", "Stern")
    assert "Traitor" not in read(met)


def test_the_sheet_can_follow_and_be_taken_back(met):
    met.given("session start --on 2026-02-08", "reveal Hale")
    assert met.numbers("Hale", "xp", options="--players") == 7778
    assert "xp" not in met.sheet("Hale", "--players --as-of session:1")
    assert [word for word in ("Waved", "Bribed") if word in read(met)] == ["Waved"]
    assert "first run" in met.fails("reveal Hale --without-sheet")
    met.given("award Hale --xp 1 --note Bribed", "session start --on 2026-02-15", "hide Hale")
    assert "Hale" not in everything(met)
    met.do("reveal Hale --without-sheet")
    assert [word for word in PRIVATE if word in read(met)] == []
    assert "Gewgaw" not in met.type("sheet Hale --players --as-of session:2").out
    assert met.json("verify")["ok"]


def test_in_a_fight_it_is_a_name_from_the_start(academy):
    academy.given(f"enroll Hale --squad sage {EVEN} --npc --approve", "reveal Hale --without-sheet")
    academy.given("session start", "fight start --against Hale", "damage Hale --hp 3")
    hale = place(academy, "Hale", "--players")
    assert (hale["current"], hale["damage"]) == ({}, 3)
    assert "fought Hale" in academy.text("recap")


def test_what_cannot_be_meant(met):
    assert "know Hale already" in met.fails("reveal Hale --without-sheet")
    assert "only the name" in met.fails("reveal Hale --without-sheet --as-player")
    assert "only the name" in met.fails("reveal Hale Vast --without-sheet")
