"""Backups, the way back to one, and what a crash leaves in that way."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from cli.invocation.workspace import Workspace
from tests.gm import GM, posix_only
from tests.storage.test_contract import sql
from tests.storage.test_permissions import mode_of
from tests.storage.test_upgrades import release_next  # noqa: F401

# With so small a cache, changed pages reach the file before any commit.
CRASH = """
import os, sqlite3
connection = sqlite3.connect("campaign.db", isolation_level=None)
connection.executescript('''PRAGMA cache_size = 1; BEGIN; DROP TRIGGER events_no_update;
                            UPDATE events SET note = hex(randomblob(2000))''')
os._exit(0)
"""


def crash():
    subprocess.run([sys.executable, "-c", CRASH], check=True)
    assert Path("campaign.db-journal").read_bytes()[:4] == bytes.fromhex("d9d505f9")


def files_of(gm):
    return {path.name: path.read_bytes() for path in gm.folder.iterdir()}


@pytest.mark.parametrize("command", ["init", "demo", "restore copy.db", "--db copy.db backup campaign.db"])
def test_no_campaign_is_made_beside_the_journal_of_another(term, command):
    term.text("backup copy.db")
    crash()
    Path("campaign.db").unlink()
    before, answer = files_of(term), term.type(command)
    assert (answer.code, "campaign.db-journal" in answer.err, "--over" in answer.err) == (3, True, True)
    assert files_of(term) == before


@pytest.mark.parametrize("saving", ["backup", "export"])
@pytest.mark.parametrize("state", ["whole", "crashed", "crashed and deleted", "overwritten", "deleted"])
def test_restore_over_goes_back_from_any_state_and_keeps_the_old_file(term, saving, state):
    saved = term.rows()
    term.text(f"{saving} saved")
    term.do("award Mira --xp 1")
    later, untouched = term.rows(), Path("saved").read_bytes()
    if "crashed" in state:
        crash()
    if "deleted" in state:
        Path("campaign.db").unlink()
    if state == "overwritten":
        term.file("campaign.db", "Shopping list")
    aside = term.json("restore saved --over")["set_aside"]
    assert not Path("campaign.db-journal").exists()
    assert (term.rows(), term.json("verify")["ok"], Path("saved").read_bytes()) == (saved, True, untouched)
    if "deleted" in state:
        assert (aside, len([*term.folder.glob("*.bak-journal")])) == (None, "crashed" in state)
    elif state == "overwritten":
        assert Path(aside).read_text() == "Shopping list"
    else:
        term.text(["restore", aside, "--over"])
        assert term.rows() == later


@pytest.mark.parametrize(("fault", "code"), [("tampered", 1), ("cut short", 3), ("missing", 2), ("text", 2)])
def test_a_bad_backup_leaves_the_campaign_where_it_is(term, fault, code):
    copy = term.copy("copy.db")
    if fault == "tampered":
        sql(copy, "UPDATE events SET author = 'Kim' WHERE seq = 5", behind_the_guards=True)
    elif fault == "missing":
        Path("copy.db").unlink()
    else:
        term.file("copy.db", "Notes" if fault == "text" else Path("copy.db").read_bytes()[:-5000])
    before = files_of(term)
    term.fails("restore copy.db --over", code)
    assert files_of(term) == before


def test_restore_onto_a_campaign_points_at_over(term):
    term.text("backup copy.db")
    assert "add --over" in term.fails("restore copy.db", 3)


def test_restore_over_waits_for_a_writer(term, monkeypatch):
    monkeypatch.setenv("REGISTRAR_LOCK_TIMEOUT", "0.1")
    term.text("backup copy.db")
    with Workspace(term.location).database.writing():
        assert "held the lock" in term.fails("restore copy.db --over", 3)
    assert set(files_of(term)) == {"campaign.db", "copy.db"}


@posix_only
def test_restore_over_keeps_a_link_and_who_may_record(term):
    term.text("backup copy.db")
    saved = term.rows()
    term.do("award Mira --xp 1")
    Path("campaign.db").chmod(0o660)
    Path("link.db").symlink_to("campaign.db")
    term.text("--db link.db restore copy.db --over")
    assert (Path("link.db").is_symlink(), term.rows(), mode_of("campaign.db")) == (True, saved, 0o660)


def test_a_backup_of_an_older_format_is_restored_and_left_as_it_was(location, term, release_next):  # noqa: F811
    rows, before = term.rows(), Path("campaign.db").read_bytes()
    release_next()
    gm = GM(location, term.folder)
    gm.text("restore campaign.db")
    assert (gm.rows(), Path("campaign.db").read_bytes()) == (rows, before)


def test_a_campaign_on_a_server_is_never_replaced(server, term):
    gm = GM(server.new_database(), term.folder)
    gm.text("restore campaign.db --over")
    assert "never overwritten" in gm.fails("restore campaign.db --over", 3)


def spoil_an_index(gm):
    with closing(sqlite3.connect(gm.location)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'events_by_author'").fetchone()
    whole, start, end = Path(gm.location).read_bytes(), (page - 1) * 4096, page * 4096
    gm.file("campaign.db", whole[:start] + whole[start:end].replace(b"Sam", b"Sal") + whole[end:])


def test_a_damaged_index_is_found_never_backed_up_and_mended_through_an_export(term):
    rows = term.rows()
    spoil_an_index(term)
    assert "events_by_author" in term.fails("verify", 1)
    assert "events_by_author" in term.fails("backup copy.db", 1)
    assert not Path("copy.db").exists()
    term.text("export all.jsonl")
    term.text("restore all.jsonl --over")
    assert term.json("backup copy.db")["entries"] == len(rows)
