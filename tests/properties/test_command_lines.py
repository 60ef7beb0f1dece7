"""Each command's own examples, varied at random. The exit code must tell what really happened."""

import json
import re
import shlex
from collections import Counter
from random import Random

import pytest

from cli.invocation.menu import COMMANDS
from cli.invocation.program import command_named, manual_of
from tests.gm import ROOT

# These read or make files, make a campaign or a link, or never return.
LEFT_OUT = {
    "init",
    "demo",
    "shell",
    "backup",
    "export",
    "restore",
    "publish",
    "run",
    "import",
    "request add",
    "serve",
    "invite",
}
NAMES = [name for name in COMMANDS if name not in LEFT_OUT and not name.endswith((" load", " template"))]
DATES = ["2026-01-10", "2026-01-17", "2026-02-14", "2026-03-01", "today", "9999-12-31", "0001-01-02"]
CHARACTERS = ["Mira", "Tobin", "Zoë", "Garrick", "Bandit"]
# By the word that stands for the value in the help.
VALUES = {
    "N": ["1", "1", "2", "3", "4"],
    "N|TIME": ["57", "90", "today"],
    "DATE": DATES,
    "WHEN": [*DATES, "session:2"],
    "NAME": CHARACTERS,
    "ITEM": ["Ration", "Ox Charm", "Training Sabre"],
    "STAT": ["STR", "INT"],
    "CLASS": ["Scout", "Sage", "Chemist"],
    "SQUAD": ["scout", "sage"],
    "SPECIES": ["human", "brute"],
    "ELEMENT": ["fire", "earth"],
    "KIND": ["field-post", "other"],
    "KEY=N": ["CON=2", "HP=-40"],
    "CLASS=LEVELS": ["Scout=1"],
    "TECH": ["Keen Edge", "Quick Draw"],
    "FIELD": ["xp", "AGI", "current.HP"],
}
ENTRIES = ["1", "25", "44", "57", "70", "86", "99"]
ODD_TEXT = ["Field", "Glass Marsh", "[bold]x", "=1+1", "李小龍"]
RULES = set(re.findall(r"`([a-z-]+)`", "".join(page.read_text() for page in ROOT.glob("docs/*.md"))))


def example_of(name, luck):
    return shlex.split(luck.choice(manual_of(name)[1]))[1:]


def options_of(name):
    return [each for each in command_named(name).params if each.param_type_name == "option"]


def varied(name, luck):
    words = example_of(name, luck)
    if luck.random() < 0.3:
        words = [luck.choice(CHARACTERS) if word in CHARACTERS else word for word in words]
    unused = [each for each in options_of(name) if each.opts[0] not in (*words, "--json", "--csv", "--output")]
    for option in luck.sample(unused, min(len(unused), luck.choice([0, 1, 1, 2]))):
        flag = option.opts[0]
        values = ENTRIES if flag in ("--before", "--replace") else VALUES.get(option.metavar, ODD_TEXT)
        words += [flag] if option.is_flag else [flag, luck.choice(values)]
    return words


def outcome_of(gm, words):
    before, answer = gm.rows(), gm.type([*words, "--json"])
    said, added = json.loads(answer.out), [row.seq for row in gm.rows()[len(before) :]]
    if "refused" in said:
        assert (answer.code, added) == (1, [])
        assert said["refused"]
        assert all(each["rule"] in RULES and f"[{each['rule']}]" in answer.err for each in said["refused"])
        return "refused"
    if "error" in said:
        assert (answer.code, added) == (2, [])
        assert said["error"].split() == answer.err.split() != []
        return "not parsed" if said["error"].endswith("--help.") else "not understood"
    assert answer.code == 0
    assert added == ([each["seq"] for each in said["entries"]] if said.get("dry_run") is False else [])
    if added:
        assert gm.json("verify")["ok"]
    return "recorded" if added else "answered"


def test_command_lines(demo):
    outcomes = Counter()
    for name in NAMES:
        for attempt in range(4):
            words = varied(name, Random(f"{name} {attempt}"))
            try:
                outcomes[outcome_of(demo.copy("tried.db"), words)] += 1
            except Exception as failure:
                failure.add_note(f"On the sample campaign: {shlex.join(words)}")
                raise
    assert outcomes["not parsed"] < outcomes.total() / 10, outcomes
    assert outcomes["recorded"] + outcomes["answered"] > outcomes.total() / 3, outcomes
    assert min(outcomes["refused"], outcomes["not understood"]) > 10, outcomes


@pytest.mark.parametrize(
    ("metavar", "malformed"),
    [("N", ["", "Mira", "2.5", "1.200", "1" + "0" * 20]), ("DATE", ["", "Mira", "03/07/2026", "2026-02-30"])],
)
def test_a_malformed_value_is_never_taken_and_its_option_is_named(demo, metavar, malformed):
    luck, rows = Random(0), demo.rows()
    options = [(name, each.opts[0]) for name in NAMES for each in options_of(name) if each.metavar == metavar]
    assert len(options) > 40
    for name, flag in options:
        words = example_of(name, luck)
        if flag in words:
            del words[words.index(flag) : words.index(flag) + 2]
        answer = demo.type([*words, flag, luck.choice(malformed)])
        assert answer.code == 2 and flag in answer.err, (name, flag, answer)
    assert demo.rows() == rows
