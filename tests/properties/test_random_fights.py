"""Random fights, with corrections, against a turn order that ticks one step at a time and shares no code."""

import json
from collections import Counter
from dataclasses import dataclass, field, replace
from random import Random

import pytest
from attrs import evolve

from projections.fights import mustering
from tests.gm import EVEN, PLAIN
from tests.properties import views

CATALOG = """
[[academy.foe]]
name = "Wolf"
values = { HP = 12, AP = 7, attack = 12 }
[[academy.foe]]
name = "Slug"
values = { HP = 20, AP = 6, attack = 12 }
[[academy.ability]]
name = "Brood"
starting = true
ap = 170
[[battle-values.weapon]]
name = "Club"
type = "club"
damage = "1d12"
[[battle-values.foe]]
name = "Wolf"
values = { HP = 12, initiative = 2 }
damage = "1d12+1"
[[battle-values.foe]]
name = "Slug"
values = { HP = 20, initiative = 1 }
damage = "1d12+1"
"""
PARTY = ("Ada", "Ben")
FOES = {"Wolf 1": 12, "Wolf 2": 12, "Slug": 20}
SEEDS = 3
LATECOMER = "Wolf 3"


class ActedWhileDown(Exception):
    pass


@dataclass(frozen=True)
class Deed:
    kind: str
    who: str
    target: str = ""
    amount: int = 0
    in_turn: bool = False
    # An effect's speed, turns, and HP lost on each.
    terms: tuple = ()
    # As they were recorded: whether the turn counts for the actor's effect, if that acted late, and whose acted next.
    counts: bool = True
    late: bool = False
    starts: tuple = ()
    seq: int = field(default=0, compare=False)


class Table:
    def __init__(self, deeds):
        self.most = dict.fromkeys(PARTY, self.party_hp) | FOES
        self.hp, self.effects, self.meters = dict(self.most), {}, Counter()
        self.queue, self.round, self.turn, self.stung = [], 0, None, set()
        # Whom each who has put a turn off waits for, or None once it is due.
        self.waiting = {}
        self.pass_on()
        for deed in deeds:
            self.act(deed)
            for who in deed.starts:
                self.pass_on()
                self.sting(who)
            self.pass_on()

    def speed(self, who):
        return self.speeds[who.split()[0]] + (self.effects[who][0] if who in self.effects else 0)

    def change(self, who, amount):
        self.hp[who] = max(0, min(self.most[who], self.hp[who] + amount))
        if not self.hp[who]:
            self.meters[who], self.turn = 0, None if self.turn == who else self.turn
            self.stung.discard(who)
            self.stop_waiting_for(who)

    def stop_waiting_for(self, who):
        self.waiting = {each: None if other == who else other for each, other in self.waiting.items() if each != who}

    def sting(self, who):
        if who in self.effects and who not in self.stung and self.hp[who]:
            self.stung.add(who)
            self.change(who, -self.effects[who][2])

    def is_owed_a_sting(self):
        return bool(self.began_under) and self.turn in self.effects and self.turn not in self.stung

    def pass_on(self):
        if not self.turn and any(self.hp.values()):
            due = [who for who, other in self.waiting.items() if not self.hp.get(other)]
            self.turn = due[0] if due else self.next()
            if not due:
                self.waiting.pop(self.turn, None)
            self.began_under = self.effects.get(self.turn)

    def act(self, deed):
        if deed.kind in ("hit", "pass", "rest", "use", "delay") and not self.hp[deed.who]:
            raise ActedWhileDown
        if deed.kind == "join":
            self.most[LATECOMER] = self.hp[LATECOMER] = 12
        elif deed.kind == "delay":
            if self.waiting.pop(deed.who, "not") == "not":
                self.spend(deed)
            last = deed.target
            while last in self.waiting:
                last = self.waiting[last]
            if last == deed.who:
                self.stop_waiting_for(deed.who)
            self.waiting[deed.who], self.turn = deed.target, None
        elif deed.kind == "leave":
            self.stop_waiting_for(deed.who)
            del self.hp[deed.who]
            self.effects.pop(deed.who, None)
            self.queue = [who for who in self.queue if who != deed.who]
            self.turn = None if self.turn == deed.who else self.turn
        elif deed.kind == "effect":
            self.effects[deed.who] = [*deed.terms]
        elif deed.amount:
            self.change(deed.target or deed.who, -deed.amount if deed.kind in ("hit", "damage") else deed.amount)
        if deed.in_turn:
            if deed.late:
                self.sting(deed.who)
            (self.spend_late if deed.who in self.waiting else self.spend)(deed)
            self.stop_waiting_for(deed.who)
            self.turn = None
            if deed.counts:
                self.sting(deed.who)
            self.stung.discard(deed.who)
            self.change(deed.who, 0)
            if deed.counts and (effect := self.effects.get(deed.who)):
                effect[1] -= 1
                if not effect[1]:
                    del self.effects[deed.who]

    def spend_late(self, deed):
        self.meters[deed.who] -= {"rest": -20, "use": 70}.get(deed.kind, 0)

    def decided(self, deed):
        """The deed as it is to be recorded now. It uses this table up."""
        if deed.in_turn:
            deed = replace(deed, counts=self.effects.get(deed.who) is self.began_under, late=self.is_owed_a_sting())
        self.act(deed)
        starts = []
        while deed.kind in ("hit", "pass", "rest", "use", "leave", "delay"):
            self.pass_on()
            if not self.is_owed_a_sting():
                break
            starts.append(self.turn)
            self.sting(self.turn)
        return replace(deed, starts=tuple(starts))


class Meters(Table):
    party_hp, modifier, kinds = 32, "AP", ("rest", "use")
    speeds = {"Ada": 6, "Ben": 6, "Wolf": 7, "Slug": 6}  # noqa: RUF012
    opening = tuple(f"enroll {name} --squad sage {EVEN} --approve" for name in PARTY)

    def next(self):
        speeds = {who: max(1, self.speed(who)) for who in self.hp if self.hp[who]}
        while all(self.meters[who] < 100 for who in speeds):
            self.meters.update(speeds)
        return sorted(speeds, key=lambda who: (-self.meters[who], -speeds[who], who not in PARTY))[0]

    def spend(self, deed):
        while self.hp[deed.who] and self.meters[deed.who] < 100:
            self.meters.update(
                {who: max(1, self.speed(who)) for who in self.hp if self.hp[who] and self.meters[who] < 100}
            )
        self.meters[deed.who] -= {"rest": 80, "use": 170}.get(deed.kind, 100)

    @staticmethod
    def dealing(damage):
        """Every attack total is 12, and every defense 16."""
        return f"--d20 10 --bonus {damage + 4}"


class Rounds(Table):
    party_hp, modifier, kinds = 15, "initiative", ()
    speeds = {"Ada": 1, "Ben": 1, "Wolf": 2, "Slug": 1}  # noqa: RUF012
    opening = (
        *(f"fighter add {name} {PLAIN} --hp-roll 4" for name in PARTY),
        *(f"fighter card {name} Field --weapon Club" for name in PARTY),
    )

    def new_round(self):
        self.round += 1
        self.queue = sorted(self.hp, key=lambda who: (-self.speed(who), who not in PARTY))

    def next(self):
        while True:
            if not self.queue:
                self.new_round()
            if self.hp[self.queue[0]]:
                break
            del self.queue[0]
        return self.queue[0]

    def spend(self, deed):
        if deed.who not in self.queue:
            self.new_round()
        self.queue.remove(deed.who)

    @staticmethod
    def dealing(damage):
        return f"--d20 19 --damage-roll {damage - 1}"


def line_of(deed, game):
    who, by = f'"{deed.who}"', "" if deed.in_turn else f' --by "{deed.who}"'
    match deed.kind:
        case "hit":
            return f'fight hit "{deed.target}" {game.dealing(deed.amount)}{by}'
        case "damage" | "heal":
            return f"{deed.kind} {who} --hp {deed.amount}"
        case "delay":
            return f'fight delay --after "{deed.target}"'
        case "leave":
            return f"fight leave {who}"
        case "effect":
            speed, turns, loss = deed.terms
            return f"effect add {who} Hex --mod {game.modifier}={speed} --turns {turns} --each-turn HP={-loss}"
    others = {"pass": "pass", "rest": f"rest --d4 {deed.amount}", "use": "use Brood"}
    return "fight join --foe Wolf" if deed.kind == "join" else f"fight {others[deed.kind]}{by}"


def draw(luck, table):
    who, kind = (
        luck.choice(list(table.hp)),
        luck.choice(["hit"] * 5 + ["pass", "heal", "damage", "effect", *table.kinds]),
    )
    if LATECOMER not in table.most and luck.random() < 0.05:
        return Deed("join", LATECOMER)
    if len(table.hp) > 4 and luck.random() < 0.04:
        return Deed("leave", luck.choice([who, table.turn or who]))
    if kind == "effect":
        return Deed(kind, who, terms=(luck.choice([-9, -1, 1, 4]), luck.randint(1, 3), luck.choice([1, 6])))
    if kind in ("heal", "damage") or not table.turn:
        return Deed("damage" if kind == "damage" else "heal", who, amount=luck.randint(3, 14))
    if luck.random() < 0.2 and (others := [each for each in table.hp if table.hp[each] and each != table.turn]):
        return Deed("delay", table.turn, luck.choice(others))
    in_turn = luck.random() < 0.85
    who = table.turn if in_turn else luck.choice([who, min(table.hp, key=table.hp.get)])
    if kind == "hit":
        return Deed(kind, who, luck.choice([each for each in table.hp if each != who]), luck.randint(2, 9), in_turn)
    kind = "pass" if kind == "use" and who not in PARTY else kind
    return Deed(kind, who, amount=2 * (kind == "rest"), in_turn=in_turn)


def weight(deeds, index):
    """A hit on somebody who acts later is the likeliest to be refused when it is made harder."""
    return 1 + 5 * any(later.in_turn and later.who == deeds[index].target for later in deeds[index:])


def correction(luck, deeds, game):
    """Of a deed that some turn has followed, so that all after it stays as recorded."""
    last_turn = max((index for index, deed in enumerate(deeds) if deed.in_turn), default=0)
    if not (choices := [index for index in range(last_turn) if deeds[index].kind not in ("join", "leave")]):
        return None
    deed = deeds[index := luck.choices(choices, [weight(deeds, each) for each in choices])[0]]
    if deed.kind == "hit" and not deed.late and luck.random() < 0.7:
        amended = replace(deed, amount=luck.choice([2, 13, 13]))
        return f"amend {deed.seq} {game.dealing(amended.amount)}", [*deeds[:index], amended, *deeds[index + 1 :]]
    if deed.kind == "effect" and luck.random() < 0.5:
        amended = replace(deed, terms=(luck.choice([-4, 5]), deed.terms[1], luck.choice([2, 9])))
        options = f"--mod {game.modifier}={amended.terms[0]} --each-turn HP={-amended.terms[2]}"
        return f"amend {deed.seq} {options}", [*deeds[:index], amended, *deeds[index + 1 :]]
    return f"void {deed.seq}", deeds[:index] + deeds[index + 1 :]


def assert_the_players_board_agrees(gm, table):
    board = gm.json("fight board --players")
    assert board["turn"] == table.turn
    seen = {each["name"]: (each["current"].get("HP"), each["down"]) for each in board["combatants"]}
    assert seen == {who: (hp if who in PARTY else None, not hp) for who, hp in table.hp.items()}


def play(gm, game, seed):
    luck, deeds, met, transcript, amended = Random(seed), [], Counter(), [], set()
    gm.given(*game.opening, "fight start --foe Wolf=2 --foe Slug")
    undone = None
    for _ in range(45):
        after, chance, deed = None, luck.random(), None
        if chance < 0.08 and undone is not None:
            line, after = "undo", undone
        elif chance < 0.25 and (found := correction(luck, [*deeds], game)):
            line, after = found
            if line.split()[1] in amended:
                continue
            amended.add(line.split()[1])
        else:
            line = line_of(deed := draw(luck, game(deeds)), game)
        transcript.append(line)
        answer = gm.type(f"{line} --json")
        if deed and deed.kind == "delay" and "does not act before" in answer.err:
            continue
        try:
            after = [*deeds, game(deeds).decided(deed)] if deed else after
            table = game(after)
        except ActedWhileDown:
            assert answer.code == 1, transcript
            assert {each["rule"] for each in json.loads(answer.out)["refused"]} == {"down"}, transcript
            met[f"a refused {'action' if deed else 'correction'}"] += 1
            continue
        assert answer.code == 0, (answer.err, transcript)
        said, board = json.loads(answer.out), gm.json("fight board")
        if deed:
            after[-1] = replace(after[-1], seq=said["entries"][0]["seq"])
            met.update({"a turn's start": len(after[-1].starts), "a late start": after[-1].late, deed.kind: 1})
        undone, deeds = None if line == "undo" else deeds, after
        met[line.split()[0]] += 1
        places = {each["name"]: each for each in board["combatants"]}
        assert said["turn"] == board["turn"] == table.turn, transcript
        assert {who: each["current"]["HP"] for who, each in places.items()} == table.hp, transcript
        if len(transcript) % 9 == 0:
            views.all_agree(gm)
            assert_the_players_board_agrees(gm, table)
        left = {who: each["effects"][0]["turns"] for who, each in places.items() if each["effects"]}
        assert left == {who: effect[1] for who, effect in table.effects.items()}, transcript
        if game is Meters:
            assert all(each["order"]["meter"] == table.meters[who] for who, each in places.items()), transcript
        else:
            assert board["round"] == table.round, transcript
    views.all_open(gm)
    gm.do("fight end")
    assert gm.json("verify")["ok"]
    return +met


@pytest.mark.parametrize("game", [Meters, Rounds])
def test_random_fights(gm, game, monkeypatch):
    """As in a fight of format 2, where effects wait while their bearer is down."""
    muster = mustering._muster

    def as_in_format_2(situation, started, empty, *rest):
        old = evolve(started, lingers=False)
        return muster(situation, old, old if empty is started else empty, *rest)

    monkeypatch.setattr(mustering, "_muster", as_in_format_2)
    gm.catalog(CATALOG)
    met = sum((play(gm.copy(f"{seed}.db"), game, seed) for seed in range(SEEDS)), Counter())
    assert set(met) >= {"undo", "void", "amend", "join", "leave", "delay", "a turn's start"}
    assert set(met) >= {"a refused action", "a refused correction"}
