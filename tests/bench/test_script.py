"""The benchmark's script counts entries by itself, so a change to the product can put it out of step."""

import sqlite3
from contextlib import closing

from tests.bench import campaigns


def test_its_campaign_has_the_length_and_the_totals_that_it_counted(tmp_path, monkeypatch):
    monkeypatch.setattr(campaigns, "FOLDER", tmp_path)
    with closing(sqlite3.connect(campaigns.campaign(1_000))) as built:
        # The last is the file's receipt.
        assert built.execute("SELECT count(*) FROM events").fetchone() == (1_001,)
