"""A secret item or ability shows its name. Its modifiers and its effect are secret until they are revealed."""

import pytest

from tests.gm import PLAIN
from tests.own.conftest import EMBERDEEP
from tests.secrets.players import everything
from tests.secrets.test_pairs import as_players_see

CATALOG = """
[[academy.item]]
name = "Crown"
kind = "accessory"
slot = "head"
price = 10
modifiers = {{ CON = {n} }}
secret = true
[[academy.item]]
name = "Brood Egg"
kind = "supply"
effect = {{ name = "Infested", modifiers = {{ STR = {n} }} }}
secret = true
[[academy.ability]]
name = "Whisper"
jp = 0
modifiers = {{ INT = {n} }}
secret = true
[[academy.ability]]
name = "Hex"
jp = 0
effect = {{ name = "Hexed", modifiers = {{ DEX = {n} }} }}
secret = true
[[battle-values.weapon]]
name = "Thorn"
type = "sword"
damage = "1d6"
attack = {n}
secret = true
[[battle-values.armor]]
name = "Shroud"
rating = 5
points = 9
penalties = {{ evasiveness = {n} }}
secret = true
[[battle-values.tech]]
name = "Pact"
modifiers = {{ HP = {n} }}
secret = true
"""
JOIN = "character add Bram --origin Dwarf --class Warden --roll 10 --set Might=14 --set Grace=10 --set Wits=8"
OWN = """
[[item]]
name = "Torc"
slot = "neck"
modifiers = {{ HP = {n} }}
secret = true
[[ability]]
name = "Gnaw"
effect = {{ name = "Gnawed", modifiers = {{ HP = "level - {n}" }} }}
secret = true
"""


def with_things(gm, n=-4):
    gm.catalog(CATALOG.format(n=n))
    gm.do("session start --on 2026-02-01")
    return gm


@pytest.fixture
def night(academy):
    return with_things(academy)


def known(gm, name, *keys, options=""):
    return gm.numbers(name, *keys, options=f"--players {options}")


def test_an_item_s_modifiers_are_secret_until_they_are_revealed_for_its_wearer(night):
    assert "players do not see its modifiers. To show them: registrar reveal Ada Crown" in night.text(
        "buy Ada Crown --equip"
    )
    night.given("buy Ben Crown --equip", "damage Ada --hp 5")
    assert night.numbers("Ada", "CON", "HP", "current.HP") == [8, 28, 23]
    assert known(night, "Ada", "CON", "HP", "current.HP") == [12, 32, 27]
    assert "Crown" in night.text("sheet Ada --players")
    assert "Crown" not in night.text("explain Ada CON --players")
    assert "what Crown does for Ada" in night.text("brief")
    night.do("session start --on 2026-02-08")
    assert "- Crown: CON -4" in night.json("reveal Ada crown")["notices"]
    assert known(night, "Ada", "CON", "HP", "current.HP") == [8, 28, 23]
    assert [known(night, "Ben", "CON"), known(night, "Ada", "CON", options="--as-of session:1")] == [12, 12]
    assert "no secret" in night.fails("reveal Ada Crown")
    assert "registrar void" in night.fails("hide Ada Crown")
    night.do("undo")
    assert known(night, "Ada", "CON") == 12
    assert night.json("verify")["ok"]


@pytest.mark.parametrize(
    ("lines", "thing", "effect"),
    [
        (['grant Ada "Brood Egg"', 'use Ada "Brood Egg" Ben'], "Brood Egg", "Infested"),
        (["learn Ada Hex", "use Ada Hex Ben"], "Hex", "Hexed"),
    ],
)
@pytest.mark.parametrize("by_its_own_name", [False, True])
def test_the_effect_that_it_gives_is_secret(night, lines, thing, effect, by_its_own_name):
    night.do(lines[0])
    assert "players do not see its effect" in night.text(lines[1])
    assert (f"sed {thing} on Ben" in (read := everything(night)), effect in read) == (True, False)
    night.do(["reveal", "Ben", effect if by_its_own_name else thing])
    assert [each["name"] for each in night.sheet("Ben", "--players")["effects"]] == [effect]


def test_once_it_is_revealed_its_user_gives_the_effect_openly(night):
    night.given("learn Ada Hex", "reveal Ada Hex")
    assert "secret" not in night.text("use Ada Hex Ben")
    assert known(night, "Ben", "DEX") == 8


def test_a_thing_that_is_made_secret_later_is_secret_in_the_past_too(academy):
    academy.catalog(CATALOG.format(n=-4).replace("secret = true", ""))
    academy.given("session start --on 2026-02-01", "buy Ada Crown --equip", "session start --on 2026-02-08")
    assert known(academy, "Ada", "CON") == 8
    academy.catalog(CATALOG.format(n=-4))
    assert known(academy, "Ada", "CON", options="--as-of session:1") == 12


def test_players_cannot_tell_what_the_things_do_in_any_game(academy):
    one, other = with_things(academy.copy("one.db"), -4), with_things(academy.copy("other.db"), -1)
    for gm, n in ((one, -2), (other, -1)):
        gm.do(f"game load {gm.file('game.toml', EMBERDEEP + OWN.format(n=n))}")
        gm.given("buy Ada Crown --equip", "learn Ada Whisper", "learn Ada Hex", "use Ada Hex Ben", "damage Ada --hp 3")
        gm.given(f"fighter add Gar {PLAIN} --hp-roll 2 --tp-roll 2", "learn Gar Pact", "damage Gar --hp 2")
        gm.given("fighter card Gar Field --weapon Thorn --armor Shroud")
        gm.given(JOIN, "grant Bram Torc --equip", "learn Bram Gnaw", "use Bram Gnaw", "damage Bram --hp 1")
    for name in ("Ada", "Ben", "Gar", "Bram"):
        assert one.sheet(name) != other.sheet(name)
    assert one.text("explain Bram abilities.Gnaw --players") == other.text("explain Bram abilities.Gnaw --players")
    for this, that in zip(as_players_see(one), as_players_see(other), strict=True):
        assert this == that
