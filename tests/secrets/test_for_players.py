"""`--players` gives just what players may know, in the GM's shapes."""

import pytest

from projections.application.application import Application
from projections.application.requests.lobby import Player
from tests.gm import EVEN


@pytest.fixture
def cursed(academy):
    academy.given(
        "session start --on 2026-02-01",
        f'enroll "Spymaster Crane" --squad sage {EVEN} --npc --approve',
        "effect add Ada Cursed --mod HP=-10 --mod STR=-2 --secret",
        "award Ada --xp 50 --note Earned --gm-note Bribed",
        "damage Ada --hp 5",
        "note Whispered --about Ada --secret",
        "note Shouted --about Ada",
        "note Lurked --about Crane",
    )
    academy.do(f"void {academy.do('award Ada --xp 999')}")
    return academy


def test_a_sheet_is_worked_out_without_the_curse(cursed):
    assert cursed.numbers("Ada", "current.HP", "HP", "STR") == [17, 22, 10]
    assert cursed.numbers("Ada", "current.HP", "HP", "STR", options="--players") == [27, 32, 12]
    assert cursed.sheet("Ada", "--players").keys() == cursed.sheet("Ada").keys()
    assert [each["name"] for each in cursed.roster("--players")] == ["Ada", "Ben"]


@pytest.mark.parametrize("form", ["", "--json", "--csv"])
def test_no_answer_holds_a_secret(cursed, form):
    lines = ["roster", "history Ada", "history Ada --all", "explain Ada HP", "explain Ada xp", "journal"]
    lines += ["journal --search ed", "journal --search Earned", "journal --search Bribed"]
    read = "\n".join(cursed.text(f"{line} --players {form}") for line in lines)
    words = ("Earned", "Shouted", "Cursed", "Bribed", "999", "Whispered", "Crane", "Lurked")
    assert [word for word in words if word in read] == ["Earned", "Shouted"]


def test_entries_have_no_numbers(cursed):
    seen = cursed.history("Ada --players")
    assert [each["kind"] for each in seen] == ["cadet-enrolled", "awarded", "cadet-damaged", "noted"]
    assert {(each["seq"], each["target"], each["recorded_at"]) for each in seen} == {(None, None, None)}
    assert seen[1].keys() == cursed.history("Ada --field xp")[-1].keys()
    assert [each["seq"] for each in cursed.json("journal --about Ada --players")["entries"]] == [None]
    assert [(each["amount"], each["entry"]) for each in cursed.json("explain Ada xp --players")["terms"]] == [
        (50, None)
    ]
    assert "None" not in cursed.text("history Ada --players") + cursed.text("journal --players")


@pytest.mark.parametrize("line", ["sheet {}", "history {}", "explain {} HP", "journal --about {}"])
@pytest.mark.parametrize("name", ["Crane", "Spymaster Crame"])
def test_a_hidden_name_answers_as_an_unknown_one(cursed, line, name):
    hidden, unknown = (cursed.type(line.format(f"'{each}'") + " --players") for each in (name, "Xyzzy"))
    assert hidden._replace(err=hidden.err.replace(name, "Xyzzy")) == unknown


def test_a_player_s_view_has_every_gm_s_board_and_outlasts_the_reading(cursed):
    cursed.do("fight start --with Ada --foe Rat --value HP=9")
    cursed.colleague("Kim").do("fight start --with Ben --foe Bat --value HP=9 --on 2026-02-01")
    cursed.colleague("Lee").do("fight start --with Crane --foe Owl --value HP=9 --on 2026-02-01")
    with Application.at(cursed.location).view(Player("Jo")) as view:
        pass
    assert [[each.name for each in board.combatants] for board in view.boards.values()] == [
        ["Ada", "Rat"],
        ["Ben", "Bat"],
    ]
    assert view.boards[view.character(view.find("ada")).fight].combatants[0].current["HP"] == 27
