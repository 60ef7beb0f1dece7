"""A made-up foe of the Academy can be given one number for both its defenses."""

import pytest


@pytest.mark.parametrize(
    ("values", "armor", "defenses"),
    [("defense=16", 0, [16, 16]), ("Defense=16 --value ar=6", 6, [16, 16]), ("defense=16 --value MR=3", 0, [16, 3])],
)
def test_defense_stands_for_armor_and_resistance(academy, values, armor, defenses):
    academy.given("session start", f"fight start --with Ada --foe Rat --value HP=5 --value {values}")
    rat = academy.json("sheet Rat")["values"]
    assert (rat["AR"], [rat["defense.physical"], rat["defense.magical"]]) == (armor, defenses)
