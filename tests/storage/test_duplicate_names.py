"""No command gives two characters one name, so the log that does is forged."""

import json

from tests.gm import EVEN
from tests.storage.test_contract import forge


def test_verify_finds_two_characters_of_one_name(gm):
    enroll = f"enroll Ada --squad sage {EVEN} --on 2026-01-01"
    void = gm.do(f"void {gm.do(enroll)}")
    twin = gm.do(enroll)
    assert gm.json("verify")["ok"]
    assert gm.refused(f"void {void}") == {"name-taken"}
    row = gm.rows()[void - 1]
    forge(gm, stream=row.stream, kind=row.kind, version=row.version, payload=row.payload, target=void)
    answer = gm.type("verify --json")
    (problem,) = json.loads(answer.out)["problems"]
    assert (answer.code, problem["entry"]) == (1, twin)
    assert "name-taken" in problem["message"]


def test_verify_allows_a_name_that_its_first_bearer_has_given_up(gm):
    gm.do(f"enroll Ada --squad sage {EVEN} --on 2026-01-01")
    gm.do("revise Ada --name Adele --on 2026-01-02")
    gm.do(f"enroll Ada --squad scout {EVEN} --on 2026-01-03")
    assert gm.json("verify")["problems"] == []
