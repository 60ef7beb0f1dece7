import pytest

from tests.gm import EVEN


@pytest.fixture
def trio(prepared, tmp_path):
    """Ada, Bo and Cy are entries 2 to 4, with 1,000 Credits each."""
    names = ("Ada", "Bo", "Cy")
    return prepared(
        tmp_path, "init", *(f"enroll {name} --squad sage {EVEN} --approve --on 2026-01-01" for name in names)
    )
