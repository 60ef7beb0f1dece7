"""What holds on every database."""

import json

import pytest
import sqlalchemy as sa

from ledger.chain import SealedEntry, digest
from ledger.events import FORMAT
from projections.application.application import Application
from tests.gm import EVEN, EXAMPLES, GM

COLUMNS = ", ".join(SealedEntry._fields[1:])


def sql(gm, *statements, behind_the_guards=False):
    is_postgres = "://" in gm.location
    url = gm.location.replace("postgresql", "postgresql+psycopg") if is_postgres else f"sqlite:///{gm.location}"
    unguard = [f"DROP TRIGGER IF EXISTS events_{name}" for name in ("no_update", "no_delete", "only_next")]
    unguard = ["ALTER TABLE events DISABLE TRIGGER USER"] if is_postgres else unguard
    with sa.create_engine(url, poolclass=sa.NullPool).begin() as connection:
        for statement in [*(unguard if behind_the_guards else []), *statements]:
            connection.exec_driver_sql(statement)


def assert_guarded(gm):
    before = gm.rows()
    own = (
        "TRUNCATE events"
        if "://" in gm.location
        else "INSERT OR REPLACE INTO events SELECT * FROM events WHERE seq = 2"
    )
    gap = f"INSERT INTO events (seq, {COLUMNS}) SELECT 99, {COLUMNS} FROM events WHERE seq = 2"
    for statement in ("UPDATE events SET note = 'x'", "DELETE FROM events WHERE seq = 2", own, gap):
        with pytest.raises(sa.exc.DBAPIError, match="append-only"):
            sql(gm, statement)
    assert gm.rows() == before


def test_the_log_is_append_only(anywhere):
    assert_guarded(anywhere)


def test_a_whole_campaign_gives_the_same_sheets(location, demo):
    gm = GM(location, demo.folder)
    gm.text("demo")
    for each in (gm, demo):
        each.given(
            "award Mira --xp 5 --replace 86",
            "void 87",
            "redate --session 4 --on 2026-02-01",
            "revise Zoë --name 李小龍",
        )
        each.do(f"import {EXAMPLES / 'awards-grid.csv'}")
        each.given("session start", "award Mira --xp 1")
        each.do("undo")
    assert gm.roster() == demo.roster()
    assert gm.text("history Mira --known-at today") == demo.text("history Mira")
    assert gm.json("verify")["ok"]


@pytest.mark.parametrize("command", ["init", "demo", "restore all.jsonl"])
def test_a_campaign_is_never_overwritten(anywhere, command):
    anywhere.text("export all.jsonl")
    assert "never overwritten" in anywhere.fails(command, 3)


def test_export_and_restore_carry_everything_there_and_back(location, demo):
    demo.do("void 86 --note 'Zoë\u2028李小龍'")
    there, back = GM(location, demo.folder), GM(demo.folder / "back.db", demo.folder)
    for source, destination, name in ((demo, there, "there.jsonl"), (there, back, "back.jsonl")):
        source.text(f"export {name}")
        destination.text(f"restore {name}")
        assert destination.rows() == demo.rows()
    assert "never overwritten" in demo.fails("export back.jsonl", 3)
    there.do("award Mira --xp 1")
    assert there.json("verify")["ok"]


@pytest.mark.parametrize(
    ("spoil", "code", "cause"),
    [
        (
            lambda lines: [line.replace("Held the bridge", "Lost the bridge") for line in lines],
            1,
            "Entry 20 was changed",
        ),
        (lambda lines: lines[:4] + lines[5:], 1, "Entry 5 was removed"),
        (lambda lines: lines[:-1], 2, "cut short"),
        (lambda lines: [*lines[:3], lines[3][:50]], 2, "Line 4"),
        (lambda lines: [], 2, "cut short"),
    ],
)
def test_restore_verifies_before_it_creates_anything(location, term, spoil, code, cause):
    term.file("bad.jsonl", "\n".join(spoil(term.text("export -").splitlines())))
    gm, files = GM(location, term.folder), set(term.folder.iterdir())
    answer = gm.type("restore bad.jsonl")
    assert (answer.code, cause in answer.err) == (code, True), answer
    assert set(term.folder.iterdir()) == files
    gm.do("init")


def test_a_backup_is_a_campaign_file_and_never_overwrites(anywhere):
    assert anywhere.json("backup copy.db")["head"] == anywhere.json("verify")["head"]
    copy = GM(anywhere.folder / "copy.db", anywhere.folder)
    assert copy.rows() == anywhere.rows()
    assert_guarded(copy)
    assert "never overwritten" in anywhere.fails("backup copy.db", 3)


@pytest.mark.parametrize(
    ("statement", "entry"),
    [
        ("UPDATE events SET payload = '{\"xp\":9}' WHERE seq = 4", 4),
        ("UPDATE events SET payload = 'junk', kind = 'junk' WHERE seq IN (3, 5)", 3),
        ("UPDATE events SET author = 'Kim' WHERE seq = 5", 5),
        ("DELETE FROM events WHERE seq = 3", 3),
        ("DELETE FROM events", 1),
        (f"INSERT INTO events (seq, {COLUMNS}) SELECT 6, {COLUMNS} FROM events WHERE seq = 4", 6),
    ],
)
def test_verify_names_the_first_entry_that_was_tampered_with(anywhere, statement, entry):
    anywhere.given(*["award Ada --xp 1"] * 3)
    sql(anywhere, statement, behind_the_guards=True)
    answer = anywhere.type("verify --json")
    assert (answer.code, json.loads(answer.out)["problems"][0]["entry"]) == (1, entry)
    assert anywhere.type("backup copy.db").code in (1, 3)
    assert not (anywhere.folder / "copy.db").exists()


def test_verify_head_catches_a_log_cut_short_and_accepts_one_that_grew(anywhere):
    early = anywhere.json("verify")["head"]
    anywhere.do("award Ada --xp 1")
    late = anywhere.json(f"verify --head {early}")["head"]
    sql(anywhere, "DELETE FROM events WHERE seq = 3", behind_the_guards=True)
    assert anywhere.json("verify")["ok"]
    assert "cut short" in anywhere.fails(f"verify --head {late}", 1)


def forge(gm, **columns):
    """Appends a row with a good hash, as a newer or a faultier release might."""
    last = gm.rows()[-1]
    row = last._replace(seq=last.seq + 1, previous_hash=last.hash, name=None, **columns)
    values = ", ".join("NULL" if value is None else f"'{value}'" for value in (*row[:-1], digest(row[:-1])))
    sql(gm, f"INSERT INTO events VALUES ({values})")
    return row.seq


def test_a_broken_rule_in_the_log_hides_nobody_and_verify_finds_it(anywhere):
    seq = forge(anywhere, kind="spent", payload='{"amounts":{"Credits":5000}}')
    assert anywhere.numbers("Ada", "credits") == 0
    anywhere.do("award Ada --xp 1")
    assert f"Entry {seq} breaks not-enough-credits" in anywhere.fails("verify", 1)


@pytest.mark.parametrize("columns", [{"kind": "teleported"}, {"version": FORMAT + 1}])
def test_an_entry_from_a_newer_release_is_refused_untouched(anywhere, columns):
    forge(anywhere, stream="elsewhere", **columns)
    for command in ("sheet Ada", "award Ada --xp 1", f"enroll Ben --squad sage {EVEN}", "verify"):
        assert "Upgrade campaign-ledger" in anywhere.fails(command, 3)


def test_a_newer_format_is_refused_untouched(anywhere):
    before = anywhere.rows()
    sql(anywhere, "UPDATE alembic_version SET version_num = '9999'")
    answer = anywhere.type("award Ada --xp 1")
    assert (answer.code, "Upgrade campaign-ledger" in answer.err) == (3, True)
    sql(anywhere, "UPDATE alembic_version SET version_num = '0001'")
    assert anywhere.rows() == before


def test_a_number_too_large_for_its_column_matches_nothing(anywhere):
    with Application.at(anywhere.location).database.reading() as log:
        assert (log.session(10**12), log.between(10**11, 10**12), log.is_corrected(10**12)) == ([], [], False)
