"""Real processes racing each other, and being killed."""

import json
import os
import random
import subprocess
import time
from collections import Counter

from tests.gm import EVEN

# 200 is the full run: KILLS=200 pytest -k killed
KILLS = int(os.environ.get("KILLS", 12))


def start(gm, line, **options):
    return subprocess.Popen(
        gm.command(line), text=True, stderr=subprocess.PIPE, **{"stdout": subprocess.PIPE} | options
    )


def test_eight_writers_race_for_one_level_up(anywhere):
    anywhere.do("award Ada --xp 1000")
    writers = [start(anywhere, "level-up Ada --json") for _ in range(8)]
    answers = [json.loads(writer.communicate()[0]) for writer in writers]
    assert sorted(writer.returncode for writer in writers) == [0] + [1] * 7
    assert [each["rule"] for answer in answers for each in answer.get("refused", [])] == ["not-enough-xp"] * 7
    assert anywhere.numbers("Ada", "level", "xp") == [2, 0]


def test_eight_writers_award_fifty_times_each_while_others_read_and_back_up(anywhere):
    anywhere.do(f"enroll Ben --squad sage {EVEN} --approve")
    script = anywhere.file("awards.txt", "award --all --xp 1\n" * 50)
    writers = []
    for _ in range(8):
        with script.open() as lines:
            writers.append(start(anywhere, "shell", stdin=lines, stdout=subprocess.DEVNULL))
    seen = set()
    while any(writer.poll() is None for writer in writers):
        ada, ben = (sheet["xp"] for sheet in anywhere.roster())
        assert ada == ben
        if ada not in seen and len(seen) % 10 == 1:
            assert anywhere.json(f"backup copy-{ada}.db")["entries"] % 2 == 1
        seen.add(ada)
        time.sleep(0.02)
    assert [writer.communicate()[1] for writer in writers] == [""] * 8
    assert len(seen) > 2
    assert [sheet["xp"] for sheet in anywhere.roster()] == [400, 400]
    assert [row.seq for row in anywhere.rows()] == list(range(1, 804))
    assert anywhere.json("verify")["ok"]


def test_a_writer_killed_at_random_moments_loses_nothing_acknowledged(anywhere):
    anywhere.given(*(f"enroll C{number} --squad sage {EVEN} --approve" for number in range(4)))
    script, dice, acknowledged = (
        anywhere.file("awards.txt", "award --all --xp 1 --json\n" * 2000),
        random.Random(8),
        set(),
    )
    for _ in range(KILLS):
        with script.open() as lines:
            writer = start(anywhere, "shell", stdin=lines)
        answers = [writer.stdout.readline()]
        time.sleep(dice.uniform(0, 0.05))
        writer.kill()
        with writer:
            answers += writer.stdout.readlines()
        acknowledged |= {
            entry["seq"] for line in answers if line.endswith("\n") for entry in json.loads(line)["entries"]
        }
        assert anywhere.json("verify")["ok"]
        awards = [row for row in anywhere.rows() if row.kind == "awarded"]
        assert acknowledged <= {row.seq for row in awards}
        assert set(Counter(row.batch for row in awards).values()) == {5}
