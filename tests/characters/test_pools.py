"""A maximum that comes back returns only what its fall took from the current value."""

import random

import pytest

from tests.gm import PLAIN

BELT = '[[academy.item]]\nname = "Belt"\nkind = "accessory"\nprice = 0\nmodifiers = { HP = 10 }'


def after_each(gm, name, pool, *lines):
    readings = []
    for line in lines:
        gm.do(line)
        readings.append("{}/{}".format(*gm.numbers(name, f"current.{pool}", pool)))
    return readings


@pytest.mark.parametrize(
    ("name", "pool", "full"), [("Ada", "HP", 32), ("Ada", "KI", 12), ("Gar", "HP", 14), ("Gar", "MP", 32)]
)
def test_healing_under_a_lowered_maximum_is_not_doubled_when_it_comes_back(academy, name, pool, full):
    academy.do(f"fighter add Gar {PLAIN} --hp-roll 3 --mp 32")
    flag, low = f"--{pool.lower()}", full - 6
    lines = [f"damage {name} {flag} {full}", f"effect add {name} Weak --mod {pool}=-6", f"heal {name} {flag} 4"]
    readings = after_each(academy, name, pool, *lines, f"effect end {name} Weak")
    assert readings == [f"0/{full}", f"0/{low}", f"4/{low}", f"4/{full}"]


def test_a_belt_gives_back_only_what_taking_it_off_took(academy):
    academy.catalog(BELT)
    academy.given("buy Ada Belt", "equip Ada Belt")
    lines = "damage Ada --hp 40", "unequip Ada Belt", "heal Ada --hp 1", "equip Ada Belt", "unequip Ada Belt"
    assert after_each(academy, "Ada", "HP", *lines) == ["2/42", "0/32", "1/32", "3/42", "0/32"]


def test_effects_that_wear_off_between_entries_count_in_their_order(academy):
    academy.given(
        "session start --on 2026-02-01",
        "effect add Ada Hale --mod HP=10 --until 2026-02-05",
        "damage Ada --hp 42",
        "effect add Ada Weak --mod HP=-10 --until 2026-02-03",
        "heal Ada --hp 4",
    )
    readings = [academy.numbers("Ada", "current.HP", "HP", options=f"--as-of 2026-02-0{day}") for day in (3, 4, 6)]
    assert readings == [[4, 32], [4, 42], [0, 32]]
    assert academy.history("Ada --field current.HP --as-of 2026-02-06")[-1]["changes"]["current.HP"] == {
        "from": 4,
        "to": 0,
    }


def test_nested_falls_each_return_what_they_took(academy):
    dice, current, maximum, falls, lines, expected = random.Random(7), 32, 32, [], [], []
    for _ in range(120):
        amount, move = dice.randint(1, 9), dice.choice(["damage", "damage", "heal", "fall", "rise"])
        if move == "fall" and maximum > amount:
            lines.append(f"effect add Ada E{len(falls)} --mod HP=-{amount}")
            falls.append((amount, min(amount, current)))
            maximum, current = maximum - amount, current - falls[-1][1]
        elif move == "rise" and falls:
            fell, took = falls.pop()
            lines.append(f"effect end Ada E{len(falls)}")
            maximum, current = maximum + fell, current + took
        else:
            lines.append(f"heal Ada --hp {amount}" if move == "heal" else f"damage Ada --hp {amount}")
            current = min(maximum, current + amount) if move == "heal" else max(0, current - amount)
        expected.append(current)
    academy.given(*lines)
    totals = [32]
    for line in academy.history("Ada")[1:]:
        totals.append(line["changes"].get("current.HP", {"to": totals[-1]})["to"])
    assert totals[1:] == expected
