import pytest

from tests.gm import EVEN
from tests.secrets.players import everything


@pytest.fixture
def afield(evening):
    evening.given('operation open "Sunken Bell" --objective Find --objective Ring --xp 400 --fame 1')
    evening.given('deploy Ada --to "sunken bell"', "deploy Ben --to Elsewhere")
    return evening


def standing(gm):
    return [(each["xp"], each["operation"], each["site"]) for each in gm.roster()]


@pytest.mark.parametrize(
    ("options", "ada", "status"),
    [("", (400, None, None), "done"), ("--failed --at 'mantodean academy'", (0, None, "Mantodean Academy"), "failed")],
)
@pytest.mark.parametrize("correction", ["undo", "void {last}"])
def test_closing_pays_and_brings_back_and_is_taken_back_whole(afield, options, ada, status, correction):
    before = standing(afield)
    entries = afield.json(f"operation close bell {options}")["entries"]
    assert standing(afield) == [ada, (0, "Elsewhere", None)]
    assert afield.json("operation show bell")["status"] == status
    afield.do(correction.format(last=entries[-1]["seq"]))
    assert (standing(afield), afield.json("operation show bell")["status"]) == (before, "open")


def test_a_closing_is_amended_and_replaced(afield):
    closed = afield.do("operation close bell")
    afield.do(f"amend {closed} --failed")
    assert standing(afield)[0] == (0, None, None)
    afield.do(f"operation close bell --at 'Mantodean Academy' --replace {closed}")
    assert standing(afield)[0] == (400, None, "Mantodean Academy")
    assert afield.json("verify")["ok"]


def test_objectives_are_marked_while_it_is_open(afield):
    opened = afield.json("operation show bell")["entry"]
    afield.given("operation mark bell 2 done", "operation mark bell 2 FAILED")
    (listed,) = afield.json("operation list")["operations"]
    assert [each["status"] for each in listed["objectives"]] == ["open", "failed"]
    assert (listed["party"], listed["reward"]) == (["Ada"], {"xp": 400, "fame": 1})
    assert "no number 3" in afield.fails("operation mark bell 3 done")
    assert afield.refused(f"amend {opened} --objective Only") == {"no-objective"}
    assert afield.refused('operation open "SUNKEN BELL"') == {"operation-open"}
    assert afield.refused(f"void {opened}") == {"operation-not-open"}
    afield.do("operation close bell")
    assert afield.refused("operation mark bell 1 done --ruling Fiat") == {"operation-not-open"}
    afield.do('operation open "Sunken Bell"')
    assert [each["party"] for each in afield.json("operation list")["operations"]] == [["Ada"], []]


@pytest.mark.parametrize(("typed", "is_told"), [("Bell", True), ("Sunken Bel", True), ("Sunny Hills", False)])
def test_closing_names_whoever_was_deployed_under_a_like_name(afield, typed, is_told):
    afield.given("operation close bell", "return Ben", f'deploy Ben --to "{typed}"', 'operation open "Sunken Bell"')
    assert ("Ben is deployed on" in afield.text("operation close bell")) == is_told


@pytest.mark.parametrize(
    ("typed", "joined", "is_warned"),
    [("bell", "Sunken Bell", False), ("Sunken Bel", "Sunken Bel", True), ("Hills", "Hills", False)],
)
def test_deploying_knows_an_open_operation_as_other_commands_do(afield, typed, joined, is_warned):
    afield.do("return Ben")
    assert ("not the open operation Sunken Bell" in afield.text(f'deploy Ben --to "{typed}"')) == is_warned
    assert [each["operation"] for each in afield.roster()] == ["Sunken Bell", joined]


@pytest.mark.parametrize(
    ("versions", "marks"),
    [
        (["Go,Find the lamp,Save the miller"], "open done failed"),
        (["Save the miller,Find the lamp"], "failed done"),
        (["Get a light,Save the miller"], "done failed"),
        (["Save the millers,Go,Find the lamps"], "failed open done"),
        (
            ["Get a light,Save the miller", "Steal fire,Save the miller", "Go,Steal fire,Save the miller"],
            "open done failed",
        ),
        (["Get a light,Save the miller", "Find the lamp,Save the miller"], "done failed"),
        (["Save the miller"], None),
        (["Save the miller,Go"], None),
        (["Go,Stay"], None),
    ],
)
def test_a_mark_stays_with_its_objective(evening, versions, marks):
    opened = evening.do('operation open Raid --objective "Find the lamp" --objective "Save the miller"')
    evening.given("operation mark Raid 1 done", "operation mark Raid 2 failed")
    for version in versions:
        line = ["amend", opened, *(f"--objective={each}" for each in version.split(","))]
        if marks is None:
            assert evening.refused(line) == {"no-objective"}
            return
        evening.do(line)
    assert [each["status"] for each in evening.json("operation show Raid")["objectives"]] == marks.split()


def test_a_hidden_npc_is_passed_over_unseen(afield):
    afield.given(f"enroll Shade --squad scout {EVEN} --npc --approve", 'deploy Shade --to "Sunken Bell"')
    afield.do("operation close bell --note Huzzah")
    assert afield.numbers("Shade", "xp", "operation") == [0, None]
    assert "Shade" not in everything(afield)
    assert "Bell. Ada gained 400 XP and 1 Fame. *Huzzah*" in afield.text("recap")


def test_all_passes_over_the_absent_in_that_session_only(academy):
    academy.given(f"enroll Cy --squad sage {EVEN} --approve --on 2026-01-15")
    academy.do("session start --on 2026-01-10 --absent Ben")
    assert academy.json("award --all --xp 1")["notices"] == ["Left out, absent: Ben."]
    academy.given("award Ben --xp 20", "session present Ben", "session absent Ada", "award --all --xp 300")
    academy.given(
        "session start --on 2026-01-17", "award --all --xp 4000", "retire Ben", "session start --on 2026-01-24"
    )
    assert [each["xp"] for each in academy.roster()] == [4001, 4320, 4000]
    came = [(each["present"], each["absent"]) for each in academy.json("session list")["sessions"]]
    assert came == [(["Ben"], ["Ada"]), (["Ada", "Ben", "Cy"], []), (["Ada", "Cy"], [])]


def test_only_a_player_in_a_session_can_be_absent(academy):
    assert "no session" in academy.fails("session absent Ada")
    academy.given("session start", f"enroll Shade --squad scout {EVEN} --npc", "session absent Ada")
    assert "never absent" in academy.fails("session absent Shade")
    assert "already" in academy.fails("session absent Ada")
    academy.do("undo")
    academy.do("session start --absent Ben")
    academy.do("undo")
    academy.do("session start")
    assert academy.json("session list")["sessions"][-1]["absent"] == []


def test_closing_at_a_new_site_approves_it_when_told_its_kind(afield):
    assert "--kind" in afield.fails("operation close bell --at Pans")
    assert "--at" in afield.fails("operation close bell --kind field-post")
    afield.do("operation close bell --at Pans --kind field-post")
    assert standing(afield)[0] == (400, None, "Pans")
