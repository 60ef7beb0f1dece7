"""What only a whole command shows: its advice, its views, and the dice that an import rolls."""

import random
import statistics

import pytest

from tests.gm import EXAMPLES, PLAIN


@pytest.fixture
def ford(prepared, tmp_path):
    return prepared(
        tmp_path,
        "init",
        f"catalog load {EXAMPLES / 'catalog.toml'}",
        f"fighter add Gar {PLAIN} --hp-roll 4 --tp-roll 4",
        f"fighter add Foe {PLAIN.replace('--pe 10', '--pe 95')} --hp-roll 4 --tp-roll 4",
        "fighter card Gar Field --weapon 'Cheap Sword'",
        "fighter card Foe Mail --armor 'Warded Mail'",
    )


def test_initiative_shows_ties_and_records_nothing(ford):
    ford.do(f"fighter add Quick {PLAIN} --job Soldier")
    before = ford.rows()
    order = ford.json("fighter order Gar Quick Foe")["order"]
    assert [(each["place"], each["name"], each["tied"]) for each in order] == [
        (1, "Quick", False),
        (2, "Gar", True),
        (2, "Foe", True),
    ]
    assert ford.rows() == before


def test_replaying_never_rolls_a_die(ford, monkeypatch):
    ford.given("fighter level-up Gar", *["fighter strike Gar Foe", "fighter resist Foe --magic --damage 3"] * 5)
    before = ford.roster()
    monkeypatch.setattr("projections.basics.dice.random", None)
    assert ford.json("replay today --steps")["characters"] == before
    assert ford.json("verify")["ok"]


@pytest.mark.parametrize(("level", "roughly"), [(1, 13), (5, 27), (10, 44), (20, 79)])
def test_mean_hp_is_the_rulebooks(gm, level, roughly):
    random.seed(level)
    gm.file(
        "many.csv",
        "Name,Level,IQ,ME,PS,PP,PE,Spd,Awareness\n" + "".join(f"F{n},{level}{',10' * 7}\n" for n in range(800)),
    )
    gm.do("import many.csv")
    assert abs(statistics.mean(each["values"]["HP"] for each in gm.roster()) - roughly) <= 1.5


@pytest.mark.parametrize(
    ("line", "game", "advice"),
    [
        ("fighter level-up Ada", "Mantodean Academy", "registrar level-up"),
        ("attack Ada Gar", "Battle Values", "registrar fighter strike"),
        ("equip Gar Axe", "Battle Values", "registrar fighter card"),
        ("fighter strike Gar Ada", "Mantodean Academy", "registrar attack"),
        ("fighter order Gar Ada", "Mantodean Academy", "registrar --help"),
    ],
)
def test_the_wrong_games_command_says_which_to_use(academy, line, game, advice):
    academy.do(f"fighter add Gar {PLAIN}")
    message = academy.fails(line)
    assert f" of {game}, and" in message
    assert advice in message
