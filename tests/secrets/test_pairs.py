"""Two random campaigns that differ only in what is secret look the same to their players."""

import random
import re
from itertools import cycle

import pytest

from tests.gm import EVEN, GM, PLAIN
from tests.secrets.players import in_every_way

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
    "operation open Dyke{n} --objective Dig --objective Fill | operation mark Dyke{n} 2 failed"
    " | operation close Dyke{n}",
    "site approve Fort{n} --kind other | note Built --about Fort{n}",
    "Kim: award {who} --credits {n} --note Downtime --on {day}",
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
    "arrive Moth --at Den{n} --kind other | note Hush --about Den{n} | site close Den{n} --note Hush",
    "operation open Hush{n} --objective Hush | operation mark Hush{n} 1 done | void {first} --cascade",
    "site approve Hush{n} --kind other | note Hush --about Hush{n} --secret | void {first}",
    "catalog load hush{n}.toml",
    "catalog load crown{n}.toml",
    "effect add {who} Hush{n} --mod STR={n} | Kim: hide {who} Hush{n} --on {far}",
    f"enroll Mole{{n}} --squad sage {EVEN} | note Hush --about Mole{{n}} | Kim: hide Mole{{n}} --on {{far}}",
    "Kim: award Shade --xp {n} --on {far}",
]
# The last evening ends in a fight, which each campaign has other lurkers in.
LURKERS = [
    "fight join --foe Bat={n} --value HP=5 --value AP={n}0 --hidden --note Hush",
    "fight join --foe Owl --value HP={n} --value AP=3 --note Hush | hide Owl",
    "fight join --against Wisp --note Hush",
    "effect add Rat Hush --mod PR={n} --note Hush",
    "effect add Cy Hush --mod HP={n} --turns 2 --secret",
]
# Ada wears it in both campaigns, and it does something else in each.
CROWN = '[[academy.item]]\nname = "Crown"\nkind = "accessory"\nslot = "head"\nmodifiers.STR = {n}\nsecret = true\n'
SECRET_ITEM = '[[academy.item]]\nname = "Hush{n}"\nkind = "supply"\nprice = {n}\nsecret = true\n'

# The pages show entry numbers only as anchors and in addresses.
ENTRY_NUMBERS = re.compile(r"\b(entry|cadet|fighter|stash|e|ask-[a-z-]+?)-?\d+")


def run(gm, lines, private, **words):
    """`{first}` is the first entry of these lines."""
    first = len(gm.rows()) + 1
    for line in lines.format(**words, first=first, far="0412-11-01").split(" | "):
        typist = gm.colleague("Kim") if line.startswith("Kim: ") else gm
        answer = typist.type(line.removeprefix("Kim: ") + " --gm-note Hush" * private.randint(0, 1))
        assert answer.code == 0 or "effect end" in line or "[" in answer.err, answer.err


def play(gm, seed, secret_seed):
    public, private = random.Random(seed), random.Random(secret_seed)
    gm.do("init --calendar in-world")
    gm.do("session start --on 0412-03-01")
    for name in ("Ada", "Ben", "Shade --npc", "Moth --npc"):
        gm.do(f"enroll {name} --squad scout {EVEN} --approve")
    gm.given("stash open Chest", "clock set 1888-03-01", "operation open Marsh --xp 50")
    for n in range(1, 10):
        gm.file(f"hush{n}.toml", SECRET_ITEM.format(n=n))
        gm.file(f"crown{n}.toml", CROWN.format(n=n))
    gm.do(f"catalog load crown{private.randint(1, 9)}.toml")
    gm.do("grant Ada Crown --equip")
    # Dealt like cards, so that every campaign has all that is public and most that is secret.
    deeds, secrets = (cycle(dice.sample(lines, len(lines))) for dice, lines in ((public, PUBLIC), (private, SECRET)))
    for day in range(2, 26, 6):
        gm.do(f"session start --on 0412-03-{day:02}")
        for _ in range(5):
            for dice, lines in [(public, deeds), *[(private, secrets)] * private.randint(0, 2)]:
                words = {"who": dice.choice(["Ada", "Ben"]), "n": dice.randint(1, 9), "day": f"0412-03-{day:02}"}
                run(gm, next(lines), private, **words, soon=f"0412-03-{day + dice.randint(0, 8):02}")
    fight_on(gm, private)


def fight_on(gm, private):
    """With newcomers, since a curse on speed does change whose turn it is."""
    gm.given(*(f"enroll {name} --squad scout {EVEN} --approve" for name in ("Cy", "Di")))
    gm.do(f"enroll Wisp --squad scout {EVEN} --approve --npc")
    gm.do("fight start --with Cy --with Di --foe Rat --value HP=20 --value AP=4")
    for lines in private.sample(LURKERS, 4):
        run(gm, lines, private, n=private.randint(1, 3))
    for _ in range(4):
        while gm.json("fight board")["turn"] not in ("Cy", "Di", "Rat"):
            gm.do("fight pass --note Hush")
        gm.do("fight pass")


def as_players_see(gm, options=""):
    texts = (f"{place}\n{text}" for place, text in in_every_way(gm, options).items())
    # Each page carries a digest of itself.
    return sorted(re.sub("[0-9a-f]{16,}", "", ENTRY_NUMBERS.sub(r"\1", text)) for text in texts)


@pytest.mark.parametrize("seed", range(3))
def test_players_cannot_tell_the_two_apart(tmp_path, seed):
    one, other = (GM(tmp_path / f"{name}.db", tmp_path) for name in ("one", "other"))
    play(one, seed, 100 + seed)
    play(other, seed, 200 + seed)
    assert one.text("recap --gm") != other.text("recap --gm")
    for options in ("", f"--as-of session:{seed + 2}"):
        for this, that in zip(as_players_see(one, options), as_players_see(other, options), strict=True):
            assert this == that
