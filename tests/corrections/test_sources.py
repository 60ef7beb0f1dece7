"""What was worked out follows its sources."""

import pytest

from tests.gm import EVEN


@pytest.fixture
def evening(academy):
    academy.do("session start --on 2026-01-10")
    return academy


@pytest.fixture
def raid(evening):
    evening.opened, evening.deployed = evening.do("operation open Raid --xp 400"), evening.do("deploy Ada --to Raid")
    evening.closed = evening.do("operation close Raid --at 'Mantodean Academy'")
    return evening


def xp(gm):
    return [each["xp"] for each in gm.roster()]


def credits(gm, *names, options=""):
    return [gm.numbers(name, "credits", options=options) for name in names]


@pytest.mark.parametrize(
    ("correction", "paid"),
    [
        ("amend {0.opened} --xp 500", [500, 0]),
        ("operation open Raid --replace {0.opened}", [0, 0]),
        ("void {0.deployed}", [0, 0]),
        ("amend {0.deployed} --to Elsewhere", [0, 0]),
        ("deploy Ben --to Raid --before {0.closed}", [400, 400]),
        ("deploy Ben --to Raid --on 2026-01-09", [400, 400]),
        ("deploy Ben --to Raid --replace {0.deployed}", [0, 400]),
        ("return Ada --before {0.closed}", [0, 0]),
        ("retire Ada --before {0.closed}", [0, 0]),
        ("redate {0.deployed} --on 2026-01-11", [0, 0]),
    ],
)
def test_a_closing_follows_and_goes_back_with_the_same_undo(raid, correction, paid):
    before = raid.roster()
    assert f"Worked out again: entry {raid.closed}." in raid.json(correction.format(raid))["notices"]
    assert xp(raid) == paid
    assert [each["site"] for each in raid.roster() if each["xp"]] == ["Mantodean Academy"] * sum(map(bool, paid))
    assert raid.json("verify")["ok"]
    assert raid.json("undo")["notices"] == []
    assert raid.roster() == before


def test_a_change_that_leaves_the_pay_right_records_nothing_more(raid):
    for line in (f"amend {raid.opened} --objective Go", "award Ada --xp 1 --on 2026-01-02", "deploy Ben --to Raid"):
        assert len(raid.json(line)["entries"]) == 1


def test_what_is_worked_out_again_keeps_its_words(raid):
    raid.do(f"amend {raid.closed} --note Huzzah --gm-note Barely --ruling Fiat")
    raid.do(f"amend {raid.opened} --xp 500 --note Raised")
    last = raid.history("Ada")[-1]
    assert (last["note"], last["gm_note"], last["ruling"], xp(raid)) == ("Huzzah", "Barely", "Fiat", [500, 0])


def test_a_dry_run_shows_what_would_follow(raid):
    rows = raid.rows()
    assert "Ada  XP 400 → 500" in raid.text(f"amend {raid.opened} --xp 500 --dry-run")
    assert raid.rows() == rows


def test_what_follows_is_judged_with_the_correction(raid):
    spent = raid.do("award Ada --xp -300")
    assert raid.objections(f"amend {raid.opened} --xp 200") == [("not-enough-xp", spent)]
    raid.do(f"amend {raid.opened} --xp 200 --ruling Fiat")
    raid.do(f"deploy Ben --to Raid --before {raid.closed}")
    assert (xp(raid), raid.json("verify")["ok"]) == ([0, 200], True)
    assert raid.history("Ada")[-1]["seq"] == spent


def test_a_cascade_takes_what_the_new_pay_cannot_bear(raid):
    raid.do("award Ada --xp -300")
    raid.do(f"void {raid.deployed} --cascade")
    assert (xp(raid), raid.json("operation show Raid")["status"]) == ([0, 0], "done")


@pytest.mark.parametrize("correction", ["void {closed}", "void {again}", "undo"])
def test_a_deed_that_was_worked_out_again_is_taken_back_whole(raid, correction):
    again = raid.colleague("Kim").json(f"amend {raid.opened} --xp 500")["entries"][1]["seq"]
    voided = raid.do(correction.format(closed=raid.closed, again=again))
    assert (xp(raid), raid.json("operation show Raid")["status"]) == ([0, 0], "open")
    raid.do(f"amend {raid.opened} --xp 600")
    raid.do(f"void {voided}")
    assert xp(raid) == [600, 0]


def test_voiding_all_that_a_correction_recorded_takes_back_only_that(raid):
    entries = raid.json(f"amend {raid.opened} --xp 500")["entries"]
    raid.do(f"void {entries[0]['seq']}-{entries[-1]['seq']}")
    assert xp(raid) == [400, 0]


def test_one_deed_that_follows_leads_to_the_next(evening):
    opened = evening.do("operation open Raid --credits 100")
    evening.given("deploy Ada --to Raid", "operation close Raid", "give Ada Ben --everything")
    evening.given("check Ben credits=2500 --adjust", f"amend {opened} --credits 300")
    assert credits(evening, "Ada", "Ben") == [0, 2500]
    assert [term["amount"] for term in evening.json("explain Ben credits")["terms"]] == [1000, 1300, 200]


def test_it_follows_on_each_database(anywhere):
    opened = anywhere.do("operation open Raid --xp 1")
    anywhere.given("deploy Ada --to Raid", "operation close Raid", f"amend {opened} --xp 2")
    assert (xp(anywhere), anywhere.json("verify")["ok"]) == ([2], True)


def test_an_edited_notes_file_is_followed_and_can_be_edited_again(evening):
    for reward, who, paid in [(1, "Ada", [1, 0]), (2, "Ada", [2, 0]), (3, "Ben", [0, 3]), (3, "--all", [3, 3])]:
        file = evening.file(
            "raid.txt", f"operation open Raid --xp {reward}\ndeploy {who} --to Raid\noperation close Raid"
        )
        assert "overrides" not in evening.text(f"run {file} --redo")
        assert xp(evening) == paid


def test_no_npc_is_paid_or_comes_home(evening):
    evening.given(f"enroll Crane --squad scout {EVEN} --npc --approve", "reveal Crane", "operation open Raid --xp 400")
    evening.given("deploy Ada Ben Crane --to Raid", "session absent Ben")
    assert evening.json("operation close Raid --at Mantodean")["notices"] == ["Not paid, as an NPC: Crane."]
    home = "Mantodean Academy"
    assert [(each["xp"], each["operation"], each["site"]) for each in evening.roster()] == [
        (400, None, home),
        (400, None, home),
        (0, None, None),
    ]
    assert evening.history("Crane")[-1]["summary"] == "Was no longer deployed."


@pytest.fixture
def split(evening):
    evening.do("stash open Chest")
    evening.award = evening.do("award --all --credits 101 --xp 3 --split")
    return evening


@pytest.mark.parametrize(
    ("corrections", "kept"),
    [
        (["amend {0} --ruling x"], 1),
        (["amend {0} Ada --ruling x", "amend {0} Ben --xp 9"], 1),
        (["amend {0} --xp 8"], 1),
        (["void {0}"], 1),
        (["void {0}", "amend {1} --ruling x"], 1),
        (["void {0} {1}"], 0),
        (["void {0}", "void {1}", "undo"], 1),
        (["amend {0} --credits 100"], 0),
        (["amend {0} --credits 100", "amend {0} --credits 7"], 1),
        (["amend {0} --credits 50 --each"], 0),
        (["amend {0} --on 2026-01-05"], 0),
    ],
)
def test_a_remainder_follows_the_shares(split, corrections, kept):
    for line in corrections:
        split.do(line.format(split.award, split.award + 1))
    assert credits(split, "Chest") == [kept]


@pytest.mark.parametrize(
    "corrections",
    [
        ["award --all --credits 101 --split --replace {0} --gm-note Lich"],
        ["amend {0} --credits 103 --note Fine"],
        ["amend {0} --credits 103", "amend {0} --gm-note Lich"],
        ["amend {0} --credits 103", "amend {0} --note ''"],
        ["amend {0} --credits 100", "amend {0} --note ''"],
        ["amend {0} --credits 100", "amend {0} --note ''", "amend {0} --credits 103"],
    ],
)
def test_a_note_that_leaves_the_shares_leaves_the_remainder(evening, corrections):
    evening.do("stash open Chest")
    award = evening.do("award --all --credits 101 --split --note Lich")
    assert "Lich" in evening.text("history Chest --players")
    evening.given(*(line.format(award) for line in corrections))
    assert "Lich" not in evening.text("history Chest --players")


def test_taking_out_an_amended_share_names_its_earlier_version(split):
    first, second = split.award + 1, split.do(f"amend {split.award} --credits 200") + 1
    advice = " ".join(split.text(f"amend {split.award} Ada --credits 200").split())
    assert f"Ben's share (entries {first} and {second})" in advice
    assert f"stands again. To take it out: registrar void {first}" in " ".join(split.text(f"void {second}").split())


@pytest.mark.parametrize("correction", ["amend {0} --on {2}", "redate {0} {1} --on {2}", "amend {0} --xp 5 --on {2}"])
def test_a_remainder_moves_with_the_shares(split, correction):
    split.do(correction.format(split.award, split.award + 1, "2026-01-12"))
    assert [credits(split, "Chest", options=f"--as-of 2026-01-{day}") for day in (11, 12)] == [[0], [1]]


def test_the_answer_says_where_a_remainder_and_the_rest_of_an_estate_go(split):
    for line, notice in [
        (
            "award --all --credits 3 --xp 3 --split",
            "Left over: 1 XP and 1 Credit. Chest keeps 1 Credit, and nobody gets 1 XP.",
        ),
        ("award --all --credits 3 --split", "Left over: 1 Credit. Chest keeps it."),
        ("award --all --xp 3 --split", "Left over: 1 XP. It goes to nobody."),
        ("give Ada Ben --everything", "Only money and items pass, so Ada keeps 3 XP and 100 JP."),
    ]:
        assert split.json(line)["notices"] == [notice]


def test_an_estate_is_what_the_giver_had(evening):
    granted = evening.do("grant Ada Rope")
    evening.given("give Ada Ben --everything", f"void {granted}", "award Ada --credits 5 --on 2026-01-02")
    assert (credits(evening, "Ada", "Ben"), evening.sheet("Ben")["inventory"]) == ([0, 2005], [])


def test_a_cascade_spares_an_estate(evening):
    awarded = evening.do("award Ada --credits 500")
    evening.given("buy Ada Gem --price 1200", "give Ada Ben --everything", f"void {awarded} --cascade")
    assert (credits(evening, "Ada", "Ben"), evening.sheet("Ben")["inventory"]) == ([0, 2000], [])


@pytest.mark.parametrize(
    ("paper", "forgotten", "now"), [(500, 200, 500), (500, 700, 800), (500, -50, 450), (60, -30, 60), (60, 30, 90)]
)
def test_an_adjustment_only_shrinks(evening, paper, forgotten, now):
    evening.given("award Ada --xp 100 --on 2026-01-02", f"check Ada xp={paper} --adjust")
    awarded = evening.do(f"award Ada --xp {forgotten} --on 2026-01-05")
    assert evening.numbers("Ada", "xp") == now
    assert [task["kind"] for task in evening.json("todo")["todo"]].count("tell-player") == (now != paper)
    evening.do(f"void {awarded}")
    assert evening.numbers("Ada", "xp") == paper


@pytest.mark.parametrize("correction", ["award Ada --xp 5 --gm-note X --replace {0}", "amend {0} --gm-note X"])
def test_a_text_that_moves_to_the_gm_note_leaves_the_public_one(evening, correction):
    evening.do(correction.format(evening.do("award Ada --xp 5 --note X")))
    last = evening.history("Ada")[-1]
    assert (last["note"], last["gm_note"]) == (None, "X")


def test_a_deployment_after_the_close_says_how_to_put_it_before(evening):
    evening.given("operation open Bell --credits 100", "deploy Ada --to Bell")
    close, before = evening.do("operation close Bell"), credits(evening, "Ben")[0]
    assert f"undo this and add --before {close}" in " ".join(evening.text("deploy Ben --to Bell").split())
    evening.do("undo")
    evening.do(f"deploy Ben --to Bell --before {close}")
    assert credits(evening, "Ben") == [before + 100]
