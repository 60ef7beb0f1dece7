"""A notes file and the shell go on from what earlier lines worked out. Typed one at a time, each line starts afresh."""

import random
import shutil

import pytest

from tests.gm import EVEN

PARTY = ("Ada", "Bo")
OPENING = [
    *(f"enroll {name} --squad infantry {EVEN} --approve --on 2000-01-01" for name in PARTY),
    "session start --on 2000-01-02",
    "clock set 1888-01-01",
    "fight start --foe Golem=2 --value HP=60 --value AP=30 --value attack=4",
]


def some_line(dice, head, first):
    name, earlier = dice.choice(PARTY), dice.randint(first, head)
    return dice.choice(
        [
            "fight pass",
            f"fight hit {dice.choice([*PARTY, 'golem1', 'golem2'])} {dice.randint(1, 20)}",
            f"fight hit {dice.choice([*PARTY, 'golem1', 'golem2'])} {dice.randint(1, 20)}",
            f"effect add {name} Swift{dice.randint(1, 3)} --mod AP={dice.randint(5, 40)} --days {dice.randint(1, 4)}",
            f"effect add {name} Slow --mod AP=-9 --days 2 --before {earlier}",
            f"clock pass {dice.randint(1, 2)}",
            f"clock pass 1 --before {earlier}",
            f"heal {name} --hp 9",
            f"damage {name} --hp 30 --before {earlier}",
            f"void {earlier}",
        ]
    )


def facts(gm):
    return [(row.stream, row.date, row.kind, row.payload, row.target, row.marks) for row in gm.rows()]


@pytest.mark.parametrize("seed", range(4))
def test_a_long_evening_is_the_same_from_a_file(prepared, tmp_path, seed):
    typing = prepared(tmp_path, "init", *OPENING)
    filing, dice, taken = typing.copy("filed.db"), random.Random(seed), []
    first = len(typing.rows())
    for _ in range(70):
        if typing.type(line := some_line(dice, len(typing.rows()), first)).code == 0:
            taken.append(line)
    assert len(taken) > 35
    filing.given(*taken)
    assert facts(filing) == facts(typing)


@pytest.mark.parametrize("seed", range(4))
def test_a_shell_answers_as_separate_commands_do_while_another_gm_records(prepared, tmp_path, seed):
    typing = prepared(tmp_path, "init", *OPENING)
    copy, dice, first = typing.copy("shell.db"), random.Random(seed), len(typing.rows())
    shell = copy.in_a_shell()
    for _ in range(70):
        line = some_line(dice, len(typing.rows()), first) + " --dry-run" * (dice.random() < 0.1)
        assert (shell if dice.random() < 0.8 else copy).type(line) == typing.type(line), line
    assert facts(copy) == facts(typing)


def test_a_shell_forgets_what_a_restored_backup_never_had(prepared, tmp_path):
    gm = prepared(tmp_path, "init", *OPENING[:2])
    shell, backup = gm.in_a_shell(), gm.copy("backup.db")
    shell.do("award Ada --xp 5")
    shell.do("award Ada --xp 5")
    shutil.copy(backup.location, gm.location)
    gm.given("award Ada --xp 100", "award Bo --xp 1", "award Bo --xp 1")
    assert "XP 100 → 101" in shell.text("award Ada --xp 1")


def test_a_files_later_move_of_the_clock_knows_of_the_effects_that_the_file_added(prepared, tmp_path):
    lines = ["clock pass 1", "effect add Ada Swift --mod AP=5 --days 3", "effect end Ada Swift --on 2000-01-03"]
    answer = prepared(tmp_path, "init", *OPENING[:-1]).type("run -", "\n".join([*lines, *["clock pass 2"] * 2]))
    assert (answer.code, "Line 5" in answer.err) == (1, True), answer
