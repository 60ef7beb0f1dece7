import pytest

from ledger.errors import InputError
from projections.application.requests.sending import TooMany
from projections.basics.violations import Refused
from projections.mechanics.asking import NotAllowed
from tests.gm import EVEN, PLAIN
from tests.requests.table import SECRETS, Sender, invite

DELVER = "character add Otto --set Might=10 --set Grace=10 --set Wits=10"


def waiting(gm, options=""):
    return [(each["request"], each["status"]) for each in gm.json(f"request list {options}")["requests"]]


def test_a_request_changes_no_sheet_until_it_is_granted_and_history_says_who_asked(table):
    before = table.roster()
    assert Sender(table, "kim").ask("buy Mira Ration --quantity 2", 'buy mira "Training Sabre" --equip')[:2] == (
        1,
        "waiting",
    )
    assert table.roster() == before
    (listed,) = table.json("request list")["requests"]
    assert listed["lines"] == ["buy Mira Ration --quantity 2", 'buy mira "Training Sabre" --equip']
    assert listed["characters"][0]["changes"]["credits"] == {"from": 1000, "to": 790}
    assert "Credits 1,000 → 790" in table.text("request list")
    assert "1 request waiting" in table.text("todo")
    assert "kim: 1 request waiting" in table.text("brief")

    table.colleague("Ann").do("request grant 1")
    assert (table.numbers("Mira", "credits"), waiting(table)) == (790, [])
    assert "Asked for by kim in request 1, and granted by Ann." in table.text("history Mira")
    assert "already granted" in table.fails("request grant 1")
    table.text("verify")


@pytest.mark.parametrize("joining", [f"enroll Otto --squad sage {EVEN}", f"fighter add Otto {PLAIN}", DELVER])
def test_a_new_character_waits_even_on_trust_and_is_then_the_player_s_and_approved(table, joining):
    invite(table, "Pat", trusted=True)
    assert Sender(table, "Pat").status(joining) == "waiting"
    table.do("request grant --all")
    assert table.numbers("Otto", "player", "status") == ["Pat", "active"]


def test_a_fighter_s_biography_is_asked_for_in_the_game_s_own_words(table):
    assert Sender(table, "Kim").status("fighter revise Garrick --bio Retired") == "waiting"
    table.do("request grant 1")
    assert table.numbers("Garrick", "bio") == "Retired"


@pytest.mark.parametrize("reads_catalog", [True, False])
def test_a_new_cadet_can_shop_in_the_same_request(table, reads_catalog):
    kim = Sender(table, "Kim", reads_catalog=reads_catalog)
    kim.ask(f'enroll "Otto Lind" --squad sage {EVEN}', "buy Otto Ration", "give Otto Mira Ration")
    table.do("request grant 1")
    assert table.numbers("Otto", "credits") == 995


@pytest.mark.parametrize(
    "line",
    [
        "award Mira --xp 5",
        "grant Mira Ration",
        "run notes.txt",
        "request grant 1",
        "undo",
        "sheet Mira",
        "buy Tobin Ration",
        "give Tobin Mira --credits 5",
        "give Mira Tobin --everything",
        *(f"buy Mira Ration {each}" for each in ["--price 0", "--unlisted", "--on today", "--session 1", "--json"]),
        *(f"buy Mira Ration {each}" for each in ["--ruling x", "--replace 5", "--before 5", "--gm-note x"]),
        "sell Mira Ration --price 900",
        *(f"enroll Otto --squad sage {EVEN} {each}" for each in ["--player Lee", "--level 3", "--credits 9", "--npc"]),
        *(f"enroll Otto --squad sage {EVEN} {each}" for each in ["--approve", "--xp 1", "--class Sage=2"]),
        f"fighter add Otto {PLAIN} --level 2",
        f"{DELVER} --set GOLD=400",
        f"{DELVER} --pending",
        "revise Mira --player Lee",
        "revise Mira --name Vera",
        "revise Mira --str 20",
        "fighter revise Garrick --ps 30",
        "note Hello --secret",
        ">! Hello",
    ],
)
def test_all_else_is_not_allowed(table, line):
    Sender(table, "Kim").stopped(NotAllowed, "buy Mira Ration", line)


def test_a_request_that_breaks_a_rule_is_refused_at_once_and_whole(table):
    told = Sender(table, "Kim").stopped(Refused, 'buy Mira "Marsh Longbow"', 'buy Mira "Ox Charm"')
    assert told == "Mira Voss has 350 Credits and needs 400: 50 short."


def test_a_grant_is_decided_again_all_or_none_and_takes_a_ruling(table):
    kim = Sender(table, "Kim")
    kim.ask("buy Mira Ration", 'buy Mira "Marsh Longbow"')
    kim.ask('note "We are broke" --about Mira')
    table.do("spend Mira --credits 900")
    assert "Would be refused: Mira Voss has 95 Credits and needs 650" in table.text("request list")
    assert table.refused("request grant 2 1") == {"not-enough-credits"}
    assert "Request 1 cannot be granted" in table.text("request grant --all")
    assert (waiting(table), table.numbers("Mira", "credits")) == ([(1, "waiting")], 100)
    table.do('request grant 1 --ruling "On account" --on 2026-02-02')
    assert {each["date"] for each in table.history("Mira") if each.get("request") == 1} == {"2026-02-02"}


def test_a_request_follows_a_renamed_character_but_not_one_who_has_changed_hands(table):
    kim = Sender(table, "Kim")
    kim.ask("buy Mira Ration")
    kim.ask("buy Mira Ration")
    table.do("revise Mira --name Vera")
    table.do("request grant 1")
    table.do("revise Vera --player Lee")
    assert "no longer Kim's" in table.fails("request grant 2")


def test_undo_passes_over_what_players_sent_even_one_with_the_gm_s_name(table):
    table.do("revise Tobin --player Sam")
    table.do("award Mira --xp 5")
    invite(table.colleague("Ann"), "Sam", trusted=True)
    assert Sender(table, "Sam").status("buy Tobin Ration") == "granted"
    Sender(table, "Kim").ask("buy Mira Ration")
    table.do("undo")
    assert (table.numbers("Mira", "xp"), table.numbers("Tobin", "credits")) == (0, 995)
    assert waiting(table) == [(2, "waiting")]
    assert "granted on trust" in table.text("history Tobin")


@pytest.mark.parametrize("how", ["undo", "void"])
def test_a_grant_that_is_taken_back_takes_what_it_recorded_and_waits_again(table, how):
    Sender(table, "Kim").ask("buy Mira Ration", "give Mira Tobin --credits 10")
    grant = table.json("request grant 1")["entries"][-1]["seq"]
    table.do(f"void {grant}" if how == "void" else "undo")
    assert (table.numbers("Mira", "credits"), waiting(table)) == (1000, [(1, "waiting")])


def test_requests_are_declined_withdrawn_voided_and_corrected_and_no_number_comes_twice(table):
    kim = Sender(table, "Kim")
    for _ in range(3):
        kim.ask("buy Mira Ration")
    declined = table.do("request decline 1 --reason Shut")
    table.do(f"amend {declined} --reason Closed")
    with pytest.raises(InputError, match="no request 2"):
        Sender(table, "Lee").withdraw(2)
    assert (kim.withdraw(2).is_repeat, kim.withdraw(2).is_repeat) == (False, True)
    table.do(f"void {declined - 1}")
    assert kim.ask("buy Mira Ration").request == 4
    assert waiting(table, "--all") == [(1, "declined"), (2, "withdrawn"), (4, "waiting")]
    assert table.json("request list --all")["requests"][0]["reason"] == "Closed"
    assert waiting(table, "--as-of 2026-01-01") == []
    table.do(f"redate {table.log()[-1]['seq']} --on 2026-01-01")
    assert waiting(table, "--as-of 2026-01-01") == [(4, "waiting")]


def test_the_same_key_records_nothing_but_another_player_may_use_it(table):
    kim = Sender(table, "Kim")
    kim.ask("buy Mira Ration", key="a")
    table.do("request grant 1")
    rows = table.rows()
    assert kim.ask("buy Mira Ration", key="a")[:3] == (1, "granted", True)
    assert table.rows() == rows
    assert Sender(table, "Lee").ask("buy Tobin Ration", key="a").request == 2


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("buy Mira Ration", "granted"),
        ("level-up Mira --train STR --class Scout", "granted"),
        ("level-up Otto", "granted"),
        ('revise Mira --traits "Hare ears"', "granted"),
        ("use Mira Tonic", "granted"),
        ("use Mira Tonic Tobin", "waiting"),
        ("level-up Garrick", "waiting"),
        ("learn Garrick Parry", "waiting"),
        ("learn Mira Whistle", "waiting"),
        ("fighter card Garrick Field --weapon Axe", "waiting"),
    ],
)
def test_trust_grants_only_what_a_rule_holds_back(table, line, status):
    table.catalog('[[academy.ability]]\nname = "Whistle"')
    table.given(f"{DELVER} --player Kim", "award Otto --xp 300", "award Mira --xp 1000", "grant Mira Tonic")
    invite(table, "Kim", trusted=True)
    assert Sender(table, "Kim").status(line) == status


def test_what_is_granted_on_trust_lands_at_the_player_s_own_table(table):
    invite(table, "Kim", trusted=True)
    table.do("session start --with Mira --on 2026-03-01")
    table.colleague("Ann").do("session start --with Tobin --on 2026-03-01")
    Sender(table, "Kim").ask("buy Mira Ration")
    assert {(each["date"], each["session"]) for each in table.log("--limit 3")} == {("2026-03-01", 1)}


def test_a_word_of_a_name_never_comes_to_mean_a_secret(table):
    table.catalog(SECRETS)
    table.do(f"enroll Voss --squad sage {EVEN} --npc --approve")
    invite(table, "Lee", trusted=True)
    assert Sender(table, "Lee").status("buy Tobin Crown", "give Tobin Voss Crown") == "granted"
    assert [each["item"] for each in table.sheet("Mira")["inventory"]] == ["Paper Crown"]


def test_what_only_a_secret_forbids_waits(table):

    table.do(f"enroll Crane --squad sage {EVEN} --npc")
    invite(table, "Lee", trusted=True)
    lee = Sender(table, "Lee")
    assert lee.status(f"enroll Crane --squad sage {EVEN}") == "waiting"
    assert "already a Crane" in table.text("request list")


def test_what_is_done_to_somebody_known_without_a_sheet_waits_unchecked(table):
    table.given(f"enroll Crane --squad sage {EVEN} --npc --approve", "reveal Crane --without-sheet", "grant Mira Tonic")
    invite(table, "Kim", trusted=True)
    for line in ("use Mira Tonic Crane", "give Mira Crane --credits 5"):
        assert Sender(table, "Kim").ask(line, dry_run=True).foreseen is None
        assert Sender(table, "Kim").status(line) == "waiting"


def test_without_the_armory_nothing_of_the_catalog_can_be_probed(table):
    table.do("grant Mira Ration")
    invite(table, "Kim", trusted=True)
    kim = Sender(table, "Kim", reads_catalog=False)
    for line in ['buy Mira "Ox Charm" --quantity 99', "buy Mira Nonesuch", "learn Mira Mend", "certify Mira Warden"]:
        assert kim.ask(line, dry_run=True).foreseen is None
        assert kim.status(line) == "waiting"
    assert kim.status("buy Mira Ration") == "granted"
    assert "Tobin" in kim.stopped(NotAllowed, "buy Mira Nonesuch", "buy Tobin Ration")


def test_a_player_can_add_only_so_much(table):
    kim = Sender(table, "Kim")
    assert "50" in kim.stopped(InputError, *["buy Mira Ration"] * 51)
    kim.ask(*["buy Mira Ration"] * 50)
    for _ in range(19):
        kim.ask("note Hello")
    kim.stopped(TooMany, "note Hello")
    assert Sender(table, "Lee").status("note Hello") == "waiting"


@pytest.mark.parametrize(
    "message",
    [
        "buy Mira Ration\r\nlearn Mira “Field Survey 2”\n",
        'Here you go!\n```text\nbuy Mira Ration\nlearn Mira "Field Survey 2"\n```\nThanks',
        '```buy Mira Ration\nlearn Mira "Field Survey 2"```',
        '~~~\nregistrar buy Mira Ration\n\nlearn Mira "Field Survey 2"\n~~~',
    ],
)
def test_a_request_that_came_by_chat(table, message):
    table.catalog('[[academy.ability]]\nname = "Field Survey 2"')
    assert "registrar request grant 1" in table.text("request add Kim -", message)
    assert table.json("request list")["requests"][0]["lines"] == ["buy Mira Ration", 'learn Mira "Field Survey 2"']
    table.do("undo")
    assert waiting(table) == []


def test_a_pasted_request_is_checked_and_never_asks_a_question(table):
    assert table.refused(["request", "add", "Kim", table.file("a.txt", "level-up Mira")]) == {"not-enough-xp"}
    assert "enroll needs" in table.fails(["request", "add", "Kim", table.file("b.txt", "enroll Otto")])
    assert "control character" in table.fails(["request", "add", "Kim", table.file("c.txt", "note \x1b[2J")])


def test_the_list_says_how_to_decline_what_would_be_refused(table):
    kim = Sender(table, "Kim")
    kim.ask("buy Mira Ration --quantity 150")
    kim.ask("buy Mira Ration --quantity 151")
    table.do("request grant 1")
    kim.ask("note Hello")
    listed = table.text("request list")
    assert "To say no: registrar request decline 2" in listed and "decline 3" not in listed


def test_a_trusted_use_of_a_secret_thing_waits(table):
    table.catalog('[[academy.item]]\nname = "Odd Vial"\nkind = "supply"\nsecret = true')
    table.do("grant Mira 'Odd Vial'")
    invite(table, "Kim", trusted=True)
    assert Sender(table, "Kim").status('use Mira "Odd Vial"') == "waiting"


@pytest.mark.parametrize("line", ["buy Mira Ration --quantity 2", f"enroll Otto --squad sage {EVEN}", "note Hello"])
def test_lines_that_are_pasted_again_while_they_wait_record_nothing(table, line):
    table.text("request add Kim -", line)
    before = table.rows()
    assert "Kim has asked for this already, in request 1." in table.text("request add kim -", f"```\n{line}\n```")
    again = table.json(["request", "add", "Kim", table.file("again.txt", line)])
    assert again["outcome"] == {"request": 1, "status": "waiting"}
    assert table.rows() == before
    table.do("request decline 1")
    assert "request grant 2" in table.text("request add Kim -", line)


def test_another_player_s_lines_or_another_amount_are_a_new_request(table):
    for player in ("Kim", "Lee"):
        table.text(f"request add {player} -", "note Hello")
    for quantity in (2, 3):
        table.text("request add Kim -", f"buy Mira Ration --quantity {quantity}")
    assert len(waiting(table)) == 4


def test_the_list_says_when_a_request_comes_on_top_of_another(table):
    for _ in range(2):
        Sender(table, "Kim").ask("buy Mira Ration")
    first, second = table.text("request list").split("Request 2")
    assert "on top of" not in first and "on top of request 1," in second


def test_a_request_that_needs_an_option_is_for_the_gm_to_type(table):
    table.do("grant Mira Pebble --unlisted")
    Sender(table, "Kim").ask("sell Mira Pebble")
    assert "type the command yourself" in table.fails("request grant 1")


def test_a_player_s_note_bears_their_name(table):
    table.do("session start")
    Sender(table, "Kim").ask('note "We owe the ferryman"')
    table.do("request grant 1")
    assert "**Kim wrote:** We owe the ferryman" in table.text("recap")
    assert "Written by Kim" in table.text("journal --players")
    table.text("publish site")
    assert "Written by</span> Kim" in (table.folder / "site" / "journal.html").read_text()
