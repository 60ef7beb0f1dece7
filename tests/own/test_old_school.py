"""Odo has Str 13 (+1), Con 9, 6 HP and 60 gp, and fills 2 of his 9 slots with a sword."""

import pytest

from tests.own.conftest import GAMES

SKELETON = "fight start --foe Skeleton --initiative Odo=6 --initiative Skeleton=1"


@pytest.fixture
def crypt(prepared, tmp_path):
    odo = "character add Odo --set Str=13 --set Dex=9 --set Con=9 --roll 6"
    return prepared(tmp_path, "init", f"game load {GAMES / 'barrowlight.toml'}", odo, "buy Odo Sword --equip")


def test_gear_and_treasure_fill_inventory_slots(crypt):
    assert crypt.refused("buy Odo Torch --quantity 8") == {"no-room"}
    crypt.do("buy Odo Torch --quantity 6")
    assert crypt.refused("award Odo --haul 200") == {"no-room"}
    crypt.given("drop Odo Torch", "award Odo --haul 299")
    assert crypt.numbers("Odo", "Load", "counters.sp") == [9, 494]


def test_a_torch_burns_for_three_turns(crypt):
    crypt.given("buy Odo Torch", "use Odo Torch", SKELETON)
    crypt.given(*["fight hit Skeleton 10 1", "fight pass"] * 4)
    assert crypt.numbers("Skeleton", "current.HP") == 9 - 3 * (1 + 1)
    assert crypt.numbers("Odo", "Light", "Load") == [0, 2]


def test_a_lantern_burns_outside_a_fight(crypt):
    crypt.given("buy Odo Lantern", "use Odo Lantern", "use Odo Lantern")
    assert crypt.refused("use Odo Lantern") == {"no-charges"}


def test_treasure_brought_home_is_xp(crypt):
    crypt.given("award Odo --xp 1740", "deploy Odo --to Crypt", SKELETON, "fight hit Skeleton 20 8")
    crypt.given("fight end --award --loot Odo")
    assert crypt.numbers("Odo", "counters", "Load") == [{"xp": 1750, "sp": 500, "haul": 250}, 4]
    assert crypt.refused("level-up Odo") == {"not-enough-xp", "level-requires"}
    crypt.given("arrive Odo --at Keep --kind other", "award Odo --haul -250 --gp 250 --xp 250", "level-up Odo --roll 5")
    assert crypt.numbers("Odo", "level", "HP", "counters.sp") == [2, 11, 3000]
