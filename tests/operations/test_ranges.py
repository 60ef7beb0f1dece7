"""An operation refuses what is out of range by itself, whoever calls it."""

import inspect
import pkgutil
from importlib import import_module
from pathlib import Path

import pytest

import projections
from ledger.errors import InputError
from projections.application import corrections
from projections.basics.violations import Refused
from projections.engine.deeds import Deed
from projections.engine.draft import Draft
from projections.games.academy import abilities, advancement, combat, deployment, enrollment, rest, retraining, revision
from projections.games.battle_values import advancement as battle_levels
from projections.games.battle_values import cards, condition, mastery, recruitment, strikes
from projections.mechanics import (
    acts,
    catalog,
    counters,
    effects,
    equipment,
    gifts,
    pools,
    rule_changes,
    secrecy,
    sites,
    status,
    trade,
)
from projections.mechanics.party import Who
from projections.story import session_changes
from tests.academy.cadets import ADA, EVEN, enroll
from tests.battle_values.fighters import PLAIN, add
from tests.play import Play, named

MOST = 10**12
# The definition of a weapon that nobody has.
SOME_ENTRY = 15


class Values:
    """Gives back each good value of a call, except at one place. It notes what would be bad at each."""

    def __init__(self, place=None, bad=None):
        self._spoiled = {place: bad}
        self.bad_at = []

    def one_of(self, good, *bad):
        self.bad_at.append(bad)
        return self._spoiled.get(len(self.bad_at) - 1, good)

    def number(self, good, least=-MOST, most=MOST):
        return self.one_of(good, least - 1, most + 1, 1.5, "banana")

    def known(self, good):
        """A choice, or the name of something that the campaign has."""
        return self.one_of(good, "banana", " ")

    def name(self, good):
        return self.one_of(good, " ", "x" * 201, "a\x1b[2J")

    def text(self, good, longest=10_000):
        return self.one_of(good, "x" * (longest + 1), "a\x1b[2J")

    def who(self, name):
        return named(self.known(name))

    def amounts(self, unit, least=0):
        return {self.known(unit): self.number(1, least)}

    def profile(self):
        return {
            self.known("traits"): self.text("Tall"),
            "player": self.text("Kim", 200),
            "bio": self.text("B", 100_000),
        }

    def manner(self):
        return combat.Manner(element=self.known("fire"), d20=self.number(5, 1, 20))

    def application(self):
        return enrollment.Application(
            name=self.name("Di"),
            squad=self.known("sage"),
            scores=EVEN | {self.known("STR"): self.number(12)},
            species=self.known("brute"),
            element=self.known("fire"),
            profile=self.profile(),
            level=self.number(2, 1, 1000),
            xp=self.number(1, 0),
            jp=self.number(1, 0),
            credits=self.number(1, 0),
            fame=self.number(1),
            classes=((self.known("Sage"), self.number(2, 1, 1000)),),
        )

    def revision(self):
        return revision.Revision(
            name=self.name("Adela"),
            squad=self.known("sage"),
            species=self.known("brute"),
            element=self.known("fire"),
            points={self.known("CON"): self.number(12)},
            profile=self.profile(),
        )

    def particulars(self):
        return {
            "name": self.name("Hal"),
            "attributes": PLAIN | {self.known("PS"): self.number(11)},
            "pools": self.amounts("MP"),
            "race": self.known("Sylph"),
            "job": self.known("Soldier"),
            "player": self.name("Kim"),
            "bio": self.text("Born", 100_000),
        }

    def recruit(self):
        rolls = {"hp_rolls": [self.number(1, 1, 4)], "tp_rolls": [self.number(1, 1, 4)]}
        return recruitment.Recruit(level=self.number(1, 1, 1000), **rolls, **self.particulars())

    def rolls(self):
        return strikes.Rolls(self.number(5, 1, 20), self.number(2, 1, 4), self.number(5, 1, 20))

    def item(self):
        return {"name": self.name("Rope"), "kind": self.known("supply"), "price": self.number(1, 0)}


# Each operation, with arguments that it accepts.
CALLS = [
    (catalog.load, lambda v: [{v.known("academy"): {v.known("item"): [v.item()]}}]),
    (session_changes.start_session, lambda v: [v.name("The ford")]),
    (session_changes.resume_session, lambda v: [v.number(1, 1, 1)]),
    (corrections.void, lambda v: [[v.one_of(SOME_ENTRY, -1, 0, 999, MOST**2)], False]),
    (corrections.reword, lambda v: [v.one_of(SOME_ENTRY, -1, 0, 999), v.text("Late"), v.text("Tired")]),
    (rule_changes.set_rule, lambda v: [v.known("xp_per_level"), v.one_of(5, -1, MOST + 1, 1.5, True, "banana")]),
    (rule_changes.set_rule, lambda v: ["level_cap", v.number(5, 1, 1000)]),
    (rule_changes.set_rule, lambda v: ["critical", v.one_of(1.5, -0.5, 101, float("nan"), True, "banana")]),
    (rule_changes.set_rule, lambda v: ["modifier_rounding", v.known("down")]),
    (rule_changes.set_rule, lambda v: ["same_stat_training", v.one_of(False, 2, "banana")]),
    (rule_changes.take_up, lambda v: [v.known("academy")]),
    (sites.approve, lambda v: [v.name("Temple"), v.known("other")]),
    (sites.close, lambda v: [v.known("Post")]),
    (acts.use_item, lambda v: [v.known("Gar"), v.known("Tonic"), [v.known("Foe")], v.number(1, 1, 4)]),
    (counters.award, lambda v: [v.who("Ada"), v.amounts("xp", -MOST)]),
    (counters.award, lambda v: [Who((), True, None, [v.known("Ben")], v.known("academy")), v.one_of({"xp": 1}, {})]),
    (counters.award, lambda v: [Who(operation=v.known("Marsh")), {"xp": 1}]),
    (counters.spend, lambda v: [v.known("Ada"), v.amounts("credits")]),
    (counters.spend, lambda v: [v.known("Gar"), v.amounts("tp")]),
    (effects.add, lambda v: [v.who("Ada"), v.name("Cursed"), [(v.known("STR"), v.number(1))]]),
    (effects.add, lambda v: [ADA, "Cursed", [], None, False, v.number(2, 1), [(v.known("HP"), v.number(-1))]]),
    (effects.end, lambda v: [v.who("Ada"), v.known("Blessed")]),
    (equipment.equip, lambda v: [v.known("Ada"), v.known("Ox Charm")]),
    (equipment.unequip, lambda v: [v.known("Ada"), v.known("Training Sabre")]),
    (gifts.give, lambda v: [v.known("Ada"), v.known("Ben"), v.known("Ox Charm"), v.number(1, 1), v.amounts("credits")]),
    (gifts.give, lambda v: [v.one_of("Ada", "", "Ben"), v.one_of("Ben", ""), v.one_of("Ox Charm", None, "")]),
    (pools.damage, lambda v: [v.who("Ada"), v.amounts("hp")]),
    (pools.heal, lambda v: [v.who("Gar"), v.amounts("hp")]),
    (pools.recover, lambda v: [v.who("Ada")]),
    (secrecy.hide, lambda v: [v.known("Ada"), v.known("Blessed")]),
    (secrecy.reveal, lambda v: [v.known("Ada"), v.known("Marked")]),
    (status.approve, lambda v: [[v.known("Cy")]]),
    (status.retire, lambda v: [v.who("Ada")]),
    (trade.buy, lambda v: [v.known("Ada"), v.known("Ration"), v.number(1, 1)]),
    (trade.buy, lambda v: ["Ada", v.name("Rope"), 1, v.one_of(5, -1000, MOST + 1, 1.5, "banana")]),
    (trade.sell, lambda v: [v.known("Ada"), v.known("Ox Charm"), v.number(1, 1), v.number(5, 0)]),
    (trade.grant, lambda v: [v.known("Ada"), v.name("Rope"), v.number(1, 1)]),
    (trade.drop, lambda v: [v.known("Ada"), v.known("Ox Charm"), v.number(1, 1)]),
    (abilities.learn, lambda v: [v.known("Ada"), v.known("Sword Drill")]),
    (abilities.use, lambda v: [v.known("Ada"), v.known("Mend")]),
    (advancement.level_up, lambda v: [v.known("Ada"), [v.known("STR")], v.known("Sage")]),
    (advancement.train, lambda v: [v.known("Ada"), v.one_of([v.known("STR")], [])]),
    (advancement.certify, lambda v: [v.known("Ada"), v.known("Sage")]),
    (advancement.unlock, lambda v: [v.known("Ada"), v.known("Chemist")]),
    (combat.attack, lambda v: [v.known("Ada"), v.known("Ben"), v.manner(), v.known("Training Sabre"), v.number(1)]),
    (combat.attack, lambda v: ["Ada", None, combat.Manner(), None, 0, v.number(5)]),
    (combat.defend, lambda v: [v.known("Ada"), v.number(5), v.manner()]),
    (deployment.deploy, lambda v: [v.who("Ada"), v.name("Hills")]),
    (deployment.arrive, lambda v: [v.who("Ben"), v.known("Post")]),
    (deployment.arrive, lambda v: [named("Ben"), v.name("Temple"), False, v.known("other")]),
    (deployment.come_back, lambda v: [v.who("Ben")]),
    (enrollment.enroll, lambda v: [v.application()]),
    (enrollment.reject, lambda v: [v.known("Cy")]),
    (rest.rest, lambda v: [v.known("Ada"), v.number(1, 1, 4)]),
    (retraining.retrain, lambda v: [v.known("Ada"), [v.known("STR")], [v.known("Sage")], [v.known("Mend")]]),
    (revision.revise, lambda v: [v.known("Cy"), v.revision()]),
    (battle_levels.level_up, lambda v: [v.known("Gar"), v.number(1, 1, 4), v.number(1, 1, 4), v.number(1, 0)]),
    (battle_levels.level_up, lambda v: ["Gar", 1, 1, 0, [v.known("Quick Draw")]]),
    (battle_levels.learn, lambda v: [v.known("Gar"), v.known("Quick Draw")]),
    (cards.write, lambda v: [v.known("Gar"), v.name("Spare"), v.known("Knife"), v.known("Warded Mail")]),
    (cards.wield, lambda v: [v.known("Gar"), v.name("Field")]),
    (cards.remove, lambda v: [v.known("Gar"), v.name("Field")]),
    (cards.damage_armor, lambda v: [v.who("Gar"), v.number(1, 0)]),
    (cards.repair, lambda v: [v.known("Gar"), v.known("Warded Mail"), v.number(1, 0)]),
    (condition.use, lambda v: [v.known("Gar"), v.known("Keen Edge")]),
    (condition.new_day, lambda v: [[v.known("Gar")]]),
    (mastery.set_mastery, lambda v: [v.known("Gar"), v.name("axe"), v.number(1), v.number(1)]),
    (recruitment.add, lambda v: [v.recruit()]),
    (recruitment.revise, lambda v: [v.known("Gar"), recruitment.Particulars(**v.particulars())]),
    (strikes.strike, lambda v: [v.known("Gar"), v.known("Foe"), v.rolls(), [v.known("Keen Edge")]]),
    (strikes.resist, lambda v: [v.known("Gar"), v.known("magic"), v.number(1, 0), v.number(5, 1, 20)]),
]


@pytest.fixture(scope="module")
def ready(_cadets):
    """A campaign in which every one of the calls is allowed."""
    play = _cadets.copy()
    play.do(session_changes.start_session, None)
    play.do(counters.award, ADA, {"xp": 10_000})
    play.do(advancement.level_up, "Ada", ["STR"], "Infantry")
    play.do(advancement.level_up, "Ada", [], "Sage")
    play.do(advancement.level_up, "Ada")
    play.do(abilities.learn, "Ada", "Mend")
    play.catalog('[[battle-values.item]]\nname = "Tonic"\nheal = { HP = "1d4" }')
    play.do(trade.grant, "Ada", "Ox Charm")
    play.do(trade.grant, "Ada", "Training Sabre")
    play.do(equipment.equip, "Ada", "Training Sabre")
    play.do(effects.add, ADA, "Blessed")
    play.do(effects.add, ADA, "Marked", secret=True)
    play.do(deployment.deploy, named("Ben"), "Marsh")
    play.do(sites.approve, "Post")
    play.do(enroll, "Cy")
    play.do(add, "Foe")
    play.do(add, "Gar", tp_rolls=[4])
    play.do(battle_levels.learn, "Gar", "Keen Edge")
    play.do(trade.grant, "Gar", "Tonic")
    play.do(cards.write, "Gar", "Field", "Cheap Sword", "Warded Mail")
    return play


def what_becomes_of(play, operation, *arguments, **circumstances):
    """A rule's refusal is not enough for a value out of range, since a ruling could overrule it."""
    play, head = play.copy(), play.log.head
    try:
        play.record(operation, *arguments, **circumstances)
    except InputError:
        return "bad input" if play.log.head == head else "recorded in part"
    except Refused:
        return "left to the rules"
    except Exception as error:
        return repr(error)
    return "accepted"


@pytest.mark.parametrize(("operation", "arguments"), CALLS, ids=[operation.__name__ for operation, _ in CALLS])
def test_each_bad_value_is_bad_input_and_records_nothing(ready, operation, arguments):
    ready.copy().record(operation, *arguments(good := Values()))
    fates = {
        f"value {place + 1} as {bad!r:.20}": what_becomes_of(ready, operation, *arguments(Values(place, bad)))
        for place, bad_values in enumerate(good.bad_at)
        for bad in bad_values
    }
    assert fates
    assert {spoiled: fate for spoiled, fate in fates.items() if fate != "bad input"} == {}


@pytest.mark.parametrize(
    "circumstances",
    [
        *({remark: bad} for remark in ("note", "gm_note", "ruling") for bad in ("x" * 10_001, "a\x1b[2J")),
        {"ruling": " "},
        *({number: bad} for number in ("session", "before", "replace") for bad in (0, -1, 999)),
    ],
    ids=lambda circumstances: f"{circumstances!r:.24}",
)
def test_so_is_a_bad_circumstance(ready, circumstances):
    assert what_becomes_of(ready, pools.recover, ADA, **circumstances) == "bad input"


@pytest.mark.parametrize(
    "arguments", [(" ", "real", None), ("x" * 201, "real", None), ("T", "banana", None), ("T", "real", "banana")]
)
def test_so_is_a_bad_founding(arguments):
    with pytest.raises(InputError):
        Play.founded(**dict(zip(("name", "calendar", "first_game"), arguments, strict=True)))


def test_every_operation_is_among_the_calls():
    modules = [import_module(each.name) for each in pkgutil.walk_packages(projections.__path__, "projections.")]
    operations = {
        function
        for module in modules
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if not name.startswith("_")
        and (types := function.__annotations__).get("draft") is Draft
        and types.get("return") == list[Deed]
    }
    subjects = [import_module(f"{__package__}.{path.stem}") for path in Path(__file__).parent.glob("test_ranges*.py")]
    # One takes no value, and the other is tried through `award`, which finds its streams.
    tried = {
        session_changes.end_session,
        counters.shares,
        *(operation for each in subjects for operation, _ in each.CALLS),
    }
    assert trade.buy in operations
    assert sorted(f"{each.__module__}.{each.__name__}" for each in operations - tried) == []
