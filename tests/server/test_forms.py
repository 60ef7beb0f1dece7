"""Every form of every game can be sent as it is drawn, by a browser with no script."""

import re
from html.parser import HTMLParser

import pytest

from tests.gm import EXAMPLES
from tests.requests.table import TABLE
from tests.server.serving import serving

READY = (
    f"game load {EXAMPLES / 'emberdeep.toml'}",
    "character add Ilse --game emberdeep --player Kim --origin Human --class Mage --roll 6 "
    "--set Might=10 --set Grace=14 --set Wits=15",
    "award Ilse --xp 2700",
    "arrive Ilse --at Town --kind other",
    "level-up Ilse",
    "level-up Ilse",
    "buy Ilse Longsword --equip",
    "grant Ilse 'Wand of Wards'",
    "stash open Chest --game emberdeep",
    "award Mira --xp 3000",
    "level-up Mira",
    "buy Mira 'Training Sabre' --equip",
    "buy Mira 'Ox Charm'",
    "buy Mira Tonic",
    "grant Garrick 'Healing Draught'",
    "award Garrick --gold 50",
    "fighter card Garrick Field --weapon Knife",
    "fighter card Garrick Spare --weapon Axe",
)


class Forms(HTMLParser):
    """Each takes the first option of every choice, and fills in what is required or can be counted."""

    def __init__(self, page):
        super().__init__()
        self.filled = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form" and "asking" in given.get("class", ""):
            self.filled.append({})
        elif tag in ("input", "textarea") and given.get("name") and self.filled:
            form, name = self.filled[-1], given["name"]
            if given.get("type") == "hidden":
                form[name if name not in form else f"9{name}"] = given["value"]
            elif given.get("type") == "radio" or (given.get("type") == "checkbox" and name.endswith(" word")):
                form.setdefault(name, given["value"])
            elif " count " in name:
                form[name] = "" if any(" count " in each for each in form) else "1"
            elif given.get("type") != "checkbox":
                is_text = tag == "textarea" or "required" in given
                form[name] = given.get("value") or ("Otto" if is_text else "1" if "data-stepped" in given else "")


@pytest.fixture
def ready(prepared, tmp_path):
    return prepared(tmp_path, *TABLE, *READY)


def test_every_form_keeps_to_the_rules(ready):
    checked = []
    with serving(ready, "--armory") as server:
        kim = server.invite("Kim")
        for address in re.findall(r'href="((?:ask|new)-[^"]+)', kim.get("/mine.html").text):
            for form in Forms(kim.get(f"/{address}").text).filled:
                page = kim.submit(f"/{address}", form | {"do": "check"}).text
                assert re.findall(r'role="alert"><p>(.*?)</p>', page) == [], form
                assert 'class="fine"' in page
                checked.append(form["form"])
    assert [checked.count(each) for each in ("builder", "level-up", "basket")] == [4, 3, 3]
    assert {"spend-stat-points", "spend-class-credits", "assign-a-class-level", "switch-cards", "equip"} < set(checked)


@pytest.mark.parametrize(
    ("who", "foe", "actions"),
    [
        ("Mira --with Tobin", "'Ash Hound'", ["attack", "use", "assist", "rest", "pass"]),
        ("Garrick", "Goblin --initiative Garrick=30", ["attack", "use", "pass"]),
        ("Ilse", "Ghoul --initiative Ilse=30", ["attack", "use", "pass"]),
    ],
)
def test_every_action_takes_the_turn(ready, who, foe, actions):
    ready.do(f"fight start --with {who} --foe {foe}")
    while not ready.json("fight board")["turn"].startswith(who.split()[0]):
        ready.do("fight pass")
    with serving(ready) as server:
        kim = server.invite("Kim")
        forms = Forms(kim.get("/fight.html").text).filled
        assert [each["form"] for each in forms] == actions
        for form in forms:
            assert kim.submit("/fight.html", form).status == 303, form
            assert "a turn that Kim played" in ready.text("undo")
