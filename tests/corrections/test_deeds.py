"""However corrections are combined, at most one version of a deed stands, whole and on one date."""

import pytest

from cli.invocation.workspace import Workspace
from ledger.events.campaign import SiteApproved
from ledger.events.holdings import Awarded
from projections.application.assembly import REGISTRY
from projections.application.transaction import Transaction
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Circumstances
from projections.engine.deeds import joint
from tests.gm import EVEN


def each(gm, field, options=""):
    return [sheet[field] for sheet in gm.roster(options)]


def typed(gm, *lines):
    return [gm.do(line) for line in lines]


def test_voiding_a_gifts_middle_version_mints_nothing(trio):
    _, second, third = typed(
        trio, "give Ada Bo --credits 100", *(f"give Ada Cy --credits {n} --replace 5" for n in (200, 300))
    )
    assert second == 7
    void = trio.do("void 7")
    assert each(trio, "credits") == [700, 1000, 1300]
    for line, credits in [(f"void {third + 1}", [900, 1100, 1000]), (f"void {void}", [800, 1000, 1200])]:
        trio.do(line)
        assert each(trio, "credits") == credits
    assert trio.json("verify")["warnings"] == []


def test_an_award_passed_from_cadet_to_cadet_stands_once(trio):
    typed(trio, "award Ada --xp 100", *(f"award {name} --xp 100 --replace 5" for name in ("Bo", "Cy")))
    trio.do("award Ada --xp 150 --replace 5")
    assert each(trio, "xp") == [150, 0, 0]


def test_replacing_one_share_leaves_the_others(trio):
    typed(trio, "award --all --xp 4000", "award Bo --xp 500 --replace 5")
    assert each(trio, "xp") == [4000, 500, 4000]


def test_a_share_that_a_replacement_added_is_found_through_any_other(trio):
    typed(trio, "award Ada Bo --xp 1", "award Ada Cy --xp 10 --replace 5", "award --all --xp 100 --replace 6")
    assert each(trio, "xp") == [100, 100, 100]


def test_only_the_same_command_replaces_an_entry(trio):
    trio.do("buy Ada Rope --price 5")
    message = trio.fails("award Ada --xp 50 --replace 5")
    assert "only the same command" in message
    assert "registrar void 5" in message
    assert "--before 5" in message


def test_the_answer_names_anyone_whom_a_replacement_adds(trio):
    trio.do("award Ada Bo --xp 1")
    assert trio.json("award --all --xp 2 --replace 5")["notices"] == ["The replacement adds Cy."]
    assert trio.json("award --all --xp 3 --replace 5")["notices"] == []


def test_undo_takes_back_a_file_that_voided_its_own_entry(trio):
    trio.file("night.txt", "award Ada --xp 100\nvoid 5\n")
    trio.do("run night.txt")
    trio.do("undo")
    assert each(trio, "xp") == [0, 0, 0]


def test_what_was_undone_stays_gone_when_another_gms_void_of_it_is_undone(trio):
    kim = trio.colleague("Kim")
    trio.do("award Ada Bo --xp 100")
    kim.do("void 5")
    trio.do("undo")
    kim.do("undo")
    assert each(trio, "xp") == [0, 0, 0]


def dates(gm):
    return {entry["date"] for name in ("Ada", "Bo", "Cy") for entry in gm.history(name)[1:]}


@pytest.mark.parametrize("which", [0, 1, 2])
def test_a_sessions_move_is_voided_whole_with_what_came_after_it(trio, which):
    typed(trio, "session start --on 2026-02-01", "award Ada Bo --xp 1")
    move = trio.do("redate --session 1 --on 2026-02-08")
    trio.do("award Cy --xp 1")
    void = trio.do(f"void {move + which}")
    assert dates(trio) == {trio.json("session list")["sessions"][0]["date"]} == {"2026-02-01"}
    trio.do(f"void {void + which}")
    assert dates(trio) == {trio.json("session list")["sessions"][0]["date"]} == {"2026-02-08"}


def test_replacing_a_sessions_start_takes_its_entries_along(trio):
    typed(trio, "session start --on 2026-02-01", "award Ada --xp 1")
    mended = trio.do("session start --on 2026-02-08 --replace 5")
    assert dates(trio) == {"2026-02-08"}
    trio.do(f"void {mended}")
    assert dates(trio) == {"2026-02-01"}


def test_a_move_and_a_note_belong_to_the_deed_whichever_version_is_named(trio):
    _, second = typed(trio, "give Ada Bo --credits 1 --on 2026-02-01", "give Ada Cy --credits 2 --replace 5")
    typed(trio, "redate 6 --on 2026-03-01", "amend 6 --note Toll", f"void {second}")
    assert dates(trio) == {"2026-03-01"}
    assert trio.history("Bo")[-1]["note"] == "Toll"


def test_voiding_a_move_brings_back_a_version_that_came_after_it(trio):
    _, move, _ = typed(
        trio,
        "give Ada Bo --credits 1 --on 2026-02-01",
        "redate 5 --on 2026-03-01",
        "give Ada Cy --credits 2 --replace 5",
    )
    trio.do(f"void {move}")
    assert dates(trio) == {"2026-02-01"}


def test_a_ruling_excuses_a_violation_at_the_size_that_it_had(trio):
    typed(trio, "spend Ada --credits 1000 --on 2026-01-05", "spend Ada --credits 1 --on 2026-01-04 --ruling Tip")
    assert trio.objections("spend Ada --credits 999 --on 2026-01-03") == [("not-enough-credits", 5)]
    assert trio.objections("spend Ada --credits 2 --replace 6") == [("not-enough-credits", 5)]


def test_a_ruling_excuses_only_while_its_entry_stands(trio):
    typed(trio, "spend Ada --credits 1000 --on 2026-01-05", "spend Ada --credits 5 --on 2026-01-04 --ruling Tip")
    typed(trio, "award Ada --credits 5 --on 2026-01-06", "redate 6 --on 2026-01-07")
    trio.do("spend Ada --credits 3 --on 2026-01-03")
    assert trio.objections("void 6") == [("not-enough-credits", 5)]


def test_a_rename_in_an_earlier_session_of_the_same_day(trio):
    typed(trio, *["session start --on 2026-02-01"] * 2, f"enroll Di --squad sage {EVEN}")
    trio.do("revise Di --name Dee --session 1")
    assert each(trio, "name", "--as-of session:1") == ["Ada", "Bo", "Cy"]
    assert each(trio, "name", "--as-of session:2") == ["Ada", "Bo", "Cy", "Dee"]


def test_a_name_finds_whoever_bore_it_on_that_date(trio):
    typed(trio, "revise Ada --name Eve --on 2026-01-07", f"enroll Ada --squad sage {EVEN} --approve --on 2026-01-08")
    typed(trio, "award Ada --xp 5 --on 2026-01-05", "award Ada --xp 7 --on 2026-01-09")
    assert [trio.numbers(name, "xp") for name in ("Eve", "Ada")] == [5, 7]


def test_many_findings_of_one_cause_are_counted(trio):
    trio.given(*["award Ada --xp 1"] * 12)
    message = trio.fails("void 2", 1)
    assert message.count("would break") == 3
    assert "9 more" in message
    assert len(trio.objections("void 2")) == 12


def test_a_cascade_follows_gifts_to_and_fro(trio):
    trio.do("award Ada --credits 500")
    trio.given("give Ada Bo --credits 1500", "give Bo Cy --credits 2500", "give Cy Ada --credits 3000")
    trio.given("spend Bo --credits 0", "spend Ada --credits 900", "spend Ada --credits 200")
    trio.do("void 5 --cascade")
    assert each(trio, "credits") == [100, 1000, 1000]


def test_a_deed_may_have_several_parts_in_one_stream_and_parts_in_the_campaigns(trio):
    def record(*parts, replace=None):
        with Workspace(trio.location).database.writing() as log:
            transaction = Transaction(Campaign(log, REGISTRY, trio.name, trio.clock()))
            with transaction.drafting(Circumstances(replace=replace)) as draft:
                draft.record([joint(*parts)])
        return transaction.entries[0].seq

    def state():
        return each(trio, "xp"), "Ferry" in trio.text("site list")

    def gains(stream, xp):
        return f"academy:{stream}", Awarded({"XP": xp})

    record(gains(2, 1), gains(2, 10), ("campaign", SiteApproved("Ferry", "other")))
    second = record(gains(2, 100), replace=6)
    assert state() == ([100, 0, 0], False)
    third = record(gains(3, 2), gains(3, 20), gains(2, 200), replace=7)
    trio.do(f"void {second}")
    assert state() == ([200, 22, 0], False)
    trio.do(f"void {third + 1}")
    assert state() == ([11, 0, 0], True)


def test_an_entry_that_comes_back_does_not_join_the_session_that_took_its_sessions_number(trio):
    trio.given("session start --on 2026-02-05", "award Bo --xp 1")
    undo, _ = typed(trio, "undo", "session start --on 2026-02-01")
    trio.do(f"void {undo + 1}")
    assert [(line["date"], line["session"]) for line in trio.history("Bo")[1:]] == [("2026-02-05", None)]


def test_a_session_that_comes_back_does_not_take_its_namesakes_entries(trio):
    _, void, *_ = typed(
        trio, "session start --on 2026-02-06", "void 5", "session start --on 2026-02-04", "award Bo --xp 1"
    )
    trio.do(f"void {void} --cascade")
    assert [(line["date"], line["session"]) for line in trio.history("Bo")[1:]] == [("2026-02-04", None)]
