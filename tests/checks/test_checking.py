import json

import pytest

from tests.checks.papers import differences
from tests.gm import PLAIN
from tests.secrets.players import everything


def test_an_agreement_is_recorded_and_changes_nothing(party):
    sheet, answer = party.sheet("Ada"), party.json("check Ada xp=600 credits=1,000 level=1 inventory.Rope=0")
    assert [(each["kind"], each["character"]) for each in answer["entries"]] == [("sheet-checked", "Ada")]
    assert party.sheet("Ada") == sheet
    assert party.json("verify")["ok"]


def test_a_difference_has_the_promised_keys(party):
    assert json.loads(party.type("check Ada xp=0 credits=1000 --json").out) == {
        "differences": [{"character": "Ada", "field": "xp", "paper": 0, "ledger": 600, "suspects": [5]}]
    }


@pytest.mark.parametrize("name", ["Mira", "Garrick"])
def test_it_takes_every_number_that_explain_knows(demo, name):
    fields = {field for entry in demo.history(name) for field in entry["changes"]}
    answers = {field: demo.type(["explain", name, field, "--json"]) for field in fields}
    values = {field: json.loads(answer.out)["value"] for field, answer in answers.items() if not answer.code}
    numbers = {field: value for field, value in values.items() if type(value) is int}
    assert len(numbers) > 25
    demo.text(["check", name, *(f"{field}={value}" for field, value in numbers.items())])
    wrong = json.loads(demo.type(["check", name, *(f"{key}={n + 1}" for key, n in numbers.items()), "--json"]).out)
    assert {each["field"]: each["ledger"] for each in wrong["differences"]} == numbers


@pytest.mark.parametrize(("paper", "words"), [(0, "missed entry 5"), (1200, "counted entry 5 twice"), (7, "No one")])
def test_it_names_an_entry_of_that_amount(party, paper, words):
    assert words in party.fails(f"check Ada xp={paper}", 1)


def test_spending_is_a_suspect_and_a_voided_entry_is_not(party):
    spent = party.do("spend Ada --credits 40")
    party.do(f"void {party.do('award Ada --credits 40')}")
    assert differences(party, "Ada credits=1000") == [("Ada", "credits", 1000, 960, [spent])]
    assert "missed" in party.fails("check Ada credits=1000", 1)


def test_it_names_a_group_award_that_left_the_character_out(party):
    party.do("award Ben --xp 250")
    party.do("award Ben Cy --credits 250")
    each, split = party.do("award Ben Cy --xp 250"), party.do("award Ben Cy --xp 500 --split")
    party.do(f"amend {party.do('award --all --xp 250')} Ada --xp 100")
    log = party.file("log.csv", 'Date,Name,XP\n2026-01-09,"Ben, Cy",250')
    imported = party.do(f"import {log}")
    assert differences(party, "Ada xp=950") == [("Ada", "xp", 950, 700, [imported, each, split])]
    assert f"left out of entry {each}" in party.fails("check Ada xp=950", 1)
    assert differences(party, "Ada xp=450") == [("Ada", "xp", 450, 700, [])]


def test_on_any_date(party):
    for when in ("--on 2026-01-04", "--as-of 2026-01-04", "--before 5"):
        party.do(f"check Ada xp=0 {when}")
    assert differences(party, "Ada xp=0 --on 2026-01-05") == [("Ada", "xp", 0, 600, [5])]
    assert party.refused("check Ada xp=0 --on 2025-12-31") == {"not-enrolled"}


def test_at_the_end_of_the_first_of_two_sessions_in_a_day(party):
    party.given(*(line for xp in (10, 20) for line in ("session start --on 2026-02-01", f"award Ada --xp {xp}")))
    first = party.do("check Ada xp=610 --session 1")
    party.do(f"check Ada xp=610 level=1 --replace {first}")
    assert party.json("todo")["todo"] == []
    party.do("check Ada xp=630 --as-of session:2")


def test_adjusting_is_an_entry_that_says_why(party):
    seq = party.do("check Ada xp=900 credits=950 fame=-2 level=1 --adjust")
    assert party.numbers("Ada", "xp", "credits", "Fame") == [900, 950, -2]
    term = party.json("explain Ada xp")["terms"][-1]
    assert (term["amount"], term["entry"]) == (300, seq)
    assert "paper sheet" in term["label"]
    party.do("undo")
    assert party.numbers("Ada", "xp", "credits", "Fame") == [600, 1000, 0]


def test_a_derived_value_cannot_be_adjusted(party):
    assert [each[1] for each in differences(party, "Ada xp=900 HP=99 --adjust")] == ["xp", "HP"]
    assert "cannot change HP" in party.fails("check Ada xp=900 HP=99 --adjust", 1)


def test_an_adjustment_cannot_take_what_was_spent_later(party):
    spent = party.do("spend Ada --credits 900 --on 2026-02-01")
    assert party.objections("check Ada credits=500 --adjust --on 2026-01-10") == [("not-enough-credits", spent)]


@pytest.mark.parametrize("when", ["", "--on 2026-03-01"])
def test_a_replacement_is_decided_without_the_adjustment_that_it_replaces(party, when):
    seq = party.do("check Ada xp=9000 --adjust --on 2026-01-10")
    assert differences(party, f"Ada xp=9000 --replace {seq} {when}") == [("Ada", "xp", 9000, 600, [])]
    party.do(f"check Ada xp=900 --adjust --replace {seq} {when}")
    party.do(f"amend {seq} --ruling Fiat")
    assert party.numbers("Ada", "xp") == 900


def test_another_game_has_its_own_counters(party):
    party.do(f"fighter add Gar {PLAIN} --on 2026-01-01")
    party.do("check Gar gold=70 --adjust")
    assert party.numbers("Gar", "gold") == 70
    assert 'no field "credits"' in party.fails("check Gar credits=70")


def test_a_value_that_a_gms_own_game_derives_from_a_counter_follows_the_adjustment(gm):
    game = 'name = "Dives"\n[stats]\nLung = [1, 9]\n[counters]\npearls = 10\n[values]\nLoad = "pearls // 10"'
    gm.do(f"game load {gm.file('dives.toml', game)}")
    gm.do("character add Pell --set Lung=5")
    assert [each[1:4] for each in differences(gm, "Pell pearls=30 Load=1 --adjust")] == [
        ("pearls", 30, 10),
        ("Load", 1, 3),
    ]
    gm.do("check Pell pearls=30 Load=3 --adjust")
    assert gm.json("explain Pell pearls")["value"] == 30


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "Give either"),
        ("Ada", "Give either"),
        ("Ada xp=1 --from a.csv", "Give either"),
        ("Ada xp", "no equals sign"),
        ("Ada xp=lots", "not a number"),
        ("Ada xp=-5 --adjust", "must be from 0"),
        ("Ada xp=600 XP=600", "given twice"),
        ("Ada credts=5", "Did you mean credits?"),
        ("Ada squad=5", "not a number"),
        ("Ada current=5", "Which of"),
        ("Ada xp=600 --on 2026-01-05 --as-of 2026-01-06", "says when already"),
    ],
)
def test_bad_input(party, line, words):
    assert words in party.fails(f"check {line}")


def test_in_a_notes_file(party):
    notes = party.file("notes.txt", "award Ada --xp 50\ncheck Ada xp=600\naward Ben --xp 1")
    assert party.fails(f"run {notes}", 1).startswith("Line 2: Ada: XP is 600 on paper and 650")
    assert json.loads(party.type(f"run {notes} --json").out)["differences"][0]["ledger"] == 650
    for paper, option in ((700, ""), (800, "--redo")):
        notes = party.file("notes.txt", f"award Ada --xp 50\ncheck Ada xp={paper} --adjust\naward Ada --xp 1")
        party.do(f"run {notes} {option}")
        assert party.numbers("Ada", "xp") == paper + 1


def test_a_secret_effect_is_no_difference_and_no_suspect(party):
    strength, hp = party.numbers("Ada", "STR", "HP")
    party.do("effect add Ada Hexed --mod STR=-3 --mod HP=-10 --secret")
    party.do("damage Ada --hp 4")
    party.do(f"check Ada STR={strength} HP={hp} current.HP={hp - 4}")
    assert differences(party, f"Ada STR={strength - 3}") == [("Ada", "STR", strength - 3, strength, [])]
    revealed = party.do("reveal Ada Hexed")
    assert differences(party, f"Ada STR={strength}") == [("Ada", "STR", strength, strength - 3, [revealed])]


def test_a_hidden_character_is_checked_as_if_revealed(party):
    strength = party.numbers("Ada", "STR")
    party.given("effect add Ada Hexed --mod STR=-3 --secret", "hide Ada", "award Ada --xp 5")
    assert party.json(f"check Ada xp=700 STR={strength} --adjust")["entries"][0]["secret"]
    assert party.numbers("Ada", "xp") == 700


def test_players_read_the_same_whatever_an_effect_did_that_was_hidden_afterwards(party):
    strength, read = party.numbers("Ada", "STR"), []
    for bonus in (3, 5):
        gm = party.copy(f"{bonus}.db")
        gm.given(
            "session start --on 2026-02-01",
            f"effect add Ada Hexed --mod STR={bonus}",
            f"check Ada STR={strength + bonus}",
            f"check Ada STR={strength + bonus} xp=650 --adjust",
            "hide Ada Hexed",
        )
        read.append(everything(gm))
    assert read[0] == read[1]
    assert "50 XP to match the paper sheet" in read[0]


def test_a_stash(party):
    party.do("stash open Chest")
    party.do("check Chest credits=50 --adjust")
    assert differences(party, "Chest credits=50 inventory.Rope=1") == [("Chest", "inventory.Rope", 1, 0, [])]


def test_an_item_is_named_as_in_any_other_command(party):
    party.given("grant Ada 3 Ration", 'grant Ada "Marsh Longbow"')
    assert differences(party, "Ada inventory.Rations=0 inventory.longbow=1")[0][:4] == ("Ada", "inventory.Ration", 0, 3)
    assert party.type("check Ada inventory.Rations=3 inventory.longbow=1").code == 0
