"""Random Emberdeep campaigns and fights, with lines fumbled and corrected, against a model that shares no code."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import cycle
from random import Random

from tests.gm import EXAMPLES
from tests.properties import views

WAND = '"Wand of Wards"'
OPENING = (
    "init",
    f"game load {EXAMPLES / 'emberdeep.toml'}",
    "session start --on 2026-04-04",
    "character add Bram --origin Dwarf --class Warden --level 2 --roll 10 --roll 8 --set Might=14 --set Grace=10 "
    "--set Wits=8",
    "character add Ilse --origin Human --class Mage --level 2 --roll 6 --roll 6 --set Might=12 --set Grace=14 "
    "--set Wits=15",
    *("buy Bram Longsword --equip", "buy Ilse Shortbow --equip", "buy Ilse Arrow --quantity 4", "learn Ilse Slumber"),
    f"grant Ilse {WAND} --quantity 2",
    "stash open Chest",
)


@dataclass
class Body:
    most: int
    might: int
    grace: int
    wits: int
    guard: int
    die: int
    lost: int = 0
    # By name: the turns left, and the HP at the start of each.
    timed: dict = field(default_factory=dict)
    ward: int = 0

    @property
    def hp(self):
        return self.most - self.lost

    def change(self, amount):
        absorbed = min(self.ward, max(0, -amount))
        self.ward -= absorbed
        self.lost = max(0, min(self.most, self.lost - amount - absorbed))


class Delve:
    def __init__(self, gm, luck):
        self.gm, self.luck, self.met = gm, luck, Counter()
        self.bodies = {"Bram": Body(24, 3, 0, -1, 10, 8), "Ilse": Body(14, 1, 2, 3, 12, 6)}
        self.wands = {"Bram": [], "Ilse": [3, 3], "Chest": []}
        self.slots, self.arrows, self.wind, self.xp, self.chest = 3, 4, 1, 0, 0
        self.turn = None

    def do(self, line, wrong=None):
        """Given a wrong line, it may come first, to be undone or replaced."""
        way = self.luck.choice(["undo", "replace", "", ""]) if wrong else ""
        seq = way and self.gm.do(wrong)
        if way == "undo":
            self.gm.do("undo")
        self.met[way] += 1
        print(way and wrong, way, line)
        self.gm.do(line + f" --replace {seq}" * (way == "replace"))

    def is_refused(self, line, rule, is_broken):
        if is_broken:
            self.met[rule] += 1
            assert self.gm.refused(line) == {rule}
        return is_broken

    def pass_on(self):
        """Ends the turn under way, and goes on to the next who can act."""
        while True:
            if self.turn:
                body = self.bodies[self.turn]
                for name, effect in self.began_under.items():
                    if body.timed.get(name) is effect:
                        effect[0] -= 1
                body.timed = {name: effect for name, effect in body.timed.items() if effect[0]}
            self.turn = next(self.order)
            body = self.bodies[self.turn]
            self.began_under, was_down = dict(body.timed), not body.hp
            # One who is down has nothing to lose, until something gets them up.
            for _, amount in sorted(body.timed.values(), key=lambda effect: was_down and effect[1] < 0):
                body.change(amount if body.hp or amount > 0 else 0)
            self.met["got up"] += was_down and bool(body.hp)
            self.met["slept"] += bool(body.hp) and "Asleep" in body.timed
            if body.hp and "Asleep" not in body.timed:
                return

    def hit(self, target):
        own, other, d20 = self.bodies[self.turn], self.bodies[target], self.luck.choice([3, 9, 14, 20])
        roll, bonus = self.luck.randint(1, own.die), own.grace if self.turn == "Ilse" else own.might
        if self.is_refused(
            line := f"fight hit '{target}' {d20} {roll}", "not-owned", self.turn == "Ilse" and not self.arrows
        ):
            return False
        self.do(line, f"fight hit '{target}' {21 - d20} 1")
        self.arrows -= self.turn == "Ilse"
        if d20 == 20 or d20 + 2 + bonus >= other.guard:
            other.change(-(roll * (2 if d20 == 20 else 1) + bonus))
        return True

    def cast(self, target):
        spell, d20, roll = self.luck.choice(["Scorch", "Slumber"]), self.luck.choice([2, 19]), self.luck.randint(2, 5)
        line = f"fight use {spell} '{target}'" + f" --roll {roll}" * (spell == "Scorch")
        if self.is_refused(line, "not-enough-slots", not self.slots):
            return False
        self.do(f"{line} --d20 {d20}", f"{line} --d20 {21 - d20}")
        self.slots -= 1
        if spell == "Scorch":
            self.bodies[target].change(-((roll + 3) // (1 if d20 == 2 else 2)))
        elif d20 == 2:
            self.bodies[target].timed["Asleep"] = [1, 0]
        return True

    def second_wind(self, target):
        if self.is_refused(line := 'fight use "Second Wind" --roll 5', "no-charges", not self.wind):
            return False
        self.do(line, line.replace("5", "9"))
        self.wind = 0
        self.bodies["Bram"].change(5 + 2)
        return True

    def ward(self, user, target):
        working = [each for each in self.wands[user] if each]
        line = f"use {user} {WAND} {target}"
        if not self.is_refused(line, "no-charges" if self.wands[user] else "not-owned", not working):
            self.do(line, f"use {user} {WAND} {user}")
            self.wands[user][self.wands[user].index(min(working))] -= 1
            self.bodies[target].ward = 5

    def fight(self):
        luck, foes = self.luck, ["Ghoul 1", "Ghoul 2"]
        self.bodies |= {name: Body(11, 2, 1, -2, 12, 6) for name in foes}
        totals = dict(zip(["Bram", "Ilse", "Ghoul"], luck.sample(range(1, 21), 3), strict=True))
        self.do(
            "fight start --foe Ghoul=2" + "".join(f" --initiative {name}={total}" for name, total in totals.items())
        )
        self.order, self.turn = cycle(sorted(self.bodies, key=lambda name: -totals[name.split()[0]])), None
        self.pass_on()
        for _ in range(14):
            others = [name for name in (["Bram", "Ilse"] if self.turn in foes else foes) if self.bodies[name].hp]
            if not others:
                break
            if luck.random() < 0.4:
                bearer, name = luck.choice([*self.bodies]), luck.choice(["Mending", "Mending", "Rot"])
                amount = 2 if name == "Mending" else -1
                self.do(f"effect add '{bearer}' {name} --turns 3 --each-turn HP={amount}")
                self.bodies[bearer].timed.pop(name, None)
                self.bodies[bearer].timed[name] = [3, amount]
            own = {"Ilse": [self.cast], "Bram": [self.second_wind, self.hit]}.get(self.turn, [])
            if not luck.choice([self.hit, *own])(luck.choice(others)):
                self.do("fight pass")
            self.pass_on()
            board = self.gm.json("fight board")
            assert board["turn"] == self.turn
            assert {each["name"]: each["current"]["HP"] for each in board["combatants"]} == {
                name: body.hp for name, body in self.bodies.items()
            }
        fallen = sum(not self.bodies.pop(name).hp for name in foes)
        self.do("fight end --award --loot Chest", "fight end")
        self.xp, self.chest = self.xp + 200 * fallen, self.chest + 300 * fallen
        for body in self.bodies.values():
            body.timed = {}

    def camp(self):
        for _ in range(4):
            giver, receiver = self.luck.sample([*self.wands], 2)
            if self.wands[giver]:
                self.do(f"give {giver} {receiver} {WAND}")
                self.wands[receiver].append(self.wands[giver].pop(self.wands[giver].index(min(self.wands[giver]))))
            self.ward(*self.luck.choices(["Bram", "Ilse"], k=2))
        self.check()
        if self.luck.random() < 0.5 or not all(body.hp for body in self.bodies.values()):
            self.do("recover --all --rest long", "recover --all")
            self.slots, self.wind = 3, 1
            for name, body in self.bodies.items():
                body.lost, self.wands[name] = 0, [3] * len(self.wands[name])

    def check(self):
        for name, wands in self.wands.items():
            assert [n for each in self.gm.sheet(name)["inventory"] for n in each.get("charges", ())] == sorted(wands)
        for name, body in self.bodies.items():
            assert self.gm.numbers(name, "current.HP", "counters.xp") == [body.hp, self.xp]
        assert self.gm.numbers("Ilse", "current.Slots") == self.slots
        assert self.gm.numbers("Chest", "counters.cp") == self.chest


def test_random_delves(prepared, tmp_path):
    met = Counter()
    for seed in range(2):
        (folder := tmp_path / str(seed)).mkdir()
        delve = Delve(prepared(folder, *OPENING), Random(seed))
        for _ in range(3):
            delve.camp()
            delve.fight()
        delve.check()
        views.all_open(delve.gm)
        assert delve.gm.json("verify")["ok"]
        met += delve.met
    assert set(met) >= {"undo", "replace", "got up", "slept", "no-charges", "not-owned"}
