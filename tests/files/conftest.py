import time

import pytest

from tests.gm import EVEN


@pytest.fixture
def trio(prepared, tmp_path):
    """Three cadets with no XP and 1,000 Credits each."""
    enrollments = [f"enroll {name} --squad scout {EVEN} --approve --on 2026-01-01" for name in ("Pell", "Wren", "Odo")]
    return prepared(tmp_path, "init", *enrollments)


@pytest.fixture
def los_angeles(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "PST8PDT,M3.2.0,M11.1.0")
        time.tzset()
        yield
    time.tzset()
