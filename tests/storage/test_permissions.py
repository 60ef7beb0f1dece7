"""A copy holds the campaign's secrets."""

import os
import stat
from pathlib import Path

import pytest

from tests.gm import posix_only
from tests.storage.test_upgrades import release_next  # noqa: F401

pytestmark = posix_only


def mode_of(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o644], ids=oct)
def test_a_copy_is_no_more_readable_than_the_campaign(anywhere, mode, release_next, usual_umask):  # noqa: F811
    on_server = "://" in anywhere.location
    if not on_server:
        Path(anywhere.location).chmod(mode)
    for line in ("backup copy.db", "export all.jsonl", "--db a.db restore copy.db", "--db b.db restore all.jsonl"):
        anywhere.text(line)
    release_next()
    anywhere.text("roster")
    copies = ["copy.db", "all.jsonl", "a.db", "b.db", *anywhere.folder.glob("*.bak")]
    assert [*map(mode_of, copies)] == ([0o600] * 4 if on_server else [mode] * 5)


def test_what_one_group_may_read_is_not_copied_for_another(term, usual_umask):
    others = [54321] if os.geteuid() == 0 else sorted(set(os.getgroups()) - {os.getegid()})
    if not others:
        pytest.skip("this user has only one group")
    os.chown(term.location, -1, others[0])
    Path(term.location).chmod(0o640)
    term.text("backup copy.db")
    assert mode_of("copy.db") == 0o600
