"""The upgrade path, proved with a revision and an event version that exist only here."""

import shutil

import pytest

import migrations
from ledger import chain, codec
from ledger.events import FORMAT, Upcast
from projections.application.assembly import REGISTRY
from tests.gm import GM
from tests.storage.test_contract import assert_guarded, forge, sql

REVISION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{newest}"

def upgrade():
    op.add_column("events", sa.Column("weather", sa.Text))
    {afterwards}
"""


@pytest.fixture
def release_next(tmp_path, monkeypatch):
    def release(afterwards=""):
        folder = shutil.copytree(migrations.FOLDER, tmp_path / "next")
        revision = REVISION.format(newest=migrations.revisions()[-1], afterwards=afterwards)
        (folder / "versions" / "9000_weather.py").write_text(revision)
        monkeypatch.setattr(migrations, "FOLDER", folder)

    return release


def test_an_older_campaign_is_backed_up_and_migrated_with_its_guards(anywhere, release_next, monkeypatch):
    rows, sheet, released = anywhere.rows(), anywhere.sheet("Ada"), migrations.FOLDER
    release_next()
    assert anywhere.sheet("Ada") == sheet
    sql(anywhere, "SELECT weather FROM events")
    assert_guarded(anywhere)
    anywhere.do("award Ada --xp 1")
    assert anywhere.json("verify")["ok"]
    monkeypatch.setattr(migrations, "FOLDER", released)
    backups = [GM(path, anywhere.folder).rows() for path in anywhere.folder.glob("*.bak")]
    assert backups == ([] if "://" in anywhere.location else [rows])


def test_an_upgrade_that_fails_leaves_the_campaign_as_it_was(anywhere, release_next, monkeypatch):
    rows, released = anywhere.rows(), migrations.FOLDER
    release_next("op.execute('SELECT nothing FROM nowhere')")
    assert anywhere.type("sheet Ada").code == 3
    monkeypatch.setattr(migrations, "FOLDER", released)
    assert anywhere.rows() == rows
    with pytest.raises(Exception, match="weather"):
        sql(anywhere, "SELECT weather FROM events")


@pytest.fixture
def fifth_format(monkeypatch):
    """Format 2 counted XP in hundreds, and formats 3 and 4 in tens. The later step is listed first."""
    from_tens = Upcast(["awarded"], 4, lambda old: {"amounts": {"XP": old["tens_of_xp"] * 10}})
    from_hundreds = Upcast(["awarded"], 2, lambda old: {"tens_of_xp": old["hundreds_of_xp"] * 10})
    for module in (chain, codec):
        monkeypatch.setattr(module, "FORMAT", 5)
    monkeypatch.setattr(REGISTRY, "codec", codec.Codec(REGISTRY.codec.classes.values(), [from_tens, from_hundreds]))


def test_old_event_versions_are_upcast_step_by_step_and_their_rows_stay(anywhere, fifth_format):
    forge(anywhere, kind="awarded", version=2, payload='{"hundreds_of_xp":3}')
    forge(anywhere, kind="awarded", version=3, payload='{"tens_of_xp":4}')
    forge(anywhere, kind="awarded", version=4, payload='{"tens_of_xp":2}')
    rows = anywhere.rows()
    anywhere.do("award Ada --xp 5")
    assert anywhere.numbers("Ada", "xp") == 365
    assert anywhere.rows()[:-1] == rows
    assert anywhere.rows()[-1].version == 5
    assert anywhere.json("verify")["ok"]


def test_every_new_row_names_this_format_so_that_an_earlier_release_stops_at_it(anywhere):
    anywhere.do("damage Ada --hp 1")
    assert {row.version for row in anywhere.rows()} == {FORMAT}
