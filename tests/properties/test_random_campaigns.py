"""Random campaigns, played against the independent model in `model.py`."""

import json
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.gm import GM
from tests.properties.model import PRICES, UNWAIVABLE, Fact, play, standing

NAMES = ["Ada", "Ben"]
LAST_DAY = 9
ON = st.integers(1, LAST_DAY)
DEEDS = st.one_of(
    st.tuples(st.just("award"), st.just("xp"), st.sampled_from([500, 1000, 3000, -500])),
    st.tuples(st.just("award"), st.sampled_from(["jp", "credits"]), st.sampled_from([-700, -100, 300])),
    st.tuples(st.just("spend"), st.sampled_from(["jp", "credits"]), st.sampled_from([100, 700])),
    st.sampled_from([("level-up",), ("level-up",), ("train",), ("certify",), ("equip",)]),
    st.sampled_from([("deploy",), ("arrive", False), ("arrive", True)]),
    st.tuples(st.sampled_from(["buy", "buy", "sell", "give"]), st.sampled_from(list(PRICES))),
    st.tuples(st.just("bless"), st.integers(-3, 3), st.integers(0, 3)),
)
# Hypothesis leaves whole rules out of a campaign, so each one opens with all of these in some order.
OPENING = [
    *[("level-up",), ("train",), ("certify",), ("award", "xp", 3000), ("deploy",), ("deploy",), ("level-up",)],
    *[("arrive", True), ("level-up",), ("arrive", False), ("level-up",), ("certify",), ("certify",), ("train",)],
    *[("equip",), ("buy", "Ox Charm"), ("equip",), ("equip",), ("spend", "credits", 700), ("spend", "jp", 2500)],
]


def on(day):
    return f"2026-02-{day:02}"


def words_for(who, what):
    other = NAMES[who == "Ada"]
    match what:
        case "award" | "spend" as verb, unit, amount:
            return f"{verb} {who} --{unit} {amount}"
        case "arrive", is_stopover:
            return f"arrive {who} --at 'Mantodean Academy' {'--stopover' * is_stopover}"
        case "give", item:
            return f"give {who} {other} '{item}'"
        case "buy" | "sell" as verb, item:
            return f"{verb} {who} '{item}'"
        case "bless", bonus, last_day:
            return f"effect add {who} Blessed --mod STR={bonus} --until {on(last_day)}"
    extras = {"deploy": "--to Marsh", "train": "STR", "certify": "Sage", "equip": "'Ox Charm'"}
    return f"{what[0]} {who} {extras.get(what[0], '')}"


class RandomCampaign(RuleBasedStateMachine):
    def __init__(self, template, rules_met):
        super().__init__()
        self.rules_met = rules_met
        self.folder = Path(tempfile.mkdtemp(dir=template.folder))
        self.gm = GM(shutil.copy(template.location, self.folder), self.folder)
        self.rows = self.gm.rows()
        self.facts, self.voided, self.excused, self.undoable = [], set(), {}, []
        self.has_rulings = False

    def teardown(self):
        assert self.gm.json("verify")["ok"]
        shutil.rmtree(self.folder)

    @property
    def next_seq(self):
        return len(self.rows) + 1

    def attempt(self, line, facts, voided, ruled=False):
        """The ledger must accept or refuse exactly as the model does, and for the same reasons."""
        before, after = (play(standing(*state), NAMES)[2] for state in ((self.facts, self.voided), (facts, voided)))
        excuses = {pair for fact in standing(facts, voided) for pair in self.excused.get(fact.seq, ())}
        caused = after - before - excuses
        blocking = {pair for pair in caused if not ruled or pair[1] in UNWAIVABLE}
        sheets = self.gm.roster()
        answer = self.gm.type(f"{line} --json" + " --ruling Fiat" * ruled)
        assert answer.code == bool(blocking), (line, answer, blocking)
        if blocking:
            reasons = {(each["entry"], each["rule"]) for each in json.loads(answer.out)["refused"]}
            assert reasons == {(seq if seq < self.next_seq else None, rule) for seq, rule in blocking}
            assert self.gm.rows() == self.rows
            self.rules_met |= {rule for _, rule in blocking}
            return
        self.excused[self.next_seq] = caused
        self.has_rulings |= ruled
        if line != "undo":
            self.undoable.append((self.facts, self.voided, sheets))
        self.facts, self.voided = facts, voided

    def facts_for(self, who, what, day, place):
        seq = self.next_seq
        if what[0] == "level-up":
            earlier = [fact for fact in standing(self.facts, self.voided) if (fact.day, fact.place) < (day, place)]
            sheets, rules, _ = play(earlier, NAMES)
            what = "level-up", sheets[who].level + 1, sheets[who].level * rules["xp_per_level"]
        if what[0] == "bless":
            what = "bless", what[1], day + what[2]
        if what[0] == "give":
            received = Fact(seq + 1, day, seq + 1, NAMES[who == "Ada"], ("receive", what[1]), seq)
            return [Fact(seq, day, place, who, what, seq + 1), received]
        return [Fact(seq, day, place, who, what)]

    @initialize(who=st.sampled_from(NAMES), deeds=st.permutations(OPENING))
    def open_with_a_bit_of_everything(self, who, deeds):
        self.record(who, [(what, 1 + index * LAST_DAY // len(deeds)) for index, what in enumerate(deeds)], 0)

    @rule(
        who=st.sampled_from(NAMES),
        deeds=st.lists(st.tuples(DEEDS, ON), min_size=1, max_size=3),
        luck=st.integers(0, 11),
    )
    def record(self, who, deeds, luck):
        for what, day in deeds:
            new = self.facts_for(who, what, day, self.next_seq)
            # The model does not follow what a ruled class level does to later ones.
            ruled = luck == 11 and what[0] in ("level-up", "deploy", "award") and not self.certified()
            if what[0] != "certify" or not self.has_rulings:
                self.attempt(f"{words_for(who, new[0].what)} --on {on(day)}", self.facts + new, self.voided, ruled)
            self.rows_only_grow()

    def certified(self):
        return any(fact.what[0] == "certify" for fact in self.facts)

    @rule(who=st.sampled_from(NAMES), day=st.integers(1, LAST_DAY - 1))
    def earn_a_level(self, who, day):
        self.record(who, [(("award", "xp", 3000), day), (("level-up",), day + 1)], 0)

    @rule(
        change=st.sampled_from([("xp_per_level", 500), ("xp_per_level", 2000), ("level_cap", 2), ("level_cap", 9)]),
        day=ON,
    )
    def change_a_rule(self, change, day):
        fact = Fact(self.next_seq, day, self.next_seq, "", ("rule", *change))
        self.attempt(f"rules set academy.{change[0]} {change[1]} --on {on(day)}", [*self.facts, fact], self.voided)

    def pick(self, index, wanted=lambda fact: True):
        candidates = [fact for fact in standing(self.facts, self.voided) if wanted(fact)]
        return candidates[index % len(candidates)] if candidates else None

    @rule(index=st.integers(0, 99))
    def void(self, index):
        if fact := self.pick(index):
            self.attempt(f"void {fact.seq}", self.facts, self.voided | {fact.seq, fact.partner})

    @rule(index=st.integers(0, 99), what=DEEDS.filter(lambda what: what[0] not in ("give", "certify")))
    def replace(self, index, what):
        if old := self.pick(index, lambda fact: fact.who and not fact.partner and not self.excused.get(fact.seq)):
            new = self.facts_for(old.who, what, old.day, old.place)
            self.attempt(f"{words_for(old.who, new[0].what)} --replace {old.seq}", self.facts + new, self.voided)

    @rule(index=st.integers(0, 99), day=ON)
    def redate(self, index, day):
        if old := self.pick(index, lambda fact: fact.seq == fact.place):
            moved = [replace(fact, day=day) if fact.seq in (old.seq, old.partner) else fact for fact in self.facts]
            self.attempt(f"redate {old.seq} --on {on(day)}", moved, self.voided)

    @precondition(lambda self: self.undoable)
    @rule()
    def undo(self):
        facts, voided, sheets = self.undoable[-1]
        self.attempt("undo", facts, voided)
        if self.facts is facts and self.voided is voided:
            self.undoable.pop()
            assert self.gm.roster() == sheets
        else:
            assert self.has_rulings

    @invariant()
    def rows_only_grow(self):
        rows = self.gm.rows()
        assert rows[: len(self.rows)] == self.rows
        self.rows = rows

    @invariant()
    def sheets_match_the_model(self):
        for day in (LAST_DAY // 2, LAST_DAY):
            sheets, _, broken = play([fact for fact in standing(self.facts, self.voided) if fact.day <= day], NAMES)
            assert self.has_rulings or not broken
            for sheet in self.gm.roster(f"--as-of {on(day)}"):
                model = sheets[sheet["name"]]
                for key in ("level", "xp", "jp", "credits", "class_credits"):
                    assert sheet[key] == getattr(model, key), key
                assert sheet["stats"]["STR"] == model.strength(day)
                assert sum(sheet["classes"].values()) == model.class_levels <= sheet["level"]
                assert bool(sheet["operation"]) == model.deployed
                held = {each["item"]: each["quantity"] for each in sheet["inventory"]}
                assert held == {item: count for item, count in model.items.items() if count}


def test_random_campaigns_agree_with_the_model(academy):
    rules_met = set()
    run_state_machine_as_test(
        lambda: RandomCampaign(academy, rules_met), settings=settings(max_examples=20, stateful_step_count=25)
    )
    assert rules_met >= {"mid-operation", "training-site", "one-class-level", "no-class-credits", "not-owned"}
    assert rules_met >= {"not-enough-xp", "not-enough-jp", "not-enough-credits"}
