import json


def differences(gm, line):
    """Of a check that fails, and so records nothing."""
    before, answer = gm.rows(), gm.type(f"check {line} --json")
    assert (answer.code, gm.rows()) == (1, before), answer
    return [tuple(each.values()) for each in json.loads(answer.out)["differences"]]


def to_tell(gm, options=""):
    return [each for each in gm.json(f"todo {options}")["todo"] if each["kind"] == "tell-player"]


def warnings(gm, line):
    return [notice for notice in gm.json(line)["notices"] if "paper sheet agreed" in notice]
