"""An entry means the operation, objective or site that had the name when it was recorded, whatever its name is now."""

import pytest

from tests.gm import EVEN
from tests.secrets.players import everything


def notes_of(gm):
    return [(each["text"], each["about"]) for each in gm.json("journal")["entries"]]


@pytest.mark.parametrize("when", range(6))
def test_everything_follows_a_renamed_operation(evening, when):
    opened = evening.do("operation open Bell --objective Ring --xp 400")
    lines = ["deploy --all --to {}", "note Hm --about {}", "operation mark {} 1 done", "award --operation {} --xp 1"]
    lines.append("operation close {}")
    evening.given(*(each.format("Bell") for each in lines[:when]), "note First")
    renamed = evening.json(f"amend {opened} --name Gong")
    moved = [each["changes"]["operation"] for each in renamed["characters"]]
    assert (len(renamed["entries"]), len(moved)) == (1, 2 * (0 < when < 5))
    assert [each["operation"] for each in evening.roster()] == ["Gong" if 0 < when < 5 else None] * 2
    evening.given(*(each.format("Gong") for each in lines[when:]), "note Last")
    shown = evening.json("operation show Gong")
    assert (shown["party"], shown["status"], shown["objectives"][0]["status"]) == (["Ada", "Ben"], "done", "done")
    assert ([each["text"] for each in shown["notes"]], evening.numbers("Ada", "xp")) == (["Hm"], 401)
    assert "Bell" not in everything(evening) + evening.text("history Ada")
    evening.do(f"void {renamed['entries'][0]['seq']}")
    assert "Gong" not in everything(evening)
    assert evening.json("operation show Bell")["party"] == ["Ada", "Ben"]
    assert evening.json("verify")["ok"]


def test_two_operations_of_one_name_keep_their_own_notes_and_parties(evening):
    first = evening.do("operation open Bell")
    evening.given("deploy Ada --to Bell", "operation close Bell", "note One --about Bell", "deploy Ben --to Bell")
    evening.given("operation open Bell", "note Two --about Bell")
    assert [each["text"] for each in evening.json("operation show Bell")["notes"]] == ["Two"]
    evening.do(f"amend {first} --name Gong")
    assert [(each["name"], each["party"]) for each in evening.json("operation list")["operations"]] == [
        ("Gong", ["Ada"]),
        ("Bell", ["Ben"]),
    ]
    assert notes_of(evening) == [("One", ["Gong"]), ("Two", ["Bell"])]


def test_two_operations_can_swap_their_names(evening):
    bell, gong = evening.do("operation open Bell --xp 1"), evening.do("operation open Gong --xp 2")
    evening.given("deploy Ada --to Bell", "deploy Ben --to Gong")
    evening.given(f"amend {bell} --name Gong", f"amend {gong} --name Bell")
    for options in ("", "--as-of session:1"):
        assert [each["operation"] for each in evening.roster(options)] == ["Gong", "Bell"]
    assert evening.history("Ada")[-1]["summary"] == "Deployed on Gong."
    evening.given("operation close Gong", "operation close Bell")
    assert [each["xp"] for each in evening.roster()] == [1, 2]


def test_a_name_that_was_given_up_is_free_and_one_that_was_undone_takes_nobody_along(evening):
    opened = evening.do("operation open Bell")
    evening.given(f"amend {opened} --name Gong", "deploy Ada --to Bell", "deploy Ben --to Drum")
    evening.do(f"amend {opened} --name Drum")
    evening.do("undo")
    assert [each["operation"] for each in evening.roster()] == ["Bell", "Drum"]


@pytest.mark.parametrize("way", ["amend", "redo"])
def test_a_marked_objective_reads_only_as_it_was_reworded(evening, way):
    lines = 'operation open Raid --objective "{}"\noperation mark Raid 1 done'
    opened = evening.do(f"run {evening.file('raid.txt', lines.format('Meet Hesk, who is the traitor'))}")
    evening.file("raid.txt", lines.format("Meet Hesk"))
    evening.do("run raid.txt --redo" if way == "redo" else f"amend {opened} --objective 'Meet Hesk'")
    assert "traitor" not in everything(evening)
    assert "Meet Hesk" in evening.text("recap")


def test_a_mark_outlives_the_wording_that_it_was_made_under(evening):
    opened = evening.do("operation open Raid --objective Go --objective Stay")
    reworded = evening.do(f"amend {opened} --objective Run --objective Stay")
    evening.given("operation mark Raid 1 done", f"void {reworded}")
    assert evening.json("operation show Raid")["objectives"][0] == {"number": 1, "text": "Go", "status": "done"}


@pytest.mark.parametrize(
    ("made", "correction", "about"),
    [
        ("operation open Traitor", "amend {} --name Mill", ["Mill"]),
        ("operation open Traitor", "void {}", []),
        ("site approve Traitor", "site approve Mill --replace {}", ["Mill"]),
        ("site approve Traitor", "void {}", []),
        ("deploy Ben --to Traitor", "amend {} --to Mill", []),
    ],
)
def test_a_note_is_about_the_new_name_or_none(evening, made, correction, about):
    seq, note = evening.do(made), evening.do("note Hm --about Traitor --about Ada")
    evening.do(correction.format(seq))
    assert "Traitor" not in everything(evening)
    evening.do(f"amend {note} --text Aha")
    assert notes_of(evening) == [("Aha", [*about, "Ada"])]


def test_those_who_came_to_a_site_follow_its_name(evening):
    approved = evening.do("site approve Mil --kind field-post")
    evening.given(
        "arrive Ada --at Mil", "award Ada --xp 1000", "level-up Ada", "operation open Raid", "deploy Ben --to Raid"
    )
    evening.given("operation close Raid --at Mil", "site close Mil", f"site approve Mill --replace {approved}")
    assert [each["site"] for each in evening.roster()] == ["Mill", "Mill"]
    assert "training-site" in evening.refused("level-up Ben")
    assert evening.json("verify")["ok"]


@pytest.mark.parametrize(
    ("secretly", "openly"),
    [
        ("arrive Crane --at Hideout --kind other", "arrive Ada --at Hideout"),
        ("deploy Crane --to Hideout", "deploy Ada --to Hideout"),
    ],
)
def test_a_revealed_note_names_a_secret_place_only_once_players_know_of_it(evening, secretly, openly):
    evening.given(f"enroll Crane --squad scout {EVEN} --npc --approve", secretly)
    evening.do(f"reveal {evening.do('note Smoke --about Hideout')}")
    assert ("Smoke" in (seen := everything(evening)), "Hideout" in seen) == (True, False)
    evening.do(openly)
    assert evening.json("note Fire --about Hideout")["notices"] == []
    assert [each["about"] for each in evening.json("journal --players")["entries"]] == [["Hideout"]] * 2


def test_a_corrected_name_leaves_a_later_namesake_alone(evening):
    enrolled = evening.do(f"enroll Cy --squad sage {EVEN} --approve")
    evening.given("give Ada Cy --credits 1", "revise Cy --name Dot", f"enroll Cy --squad sage {EVEN} --approve")
    evening.given("give Ada Cy --credits 2", f"amend {enrolled} --name Si")
    assert [each["summary"] for each in evening.history("Ada")[-2:]] == [
        "Gave 1 Credit to Si.",
        "Gave 2 Credits to Cy.",
    ]
