"""A unique word is put into every text and name that is secret, replaced or voided. Players then read it nowhere."""

import random
import re
from itertools import count

import pytest

from tests.gm import EVEN, GM, PLAIN
from tests.secrets.players import in_every_way

NPC = f"enroll {{npc}} --squad sage {EVEN} --npc --approve --bio {{x9}}"
CADET = f"--squad scout {EVEN} --approve"
RAT = "--value HP=90 --value AP=1"
OPENED = "operation open {ok1} --objective"

# A bar divides commands, and two bars divide what one GM does from what either does in a later session. Each {x} and
# the {npc} is a word that players must never read, each {ok} one that they must, and each {told} one that the answer
# which makes it public must also print. A number is the first entry of that command. `write` saves a file.
SCENES = {
    "a note on a secret site": f"{NPC} | arrive {{npc}} --at {{x1}} --kind other --note {{x2}}"
    " | note {told} --about {x1} || reveal {3}",
    "a note on a secret operation": f"{NPC} | deploy {{npc}} --to {{x1}} --ruling {{x2}}"
    " | note {told} --about {x1} || reveal {3}",
    "a note on a hidden character": f"{NPC} | note {{told}} --about {{npc}} | note {{x1}} --about {{npc}}"
    " || reveal {2}",
    "an objective that is amended": f"{OPENED} {{x1}} | operation mark {{ok1}} 1 done"
    " || amend {1} --objective {ok2}",
    "an objective that is redone": f"write {{ok1}}.txt {OPENED} {{x1}}; operation mark {{ok1}} 1 done | run {{ok1}}.txt"
    f" | write {{ok1}}.txt {OPENED} {{ok2}}; operation mark {{ok1}} 1 done | run {{ok1}}.txt --redo",
    "an operation that is renamed": "operation open {x1} | note {ok1} --about {x1} || amend {1} --name {ok2}",
    "an operation that is voided": "operation open {x1} --objective {x2} | note {ok1} --about {x1} || void {1}",
    "a site that is replaced": "site approve {x1} --kind other | note {ok1} --about {x1}"
    " || site approve {ok2} --kind other --replace {1}",
    "a site that is voided": "site approve {x1} --kind other --note {x2} | note {ok1} --about {x1} || void {1}",
    "an operation that is renamed after its close": f"enroll {{ok1}} {CADET} | operation open {{x1}} --xp 5"
    " | deploy {ok1} --to {x1} | operation close {x1} || amend {2} --name {ok2}",
    "a site that an NPC found first": f"{NPC} | arrive {{npc}} --at {{ok1}} --kind other --note {{x1}}"
    f" | enroll {{ok2}} {CADET} | arrive {{ok2}} --at {{ok1}} || note {{ok3}} --about {{ok1}}",
    "an opponent who is renamed": f"enroll {{x1}} {CADET} --npc | fight start --with Ada --against {{x1}}"
    " | revise {x1} --name {ok1} | fight hit {ok1} 5 --by Ada | fight end",
    "an opponent who is never met": f"{NPC} | fight start --with Ada --against {{npc}}"
    " | fight pass --by {npc} --note {x1}"
    " | fight leave {npc} --note {x2} | fight end",
    "hidden foes": f"fight start --with Ben --foe {{ok1}} {RAT} | fight join --foe {{x1}} {RAT} --hidden --note {{x2}}"
    f" | fight join --foe {{x3}} {RAT} --note {{x4}} | hide {{x3}} | damage {{x3}} --hp 90"
    " | fight leave {x1} --note {x5}"
    " | effect add {ok1} {x6} | fight end",
    "a fight that is replaced": f"fight start {{x1}} --with Ben --foe {{x2}} {RAT}"
    f" | fight start {{ok1}} --with Ben --foe {{ok2}} {RAT} --replace {{1}} | fight end",
    "a fight among the hidden": f"{NPC} | fight start {{x1}} --with {{npc}} --foe {{x2}} {RAT}"
    " | fight end --note {x3}",
    "a character who is hidden later": f"enroll {{x1}} {CADET} --bio {{x2}} | note {{x3}} --about {{x1}}"
    " | arrive {x1} --at {x4} --kind other | session absent {x1} || hide {x1}",
    "an effect that is hidden later": "effect add Ada {x1} --mod STR=1 --note {x2} || hide Ada {x1}",
    "a secret effect": "effect add Ben {x1} --mod HP=-1 --secret --note {x2} || effect end Ben {x1} --note {x3}",
    "an effect that is revealed": "effect add Ben {told} --secret --note {x1} || reveal Ben {told}",
    "an NPC who is revealed": f"fighter add {{x1}} {PLAIN} --npc --bio {{x2}} --note {{x3}}"
    " | effect add {x1} {x4} --secret"
    " | revise {x1} --name {told} --bio {told2} || reveal {told}",
    "an NPC who is introduced": f"enroll {{told}} {CADET} --npc --bio {{told2}} --player {{x1}}"
    " | grant {told} {x2} --unlisted"
    " || reveal {told} --without-sheet | award {told} --xp 1 --note {x3} | note {ok1} --about {told}",
    "a name that is corrected": f"enroll {{x1}} {CADET} --bio {{x2}} | give {{x1}} Ada --credits 1"
    " | note {ok1} --about {x1}"
    " | session absent {x1} || amend {1} --name {ok2} --bio {ok3}",
    "a stash that is renamed": "stash open {x1} | give Ada {x1} --credits 1 || amend {1} --name {ok1}",
    "notes that are corrected": "award Ada --xp 1 --note {x1} --gm-note {x2} | note {x3} | note {x4} | note {x5}"
    " || amend {1} --note {ok1} | amend {2} --text {ok2} | void {3} --note {x6} | amend {4} --secret",
    "an item that is replaced": "grant Ben {x1} --unlisted --ruling {x2} || grant Ben {ok1} --unlisted --replace {1}",
    "what a secret supply does": 'write {ok1}.toml [[academy.item]]; name = "{ok1}"; kind = "supply"; secret = true; '
    'description = "{x1}"; [academy.item.effect]; name = "{x2}" | catalog load {ok1}.toml'
    " || grant Ada {ok1} | use Ada {ok1} Ben",
    "a secret definition": 'write {ok1}.toml [[academy.item]]; name = "{x1}"; kind = "supply"; secret = true; '
    '[[academy.item]]; name = "{ok1}"; kind = "supply"; description = "{ok2}" | catalog load {ok1}.toml',
}


class Scene:
    def __init__(self, text, numbers):
        self.words = {key: f"Q{next(numbers)}q" for key in dict.fromkeys(re.findall(r"\{([a-z]\w*)\}", text))}
        self.acts = [act.split(" | ") for act in text.split(" || ")]
        self.entries, self.notices = [None], []

    def those(self, *prefixes):
        return [word for key, word in self.words.items() if key.startswith(prefixes)]

    def play_an_act(self, gm):
        for template in self.acts.pop(0) if self.acts else ():
            line, answer = template.format(*self.entries, **self.words), {"entries": [{"seq": None}], "notices": []}
            if line.startswith("write "):
                _, name, text = line.split(" ", 2)
                gm.file(name, text.replace("; ", "\n"))
            else:
                answer = gm.json(line)
            self.entries.append(answer["entries"][0]["seq"])
            self.notices += answer["notices"]


def play(gm, texts, dice):
    """Two evenings. The other GM has no session open, and so is on a later date."""
    numbers, other = count(), gm.colleague("Kim")
    scenes = {name: Scene(text, numbers) for name, text in texts.items()}
    gm.do("init")
    for name in ("Ada", "Ben"):
        gm.do(f"enroll {name} {CADET} --on 2026-01-01")
    for day, gms in (("2026-02-01", [gm]), ("2026-02-08", [gm, other])):
        gm.do(f"session start --on {day}")
        for scene in dice.sample(list(scenes.values()), len(scenes)):
            scene.play_an_act(dice.choice(gms))
    return scenes


def found(words, readings):
    text = "\n".join(f"{place}\n{text}" for place, text in readings.items()).lower()
    return [word for word in words if word.lower() in text]


def leaks(scenes, readings):
    return {name: words for name, scene in scenes.items() if (words := found(scene.those("x", "npc"), readings))}


@pytest.mark.parametrize("part", range(3))
def test_players_read_none_of_them(tmp_path, part):
    gm, names = GM(tmp_path / "campaign.db", tmp_path), random.Random(0).sample(list(SCENES), len(SCENES))
    scenes = play(gm, {name: SCENES[name] for name in names[part::3]}, random.Random(part))
    now = in_every_way(gm)
    assert leaks(scenes, now) == {}
    assert leaks(scenes, in_every_way(gm, "--as-of session:1")) == {}
    for name, scene in scenes.items():
        assert found(scene.those("ok", "told"), now) == scene.those("ok", "told"), name
        assert found(scene.those("told"), {"": scene.notices}) == scene.those("told"), name
