"""Input at a limit works. Past it the refusal names the limit and records nothing, under a cap on memory and time."""

import json
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.gm import EVEN, EXAMPLES, GM
from tests.server.serving import serving

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps a process's memory.")

# 1 GB, and 20 seconds of the processor's time, which a busy machine does not use up.
CAPPED = ["bash", "-c", 'ulimit -v 1048576 -t 20 && exec "$@"', "-"]


class CappedGM(GM):
    def command(self, line):
        return [*CAPPED, *super().command(line)]


class Limit(NamedTuple):
    most: int
    far_past: int
    # The command with this many.
    line: Callable[[int], str]


def numbered(text, count, between="\n"):
    return between.join(text.replace("#", str(number)) for number in range(count))


def saved(text):
    Path("input.toml").write_text(text)
    return "input.toml"


def game(text):
    return "game load " + saved(f'name = "Embers"\n{text}')


def calendar(weekdays=1, months=1, days=30):
    names, month = numbered('"Day#",', weekdays), f'[[month]]\nname = "Moon#x"\ndays = {days}'
    return "calendar load " + saved(f'name = "Long"\nweekdays = [{names}]\n{numbered(month, months)}')


def request(text):
    return "request add Kim " + saved(text)


LIMITS = {
    "commands in a request": Limit(50, 1_000, lambda n: request("buy Ada Ration\n" * n)),
    "a request in KB": Limit(64, 50_000, lambda n: request("note Hi".ljust(n * 1024))),
    "an invited player's name": Limit(200, 5_000, lambda n: "invite " + "a" * n),
    "a link's address": Limit(2_000, 50_000, lambda n: "invite Kim --url " + "https://example.org/".ljust(n, "a")),
    "words in a command": Limit(2_000, 50_000, lambda n: "note" + " la" * (n - 1)),
    "stats": Limit(100, 10_000, lambda n: game("[stats]\n" + numbered("s# = [1, 9]", n))),
    "counters": Limit(100, 10_000, lambda n: game("[counters]\n" + numbered("c# = 0", n))),
    "values": Limit(200, 10_000, lambda n: game("[values]\n" + numbered('v# = "level"', n))),
    "rules": Limit(100, 10_000, lambda n: game(numbered('[[rule]]\nname = "r#"\nholds = "level"', n))),
    "classes": Limit(500, 10_000, lambda n: game(numbered('[[class]]\nname = "c#"', n))),
    "a game's items": Limit(5_000, 50_000, lambda n: game(numbered('[[item]]\nname = "i#"', n))),
    "numbers in a table": Limit(1_000, 50_000, lambda n: game(f"[tables]\nrow = [{'1,' * n}]")),
    "a formula's length": Limit(1_000, 10**6, lambda n: game(f'[values]\nv = "max({"1, " * 331}{"1" * (n - 998)})"')),
    "a formula's depth": Limit(100, 490, lambda n: game(f'[values]\nv = "{"+".join("1" * n)}"')),
    "months": Limit(100, 10_000, lambda n: calendar(months=n)),
    "weekdays": Limit(100, 10_000, lambda n: calendar(weekdays=n)),
    "days in a month": Limit(1_000, 10**11, lambda n: calendar(days=n)),
    "words in a list of items": Limit(100, 1_500, lambda n: "grant Ada" + " Ration" * n),
    "a quantity": Limit(10**12, 10**30, lambda n: f"grant Ada {n} Ration"),
    "dice": Limit(100, 10**14, lambda n: f"roll {n}d1000!"),
    "dice in many throws": Limit(100, 10_000, lambda n: "roll " + "+".join(["1d6kh1"] * n)),
    "faces": Limit(1_000, 10**14, lambda n: f"roll 100d{n}!"),
    "foes": Limit(100, 10**9, lambda n: f"fight start --foe Rat={n} --value HP=1"),
}


@pytest.fixture
def capped(prepared, tmp_path):
    ada = f"enroll Ada --squad infantry {EVEN} --approve --player Kim"
    return CappedGM(prepared(tmp_path, "init", f"catalog load {EXAMPLES / 'catalog.toml'}", ada).location, tmp_path)


@pytest.mark.parametrize(("most", "far_past", "line"), LIMITS.values(), ids=LIMITS)
def test_a_limit_holds_on_both_sides(capped, most, far_past, line):
    before = capped.rows()
    code, _, refusal = capped.process(line(far_past))
    assert (code, capped.rows()) == (2, before)
    assert f" {most:,}" in refusal
    assert len(refusal) < 400
    assert f" {most:,}" in capped.fails(line(most + 1))
    capped.text(line(most))


def test_the_server_takes_a_body_of_64_kb_and_no_more(capped):
    with serving(capped) as server:
        kim, body = server.invite("Kim"), json.dumps({"lines": ["note Hi"]})
        before = capped.rows()
        for size in (64 * 2**10 + 1, 20 * 2**20):
            assert kim.send("POST", "/api/requests", body.ljust(size)).status == 413
        assert capped.rows() == before
        assert kim.send("POST", "/api/requests", body.ljust(64 * 2**10)).status == 201


def test_a_player_with_too_many_streams_open_keeps_nobody_else_out(capped):
    with serving(capped) as server, ExitStack() as streams:
        kim, lee = server.invite("Kim"), server.invite("Lee")
        for _ in range(20):
            next(streams.enter_context(kim.events("/events")))
        assert {kim.get("/events").status for _ in range(50)} == {429}
        assert next(streams.enter_context(lee.events("/events")))["changed"] == []
