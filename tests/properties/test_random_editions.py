"""A game is reloaded at random with other counters, pools, stats and levels. Whatever is accepted, every view holds."""

from collections import Counter
from random import Random

import pytest

from tests.properties import views
from tests.properties.test_random_campaigns import SEEDS

PARTY = ["Wren", "Ash"]
PLAYS = [
    "award {who} --{counter} {n}0",
    "level-up {who}",
    "damage {who} --hp {n}",
    "damage {who} --luck {n}",
    "heal {who} --hp {n}",
    "effect add {who} Hex{n} --mod HP=-{n} --secret",
    "effect add {who} Jinx{n} --mod Luck=-{n} --secret",
    "check {who} coin={n} --adjust",
    "give {who} {other} --everything",
    "session start",
    "undo",
]
STEPS = 30


def edition(luck):
    counter, has_luck = luck.choice(["xp", "xp", "renown"]), luck.random() < 0.5
    parts = [
        'name = "Tramps"\nmoney = "coin"',
        f"pools = {['HP', 'Luck'][: 1 + has_luck]}",
        f"[stats]\nGrit = [1, 9]\n[counters]\n{counter} = 0\ncoin = {luck.randint(0, 9)}",
        f'[values]\nHP = "{luck.randint(10, 20)} + Grit"' + '\nLuck = "9"' * has_luck,
        f'[levels]\ncounter = "{counter}"\nneeds = [10, 500]' * (luck.random() < 0.6),
    ]
    return "\n".join(parts)


def played(gm, seed):
    luck, met = Random(seed), Counter()
    gm.do(["game", "load", gm.file("game.toml", edition(luck))])
    gm.given("session start", *(f"character add {name} --set Grit=5" for name in PARTY))
    for step in range(STEPS):
        who, other = luck.sample(PARTY, 2)
        line = luck.choice(PLAYS).format(
            who=who, other=other, n=luck.randint(1, 9), counter=luck.choice(["xp", "renown"])
        )
        if luck.random() < 0.35:
            print(gm.file("game.toml", edition(luck)).read_text())
            line = "game load game.toml" + luck.choice(["", " --ruling Fiat"])
        if line == "undo" and met["recorded"] <= 2 * met["undo"]:
            continue
        print(line)
        answer = gm.type(line)
        assert answer.code in (0, 1, 2), answer.err
        met.update([] if answer.code else ["recorded", line.split()[0]])
        if step % 10 == 9:
            views.all_agree(gm)
            views.all_open(gm)
    assert gm.json("verify")["ok"]
    return met


def test_reloads(gm):
    met = sum((played(gm.copy(f"{seed}.db"), seed) for seed in SEEDS[: len(SEEDS) // 6]), Counter())
    assert set(met) >= {"game", "award", "effect", "damage"}


@pytest.mark.parametrize(("old", "new"), [("xp", "renown"), ('[levels]\ncounter = "xp"\nneeds = [10]', "")])
def test_an_edition_that_takes_away_what_a_chart_shows(gm, old, new):
    text = 'name = "Tramps"\n[stats]\nGrit = [1, 9]\n[counters]\nxp = 0\n[levels]\ncounter = "xp"\nneeds = [10]'
    gm.do(["game", "load", gm.file("game.toml", text)])
    gm.given("session start --on 2026-01-10", "character add Wren --set Grit=5", "session start --on 2026-01-17")
    gm.do(["game", "load", gm.file("game.toml", text.replace(old, new))])
    views.all_open(gm)
    views.all_agree(gm)
