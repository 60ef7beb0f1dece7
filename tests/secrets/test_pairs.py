"""Two random campaigns that differ only in what is secret look the same to their players."""

import random
import re
from itertools import cycle

import pytest

from tests.gm import EVEN, GM, PLAIN
from tests.secrets.players import pages, recaps

# A bar divides commands that go together.
PUBLIC = [
    "award {who} --xp 700 --note Well",
    "award --all --credits 90 --split",
    "level-up {who} --train CON --ruling Fiat",
    "buy {who} Ration --price 2",
    "effect add {who} Blessed --mod STR=2 --until {soon}",
    "deploy {who} --to Marsh",
    "arrive {who} --at Keep --kind other",
    "revise {who} --traits Scarred{n}",
    "damage {who} --ki 1",
    "note Seen{n} --about {who}",
    "clock pass {n}",
    "effect add {who} Warm --mod CON=1 --days {n}",
    "give {who} Chest --credits {n}",
    "award Ada Ben --credits {n}1 --split",
    "operation open Fen --objective Bell --xp {n} | deploy {who} --to Fen | operation mark Fen 1 done",
    "operation close Marsh",
    "fight start --with {who} --foe Rat --value HP={n} --value AP=1 | fight pass | fight end",
]
SECRET = [
    "effect add {who} Cursed --mod AGI=-{n} --mod HP={n} --secret --note Hush",
    "effect add {who} Marked --mod STR={n} --until {soon} --secret",
    "effect end {who} Cursed --note Hush",
    f"enroll Spy{{n}} --squad sage {EVEN} --npc --approve --bio Hush",
    f"fighter add Thug{{n}} {PLAIN} --npc",
    "award Shade --xp {n} --note Hush",
    "award Shade --xp {n} --on {far}",
    "arrive Shade --at Lair{n} --kind other --note Hush",
    "effect add Shade Vast --mod HP={n}",
    "revise Shade --traits Hush{n}",
    "note Hush{n} --secret",
    "note Hush{n} --about {who} --secret --on {far}",
    "note Hush{n} --about Shade --about {who}",
    "effect add {who} Chilled --mod STR=-{n} --days {n} --secret",
    "award Shade Moth --credits {n}1 --split",
    "give Shade Moth --credits {n} --note Hush",
    "deploy Shade --to Marsh --note Hush",
    "deploy Moth --to Heist{n} --ruling Hush | note Hush{n} --about Heist{n}",
    "effect add Shade Brief --mod STR={n} --days 1",
    "fight start Hush --with Shade --foe Bat --value HP={n} --on {far} | fight pass --on {far} | fight end --on {far}",
]
# The pages show entry numbers only as anchors and in addresses.
ENTRY_NUMBERS = re.compile(r"\b(entry|cadet|fighter|stash|e)-?\d+")


def play(gm, seed, secret_seed):
    public, private = random.Random(seed), random.Random(secret_seed)
    gm.do("init --calendar in-world")
    gm.do("session start --on 0412-03-01")
    for name in ("Ada", "Ben", "Shade --npc", "Moth --npc"):
        gm.do(f"enroll {name} --squad scout {EVEN} --approve")
    gm.given("stash open Chest", "clock set 1888-03-01", "operation open Marsh --xp 50")
    # Dealt like cards, so that every campaign has all that is public and most that is secret.
    deeds, secrets = (cycle(dice.sample(lines, len(lines))) for dice, lines in ((public, PUBLIC), (private, SECRET)))
    for day in range(2, 26, 6):
        gm.do(f"session start --on 0412-03-{day:02}")
        for _ in range(5):
            for dice, lines in [(public, deeds), *[(private, secrets)] * private.randint(0, 2)]:
                words = {"who": dice.choice(["Ada", "Ben"]), "n": dice.randint(1, 9), "far": "0412-11-01"}
                for line in next(lines).format(**words, soon=f"0412-03-{day + dice.randint(0, 8):02}").split(" | "):
                    answer = gm.type(line + " --gm-note Hush" * private.randint(0, 1))
                    assert answer.code == 0 or "effect end" in line or "[" in answer.err, answer.err
    gm.do("session end")


def as_players_see(gm):
    texts = [*(f"{name}\n{page}" for name, page in pages(gm).items()), *recaps(gm)]
    # Each page carries a digest of itself.
    return sorted(re.sub("[0-9a-f]{16,}", "", ENTRY_NUMBERS.sub(r"\1", text)) for text in texts)


@pytest.mark.parametrize("seed", range(4))
def test_players_cannot_tell_the_two_apart(tmp_path, seed):
    one, other = (GM(tmp_path / f"{name}.db", tmp_path) for name in ("one", "other"))
    play(one, seed, 100 + seed)
    play(other, seed, 200 + seed)
    assert one.text("recap --gm") != other.text("recap --gm")
    assert as_players_see(one) == as_players_see(other)
