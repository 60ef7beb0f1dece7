"""The operations of a GM's own game refuse what is out of range too."""

import tomllib
from collections import defaultdict

import pytest

from projections.games.own import joining, levels, loading
from projections.mechanics import counters
from tests.gm import EXAMPLES
from tests.operations import test_ranges
from tests.play import Play, named

NO_OTHER_OPTIONS = defaultdict(list)
STATS = [("Might", 9), ("Grace", 9), ("Wits", 9)]


def game(v):
    return {
        "name": v.name("Embers"),
        "noun": v.name("drifter"),
        "money": v.known("scrip"),
        "pools": [v.known("Grit")],
        "stats": {v.name("Body"): [v.number(1), v.number(5)]},
        "counters": {"scrip": v.number(1, 0)},
        "levels": {"counter": v.known("scrip"), "needs": [v.number(1, 0)]},
        "values": {"Grit": v.known("level")},
        "rule": [{"name": v.name("broke"), "holds": v.known("scrip"), "message": v.text("is broke")}],
        "item": [{"name": v.name("Tea"), "price": v.number(1, 0), "modifiers": {v.known("Grit"): v.number(1)}}],
    }


def joiner(v):
    numbers = [*STATS[1:], (v.known("Might"), v.number(9)), ("gold", v.number(1, 0))]
    return joining.Joiner(name=v.name("Ash"), numbers=numbers, level=v.number(2, 1, 1000), player=v.name("Kim"))


CALLS = [
    (loading.load, lambda v: [game(v), NO_OTHER_OPTIONS]),
    (joining.add, lambda v: [joiner(v), v.known("lanternfall")]),
    (joining.revise, lambda v: [v.known("Pike"), [(v.known("Wits"), v.number(9))], v.name("Pip"), v.name("Kim")]),
    (levels.level_up, lambda v: [v.known("Pike")]),
]


@pytest.fixture(scope="module")
def ready():
    play = Play.founded()
    play.do(loading.load, tomllib.loads((EXAMPLES / "lanternfall.toml").read_text("utf-8")), NO_OTHER_OPTIONS)
    play.do(joining.add, joining.Joiner(name="Pike", numbers=STATS))
    play.do(counters.award, named("Pike"), {"xp": 300})
    return play


@pytest.mark.parametrize(("operation", "arguments"), CALLS, ids=[operation.__name__ for operation, _ in CALLS])
def test_each_bad_value_is_bad_input_and_records_nothing(ready, operation, arguments):
    test_ranges.test_each_bad_value_is_bad_input_and_records_nothing(ready, operation, arguments)
