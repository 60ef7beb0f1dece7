"""A campaign stored in format 1 opens, whole, in this release."""

import pytest

from tests.gm import EXAMPLES
from tests.storage.frozen import EVERY_FORM, FORMS, as_far_as, folder_of, rows_in, stored, thawed
from tests.test_examples import COLUMNS, foot_of_first_term

STORED = folder_of(1)
HEAD = "72d97481e265ba3a3d5fba1595f4d95aebf1ca21d86d026c13a83b38fb975169"


@pytest.fixture(params=FORMS)
def old(request, tmp_path):
    return thawed(STORED, request, tmp_path)


@pytest.mark.parametrize("old", EVERY_FORM, indirect=True)
def test_every_entry_is_there_and_can_be_told(old):
    assert old.json("verify").items() >= {"ok": True, "entries": 154, "head": HEAD, "warnings": []}.items()
    assert len({entry["kind"] for entry in old.log()}) == 63
    old.text("publish site --gm")


def test_it_gives_the_sheets_that_it_gave(old):
    for day, sheets in stored(STORED, "sheets.json").items():
        assert as_far_as(sheets, old.roster(f"--as-of {day}")) == sheets


@pytest.mark.parametrize("old", ["dump"], indirect=True)
def test_those_sheets_are_the_rulebooks(old):
    for name, options, expected in foot_of_first_term():
        assert old.numbers(name, *COLUMNS, options=options or "--as-of 2026-01-24") == expected
    assert old.numbers("Ash", "xp", "jp", "credits") == [200 + 1200 + 5 + 77, 9100 - 100 + 50, 1000 - 400 + 240 - 40]
    assert old.numbers("Ash", "INT", "HP", "current.HP") == [23 - 3, (9 + 4 + 10 // 2) * 2, 36 - 7 + 2]
    assert old.numbers("Ilse", "HP", "TP", "initiative") == [10 + 2 + 3 + 5, 4 + 5 + 2 + 1, 1 + 3]


def test_play_goes_on_and_no_file_is_doubled(old):
    for command, file in (("import", "recruits.csv"), ("import", "awards.csv"), ("run", "spring.txt")):
        assert old.json([command, STORED / file])["entries"] == []
    assert old.do("award Ash --xp 18 --replace 141") == 155
    assert old.numbers("Ash", "xp") == 200 + 18 + 5 + 77
    assert old.json(f"verify --head {HEAD}")["ok"]


def test_reading_it_changes_nothing(old):
    old.text("publish site")
    assert old.rows() == rows_in(STORED)
    assert list(old.folder.glob("*.bak")) == []


def amend_old_entries(old):
    assert "--split" in old.fails("amend 21 --credits 1,200")
    old.given("amend 21 --credits 1,200 --split", "amend 20 --xp 2,400", "amend 58 --quantity 2")
    assert old.numbers("Mira", "xp", "Fame", "credits") == [500 + 100, 1, 1000 + 400]
    assert old.numbers("Tobin", "credits") == 833 + (400 - 333) - 150


def reveal_old_secrets(old):
    assert old.json("check Ash INT=23")["entries"]
    old.given("reveal Ash Cursed", "reveal Bandit", "hide Ilse")
    assert old.json("check Ash INT=20")["entries"]
    assert "Bandit" in old.text("recap")


def keep_the_story(old):
    old.given(
        f"calendar load {EXAMPLES / 'marsh-reckoning.toml'}",
        'clock set "29 Thaw 412"',
        "stash open Chest",
        "session absent Zoë",
        "operation open Bell --objective Dive --xp 400",
        "deploy Mira --to Bell",
        "> The ferryman will not cross.",
        "effect add Mira Chilled --mod AGI=-3 --days 3",
        "award --all --credits 100 --split",
        "clock pass 3",
        "operation mark Bell 1 done",
        "operation close Bell",
    )
    assert old.json("clock")["text"] == "2 Highwater 412"
    assert old.numbers("Mira", "xp", "credits", "AGI") == [600 + 400, 1400 + 33, 20]
    assert [old.numbers(name, "credits") for name in ("Zoë", "Chest")] == [1400, 1]
    assert [each["text"] for each in old.json("journal")["entries"]] == ["The ferryman will not cross."]


def fight_in_both_games(old):
    old.given(f"catalog load {EXAMPLES / 'bestiary.toml'}", "rules set academy.turn_meter 50")
    old.given('fight start --with Tobin --foe "Ash Hound"', "fight hit Tobin 10", "fight hit hound 10")
    old.do("fight end --award")
    assert old.numbers("Tobin", "current.HP", "xp") == [43 - (27 - 12 - 13), 200 + 150]
    old.given("fight start --with Garrick --foe Goblin", "fight hit goblin 9 1", "fight end --award")
    old.given("award Garrick --gold 20", 'buy Garrick "Healing Draught"', 'use Garrick "Healing Draught" --roll 4')
    assert old.numbers("Garrick", "current.HP", "xp", "gold") == [6 + 4, 25, 20 - 15]


def play_an_own_game(old):
    old.given(
        f"game load {EXAMPLES / 'lanternfall.toml'}",
        "character add Ottoline --set Might=15 --set Grace=9 --set Wits=12",
        "award Ottoline --xp 350",
        "level-up Ottoline",
    )
    assert old.numbers("Ottoline", "level", "HP") == [2, 18]


def check_and_update_an_old_table(old):
    table = (STORED / "awards.csv").read_text("utf-8").replace("100", "150", 1)
    old.do(f"import {old.file('awards.csv', table)} --update")
    assert old.numbers("Ash", "xp") == 1482 + 50
    old.do("check Ash xp=1,540 --adjust")
    assert old.numbers("Ash", "xp") == 1540


def test_it_goes_on_to_use_every_feature_of_format_2(old):
    old.do("session start --on 2026-04-04")
    amend_old_entries(old)
    reveal_old_secrets(old)
    keep_the_story(old)
    fight_in_both_games(old)
    play_an_own_game(old)
    check_and_update_an_old_table(old)
    assert {each["name"]: each["cost"] for each in old.json("options Ash")["items"]}["Tonic"] == 30
    old.text("publish site --armory")
    pages = "".join(page.read_text("utf-8") for page in (old.folder / "site").rglob("*.html"))
    assert [word in pages for word in ("Nettle Dart", "Bandit", "Ottoline", "Keeps the gate")] == [True] * 3 + [False]
    assert old.rows()[:154] == rows_in(STORED)
    assert old.json(f"verify --head {HEAD}").items() >= {"ok": True, "warnings": []}.items()
