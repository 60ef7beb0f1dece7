"""Campaigns that differ from the benchmark's own, as notes. Each gives a past to the cast of tests/every_option."""

import random
from datetime import date, timedelta
from typing import NamedTuple

from tests.every_option.campaign import EARLY, LATER
from tests.gm import EVEN, PLAIN

DELVER = "--game deepwell --set Might=12 --set Grace=12 --set Wits=14 --origin Dwarf --class Warden --roll 9"
CAST = [
    *(EARLY + LATER).replace("2026-", "2000-").splitlines(),
    "game load ../deepwell.toml --on 2000-01-10",
    *(f"character add {name} {DELVER} --on 2000-01-10" for name in ("Dain", "Edda")),
    *(f"revise {name} --player Kim --on 2000-01-10" for name in ("Ada", "Gar", "Dain")),
]
WORDS = "ferry bell marsh lantern duke relay toll reeds café shrine smuggler tide".split()  # noqa: SIM905


class Game(NamedTuple):
    name: str
    party: tuple[str, ...]
    joins: str
    money: str
    # Too tough to fall and too weak to fell anybody, however long the fight.
    foe: str


ACADEMY = Game("academy", ("Ada", "Ben", "Cy"), f"enroll {{}} --squad scout {EVEN} --approve", "credits", "attack=1")
BATTLE_VALUES = Game("battle-values", ("Gar", "Hob"), f"fighter add {{}} {PLAIN}", "gold", "attack=1")
OWN = Game("deepwell", ("Dain", "Edda"), f"character add {{}} {DELVER}", "cp", "Guard=5")


class Shape(NamedTuple):
    game: Game
    # How often each of `Past`'s scenes is played.
    scenes: dict[str, int]
    # These are for each 100 scenes.
    sessions: float = 4
    newcomers: float = 0
    last_turns: float = 0
    corrections: float = 1


USUAL = {"award": 8, "shop": 3, "wound": 3, "note": 2, "effect": 1, "day": 1, "fight": 1}
PAPERWORK = dict.fromkeys(["award", "operation", "stash", "note", "secret", "effect", "day", "check", "request"], 1)
SHAPES = {
    "veterans": Shape(ACADEMY, USUAL),
    "club": Shape(ACADEMY, USUAL, sessions=8, newcomers=20),
    "fighters": Shape(BATTLE_VALUES, USUAL, newcomers=0.5, last_turns=10),
    "own": Shape(OWN, USUAL, newcomers=0.5, last_turns=10),
    "fights": Shape(ACADEMY, {"award": 1, "fight": 1, "note": 8}, sessions=1, last_turns=40),
    "paperwork": Shape(ACADEMY, PAPERWORK, newcomers=0.5, corrections=5),
}


class Past:
    """It ends in the middle of a fight, with the session closed."""

    def __init__(self, shape, size, seed):
        self.shape, self.size, self.game, self.dice = shape, size, shape.game, random.Random(seed)
        self.hero, self.everyone = self.game.party[0], [*self.game.party]
        self.number = 0

    def share(self, in_a_hundred):
        return round(in_a_hundred * self.size / 100)

    def lines(self):
        sessions = self.share(self.shape.sessions)
        for evening in range(sessions):
            yield f"session start --on {date(2000, 1, 11) + timedelta(weeks=evening)}"
            yield f"award {self.hero} --xp 1"
            while len(self.everyone) - len(self.game.party) < self.share(self.shape.newcomers) * evening / sessions:
                self.everyone.append(name := f"Member{len(self.everyone):04}")
                yield self.game.joins.format(name) + f" --player Player{len(self.everyone) // 2}"
                if self.game is BATTLE_VALUES:
                    yield f"fighter card {name} Fists"
            table = self.dice.sample(self.everyone, min(5, len(self.everyone)))
            for scene in self.dice.choices(*zip(*self.shape.scenes.items(), strict=True), k=self.size // sessions):
                self.number += 1
                yield from getattr(self, scene)(*self.dice.sample(table, len(table)))
            if evening == sessions - 1:
                yield from self.turns(self.game.party, self.share(self.shape.last_turns))
            yield "session end"

    def corrections(self, awards):
        for seq in sorted(self.dice.sample(awards, min(len(awards), self.share(self.shape.corrections)))):
            yield self.dice.choice(["void {}", "amend {} --xp 7", "amend {} --note Reworded"]).format(seq)

    def prose(self):
        return " ".join(self.dice.choices(WORDS, k=self.dice.randint(3, 30)))

    def award(self, *table):
        yield f"award {' '.join(table[: self.dice.randint(1, 5)])} --xp {self.dice.randint(1, 99)}"

    def shop(self, name, friend, *_):
        item = f'"Trinket {self.dice.choice(WORDS)}"'
        yield f"award {name} --amount {self.game.money}=5"
        yield f"buy {name} {item} --price 5 --unlisted"
        yield self.dice.choice([f"give {name} {friend} {item}", f"drop {name} {item}"])

    def wound(self, name, *_):
        yield from (f"damage {name} --hp 1", f"heal {name} --hp 1")

    def note(self, name, *_):
        yield f'note "{self.prose()}" --about {name}'

    def effect(self, name, *_):
        lasting = self.dice.choice(["--days 2", "--days 9", "--days 9 --secret", ""])
        yield f'effect add {name} "Omen {self.number}" --mod HP=1 {lasting}'

    def day(self, *_):
        yield f"clock pass {self.dice.randint(1, 3)}"

    def fight(self, *table):
        yield from (*self.turns(table, self.dice.randint(2, 12)), "fight end")

    def turns(self, table, count):
        yield f"fight start --foe Golem=2 --value HP=999999 --value {self.game.foe} --with {' '.join(table)}"
        for _ in range(count):
            blow = f"fight hit golem{self.dice.randint(1, 2)} --d20 {self.dice.randint(2, 19)} --by {table[0]}"
            yield self.dice.choice([blow, "fight pass"])

    def operation(self, *_):
        yield f"operation open Errand{self.number} --objective Find --xp 5"
        yield f"deploy {self.hero} --to Errand{self.number}"
        yield f"operation mark Errand{self.number} 1 done"
        yield f'operation close Errand{self.number} --at "Mantodean Academy"'

    def stash(self, name, *_):
        yield f"stash open Cache{self.number} --game {self.game.name}"
        yield f"award {name} --amount {self.game.money}=5"
        yield f"give {name} Cache{self.number} --amount {self.game.money}=5"

    def secret(self, name, *_):
        yield f'note "{self.prose()}" --about {name} --secret'
        if self.dice.random() < 0.3:
            yield self.game.joins.format(stranger := f"Stranger{self.number}") + " --npc"
            yield self.dice.choice([f"reveal {stranger}", f"award {stranger} --xp 5"])

    def check(self, *_):
        yield f"check {self.hero} fame={self.number} --adjust"

    def request(self, *_):
        yield from ("request add Lee ../asked.txt", "request grant --all")
