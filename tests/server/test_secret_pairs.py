"""Two campaigns that differ only in their secrets give a player the same responses and the same events."""

import re
from itertools import cycle
from random import Random

import pytest

from tests.gm import EVEN, GM
from tests.secrets.test_pairs import PUBLIC, SECRET
from tests.server.serving import serving

CATALOG = """
[[academy.item]]
name = "Ration"
kind = "supply"
price = 5

[[academy.item]]
name = "Paper Crown"
kind = "accessory"
price = 900
"""
SECRET_DEFINITIONS = """
[[academy.item]]
name = "Crown"
kind = "accessory"
price = 1
secret = true

[[academy.ability]]
name = "Hush"
secret = true
"""
# A live site rightly shows what is public for a moment before it is hidden or voided.
NEVER_SEEN = [each for each in SECRET if not re.search("hide|void|catalog load", each)]
PROBES = [
    "buy Ada Crown --quantity 9",
    "buy Ada Crwon",
    "learn Ada Hush",
    "give Ada Shade --credits 1",
    "give Ada Spy1 --credits 1",
    "note Hello --about Lair1",
    "note Hello --about Moth",
    "fight hit Lurker",
    "fight use Hush",
    f"enroll Shade --squad sage {EVEN}",
]
# An address has the number of an enrollment. A key is random, and a digest is of a page with those in it.
NUMBERED = "|".join(rf"(?<={each}-)\d+" for each in ("cadet", "stash", "basket", "ask-level-up", "errands"))
ARBITRARY = re.compile(rf'{NUMBERED}|(?<="key" value=")[^"]+|(?<=data-own=")\w+')


def every_page(player):
    pages, addresses = {}, ["mine.html", "board.html", "api/characters", "api/fight", "api/requests"]
    for address in addresses:
        reply = player.get(f"/{address}")
        pages[ARBITRARY.sub("", address)] = reply.status, ARBITRARY.sub("", reply.text)
        addresses += sorted(set(re.findall(r'href="([\w-]+\.html)', reply.text)) - set(addresses))
    return pages


def heard_until_the_mark(gm, events):
    """The mark is a request, which every stream of its player's speaks of."""
    gm.text("request add Kim -", f"note Mark{len(gm.json('request list')['requests'])}")
    heard = set()
    while "requests" not in heard:
        heard.update(next(events)["changed"])
    return heard


def experience(gm, options, seed, has_secrets):
    public, private = Random(seed), Random(100 + seed)
    gm.do("init --calendar in-world")
    gm.catalog(CATALOG)
    gm.given(
        "session start --on 0412-03-01",
        *(f"enroll {name} --squad scout {EVEN} --approve --player Kim" for name in ("Ada", "Ben")),
        *(f"enroll {name} --squad scout {EVEN} --approve --npc" for name in ("Shade", "Moth") if has_secrets),
        *("stash open Chest", "clock set 1888-03-01", "operation open Marsh --xp 50"),
    )
    deeds, secrets = (
        cycle(dice.sample(lines, len(lines))) for dice, lines in ((public, PUBLIC), (private, NEVER_SEEN))
    )

    def play(dice, lines):
        words = {"who": dice.choice(["Ada", "Ben"]), "n": dice.randint(1, 9), "far": "0412-11-01", "soon": "0412-03-02"}
        for line in lines.format(**words, day="0412-03-01").split(" | "):
            gm.type(line.removeprefix("Kim: "))

    with serving(gm, options) as server:
        kim = server.invite("Kim")
        with kim.events() as events:
            for _ in range(6):
                for _ in range(2 * has_secrets):
                    play(private, next(secrets))
                    gm.type(f"catalog load {gm.file('secret.toml', SECRET_DEFINITIONS)}")
                yield heard_until_the_mark(gm, events)
                play(public, next(deeds))
                yield heard_until_the_mark(gm, events)
        gm.text("request grant --all")
        gm.do("fight start --with Ada --foe Rat --value HP=9 --value AP=1")
        if has_secrets:
            gm.do("fight join --foe Lurker --value HP=9 --value AP=1 --hidden")
        yield from (kim.ask(line)[:2] for line in PROBES)
        yield from every_page(kim).items()


@pytest.mark.parametrize(("seed", "options"), [(0, "--armory"), (1, "")])
def test_a_player_cannot_tell_whether_there_are_any(tmp_path, seed, options):
    one, other = (list(experience(GM(tmp_path / f"{n}.db", tmp_path), options, seed, bool(n))) for n in range(2))
    assert len(one) > 25 and {"characters", "requests"} in one
    for without, with_secrets in zip(one, other, strict=True):
        assert without == with_secrets
