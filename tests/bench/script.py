"""A long campaign as notes: 100 cadets and 10 fighters, a fight in each session, and 1% of entries corrected.

It keeps its own books, which the ledger and the peers must all agree with.
"""

import random
from collections import Counter
from datetime import date, timedelta

CADETS = [f"Cadet{number:02}" for number in range(100)]
FIGHTERS = [f"Fighter{number}" for number in range(10)]
STATS = ["STR", "CON", "AGI", "DEX", "INT", "SPR"]
SESSION_LENGTH = 200
NOTES = ["", "", "", "Cleared the pump house", "Good roleplay", "Salvage", "Held the bridge", "Found the relay"]
SCORES = "--squad infantry --str 12 --con 12 --agi 12 --dex 12 --int 11 --spr 11"
# Too slow to get a turn and too tough to fall, so that the script need not know the order or the damage.
FOES = "--foe Golem=2 --value HP=9999 --value AP=1 --value attack=1"


def fight_start(party):
    return f"fight start {FOES} " + " ".join(f"--with {name}" for name in party)


class Script:
    def __init__(self, entries, definitions):
        self.random = random.Random(entries)
        self.lines = ["catalog load catalog.toml"]
        self.seq = 1 + definitions
        self.day = date(2000, 1, 1)
        # By entry number: (date, cadet, xp, jp, credits).
        self.movements = {}
        self.totals = {name: Counter() for name in CADETS}
        self.levels = dict.fromkeys(CADETS, 1)
        self.corrected = 0
        self.intake()
        while self.seq < entries:
            self.session(min(entries, self.seq + SESSION_LENGTH))

    def say(self, line, entries=1):
        self.lines.append(line)
        self.seq += entries

    def move(self, name, seq=None, **amounts):
        self.movements[seq or self.seq] = (self.day, name, *(amounts.get(key, 0) for key in ("xp", "jp", "credits")))
        self.totals[name].update(amounts)

    def take_back(self, seq):
        _, name, xp, jp, credits = self.movements.pop(seq)
        self.totals[name].subtract(xp=xp, jp=jp, credits=credits)

    def intake(self):
        self.say(f"session start Intake --on {self.day}")
        for name in CADETS:
            self.say(f"enroll {name} {SCORES} --approve")
            self.move(name, jp=100, credits=1000)
            for item, price in (("Training Sabre", 200), ("Padded Jacket", 150)):
                self.say(f'buy {name} "{item}"')
                self.move(name, credits=-price)
                self.say(f'equip {name} "{item}"')
        for name in FIGHTERS:
            self.say(
                f"fighter add {name} --iq 10 --me 10 --ps 14 --pp 12 --pe 12 --spd 10 --awareness 10 --job Soldier"
            )
            self.say(f'fighter card {name} Field --weapon "Cheap Sword" --armor "Warded Mail"')
        self.rarities(*CADETS[:2], FIGHTERS[0])
        self.say("session end")

    def rarities(self, cadet, other, fighter):
        """Once each, the kinds of entry that a table seldom sees."""
        self.say(f"level-up {cadet} --ruling Milestone")
        self.move(cadet, jp=2000)
        self.levels[cadet] += 1
        for line in (f"train {cadet} STR", f"certify {cadet} Sage", f"unlock {cadet} Chemist", f"learn {cadet} Mend"):
            self.say(line)
        self.move(cadet, jp=-100)
        self.say(f"use {cadet} Mend", 2)
        self.say(f"grant {other} Ration --quantity 2")
        for line in (
            f"sell {other} Ration --price 0",
            f"retrain {cadet} --stat STR",
            f"revise {cadet} --traits Tall",
            f"deploy {other} --to Patrol",
            f"return {other}",
            f"retire {other}",
            f"approve {other}",
            f'unequip {other} "Padded Jacket"',
            "enroll Applicant --squad sage --str 12 --con 12 --agi 12 --dex 12 --int 11 --spr 11",
            "reject Applicant",
            "site approve Outpost",
            "site close Outpost",
            "rules set academy.sell_ratio 0.6",
            "session resume",
            "clock set 2000-01-01",
            f'fighter learn {fighter} "Keen Edge"',
            f'fighter use {fighter} "Keen Edge"',
            f"fighter level-up {fighter}",
            f"fighter revise {fighter} --mp 10",
            f"fighter spend {fighter} --mp 1",
            f"fighter mastery {fighter} sword --attack 1",
            f"fighter wield {fighter} Field",
            f"fighter damage {fighter} --hp 1",
            f"effect add {cadet} Cursed --mod STR=-1 --secret",
            f"effect end {cadet} Cursed",
        ):
            self.say(line)

    def session(self, end):
        self.day += timedelta(days=1)
        party = self.random.sample(CADETS, 5)
        self.say(f"session start --on {self.day}")
        self.say(f'deploy {" ".join(party)} --to "Operation {self.seq}"', 5)
        if self.seq < end - 70:
            self.fight(party)
        while self.seq < end - 18:
            scenes = [self.group_award, self.award, self.blow, self.shop, self.skirmish, self.note, self.travel]
            self.random.choices(scenes, [30, 40, 24, 10, 4, 8, 4])[0](party)
            if self.corrected * 100 < self.seq:
                self.correction(party)
        self.say(f'arrive {" ".join(party)} --at "Mantodean Academy"', 5)
        self.say(f"recover {' '.join(party)}", 5)
        for name in party:
            self.level_up(name)
        self.say("session end")
        while self.seq < end:
            self.say(f"award {party[0]} --xp 10 --on {self.day}")
            self.move(party[0], xp=10)

    def amounts(self):
        amounts = {"xp": self.random.randrange(10, 400, 5)}
        if self.random.random() < 0.3:
            amounts["credits"] = self.random.randrange(5, 200)
        options = " ".join(f"--{key} {amount}" for key, amount in amounts.items())
        note = self.random.choice(NOTES)
        return amounts, options + (f' --note "{note}"' if note else "")

    def group_award(self, party):
        amounts, options = self.amounts()
        self.say(f"award {' '.join(party)} {options}", len(party))
        for seq, name in enumerate(party, self.seq - len(party) + 1):
            self.move(name, seq, **amounts)

    def award(self, party):
        self.group_award([self.random.choice(party)])

    def note(self, party):
        secret = " --secret" * (self.random.random() < 0.2)
        self.say(f'note "The ferryman asked after entry {self.seq}" --about {self.random.choice(party)}{secret}')

    def travel(self, party):
        self.say(f"clock pass {self.random.randint(1, 3)}")

    def fight(self, party):
        self.say(fight_start(party), 4 + len(party))
        for foe in (1, 2):
            for _ in range(3):
                self.say(f"fight hit golem{foe} {self.random.randint(2, 20)}", 4)
            self.say(f"fight hit {self.random.choice(party)} {self.random.randint(2, 19)} --by golem{foe}", 3)
        self.say("fight end", 1 + len(party))

    def blow(self, party):
        name, d20 = self.random.choice(party), self.random.randint(1, 20)
        moves = [
            f"attack {name} --defense-total {self.random.randint(8, 18)} --d20 {d20}",
            f"defend {name} --attack-total {self.random.randint(15, 28)} --d20 {d20}",
            f"rest {name} --d4 {d20 % 4 + 1}",
            f"heal {name} --hp {d20}",
            f"damage {name} --ki 1",
            f"effect add {name} Blessed --mod CON=2 --until {self.day}",
        ]
        self.say(self.random.choices(moves, [8, 8, 2, 2, 1, 1])[0])

    def shop(self, party):
        name, friend = self.random.sample(party, 2)
        if self.totals[name]["credits"] < 100:
            return
        self.say(f"buy {name} Ration --quantity 2")
        self.move(name, credits=-10)
        if (choice := self.random.randrange(3)) == 0:
            self.say(f"give {name} {friend} Ration", 2)
        elif choice == 1:
            self.say(f"drop {name} Ration")
        else:
            self.say(f"spend {name} --credits 20")
            self.move(name, credits=-20)

    def skirmish(self, party):
        name, foe = self.random.sample(FIGHTERS, 2)
        self.say(f"fighter strike {name} {foe}", 2)
        moves = ["heal {} --hp 9", 'repair {} "Warded Mail"', "resist {} --magic --damage 4", "new-day {}"]
        self.say("fighter " + self.random.choice(moves).format(foe))

    def level_up(self, name):
        level = self.levels[name]
        if self.totals[name]["xp"] >= level * 1000:
            self.say(f"level-up {name} --train {STATS[level % 6]} --train {STATS[(level + 3) % 6]} --class Infantry")
            self.move(name, xp=-level * 1000, jp=(level + 1) * 1000)
            self.levels[name] += 1

    def correction(self, party):
        self.corrected += 1
        self.group_award(party[:1])
        seq, choice = self.seq, self.corrected % 4
        if choice == 0:
            self.say(f"void {seq}")
            self.take_back(seq)
        elif choice == 1:
            self.say(f"award {party[0]} --xp 50 --replace {seq}")
            self.take_back(seq)
            self.move(party[0], xp=50)
        else:
            self.say(f"amend {seq} --note Reworded" if choice == 2 else f"redate {seq} --before {seq - 1}")
