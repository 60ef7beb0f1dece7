"""Headers whose numbers would be lost, or read as something else."""

import pytest

from tests.files.test_real_logs import dates, each, load, stopped
from tests.gm import EVEN, PLAIN

FEN = 'name = "Fen"\nmoney = "silver"\ncounters = { xp = 0, silver = 30, favor = 0, gems = 0 }\n'
SIX = ("STR", "CON", "AGI", "DEX", "INT", "SPR")


@pytest.fixture
def fen(gm):
    gm.given(f"game load {gm.file('fen.toml', FEN)}", "character add Pip --on 2026-01-01")
    return gm


def game(gm, name, stats):
    gm.do(["game", "load", gm.file("game.toml", f'name = "{name}"\n[stats]\n' + " = [3, 18]\n".join([*stats, ""]))])


@pytest.mark.parametrize("header", ["Silver spent", "Silver (spent)", "silver_out", "SilverLost", "Spent", "Cost"])
def test_what_goes_out_is_never_taken_for_income(fen, header):
    log = f"Date,Name,Silver earned,{header}\n2026-01-05,Pip,100,40\n2026-01-06,Pip,,5"
    for options in ("", f"--column '{header}=silver'"):
        assert f"{header}=-silver" in stopped(fen, log, options)
    assert any(f"{header} → minus silver" in each for each in load(fen, log, f"--column '{header}=-silver'")["notices"])
    assert fen.sheet("Pip")["counters"]["silver"] == 30 + 100 - 40 - 5


@pytest.mark.parametrize(("cells", "meaning", "silver"), [("-10", "silver", 20), ("10", "+silver", 40)])
def test_a_column_of_spending_may_have_its_own_signs(fen, cells, meaning, silver):
    log = f"Name,Silver spent\nPip,{cells}"
    assert f"spent={meaning}" in stopped(fen, log)
    load(fen, log, f"--column 'Silver spent={meaning}'")
    assert fen.sheet("Pip")["counters"]["silver"] == silver


def test_only_an_amount_has_a_sign(fen):
    assert "only an amount" in stopped(fen, "Name,XP,Tag\nPip,1,2026-01-05", "--column Tag=-date")


@pytest.mark.parametrize("header", ["XP (total)", "XP [running total]", "Credits (balance)"])
def test_a_running_total_in_brackets_is_not_added_up(trio, header):
    assert "running total" in stopped(trio, f"Date,Name,{header}\n2026-01-05,Pell,100\n2026-01-12,Pell,250")


@pytest.mark.parametrize("header", ["cash_gained", "Cash", "Coins"])
def test_money_under_another_name_is_asked_about(trio, header):
    log = f"Date,Name,XP,{header}\n2026-01-05,Pell,5,40"
    assert f"{header}=credits" in stopped(trio, log)
    load(trio, log, f"--column {header}=credits")
    assert trio.numbers("Pell", "xp", "credits") == [5, 1040]


def test_a_coin_is_not_credits(trio):
    message = stopped(trio, "Date,Name,XP,GP\n2026-01-05,Pell,5,40")
    assert ("GP=ignore" in message, message.count("=")) == (True, 1)


def test_gp_is_gold_where_there_is_gold(gm):
    gm.do(f"fighter add Gar {PLAIN} --on 2026-01-01")
    load(gm, "Date,Name,XP,GP\n2026-01-05,Gar,5,40")
    assert gm.numbers("Gar", "xp", "gold") == [5, 40]
    assert "GP=ignore" in stopped(gm, "Name,Item,GP\nGar,Rope,3")
    assert gm.json(["check", "--from", gm.file("paper.csv", "Name,GP\nGar,40")])["entries"]


def test_plural_and_singular_headers(fen):
    answer = load(fen, "Dates,Characters,Favors,Gem,Reasons,Days\n2026-01-05,Pip,2,3,Toll,14")
    assert fen.sheet("Pip")["counters"] == {"xp": 0, "silver": 30, "favor": 2, "gems": 3}
    assert (dates(answer), fen.history("Pip")[-1]["note"]) == (["2026-01-05"], "Toll")
    load(fen, "Owners,Items,Quantities,Days\nPip,Rope,2,14")
    assert fen.sheet("Pip")["inventory"][0]["quantity"] == 2


def test_a_plural_never_displaces_the_column_itself(trio):
    load(trio, "Characters,Name,XP\n3,Pell,5")
    assert each(trio, "xp") == [5, 0, 0]


@pytest.mark.parametrize("stats", [SIX, SIX[:2], ("Strength", "Agility", "Luck"), (*SIX[:4], "WIS", "CHA")])
def test_a_roster_of_ones_own_game_is_not_one_of_cadets(gm, stats):
    game(gm, "Fen", stats)
    load(gm, f"Name,Class,{','.join(stats)}\nPip,Scout{',12' * len(stats)}")
    load(gm, f"Name,Squad,{','.join(SIX)}\nAda,Scout,{','.join(EVEN.split()[1::2])}", "--new-table")
    assert {sheet["name"]: sheet["system"] for sheet in gm.roster()} == {"Pip": "fen", "Ada": "academy"}


def test_a_roster_that_fits_two_games(gm):
    game(gm, "Fen", SIX[:3])
    game(gm, "High Moor", SIX[:3])
    roster = "Name,STR,CON,AGI\nPip,9,9,9"
    assert "--game GAME" in stopped(gm, roster)
    load(gm, roster, "--game 'high moor'")
    load(gm, roster + "\nBo,9,9,9")
    assert each(gm, "system") == ["high-moor"] * 2


def test_a_roster_of_a_game_that_is_not_loaded(gm):
    assert "registrar game load" in stopped(gm, "Name,STR,DEX,CON,INT,WIS,CHA\nPip,9,9,9,9,9,9")
