"""A header is understood whole, or the import stops and names the choices."""

import pytest

from tests.files.test_real_logs import dates, load, stopped
from tests.gm import PLAIN


@pytest.fixture
def gar(prepared, tmp_path):
    """A fighter with 500 gold."""
    return prepared(
        tmp_path, "init", f"fighter add Gar {PLAIN} --on 2026-01-01", "award Gar --gold 500 --on 2026-01-01"
    )


@pytest.mark.parametrize("header", ["Gold -", "Gold-", "- Gold", "Gold (-)", "Gold −", "GP –", "Gold (gp) -"])
def test_a_minus_in_a_header_subtracts(gar, header):
    assert any("minus gold" in notice for notice in load(gar, f"Name,{header}\nGar,30")["notices"])
    assert gar.numbers("Gar", "gold") == 470


@pytest.mark.parametrize("headers", ["Gold +,Gold -", "+Gold,-Gold", "Gold +/-,Gold (-)"])
def test_a_plus_and_a_minus_need_no_option(gar, headers):
    load(gar, f"Name,{headers}\nGar,100,30")
    assert gar.numbers("Gar", "gold") == 570


@pytest.mark.parametrize(("meaning", "gold"), [("gold", 470), ("-gold", 470), ("+gold", 530)])
def test_a_named_column_keeps_its_sign_unless_it_is_given_another(gar, meaning, gold):
    load(gar, "Date,Name,Kasse -\n2026-01-05,Gar,30", f"--column 'Kasse -={meaning}'")
    assert gar.numbers("Gar", "gold") == gold


def test_so_does_a_grids(gar):
    load(gar, "Date,Gar,Gar -\n2026-01-05,100,30", "--grid gold --column 'Gar -=Gar'")
    assert gar.numbers("Gar", "gold") == 570


@pytest.mark.parametrize(("header", "options"), [("Gold -", ""), ("Spent", "--column Spent=-gold")])
def test_a_negative_number_under_a_minus_is_refused(gar, header, options):
    assert f"Row 2: {header}: -30 in a column that is subtracted" in stopped(gar, f"Name,{header}\nGar,-30", options)


def test_a_bare_amount_beside_signed_ones_may_be_their_running_total(gar):
    log = "Date,Name,Gold +,Gold,Gold -\n2026-01-05,Gar,100,570,30"
    assert '"Gold=ignore" if it is a running total' in stopped(gar, log)
    load(gar, log, "--column Gold=ignore")
    assert gar.numbers("Gar", "gold") == 570


@pytest.mark.parametrize("header", ["Platinum", "PP", "Platinum +", "Silver spent", "Gold (in copper)", "Money (sp)"])
def test_advice_never_makes_one_unit_another(gar, header):
    message = stopped(gar, f"Date,Name,Gold,{header}\n2026-01-05,Gar,5,2")
    assert (f"{header}=ignore" in message, message.count("=")) == (True, 1)


@pytest.mark.parametrize("header", ["PP", "Platinum pieces"])
def test_advice_names_the_coin_if_the_game_has_it(gm, header):
    game = gm.file("fen.toml", 'name = "Fen"\nmoney = "gold"\ncounters = { gold = 0, platinum = 0 }')
    gm.given(f"game load {game}", "character add Pip --on 2026-01-01")
    assert f"{header}=platinum" in stopped(gm, f"Date,Name,Gold,{header}\n2026-01-05,Pip,5,2")


@pytest.mark.parametrize(
    "header",
    ["Notes (GM only)", "Note [GM]", "Comments (DM only)", "Notes (secret)", "DM's notes", "Reason - private"],
)
def test_a_note_that_is_marked_for_the_gm_is_the_gms(gar, header):
    load(gar, f"Name,XP,Notes (public),{header}\nGar,5,Saved the mayor,He is the lich")
    line = gar.history("Gar")[-1]
    assert (line["note"], line["gm_note"]) == ("Saved the mayor", "He is the lich")


@pytest.mark.parametrize(
    "header",
    ["Notes (spoilers)", "Notes (not for the GM)", "Notes 🔒", "Notes*", "Notes -", "Notes for Sam", "Why: Sam"],
)
def test_a_note_is_public_only_if_its_whole_header_says_so(gar, header):
    log = f"Name,XP,{header}\nGar,5,He is the lich"
    assert all(f"{header}={meaning}" in stopped(gar, log) for meaning in ("gm-note", "note", "ignore"))
    load(gar, log, f"--column '{header}=gm-note'")
    assert gar.history("Gar")[-1]["note"] is None


def test_nor_is_any_other_text(gm):
    roster = "Name,Squad,STR,CON,AGI,DEX,INT,SPR,Background (secret)\nAda,Sage,12,12,12,12,11,11,A spy"
    assert "may not be meant for players" in stopped(gm, roster)


@pytest.mark.parametrize(
    "header",
    [
        "Date (in game),Name,Gold",
        "Date,Name (of the giver),Gold",
        "Date,Name,Gold (party)",
        "Date,Name,Gold %",
        "Date,Name,Gold - (gp)",
        "Date,Name,Gold (-gp)",
        "Date,Name,+Gold-",
    ],
)
def test_any_other_qualifier_stops_the_import(gar, header):
    (odd,) = set(header.split(",")) - {"Date", "Name", "Gold"}
    assert f"{odd}=ignore" in stopped(gar, f"{header}\n2026-01-05,Gar,5")


def test_a_qualifier_that_is_understood_or_holds_nothing_stops_nothing(gar):
    answer = load(gar, "Date (dd/mm/yyyy),Character (name),XP (earned),Gold (gp),Notes (misc)\n02/03/2026,Gar,5,6,")
    assert (dates(answer), gar.numbers("Gar", "xp", "gold")) == (["2026-03-02"], [5, 506])


def test_a_title_with_colons_is_no_header(gar):
    load(gar, "Name: Gar,XP: 900\nName,XP\nGar,5")
    assert gar.numbers("Gar", "xp") == 5


def test_nor_is_a_row_of_an_exported_history(gar):
    history = gar.text("history Gar --csv")
    assert "No header was recognised" in stopped(gar, history, "--for Gar")
