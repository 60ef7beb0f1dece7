import pytest

from ledger.errors import InputError
from projections.basics.violations import Refused
from projections.mechanics.asking import NotAllowed
from tests.requests.table import Sender

RAT = "--foe Rat --value HP=900 --value AP=1"


@pytest.fixture
def fight(table):
    """At Ann's table, where it is Mira's turn and then Tobin's."""
    table.do("session start Elsewhere --on 2026-02-01")
    ann = table.colleague("Ann")
    ann.given("session start Yard --on 2026-02-01", "learn Tobin Mend", f"fight start --with Mira --with Tobin {RAT}")
    assert ann.json("fight board")["turn"] == "Mira Voss"
    return ann


def test_a_turn_is_recorded_at_once_at_its_gm_s_table_and_undone_there(fight):
    kim, before = Sender(fight, "Kim"), fight.json("fight board")
    assert kim.ask("fight hit rat 20", key="a")[:3] == (None, "granted", False)
    assert kim.ask("fight hit rat 20", key="a").is_repeat
    assert fight.json("fight board")["turn"] == "Tobin"
    blow = fight.history("Mira --all")[-2]
    assert (blow["session"], blow["date"], blow["player"]) == (2, "2026-02-01", "Kim")
    log = " ".join(fight.text("log --limit 5").split())
    assert "Played by Kim." in log and "A turn that Kim played." in log and "Kim played. Played by" not in log
    assert fight.json("request list --all")["requests"] == []

    fight.do("award Mira --xp 1")
    assert "Kim" not in fight.text("undo")
    assert "a turn that Kim played" in fight.text("undo")
    assert fight.json("fight board") == before
    assert kim.ask("fight hit rat 20", key="a").is_repeat


def test_a_turn_takes_every_correction(fight):
    Sender(fight, "Kim").ask("fight hit rat 10")
    turn, dealt = fight.rows()[-1].command, 900 - fight.numbers("Rat", "current.HP")
    fight.do(f"amend {turn} --d20 20")
    assert 900 - fight.numbers("Rat", "current.HP") == 2 * dealt > 0
    fight.do("undo")
    fight.do(f"void {turn}")
    assert fight.json("fight board")["turn"] == "Mira Voss"
    assert fight.json("verify")["ok"]


def test_only_on_one_s_own_turn_and_with_one_s_own_things(fight):
    kim, lee = Sender(fight, "Kim"), Sender(fight, "Lee")
    assert lee.stopped(NotAllowed, "fight pass") == "It is not your turn."
    for line in ("fight hit rat --bonus 5", "fight pass --by Tobin", "fight hit rat --element fire", "fight end"):
        kim.stopped(NotAllowed, line)
    kim.stopped(NotAllowed, "fight pass", "fight pass")
    assert kim.stopped(InputError, "fight use Riptide rat") == 'Mira Voss has nothing called "Riptide".'
    assert kim.status("fight hit rat --magical") == "granted"
    assert "has no dice" in lee.stopped(InputError, "fight use mend Mira --roll 99")
    fight.do("damage Tobin --ki 99")
    assert "has 0 KI" in lee.stopped(Refused, "fight use mend Mira")


def test_a_turn_that_is_secretly_another_s_waits_and_is_granted_in_its_turn(fight):
    fight.do("fight join --foe Shade --value HP=9 --value AP=100 --hidden")
    kim, lee = Sender(fight, "Kim"), Sender(fight, "Lee")
    assert kim.stopped(InputError, "fight hit shade") == 'Nobody in this fight is called "shade".'
    kim.ask("fight pass")
    while fight.json("fight board")["turn"] != "Shade":
        fight.do("fight pass")
    due = fight.json("fight board --players")["turn"]
    assert (kim if due == "Mira Voss" else lee).ask("fight hit rat 20")[:2] == (1, "waiting")
    assert fight.numbers("Rat", "current.HP") == 900
    while fight.json("fight board")["turn"] != due:
        fight.do("fight pass")
    assert fight.json("request grant 1")["turn"] != due
    assert fight.numbers("Rat", "current.HP") < 900


def test_a_secret_never_allows_a_turn_that_the_sheet_forbids(fight):
    fight.given("fight pass", "damage Tobin --ki 99", "effect add Tobin Font --mod KI=50 --secret")
    assert fight.numbers("Tobin", "current.KI") >= 4 > fight.sheet("Tobin", "--players")["current"]["KI"]
    assert "KI and needs 4" in Sender(fight, "Lee").stopped(Refused, "fight use Mend")


def test_what_only_a_secret_forbids_waits(fight):
    fight.given("fight pass", "effect add Tobin Hex --mod KI=-9 --secret")
    assert fight.numbers("Tobin", "current.KI") < 4 <= fight.sheet("Tobin", "--players")["current"]["KI"]
    assert Sender(fight, "Lee").status("fight use Mend") == "waiting"
    assert "not-enough-ki" in fight.text("request list")


@pytest.fixture
def ambush(table):
    """Kim has sent a blow for Mira, while it is really the turn of a hidden foe."""
    table.do(f"fight start --with Mira {RAT}")
    table.do("fight join --foe Shade --value HP=9 --value AP=100 --hidden")
    while table.json("fight board")["turn"] != "Shade":
        table.do("fight pass")
    assert Sender(table, "Kim").ask("fight hit rat 12")[:2] == (1, "waiting")
    return table


def pass_until_mira(gm):
    while gm.json("fight board")["turn"] != "Mira Voss":
        gm.do("fight pass")


def test_a_character_has_one_waiting_turn_whoever_is_really_due(ambush):
    kim = Sender(ambush, "Kim")
    told = kim.stopped(InputError, "fight hit rat 19")
    assert told.startswith("Mira Voss's turn is with the GM, as request 1.")
    pass_until_mira(ambush)
    assert kim.stopped(InputError, "fight hit rat 19") == told
    kim.withdraw(1)
    assert kim.status("fight hit rat 19") == "granted"


def test_only_a_ruling_grants_a_turn_out_of_turn(ambush):
    assert ambush.refused("request grant 1") == ambush.refused("request grant --all") == {"out-of-turn"}
    assert "It is Shade's turn, not Mira Voss's." in ambush.text("request list")
    ambush.do("request grant 1 --ruling Surprise")
    assert ambush.numbers("Rat", "current.HP") < 900
    assert ambush.json("fight board")["turn"] == "Shade"
    assert ambush.json("verify")["ok"]


@pytest.mark.parametrize("since", [["fight pass"], ["fight end"], ["fight end", f"fight start --with Mira {RAT}"]])
def test_a_waiting_turn_lapses_with_its_turn_or_its_fight(ambush, since):
    pass_until_mira(ambush)
    for line in since:
        ambush.do(line)
    assert "No request is waiting." in ambush.text("request list")
    assert "request" not in ambush.text("todo")
    assert [each["status"] for each in ambush.json("request list --all")["requests"]] == ["lapsed"]
    assert "too late" in ambush.fails("request grant 1 --ruling Anyway", 2)
    for _ in since:
        ambush.do("undo")
    ambush.do("request grant 1")
    assert ambush.numbers("Rat", "current.HP") < 900


def test_a_lapsed_turn_does_not_hold_up_the_next(ambush):
    ambush.given("fight end", f"fight start --with Mira {RAT}")
    assert Sender(ambush, "Kim").status("fight hit rat 19") == "granted"


def test_a_waiting_turn_is_granted_at_its_own_table(ambush):
    pass_until_mira(ambush)
    assert "fight, not in yours" in ambush.colleague("Ann").fails("request grant 1", 2)
