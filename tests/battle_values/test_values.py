import random
import statistics

import pytest

from tests.gm import PLAIN

# As the rulebook prints them: the lowest score, the highest, and the value. 99 stands for an open end.
TABLES = {
    ("ps", "damage_bonus"): [(3, 8, 0), (9, 12, 1), (13, 17, 2), (18, 22, 3), (23, 99, 4)],
    ("pp", "attack_bonus"): [(3, 9, 0), (10, 14, 1), (15, 19, 2), (20, 99, 3)],
    ("pp", "evasiveness"): [(3, 6, 5), (7, 10, 6), (11, 15, 7), (16, 20, 8), (21, 99, 9)],
    ("awareness", "initiative"): [(3, 9, 0), (10, 14, 1), (15, 99, 2)],
    ("spd", "movement"): [(3, 8, 4), (9, 13, 5), (14, 18, 6), (19, 99, 7)],
    ("iq", "magic_resistance"): [(3, 7, 4), (8, 11, 5), (12, 15, 6), (16, 19, 7), (20, 99, 8)],
    ("me", "psionic_resistance"): [(3, 5, 3), (6, 9, 4), (10, 13, 5), (14, 17, 6), (18, 21, 7), (22, 99, 8)],
}


@pytest.mark.parametrize(("attribute", "value"), TABLES)
def test_both_ends_of_every_band(gm, attribute, value):
    expected = {score: result for *ends, result in TABLES[attribute, value] for score in ends}
    gm.given(*(f"fighter add F{score} {PLAIN} --{attribute} {score}" for score in expected))
    assert [each["values"][value] for each in gm.roster()] == list(expected.values())
    assert gm.refused(f"fighter add Weak {PLAIN} --{attribute} 2") == {"attribute-range"}


@pytest.mark.parametrize(("level", "roughly"), [(1, 13), (5, 27), (10, 44), (20, 79)])
def test_mean_hp_is_the_rulebooks(gm, level, roughly):
    random.seed(level)
    gm.file(
        "many.csv",
        "Name,Level,IQ,ME,PS,PP,PE,Spd,Awareness\n" + "".join(f"F{n},{level}{',10' * 7}\n" for n in range(800)),
    )
    gm.do("import many.csv")
    assert abs(statistics.mean(each["values"]["HP"] for each in gm.roster()) - roughly) <= 1.5


def test_hp_and_tp_come_from_the_stored_rolls(academy):
    academy.do(
        f"fighter add Gar {PLAIN} --level 2 --hp-roll 1 --hp-roll 4 --tp-roll 2 --tp-roll 3 --race sylph --job soldier"
    )
    assert academy.numbers("Gar", "HP", "TP", "initiative", "evasiveness", "techs") == [27, 8, 4, 7, ["Quick Draw"]]
    academy.do("fighter level-up Gar --hp-roll 2 --tp-roll 1 --extra-tp 5 --tech 'Keen Edge'")
    assert academy.numbers("Gar", "level", "HP", "TP", "initiative") == [3, 30, 15, 5]
    academy.do("fighter revise Gar --job none --pe 12 --name Garrick")
    assert academy.numbers("Garrick", "HP", "TP", "techs") == [22, 14, ["Keen Edge"]]
    assert "one for each level" in academy.fails(f"fighter add Two {PLAIN} --hp-roll 1 --hp-roll 1")


def test_a_replacement_keeps_the_rolls_and_the_fighter(gm):
    added = gm.do(f"fighter add Gar {PLAIN} --level 30")
    level = gm.do("fighter level-up Gar")
    hp, tp = gm.numbers("Gar", "HP", "TP")
    gm.do(f"fighter add Garrick {PLAIN} --level 30 --pe 11 --replace {added}")
    gm.do(f"fighter level-up Garrick --extra-tp 2 --replace {level}")
    assert gm.numbers("Garrick", "level", "HP", "TP") == [31, hp + 1, tp + 2]


def test_permanent_techs_cannot_take_maximum_tp_below_zero(academy):
    academy.catalog("".join(f'[[battle-values.tech]]\nname = "Cost {tp}"\npermanent_tp = {tp}\n' for tp in (2, 3)))
    academy.do(f"fighter add Gar {PLAIN} --tp-roll 1")
    assert academy.refused("fighter learn Gar 'Cost 3'") == {"not-enough-tp"}
    academy.do("fighter learn Gar 'Cost 2'")
    assert academy.numbers("Gar", "TP") == 0
    assert academy.refused("fighter learn Gar 'Cost 2'") == {"already-known"}


def test_a_new_day_restores_tp_mp_and_sp_but_not_hp(academy):
    academy.given(f"fighter add Gar {PLAIN} --hp-roll 1 --tp-roll 2 --mp 5 --npc", "fighter damage Gar --hp 4")
    assert academy.refused("fighter use Gar 'Keen Edge'") == {"not-known"}
    academy.given('fighter learn Gar "Keen Edge"', 'fighter use Gar "Keen Edge"', "fighter spend Gar --mp 5")
    assert academy.numbers("Gar", "current") == {"HP": 8, "TP": 1, "MP": 0, "SP": None}
    assert academy.refused("fighter spend Gar --tp 2 --mp 1 --sp 1") == {
        "not-enough-tp",
        "not-enough-mp",
        "not-enough-sp",
    }
    academy.given("fighter new-day --all", "fighter heal Gar --hp 1")
    assert academy.numbers("Gar", "current") == {"HP": 9, "TP": 3, "MP": 5, "SP": None}


def test_effects_and_retirement_work_on_fighters(gm):
    gm.given(
        f"fighter add Gar {PLAIN}", "effect add Gar Skill --mod PP=10 --mod attack=1 --mod movement=-1", "retire Gar"
    )
    assert gm.numbers("Gar", "attack_bonus", "evasiveness", "movement", "status") == [4, 8, 4, "retired"]
    assert gm.refused("fighter level-up Gar") == {"not-active"}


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
