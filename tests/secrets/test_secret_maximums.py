"""No amount that players read is cut short by a maximum that they do not know."""

import random

import pytest

from tests.gm import PLAIN
from tests.secrets.test_pairs import as_players_see


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["effect add Ada Cursed --mod HP=-14 --secret", "damage Ada --hp 30"], "lost 30 HP"),
        (["effect add Ada Pox --mod CON=-4 --secret", "damage Ada --hp 30", "heal Ada --hp 50"], "healed 32 HP"),
        (["effect add Ada Hex --mod HP=10 --secret", "damage Ada --hp 40", "heal Ada --hp 50"], "healed 31 HP"),
        (["effect add Ada Sick --mod KI=-10 --secret", "damage Ada --hp 99 --ki 9"], "lost 32 HP and 9 KI"),
        (["effect add Gar Weak --mod MP=-7 --secret", "spend Gar --mp 8 --ruling Grit"], "spent 8 MP"),
        (["effect add Ada Hex --mod HP=10 --secret", "effect end Ada Hex", "damage Ada --hp 99"], "lost 32 HP"),
    ],
)
def test_what_players_are_told(academy, lines, told):
    academy.given("session start --on 2026-02-01", f"fighter add Gar {PLAIN} --mp 10", *lines)
    assert told in academy.text("recap --full")


def test_a_rest_is_told_within_the_maximum_that_players_know(academy):
    academy.given("effect add Ada Hex --mod HP=10 --secret", "damage Ada --hp 34", "rest Ada --d4 4")
    assert "regained 1 HP" in academy.text("history Ada --all --players")


@pytest.mark.parametrize("seed", range(3))
def test_players_cannot_tell_one_secret_maximum_from_another(academy, seed):
    """Each round leaves her standing or fells her under both, since the table sees who is down."""
    dice, lines = random.Random(seed), []
    for _ in range(5):
        lines += [f"damage Ada --hp {dice.randint(1, 9)}", f"heal Ada --hp {dice.randint(1, 12)}"]
        lines += [f"damage Ada --hp {dice.randint(50, 70)} --ki 40", f"heal Ada --hp {dice.randint(50, 70)} --ki 40"]
    one, other = academy.copy("one"), academy.copy("other")
    for gm, change in ((one, -dice.randint(1, 5)), (other, dice.randint(1, 9))):
        curse = f"effect add Ada Cursed --mod HP={change} --mod KI={change} --secret"
        gm.given("session start --on 2026-02-01", curse, *lines)
    assert one.text("recap --gm") != other.text("recap --gm")
    assert as_players_see(one) == as_players_see(other)


def test_a_loss_under_a_secret_effect_is_not_put_down_to_a_change_of_setting(academy):
    academy.given("session start --on 2026-02-01", "effect add Ben Chilled --secret", "site approve Fort --kind other")
    academy.do("damage Ben --ki 1")
    told = [(each["summary"], each["changes"]) for each in academy.history("Ben --players")[1:]]
    assert told == [("Lost 1 KI.", {"current.KI": {"from": 12, "to": 11}})]
