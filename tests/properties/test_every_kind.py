"""One GM types the scenes right, and another fumbles and corrects every line. They must end with the same campaign."""

import json
from random import Random

import pytest

from projections.application.assembly import REGISTRY
from tests.gm import ROOT
from tests.properties.scenes import FILES, OPENING, SCENES
from tests.properties.test_random_campaigns import SEEDS
from tests.requests import test_random_requests

# Any kind that came later must be in a scene.
RELEASED = {json.loads(row).get("kind") for row in (ROOT / "tests/format_1/campaign.jsonl").open(encoding="utf-8")}
VIEWS = ["roster", "journal", "operation list", "clock", "session list"]
ENTRY_NUMBERS = {"seq", "entry", "id", "entries"}


def drawn(luck):
    return {"n": luck.randint(1, 4), "cadet": luck.choice(["Ada", "Ben"]), "fighter": luck.choice(["Gar", "Hal"])}


def filled(gm, template, words):
    notes = gm.json("journal --search Hush")["entries"] if "{note}" in template else [{"seq": None}]
    return template.format(**words, note=notes[-1]["seq"])


def interleaved(luck):
    scenes = {name: iter(lines) for name, lines in SCENES.items()}
    order = [name for name, lines in SCENES.items() for _ in lines]
    return [next(scenes[name]) for name in luck.sample(order, len(order))]


class Fumbler:
    """Each of the ways below leaves the right line standing, and returns the number of its entry."""

    def __init__(self, gm, luck):
        self.gm, self.luck, self.recorded = gm, luck, []

    def do(self, line):
        print(line)
        return self.gm.do(line)

    def undoing(self, wrong, right):
        self.do(wrong)
        self.do("undo")
        return self.do(right)

    def voiding(self, wrong, right):
        entries = self.gm.json(wrong)["entries"]
        print(wrong)
        self.do(f"void {entries[0]['seq']}-{entries[-1]['seq']}")
        return self.do(right)

    def replacing(self, wrong, right):
        return self.do(f"{right} --replace {self.do(wrong)}")

    def replacing_wrongly(self, wrong, right):
        seq = self.do(right)
        self.do(f"{wrong} --replace {seq}")
        self.do("undo")
        return seq

    def fumble(self, wrong, right):
        ways = [self.undoing, self.voiding, self.replacing, self.replacing, self.replacing_wrongly]
        self.recorded.append(self.luck.choice(ways)(wrong, right))

    def meddle(self):
        """Corrects some earlier entry, if the rules allow, and takes that back."""
        seq = self.luck.choice(self.recorded)
        line = self.luck.choice(
            [f"void {seq} --cascade", f"redate {seq} --session 1", f"redate {seq} --on 2026-02-09", f"void {seq}"]
        )
        print(line)
        answer = self.gm.type(line + self.luck.choice(["", " --ruling Fiat"]))
        assert answer.code in (0, 1), answer.err
        if not answer.code:
            assert_verifies(self.gm)
            self.do("undo")


def assert_verifies(gm):
    verdict = gm.json("verify")
    assert verdict["ok"] and not verdict.get("warnings"), verdict


def without_entry_numbers(value):
    if isinstance(value, dict):
        return {key: without_entry_numbers(each) for key, each in value.items() if key not in ENTRY_NUMBERS}
    return [without_entry_numbers(each) for each in value] if isinstance(value, list) else value


@pytest.fixture
def right(prepared, tmp_path):
    gm = prepared(tmp_path, *OPENING)
    for name, text in FILES.items():
        gm.file(name, text)
    return gm


@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 9])
def test_a_fumbled_campaign_equals_one_typed_right(right, seed):
    luck, opened = Random(seed), len(right.rows())
    fumbler = Fumbler(fumbled := right.copy("fumbled.db"), luck)
    for template in interleaved(luck):
        words = drawn(luck)
        right.do(filled(right, template, words))
        fumbler.fumble(filled(fumbled, template, drawn(luck)), filled(fumbled, template, words))
        if luck.random() < 0.3:
            fumbler.meddle()
    assert_verifies(fumbled)
    for view in VIEWS:
        assert without_entry_numbers(fumbled.json(view)) == without_entry_numbers(right.json(view)), view
    for recap in ("recap 1 --gm", "recap 2 --gm", "recap 2"):
        assert fumbled.text(recap) == right.text(recap), recap

    rows = fumbled.rows()[opened:]
    targets = {row.target for row in rows}
    corrected = {row.command for row in rows if row.seq in targets}
    untried = kinds_of_the_product() - RELEASED - {row.kind for row in rows if row.command in corrected}
    assert not untried, "Add a scene for these to scenes.py."


def kinds_of_the_product():
    return set(REGISTRY.codec.classes) - test_random_requests.KINDS - {"turn-sent"}
