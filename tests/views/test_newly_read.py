"""A correction tells the GM only what players could not read before."""

import pytest

from tests.gm import EVEN
from tests.secrets.test_saying_so import told


@pytest.mark.parametrize("day", ["2026-02-02", "2026-02-04"])
@pytest.mark.parametrize(
    ("secret", "revealing"),
    [(f"enroll Moth --squad sage {EVEN} --npc --approve", "Moth"), ("effect add Ada Hex --secret", "Ada Hex")],
)
def test_moving_a_revelation_over_nothing_shows_nothing_new(academy, secret, revealing, day):
    academy.do(f"{secret} --on 2026-02-01")
    entry = academy.do(f"reveal {revealing} --on 2026-02-03")
    assert told(academy, f"redate {entry} --on {day}") == {}


def test_moving_a_revelation_back_shows_only_what_it_passes(academy):
    academy.given(
        f"enroll Moth --squad sage {EVEN} --npc --approve --on 2026-02-01", "award Moth --xp 5 --on 2026-02-03"
    )
    entry = academy.do("reveal Moth --on 2026-02-04")
    academy.do("award Moth --xp 5 --on 2026-02-05")
    assert told(academy, f"redate {entry} --on 2026-02-02") == {"in Moth's history": ["2026-02-03 Gained 5 XP."]}
