import pytest

from tests.gm import EVEN


@pytest.fixture
def party(prepared, tmp_path):
    """Three cadets, as entries 2 to 4, with 1,000 Credits each. Entry 5 gives Ada 600 XP."""
    return prepared(
        tmp_path,
        "init",
        *(f"enroll {name} --squad infantry {EVEN} --approve --on 2026-01-01" for name in ("Ada", "Ben", "Cy")),
        "award Ada --xp 600 --on 2026-01-05",
    )
