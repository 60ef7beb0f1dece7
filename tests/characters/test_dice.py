import random
from statistics import mean

import pytest

from ledger.errors import InputError
from projections.basics.dice import Dice


@pytest.mark.parametrize(
    ("text", "written", "least", "most", "average"),
    [
        ("2 + d4 + 1D8 + 1d4", "1d8+2d4+2", 3, 16, 9.5),
        ("4d6kh3", "4d6kh3", 3, 18, 12.24),
        ("2D20KL1", "2d20kl1", 1, 20, 7.175),
        ("2d6!", "2d6!", 2, 2 * 6 * 21, 8.4),
        ("d%", "1d100", 1, 100, 50.5),
        ("4dF", "4dF", -4, 4, 0),
        ("3d6 × 10", "3d6*10", 3, 18, 10.5),
        ("-1d4+2d6", "2d6-1d4", -2, 11, 4.5),
    ],
)
def test_what_the_dice_alone_can_show(text, written, least, most, average):
    dice = Dice.read(text)
    assert str(dice) == written
    assert [total for total in range(-9, 300) if dice.can_show(total)] == list(range(least, most + 1))
    random.seed(1)
    assert mean(dice.roll() for _ in range(3000)) == pytest.approx(average, rel=0.03, abs=0.1)


def test_a_die_explodes_twenty_times_at_most(monkeypatch):
    monkeypatch.setattr(random, "randint", max)
    assert Dice.read("1d6!").roll() == 6 * 21


@pytest.mark.parametrize("text", ["1d1!", "4dF!", "2d6kh3", "2d6kh0", "2d6*0", "60d6+60d8", "2d6/2"])
def test_what_cannot_be_thrown_is_refused(text):
    with pytest.raises(InputError):
        Dice.read(text)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("4d6kh3", "4d6kh3: 5 + 4 + 3 (not 2) = 12"),
        ("3d6*10+1", "3d6*10+1: (2 + 3 + 4) × 10 + 1 = 91"),
        ("2d6-1d4", "2d6-1d4: 2 + 3 - 4 = 1"),
        ("d%", "1d100: 2"),
    ],
)
def test_a_roll_shows_its_dice(gm, monkeypatch, text, told):
    faces = iter([2, 3, 4, 5])
    monkeypatch.setattr(random, "randint", lambda least, most: next(faces))
    assert gm.text(["roll", text]).strip() == told
