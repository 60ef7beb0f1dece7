"""A command refuses what is out of range by itself, whoever calls it."""

from importlib import import_module
from pathlib import Path

import pytest

from cli.invocation.menu import VERB_OF
from ledger.errors import InputError
from projections.application.assembly import REGISTRY
from projections.basics.violations import Refused
from projections.engine.commands import AddGame, Amend, LoadCatalog, ResumeSession, StartSession, Void
from projections.games.academy.commands import Certify, Defend, Enroll, MakeAttack, Manner, Rest, Retrain, Unlock
from projections.games.battle_values.commands import (
    AddFighter,
    BeginDay,
    DamageFighters,
    MakeStrike,
    Repair,
    Resist,
    SetMastery,
    Wield,
    WriteCard,
)
from projections.mechanics.counters import Award, Spend
from projections.mechanics.effects import AddEffect, EndEffect
from projections.mechanics.equipment import Equip, Unequip
from projections.mechanics.gifts import Give
from projections.mechanics.party import Who
from projections.mechanics.places import Arrive, Deploy, Return
from projections.mechanics.pools import Damage, Heal, Recover
from projections.mechanics.rule_changes import SetRule
from projections.mechanics.secrecy import Hide, Reveal
from projections.mechanics.sites import ApproveSite, CloseSite
from projections.mechanics.status import Approve, Reject, Retire
from projections.mechanics.trade import Buy, Drop, Grant, Sell
from projections.mechanics.verbs import Learn, Train, Use
from projections.story.session_changes import EndSession
from tests.academy import cadets
from tests.academy.cadets import ADA, EVEN, enroll
from tests.battle_values import fighters
from tests.battle_values.fighters import PLAIN, add
from tests.play import Play, named

MOST = 10**12
# The definition of a weapon that nobody has.
SOME_ENTRY = 15
AN_AWARD = 24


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
        return Manner(element=self.known("fire"), d20=self.number(5, 1, 20))

    def application(self):
        return Enroll(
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
        return cadets.revise(
            self.known("Cy"),
            name=self.name("Adela"),
            squad=self.known("sage"),
            species=self.known("brute"),
            element=self.known("fire"),
            scores={self.known("CON"): self.number(12)},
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
        return AddFighter(level=self.number(1, 1, 1000), **rolls, **self.particulars())

    def fighter_revision(self):
        wanted = self.particulars()
        return fighters.revise(self.known("Gar"), profile={key: wanted.pop(key) for key in ("player", "bio")}, **wanted)

    def rolls(self):
        return (self.number(5, 1, 20), self.number(2, 1, 4), self.number(5, 1, 20))

    def item(self):
        return {"name": self.name("Rope"), "kind": self.known("supply"), "price": self.number(1, 0)}


def as_it_is(command):
    return command


# Each command, with arguments that it accepts.
CALLS = [
    (LoadCatalog, lambda v: [{v.known("academy"): {v.known("item"): [v.item()]}}]),
    (StartSession, lambda v: [v.name("The ford")]),
    (ResumeSession, lambda v: [v.number(1, 1, 1)]),
    (Void, lambda v: [[v.one_of(SOME_ENTRY, -1, 0, 999, MOST**2)], False]),
    (Amend, lambda v: [v.one_of(AN_AWARD, -1, 0, 999), [v.known("Ada")], {"amounts": {"xp": v.number(20_000)}}]),
    (SetRule, lambda v: [v.known("xp_per_level"), v.one_of(5, -1, MOST + 1, 1.5, True, "banana")]),
    (SetRule, lambda v: ["level_cap", v.number(5, 1, 1000)]),
    (SetRule, lambda v: ["critical", v.one_of(1.5, -0.5, 101, float("nan"), True, "banana")]),
    (SetRule, lambda v: ["modifier_rounding", v.known("down")]),
    (SetRule, lambda v: ["same_stat_training", v.one_of(False, 2, "banana")]),
    (AddGame, lambda v: [v.known("academy")]),
    (ApproveSite, lambda v: [v.name("Temple"), v.known("other")]),
    (CloseSite, lambda v: [v.known("Post")]),
    (Use, lambda v: [v.known("Gar"), v.known("Tonic"), [v.known("Foe")], v.number(1, 1, 4)]),
    (Award, lambda v: [v.who("Ada"), v.amounts("xp", -MOST)]),
    (Award, lambda v: [Who((), True, None, [v.known("Ben")], v.known("academy")), v.one_of({"xp": 1}, {})]),
    (Award, lambda v: [Who(operation=v.known("Marsh")), {"xp": 1}]),
    (Spend, lambda v: [v.known("Ada"), v.amounts("credits")]),
    (Spend, lambda v: [v.known("Gar"), v.amounts("tp")]),
    (AddEffect, lambda v: [v.who("Ada"), v.name("Cursed"), [(v.known("STR"), v.number(1))]]),
    (AddEffect, lambda v: [ADA, "Cursed", [], None, False, v.number(2, 1), [(v.known("HP"), v.number(-1))]]),
    (EndEffect, lambda v: [v.who("Ada"), v.known("Blessed")]),
    (Equip, lambda v: [v.known("Ada"), v.known("Ox Charm")]),
    (Unequip, lambda v: [v.known("Ada"), v.known("Training Sabre")]),
    (Give, lambda v: [v.known("Ada"), v.known("Ben"), v.known("Ox Charm"), v.number(1, 1), v.amounts("credits")]),
    (Give, lambda v: [v.one_of("Ada", "", "Ben"), v.one_of("Ben", ""), v.one_of("Ox Charm", None, "")]),
    (Damage, lambda v: [v.who("Ada"), v.amounts("hp")]),
    (Heal, lambda v: [v.who("Gar"), v.amounts("hp")]),
    (Recover, lambda v: [v.who("Ada")]),
    (Hide, lambda v: [v.known("Ada"), v.known("Blessed")]),
    (Reveal, lambda v: [v.known("Ada"), v.known("Marked")]),
    (Approve, lambda v: [[v.known("Cy")]]),
    (Retire, lambda v: [v.who("Ada")]),
    (Buy, lambda v: [v.known("Ada"), v.known("Ration"), v.number(1, 1)]),
    (Buy, lambda v: ["Ada", v.name("Rope"), 1, v.one_of(5, -1000, MOST + 1, 1.5, "banana")]),
    (Sell, lambda v: [v.known("Ada"), v.known("Ox Charm"), v.number(1, 1), v.number(5, 0)]),
    (Grant, lambda v: [v.known("Ada"), v.name("Rope"), v.number(1, 1)]),
    (Drop, lambda v: [v.known("Ada"), v.known("Ox Charm"), v.number(1, 1)]),
    (Learn, lambda v: [v.known("Ada"), v.known("Sword Drill")]),
    (Use, lambda v: [v.known("Ada"), v.known("Mend")]),
    (cadets.level_up, lambda v: [v.known("Ada"), [v.known("STR")], v.known("Sage")]),
    (Train, lambda v: [v.known("Ada"), v.one_of([v.known("STR")], [])]),
    (Certify, lambda v: [v.known("Ada"), v.known("Sage")]),
    (Unlock, lambda v: [v.known("Ada"), v.known("Chemist")]),
    (MakeAttack, lambda v: [v.known("Ada"), v.known("Ben"), v.manner(), v.known("Training Sabre"), v.number(1)]),
    (MakeAttack, lambda v: ["Ada", None, Manner(), None, 0, v.number(5)]),
    (Defend, lambda v: [v.known("Ada"), v.number(5), v.manner()]),
    (Deploy, lambda v: [v.who("Ada"), v.name("Hills")]),
    (Arrive, lambda v: [v.who("Ben"), v.known("Post")]),
    (Arrive, lambda v: [named("Ben"), v.name("Temple"), False, v.known("other")]),
    (Return, lambda v: [v.who("Ben")]),
    (as_it_is, lambda v: [v.application()]),
    (Reject, lambda v: [v.known("Cy")]),
    (Rest, lambda v: [v.known("Ada"), v.number(1, 1, 4)]),
    (Retrain, lambda v: [v.known("Ada"), [v.known("STR")], [v.known("Sage")], [v.known("Mend")]]),
    (as_it_is, lambda v: [v.revision()]),
    (fighters.level_up, lambda v: [v.known("Gar"), v.number(1, 1, 4), v.number(1, 1, 4), v.number(1, 0)]),
    (fighters.level_up, lambda v: ["Gar", 1, 1, 0, [v.known("Quick Draw")]]),
    (Learn, lambda v: [v.known("Gar"), v.known("Quick Draw")]),
    (WriteCard, lambda v: [v.known("Gar"), v.name("Spare"), v.known("Knife"), v.known("Warded Mail")]),
    (Wield, lambda v: [v.known("Gar"), v.name("Field")]),
    (WriteCard, lambda v: [v.known("Gar"), v.name("Field"), None, None, True]),
    (DamageFighters, lambda v: [v.who("Gar"), {}, v.number(1, 0)]),
    (Repair, lambda v: [v.known("Gar"), v.known("Warded Mail"), v.number(1, 0)]),
    (Use, lambda v: [v.known("Gar"), v.known("Keen Edge")]),
    (BeginDay, lambda v: [[v.known("Gar")]]),
    (SetMastery, lambda v: [v.known("Gar"), v.name("axe"), v.number(1), v.number(1)]),
    (as_it_is, lambda v: [v.recruit()]),
    (as_it_is, lambda v: [v.fighter_revision()]),
    (MakeStrike, lambda v: [v.known("Gar"), v.known("Foe"), *v.rolls(), [v.known("Keen Edge")]]),
    (Resist, lambda v: [v.known("Gar"), v.number(1, 0), v.one_of(True, False), False, v.number(5, 1, 20)]),
]


@pytest.fixture(scope="module")
def ready(_cadets):
    """A campaign in which every one of the calls is allowed."""
    play = _cadets.copy()
    play.do(StartSession, None)
    assert play.do(Award, ADA, {"xp": 10_000}) == AN_AWARD
    play.do(cadets.level_up, "Ada", ["STR"], "Infantry")
    play.do(cadets.level_up, "Ada", [], "Sage")
    play.do(cadets.level_up, "Ada")
    play.do(Learn, "Ada", "Mend")
    play.catalog('[[battle-values.item]]\nname = "Tonic"\nheal = { HP = "1d4" }')
    play.do(Grant, "Ada", "Ox Charm")
    play.do(Grant, "Ada", "Training Sabre")
    play.do(Equip, "Ada", "Training Sabre")
    play.do(AddEffect, ADA, "Blessed")
    play.do(AddEffect, ADA, "Marked", secret=True)
    play.do(Deploy, named("Ben"), "Marsh")
    play.do(ApproveSite, "Post")
    play.do(enroll, "Cy")
    play.do(add, "Foe")
    play.do(add, "Gar", tp_rolls=[4])
    play.do(Learn, "Gar", "Keen Edge")
    play.do(Grant, "Gar", "Tonic")
    play.do(WriteCard, "Gar", "Field", "Cheap Sword", "Warded Mail")
    return play


def what_becomes_of(play, command, *arguments, **circumstances):
    """A rule's refusal is not enough for a value out of range, since a ruling could overrule it."""
    play, head = play.copy(), play.log.head
    try:
        play.record(command, *arguments, **circumstances)
    except InputError:
        return "bad input" if play.log.head == head else "recorded in part"
    except Refused:
        return "left to the rules"
    except Exception as error:
        return repr(error)
    return "accepted"


@pytest.mark.parametrize(("command", "arguments"), CALLS, ids=[command.__name__ for command, _ in CALLS])
def test_each_bad_value_is_bad_input_and_records_nothing(ready, command, arguments):
    ready.copy().record(command, *arguments(good := Values()))
    fates = {
        f"value {place + 1} as {bad!r:.20}": what_becomes_of(ready, command, *arguments(Values(place, bad)))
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
    assert what_becomes_of(ready, Recover, ADA, **circumstances) == "bad input"


@pytest.mark.parametrize(
    "arguments", [(" ", "real", None), ("x" * 201, "real", None), ("T", "banana", None), ("T", "real", "banana")]
)
def test_so_is_a_bad_founding(arguments):
    with pytest.raises(InputError):
        Play.founded(**dict(zip(("name", "calendar", "first_game"), arguments, strict=True)))


def test_every_command_is_among_the_calls():
    subjects = [import_module(f"{__package__}.{path.stem}") for path in Path(__file__).parent.glob("test_ranges*.py")]
    tried = {type(command(*arguments(Values()))) for each in subjects for command, arguments in each.CALLS}
    typed = {each for each in VERB_OF if isinstance(each, type) and REGISTRY.handlers[each]}
    # It takes no value.
    assert typed - tried == {EndSession}
