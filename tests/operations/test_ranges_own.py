"""The commands of a GM's own game refuse what is out of range too."""

import tomllib

import pytest
from attrs import evolve

from projections.engine.commands import LoadGame
from projections.games.own.joining import AddCharacter, StatChanges
from projections.mechanics.counters import Award
from projections.mechanics.verbs import LevelUp, Revise
from tests.gm import EXAMPLES
from tests.operations import test_ranges
from tests.operations.test_ranges import as_it_is
from tests.play import Play, named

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
    return AddCharacter(name=v.name("Ash"), numbers=numbers, level=v.number(2, 1, 1000), player=v.name("Kim"))


def revise(character, numbers, name, player):
    return Revise(character, name, {"player": player}, choices=[StatChanges(numbers)])


CALLS = [
    (LoadGame, lambda v: [game(v)]),
    (as_it_is, lambda v: [evolve(joiner(v), game=v.known("lanternfall"))]),
    (revise, lambda v: [v.known("Pike"), [(v.known("Wits"), v.number(9))], v.name("Pip"), v.name("Kim")]),
    (LevelUp, lambda v: [v.known("Pike")]),
]


@pytest.fixture(scope="module")
def ready():
    play = Play.founded()
    play.do(LoadGame, tomllib.loads((EXAMPLES / "lanternfall.toml").read_text("utf-8")))
    play.do(as_it_is, AddCharacter(name="Pike", numbers=STATS))
    play.do(Award, named("Pike"), {"xp": 300})
    return play


@pytest.mark.parametrize(("command", "arguments"), CALLS, ids=[command.__name__ for command, _ in CALLS])
def test_each_bad_value_is_bad_input_and_records_nothing(ready, command, arguments):
    test_ranges.test_each_bad_value_is_bad_input_and_records_nothing(ready, command, arguments)
