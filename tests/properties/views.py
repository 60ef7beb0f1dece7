"""Every view of a campaign opens, and those that tell the same number tell it alike."""

import json
from functools import reduce
from pathlib import Path

VIEWS = ["journal", "operation list", "session list", "todo", "brief", "log", "recap", "recap --gm", "roster --players"]
# A field, and where a sheet may have it.
NUMBERS = {
    "level": ["level"],
    "xp": ["xp", "counters.XP", "counters.xp"],
    "credits": ["credits"],
    "current.HP": ["current.HP"],
}


def all_open(gm):
    """A campaign with no session has no recap, and says so."""
    for view in VIEWS:
        answer = gm.type(view)
        assert answer.code == 0 or (answer.code == 2 and "session" in answer.err), (view, answer.err)
    gm.text(["publish", gm.folder / f"site of {Path(gm.location).stem}"])


def all_agree(gm, names=None, options=""):
    board = json.loads(gm.type("fight board --json").out).get("combatants", ())
    for listed in (
        each for each in gm.json(f"roster {options}")["characters"] if each["name"] in (names or [each["name"]])
    ):
        name = listed["name"]
        assert gm.sheet(name, options) == listed
        for place in (each for each in board if each["name"] == name):
            assert place["current"] == {pool: listed["current"][pool] for pool in place["current"]}, name
        changes = [line["changes"] for line in gm.history(f'"{name}" {options}')]
        for field, paths in NUMBERS.items():
            for number in (each for path in paths if (each := _at(listed, path)) is not None):
                told = [
                    change["to"] for each in changes for key, change in each.items() if key.lower() == field.lower()
                ]
                # A game without levels still has the key in its JSON.
                if field == "level" and [None, *told][-1] is None:
                    continue
                explained = gm.json(f'explain "{name}" {field} {options}')["value"]
                assert (told[-1], explained) == (number, number), f"{name}'s {field} in the history and explained"


def _at(sheet, path):
    return reduce(lambda part, key: (part or {}).get(key), path.split("."), sheet)
