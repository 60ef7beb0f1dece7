from functools import partial

import pytest

from projections.games.academy.commands import Retrain
from projections.mechanics.counters import Award
from projections.mechanics.equipment import Equip
from projections.mechanics.trade import Grant
from projections.mechanics.verbs import Learn
from tests.academy.cadets import ADA, level_up, revise


@pytest.fixture(params=["squad", "class"])
def losing(request, cadets):
    """Gives Ada one level of a class, and returns the command that takes it away."""

    def take_up(name):
        if request.param == "squad":
            cadets.do(revise, "Ada", squad=name)
            return partial(revise, squad="Infantry"), "Ada"
        cadets.do(Award, ADA, {"xp": 1000})
        cadets.do(level_up, "Ada", class_name=name)
        return Retrain, "Ada", (), [name]

    return take_up


def test_gear_that_only_the_lost_class_allowed_comes_off(cadets, losing):
    lose = losing("Scout")
    for item in ("Marsh Longbow", "Padded Jacket"):
        cadets.do(Grant, "Ada", item)
        cadets.do(Equip, "Ada", item)
    assert cadets.record(*lose).notices == [("Ada may no longer use Marsh Longbow, so that is unequipped.",)]
    assert [each["equipped"] for each in cadets.sheet("Ada")["inventory"]] == [False, True]


def test_an_ability_that_needs_the_class_must_go_first(cadets, losing):
    lose = losing("Sage")
    cadets.do(Learn, "Ada", "Mend")
    assert cadets.refused(*lose) == {"class-eligibility"}
    cadets.do(Retrain, "Ada", abilities=["Mend"])
    cadets.do(*lose)
    assert cadets.numbers("Ada", "classes") == {"Infantry": 1}


def test_the_way_out_is_to_retrain_the_ability(academy):
    academy.given("revise Ada --squad sage", "learn Ada Mend")
    assert "registrar retrain Ada --ability Mend" in academy.fails("revise Ada --squad scout", 1)
