"""The operations of a fight refuse what is out of range by themselves."""

import pytest

from projections.fights import mustering, turns
from projections.fights.mustering import Newcomers
from projections.mechanics.acts import Using
from tests.gm import EXAMPLES
from tests.operations.test_ranges import Values, what_becomes_of

HOUNDS = Newcomers(foes=[("Ash Hound", 2)])


def newcomers(v):
    return Newcomers([v.known("Ada")], [v.known("Ben")], [(v.name("Rat"), v.number(2, 1, 100))], {v.known("HP"): "6"})


CALLS = [
    (mustering.start, lambda v: (newcomers(v), v.name("At the gate"))),
    (mustering.join, lambda v: (Newcomers(foes=[(v.known("hound"), v.number(1, 1, 98))]),)),
    (mustering.leave, lambda v: ([v.known("hound1")],)),
    (mustering.end, lambda v: (True,)),
    (turns.hit, lambda v: (v.known("Ada"), [v.number(5, 1, 20)], {v.known("bonus"): v.number(1)}, v.known("Ben"))),
    (turns.use, lambda v: (Using(v.known("Bolt"), v.number(3, 1, 4), [v.number(5, 1, 20)]), [v.known("Ben")], "Ada")),
    (turns.rest, lambda v: (v.number(2, 1, 4), v.known("Ada"))),
    (turns.assist, lambda v: (v.known("Ben"), v.known("Ada"))),
    (turns.pass_, lambda v: (v.known("Ada"),)),
]


@pytest.mark.parametrize(("operation", "arguments"), CALLS, ids=[operation.__name__ for operation, _ in CALLS])
def test_each_bad_value_is_bad_input_and_records_nothing(cadets, operation, arguments):
    cadets.catalog((EXAMPLES / "bestiary.toml").read_text("utf-8"))
    cadets.catalog('[[academy.ability]]\nname = "Bolt"\nstarting = true\nattack = {}\nheal = { KI = "1d4" }')
    if operation is not mustering.start:
        cadets.do(mustering.start, HOUNDS)
    cadets.copy().do(operation, *arguments(good := Values()))
    for place, bad_values in enumerate(good.bad_at):
        for bad in bad_values:
            assert what_becomes_of(cadets, operation, *arguments(Values(place, bad))) == "bad input", (place, bad)
