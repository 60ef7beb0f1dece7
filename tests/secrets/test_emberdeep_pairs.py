"""The Emberdeep evening looks the same to its players, whatever secrets are played between its lines."""

import random

import pytest

from tests.gm import GM
from tests.own.conftest import evening_until
from tests.secrets.test_pairs import as_players_see, run

SCORES = "--set Might=1{n} --set Grace=9 --set Wits=14"
SHADE = f"character add Shade --npc --origin Human --class Mage --roll 2 {SCORES.format(n=0)}"
# None bears on a blow of the evening, since players hear what is dealt.
SECRET = [
    "effect add {who} Hush --mod Slots={n} --secret --note Hush",
    "effect add Bram Hush{n} --mod Wits=-{n} --secret",
    "effect add {who} Hushed --absorbs Slots={n} --secret",
    f"character add Spy{{n}} --npc --origin Dwarf --class Warden {SCORES}",
    "award Shade --gp {n} --xp {n}00 --note Hush",
    "grant Shade 'Wand of Wards' | use Shade Wand --note Hush",
    "recover Shade --rest long --note Hush",
    "arrive Shade --at Lair{n} --kind other | level-up Shade --ruling Hush",
    "deploy Shade --to Heist{n} --note Hush",
    "catalog load hush{n}.toml",
]
IN_THE_FIGHT = [
    "fight join --foe Bat={n} --value HP=5 --initiative Bat=-{n} --hidden --note Hush",
    "effect add ghoul2 Hush --mod Wits={n} --note Hush",
]
SECRET_CLASS = '[[emberdeep.class]]\nname = "Hush{n}"\nroll = "1d{n}"\nsecret = true\n'


def play(gm, seed):
    private, (load, start, *lines) = random.Random(seed), evening_until("session end")
    gm.do("init")
    gm.given(load, start, SHADE)
    for n in range(1, 5):
        gm.file(f"hush{n}.toml", SECRET_CLASS.format(n=n))
    is_fighting = False
    for line in lines:
        while line.startswith("fight ") and is_fighting and gm.json("fight board")["turn"].startswith("Bat"):
            gm.do("fight pass --note Hush")
        gm.do(line)
        is_fighting = line.startswith("fight ") and not line.startswith("fight end")
        if not line.startswith("character add Bram"):
            secret = private.choice(SECRET + IN_THE_FIGHT * 3 * is_fighting)
            run(gm, secret, private, who=private.choice(["Bram", "Ilse"]), n=private.randint(1, 4))


@pytest.mark.parametrize("seed", range(2))
def test_players_cannot_tell_the_two_apart(tmp_path, seed):
    one, other = (GM(tmp_path / f"{name}.db", tmp_path) for name in ("one", "other"))
    play(one, 100 + seed)
    play(other, 200 + seed)
    assert one.text("recap --gm") != other.text("recap --gm")
    for this, that in zip(as_players_see(one), as_players_see(other), strict=True):
        assert this == that
