import pytest

from projections.games.academy.abilities import learn
from projections.games.academy.advancement import level_up
from projections.games.academy.retraining import retrain
from projections.games.academy.revision import Revision, revise
from projections.mechanics.counters import award
from projections.mechanics.equipment import equip
from projections.mechanics.trade import grant
from tests.academy.cadets import ADA


@pytest.fixture(params=["squad", "class"])
def losing(request, cadets):
    """Gives Ada one level of a class, and returns the operation that takes it away."""

    def take_up(name):
        if request.param == "squad":
            cadets.do(revise, "Ada", Revision(squad=name))
            return revise, "Ada", Revision(squad="Infantry")
        cadets.do(award, ADA, {"xp": 1000})
        cadets.do(level_up, "Ada", class_name=name)
        return retrain, "Ada", (), [name]

    return take_up


def test_gear_that_only_the_lost_class_allowed_comes_off(cadets, losing):
    lose = losing("Scout")
    for item in ("Marsh Longbow", "Padded Jacket"):
        cadets.do(grant, "Ada", item)
        cadets.do(equip, "Ada", item)
    assert cadets.record(*lose).notices == ["Ada may no longer use Marsh Longbow, so that is unequipped."]
    assert [each["equipped"] for each in cadets.sheet("Ada")["inventory"]] == [False, True]


def test_an_ability_that_needs_the_class_must_go_first(cadets, losing):
    lose = losing("Sage")
    cadets.do(learn, "Ada", "Mend")
    assert cadets.refused(*lose) == {"class-eligibility"}
    cadets.do(retrain, "Ada", abilities=["Mend"])
    cadets.do(*lose)
    assert cadets.numbers("Ada", "classes") == {"Infantry": 1}


def test_the_way_out_is_to_retrain_the_ability(academy):
    academy.given("revise Ada --squad sage", "learn Ada Mend")
    assert "registrar retrain Ada --ability Mend" in academy.fails("revise Ada --squad scout", 1)
