"""PostgreSQL as it is really run: with roles, behind a pooler, and at any address that psql takes."""

import re
import socket
from urllib.parse import quote

import pytest

from ledger.postgres import PostgresServer
from tests.gm import EVEN, GM, ON_WINDOWS, ROOT
from tests.storage.test_upgrades import release_next  # noqa: F401


def test_writers_take_turns_through_pgbouncer(server, demo):
    with server.pooled(server.new_name()) as url:
        gm = GM(url, demo.folder)
        gm.text("restore campaign.db")
        before = gm.numbers("Mira", "xp")
        for number in range(3):
            gm.given(f"enroll C{number} --squad sage {EVEN}", *["award Mira Tobin --xp 1"] * 7)
        assert gm.numbers("Mira", "xp") == before + 21
        assert gm.json("backup copy.db")["head"] == gm.json("verify")["head"]


def test_two_gms_follow_the_manual(server, demo, release_next):  # noqa: F811
    (recipe,) = re.findall(r"```sql\n(.*?)```", (ROOT / "docs" / "safety.md").read_text("utf-8"), re.DOTALL)
    server.psql(f"{recipe} CREATE ROLE player LOGIN;")
    sam, kim, player = (GM(server.url("marsh", role), demo.folder, role) for role in ("sam", "kim", "player"))
    demo.text("backup moving.db")
    sam.text("restore moving.db")
    kim.do("award Mira --xp 1")
    release_next()
    kim.do("award Mira --xp 2")
    sam.do("award Mira --xp 4")
    assert kim.numbers("Mira", "xp") == demo.numbers("Mira", "xp") + 7
    assert_told_to_ask(player.type("roster"))


def assert_told_to_ask(answer):
    assert (answer.code, "GRANT" in answer.err, "registrar init" in answer.err) == (3, True, False), answer


def test_a_missing_privilege_is_named_and_init_is_never_advised(server, tmp_path):
    name = server.new_name()
    server.psql("CREATE ROLE guest LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC", name)
    owner, guest = GM(server.url(name), tmp_path), GM(server.url(name, "guest"), tmp_path)
    assert_told_to_ask(guest.type("init"))
    owner.text("init")
    assert_told_to_ask(guest.type("roster"))
    server.psql("GRANT SELECT ON events, alembic_version TO guest", name)
    assert guest.roster() == []
    assert_told_to_ask(guest.type("session start"))
    owner.given(*(f"enroll C{number} --squad sage {EVEN} --approve" for number in range(100)))
    many_rows = guest.process("award --all --xp 1")
    assert_told_to_ask(many_rows)
    assert many_rows.err.startswith("PostgreSQL database"), many_rows.err
    server.psql("ALTER SCHEMA public RENAME TO gm; REVOKE ALL ON SCHEMA gm FROM PUBLIC", name)
    assert_told_to_ask(guest.type("roster"))
    server.psql("GRANT USAGE ON SCHEMA gm TO guest", name)
    server.psql("SET ROLE guest; " + guest.type("roster").err.partition("in psql: ")[2], name)
    assert len(guest.roster()) == 100


@pytest.fixture
def closed_port():
    """Ours, and not listening."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.mark.parametrize(
    "address",
    [
        "host={folder} dbname={name} user=gm password=hunter2",
        " password = 'a hunter2\\' b' dbname={name} host='{folder}' user=gm",
        "host=127.0.0.1,{folder} port={port},5432 dbname={name} user=gm",
        "postgresql://gm:hunter2@{escaped}/{name}",
        "postgres://gm@127.0.0.1:{port},{escaped}:5432/{name}?target_session_attrs=read-write&connect_timeout=5",
        "postgresql+psycopg://gm:hunter2%40%2F@/{name}?host={folder}",
    ],
)
def test_any_address_that_psql_takes(server, tmp_path, closed_port, address):
    name, folder = server.new_name(), str(server.folder)
    gm = GM(address.format(name=name, folder=folder, escaped=quote(folder, safe=""), port=closed_port), tmp_path)
    assert "hunter2" not in gm.text("init")
    assert (len(GM(server.url(name), tmp_path).rows()), [*tmp_path.iterdir()]) == (1, [])


@pytest.mark.parametrize("settings", ["password=a hunter2", "password='hunter2", "hots=x password=hunter2"])
def test_settings_that_cannot_be_read_make_no_file_and_are_not_shown(tmp_path, settings):
    answer = GM(f"host={tmp_path} {settings}", tmp_path).type("init --json")
    assert (answer.code, "hunter2" in answer.out + answer.err, [*tmp_path.iterdir()]) == (3, False, [])


@pytest.mark.parametrize(
    "name", ["a=b.db", "./host=x", "50% #1.db", "Zoë's.db", *["why?.db", "/{}/two slashes.db"] * (not ON_WINDOWS)]
)
def test_a_file_may_have_any_name(tmp_path, name):
    """SQLite must take no part of a path for a host or a query."""
    gm = GM(name.format(tmp_path), tmp_path)
    gm.text("init")
    assert ([path.name for path in tmp_path.iterdir()], gm.roster()) == ([name.rpartition("/")[2]], [])


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_no_campaign_is_founded_in_a_database_that_is_not_utf_8(server, tmp_path, encoding):
    server.psql(f"CREATE DATABASE new_{encoding} ENCODING '{encoding}' TEMPLATE template0")
    gm = GM(server.url(f"new_{encoding.lower()}"), tmp_path)
    answer = gm.type("init")
    assert (answer.code, f"has the encoding {encoding}" in answer.err) == (3, True)
    assert "is not a campaign" in gm.type("roster").err


def test_a_campaign_that_is_in_such_a_database_names_the_cause_and_can_be_moved(server, tmp_path, monkeypatch):
    server.psql("CREATE DATABASE old_latin ENCODING 'LATIN1' TEMPLATE template0")
    gm = GM(server.url("old_latin"), tmp_path)
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(PostgresServer, "_require_fit", lambda self, connection: None)
        gm.do("init")
    gm.do("note Zoë")
    assert "its encoding is not UTF-8" in gm.fails("note 灯台", 3)
    gm.text("backup moving.db")
    moved = GM(server.new_database(), tmp_path)
    moved.text("restore moving.db")
    moved.do("note 灯台")
    assert [each["text"] for each in moved.json("journal")["entries"]] == ["Zoë", "灯台"]
