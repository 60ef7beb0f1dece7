"""The sources of pay, estates, remainders and adjustments are corrected at random.

After each correction the campaign must equal one in which the lines that still stand were typed right the first time.
It must be refused just when those lines could not have been typed.
"""

import json
from collections import Counter
from dataclasses import dataclass, field, replace
from random import Random

from tests.gm import EVEN
from tests.properties import views
from tests.properties.test_every_kind import assert_verifies, without_entry_numbers
from tests.properties.test_random_campaigns import SEEDS

PARTY = ["Ada", "Ben", "Crane"]
OPENING = (
    "init",
    "session start --on 2026-02-01",
    *(f"enroll {name} --squad sage {EVEN} --approve{' --npc' * (name == 'Crane')}" for name in PARTY),
    "stash open Chest",
)
CORRECTIONS = 16

OPEN = "operation open {name} --objective Go{n} --xp {n}00 --credits {m}0"
DEPLOY = "deploy {who} --to {name}"
START = "fight start --with {who} {second} --foe Rat=2 --value HP=3 --value xp={n}1"
SPLIT = "award Ada Ben Crane --credits {n}{m} --split"
ESTATE = "give {who} {other} --everything"
CHECK = "check {who} credits={n}{m}0 --adjust"
HURT = "damage rat{rat} --hp {n}"
LOOSE = [
    "award {who} --credits {n}00",
    "spend {who} --credits {n}00",
    "grant {who} Rope",
    "sell {who} Rope --price {n}",
]
# Each scene has the lines that it must keep, and those that may come and go before its last one.
SCENES = [
    (
        [OPEN, "note Hm --about {name}", "operation mark {name} 1 done", "operation close {name}"],
        [DEPLOY, DEPLOY, DEPLOY, "return {who}"],
    ),
    ([START, "fight end --award"], [HURT, HURT, HURT, "fight join {who}", "fight leave {who}"]),
    ([SPLIT, ESTATE], LOOSE),
    ([CHECK], LOOSE),
]


@dataclass(frozen=True)
class Line:
    template: str
    words: dict
    scene: int
    is_optional: bool = False
    # The entries of its first version.
    seqs: list = field(default_factory=list)
    # For a check, the adjustment that the GM accepted.
    accepted: int = 0

    def text(self, names):
        return self.template.format(**self.words, name=names[self.scene])


def drawn(luck):
    who, other = luck.sample(PARTY, 2)
    numbers = {"n": luck.randint(1, 9), "m": luck.randint(1, 4), "rat": luck.randint(1, 2)}
    return {"who": who, "other": other, "second": luck.choice(["", f"--with {other}"]), **numbers}


def gap(gm, line):
    """Between a check's paper and the ledger."""
    return int("{n}{m}0".format(**line.words)) - gm.numbers(line.words["who"], "credits")


def typed_right(gm, lines, names):
    """Returns whether it could be typed. An adjustment is the award that it comes to, and an empty estate nothing."""
    waiting = []
    for line in [*lines, None]:
        if line and line.template not in (CHECK, ESTATE):
            waiting.append(line.text(names))
            continue
        if waiting and gm.type(["run", gm.file(f"{len(gm.rows())}.txt", "\n".join(waiting))]).code:
            return False
        waiting = []
        if line and line.template == ESTATE:
            gm.type(line.text(names))
        elif line and (missing := gap(gm, line)) * line.accepted > 0:
            gm.do(f"award {line.words['who']} --credits {min(missing, line.accepted, key=abs)}")
    return True


class Story:
    def __init__(self, gm, luck):
        self.gm, self.luck, self.opened, self.met = gm, luck, gm.copy("opened.db"), Counter()
        self.scenes = luck.sample(SCENES * 2, 2 * len(SCENES))
        self.lines, self.names = [], [f"Raid{index}" for index in range(len(self.scenes))]
        for index, (kept, optional) in enumerate(self.scenes):
            lines = [Line(each, drawn(luck), index) for each in kept]
            lines[-1:-1] = [Line(each, drawn(luck), index, True) for each in luck.sample(optional, 3)]
            for line in lines:
                line = replace(line, accepted=gap(gm, line)) if line.template == CHECK else line
                if answer := self.type(line.text(self.names)):
                    self.lines.append(replace(line, seqs=[each["seq"] for each in answer["entries"]]))

    def type(self, line):
        print(line)
        answer = self.gm.type(f"{line} --json")
        return None if answer.code else json.loads(answer.out)

    def correction(self):
        """The command, and the lines and names that it should leave."""
        luck, lines, names = self.luck, [*self.lines], [*self.names]
        index = luck.choice([index for index, each in enumerate(lines) if each.template not in (CHECK, ESTATE)])
        line, chance = lines[index], luck.random()
        if line.template == OPEN and chance < 0.4:
            names[line.scene] += "x"
            return f"amend {line.seqs[0]} --name {names[line.scene]}", lines, names
        if line.template == SPLIT and chance < 0.3:
            return f"amend {line.seqs[0]} --ruling Fiat", lines, names
        if line.template in (OPEN, START, SPLIT) or (line.is_optional and chance < 0.3):
            lines[index] = replace(line, words=drawn(luck))
            return f"{lines[index].text(names)} --replace {line.seqs[0]}", lines, names
        if line.is_optional and chance < 0.7:
            return f"void {' '.join(map(str, lines.pop(index).seqs))}", lines, names
        index = max(index for index, each in enumerate(lines) if each.scene == line.scene)
        lines.insert(index, Line(luck.choice(self.scenes[line.scene][1]), drawn(luck), line.scene, True))
        return f"{lines[index].text(names)} --before {lines[index + 1].seqs[0]}", lines, names

    def correct(self):
        command, lines, names = self.correction()
        before, right = self.shown(self.gm), self.opened.copy("right.db")
        answer = self.type(command)
        assert bool(answer) == typed_right(right, lines, names)
        if not answer:
            self.met["a refusal"] += 1
            return
        assert self.shown(self.gm) == self.shown(right)
        self.met.update(each["kind"] for each in answer["entries"] if "reworks" in each)
        if self.luck.random() < 0.2:
            self.type("undo")
            assert self.shown(self.gm) == before
            return
        # A line that has new versions is voided by all of them, and a new line has none yet.
        typed = [each["seq"] for each in answer["entries"] if "reworks" not in each]
        self.lines = [each if each in self.lines else replace(each, seqs=each.seqs + typed) for each in lines]
        self.names = names

    @staticmethod
    def shown(gm):
        seen = without_entry_numbers([gm.json(view) for view in ("roster", "operation list")])
        return seen, [each["about"] for each in gm.json("journal")["entries"]]


def played(gm, seed):
    story = Story(gm, Random(seed))
    for step in range(CORRECTIONS):
        story.correct()
        if step % 8 == 3:
            views.all_agree(gm)
    views.all_open(gm)
    assert_verifies(gm)
    gm.do("fight start --with Ada --with Ben --with Crane --foe Rat --value HP=1")
    return story.met


def test_corrected_sources_equal_a_campaign_typed_right(prepared, tmp_path):
    met = Counter()
    for seed in SEEDS[: len(SEEDS) // 6]:
        (folder := tmp_path / str(seed)).mkdir()
        met += played(prepared(folder, *OPENING), seed)
    assert set(met) >= {"operation-closed", "fight-ended", "gift-given", "left-over", "sheet-adjusted", "a refusal"}
