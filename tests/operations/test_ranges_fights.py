"""The commands of a fight refuse what is out of range by themselves."""

import pytest

from projections.fights.commands import (
    Assist,
    DelayTurn,
    EndFight,
    Hit,
    JoinFight,
    LeaveFight,
    PassTurn,
    RestInFight,
    StartFight,
    UseInFight,
)
from tests.gm import EXAMPLES
from tests.operations.test_ranges import Values, as_it_is, what_becomes_of

HOUNDS = StartFight(foes=[("Ash Hound", 2)])


def start(title, ally, enemy, foes, values):
    return StartFight(title=title, party=[ally], against=[enemy], foes=[foes], values=values)


def by_somebody(turn):
    return lambda by, *arguments: turn(*arguments, by=by)


CALLS = [
    (
        start,
        lambda v: (
            v.name("At the gate"),
            v.known("Ada"),
            v.known("Ben"),
            (v.name("Rat"), v.number(2, 1, 100)),
            {v.known("HP"): "6"},
        ),
    ),
    (as_it_is, lambda v: [JoinFight(foes=[(v.known("hound"), v.number(1, 1, 98))])]),
    (LeaveFight, lambda v: ([v.known("hound1")],)),
    (EndFight, lambda v: (True,)),
    (by_somebody(Hit), lambda v: (v.known("Ben"), v.known("Ada"), [v.number(5, 1, 20)], None, v.number(1))),
    (
        by_somebody(UseInFight),
        lambda v: ("Ada", v.known("Bolt"), [v.known("Ben")], v.number(3, 1, 4), [v.number(5, 1, 20)]),
    ),
    (by_somebody(RestInFight), lambda v: (v.known("Ada"), v.number(2, 1, 4))),
    (by_somebody(Assist), lambda v: (v.known("Ada"), v.known("Ben"))),
    (by_somebody(PassTurn), lambda v: (v.known("Ada"),)),
    (DelayTurn, lambda v: (v.known("Ada"),)),
]


@pytest.mark.parametrize(("command", "arguments"), CALLS, ids=[command.__name__ for command, _ in CALLS])
def test_each_bad_value_is_bad_input_and_records_nothing(cadets, command, arguments):
    cadets.catalog((EXAMPLES / "bestiary.toml").read_text("utf-8"))
    cadets.catalog('[[academy.ability]]\nname = "Bolt"\nstarting = true\nattack = {}\nheal = { KI = "1d4" }')
    if command is not start:
        cadets.do(as_it_is, HOUNDS)
    cadets.copy().do(command, *arguments(good := Values()))
    for place, bad_values in enumerate(good.bad_at):
        for bad in bad_values:
            assert what_becomes_of(cadets, command, *arguments(Values(place, bad))) == "bad input", (place, bad)
