"""One supply heals one character, in every game."""

import pytest

from tests.gm import EVEN, PLAIN

OWN = 'name = "Fen"\npools = ["HP"]\nvalues = { HP = 20 }'
GAMES = {
    "academy": (f"enroll {{}} --squad scout {EVEN} --approve", 'kind = "supply"'),
    "battle-values": (f"fighter add {{}} {PLAIN}", ""),
    "fen": ("character add {}", ""),
}


@pytest.mark.parametrize("game", GAMES)
def test_healing_several_takes_one_for_each(gm, game):
    joining, kind = GAMES[game]
    gm.given(f"game load {gm.file('fen.toml', OWN)}", *map(joining.format, ("Pip", "Bo")))
    gm.catalog(f'[[{game}.item]]\nname = "Tonic"\nheal = {{ HP = 3 }}\n{kind}')
    gm.given("grant Pip Tonic --quantity 3", "damage Pip --hp 5", "damage Bo --hp 5")
    hurt = [gm.numbers(name, "current.HP") for name in ("Pip", "Bo")]
    assert "used 2 × Tonic on Pip and Bo" in gm.text("use Pip Tonic Pip Bo")
    assert [gm.numbers(name, "current.HP") - 3 for name in ("Pip", "Bo")] == hurt
    assert gm.sheet("Pip")["inventory"][0]["quantity"] == 1
    assert gm.refused("use Pip Tonic Pip Bo") == {"not-owned"}
