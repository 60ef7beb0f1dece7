"""Each command is a process of its own, so that no other test meets the game."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.forks import forking
from tests.gm import GM, ROOT, Answer

EVENING = """
session start "The long night" --on 2026-03-01
keeper hire Wren --wits 4
award --all --oil 10
level-up Wren
damage Wren --nerve 1 --gm-note "It was only the cat"
session end
"""
HIRING, AWARD, LAMP = 3, 4, 5


class LighthouseGM(GM):
    def __init__(self, location, folder, fork):
        super().__init__(location, folder)
        self.fork = fork

    def type(self, line, stdin=""):
        words = [Path(__file__).with_name("__main__.py"), *self.command(line)[1:]]
        done = self.fork(words, self.folder, os.environ | {"REGISTRAR_GM": self.name})
        assert "Traceback" not in done.stderr, done.stderr
        return Answer(done.returncode, done.stdout, done.stderr)

    def given(self, notes):
        self.text(["run", self.file("notes.txt", notes)])

    def wren(self):
        return self.numbers("Wren", "level", "oil", "current_nerve", "nerve")


@pytest.fixture(scope="module")
def fork():
    with forking(sys.executable, "projections.application.assembly") as run:
        yield run


@pytest.fixture(scope="module")
def played(tmp_path_factory, fork):
    folder = tmp_path_factory.mktemp("lighthouse")
    gm = LighthouseGM(folder / "campaign.db", folder, fork)
    assert "registrar keeper hire" in gm.text("init --game lighthouse")
    gm.given(EVENING)
    return gm.location


@pytest.fixture
def gm(played, tmp_path, fork):
    return LighthouseGM(shutil.copy(played, tmp_path), tmp_path, fork)


def test_it_is_recorded_and_shown(gm):
    assert gm.wren() == [1, 7, 5, 6]
    assert "5 / 6" in gm.text("sheet Wren")
    assert "Lit a lamp for 3 Oil." in gm.text("history Wren")


def test_it_is_corrected_under_its_own_rules(gm):
    refusal = gm.type(f"void {AWARD}")
    assert refusal.code == 1
    assert "Wren has 0 Oil and needs 3" in refusal.err
    gm.text(f"keeper hire Wren --wits 6 --replace {HIRING}")
    gm.text(f"void {LAMP}")
    assert gm.wren() == [0, 10, 5, 6]


def test_it_is_explained(gm):
    terms = gm.json("explain Wren nerve")["terms"]
    assert [(term["label"], term["amount"]) for term in terms] == [("wits", 4), ("lamps", 2)]
    assert [term["amount"] for term in gm.json("explain Wren oil")["terms"]] == [10, -3]


def test_its_house_rule_is_shown_and_holds(gm):
    gm.given("rules set lamp_cost 5\nlevel-up Wren")
    rule = gm.json("rules show")["rules"][0]
    assert (rule["key"], rule["value"], rule["default"]) == ("lighthouse.lamp_cost", 5, 3)
    assert gm.wren() == [2, 2, 7, 8]


def test_it_is_exported_and_restored(gm, tmp_path):
    gm.text("export campaign.jsonl")
    restored = LighthouseGM(tmp_path / "restored.db", tmp_path, gm.fork)
    restored.text("restore campaign.jsonl")
    assert restored.wren() == [1, 7, 5, 6]
    assert restored.json("verify")["ok"]


def test_it_is_published_without_secrets(gm, tmp_path):
    pages = {name: (tmp_path / "site" / name).read_text("utf-8") for name in gm.json("publish site")["written"]}
    (page,) = (text for name, text in pages.items() if "wren" in name)
    assert "a lamp for 3 Oil" in page
    assert "Wren" in pages["index.html"]
    assert not any("only the cat" in text for text in pages.values())


def test_a_campaign_founded_without_it_takes_it_up(tmp_path, fork):
    gm = LighthouseGM(tmp_path / "old.db", tmp_path, fork)
    gm.text(["restore", ROOT / "tests" / "format_1" / "campaign.jsonl"])
    assert "registrar game add lighthouse" in gm.type("keeper hire Wren --wits 4 --on 2027-01-01").err
    gm.text("game add lighthouse")
    gm.text("keeper hire Wren --wits 4 --on 2027-01-01")
    assert [game["system"] for game in gm.json("game list")["games"]] == ["academy", "battle-values", "lighthouse"]
    assert gm.wren() == [0, 0, 4, 4]
    assert gm.json("verify")["ok"]


def test_a_release_without_it_says_to_upgrade(gm):
    answer = GM(gm.location, gm.folder).type("roster")
    assert answer.code == 3
    assert "Upgrade" in answer.err
