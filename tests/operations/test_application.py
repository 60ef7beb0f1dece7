"""The application alone, as any interface uses it."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from projections.application.application import Application, Gm
from projections.application.requests.lobby import Player
from projections.engine.commands import Amend, Found, Undo
from projections.mechanics.asking import NotAllowed
from projections.mechanics.counters import Award
from projections.mechanics.party import Who
from projections.views.verification import verify
from tests.academy.cadets import enroll

SAM = Gm("Sam")
EVENING = """
import sys

# Importing either of these now fails.
sys.modules["typer"] = sys.modules["cli"] = None

from projections.application.application import Application, Gm
from projections.engine.commands import Amend, Found, Undo
from projections.games.academy.commands import Enroll
from projections.mechanics.counters import Award
from projections.mechanics.party import Who
from projections.mechanics.verbs import LevelUp

app, sam = Application.at("evening.db"), Gm("Sam")
app.found(sam, Found("Glass Marsh"))
scores = {"STR": 12, "CON": 12, "AGI": 12, "DEX": 12, "INT": 11, "SPR": 11}
app.execute(sam, Enroll(name="Ada", squad="scout", scores=scores, approved=True))
award = app.execute(sam, Award(Who(everyone=True), {"xp": 120})).entries[0]
print(app.execute(sam, Amend(award.seq, changes={"amounts": {"xp": 1200}})).told[0].sentence)
app.execute(sam, Award(Who(["Ada"]), {"xp": 5}))
app.execute(sam, Undo())
app.execute(sam, LevelUp("Ada"))
with app.view(sam) as view:
    sheet = view.sheet(view.find("ada"))
print(sheet.level, sheet.xp)
"""


@pytest.fixture
def app(location):
    app = Application.at(location)
    app.found(SAM, Found())
    app.execute(SAM, enroll("Ada", approved=True))
    yield app
    app.database.close()


def xp_of(app, name):
    with app.view(SAM) as view:
        return view.sheet(view.find(name)).xp


def test_a_campaign_is_recorded_corrected_and_read_without_the_command_line():
    done = subprocess.run([sys.executable, "-c", EVENING], capture_output=True, text=True)
    assert done.stdout == "Ada gained 1,200 XP. This replaces entry 3 (gained 120 XP).\n2 200\n", done.stderr


def test_eight_threads_record_correct_and_read_at_once_and_lose_nothing(app):
    def evening(number):
        gm, name = Gm(f"GM {number}"), f"Cadet {number}"
        app.execute(gm, enroll(name, approved=True))
        for turn in range(1, 6):
            award = app.execute(gm, Award(Who([name, "Ada"]), {"xp": 1})).entries[0]
            app.execute(gm, Amend(award.seq, changes={"amounts": {"xp": 10}}))
            app.execute(gm, Award(Who(["Ada"]), {"xp": 1000}))
            app.execute(gm, Undo())
            assert xp_of(app, name) == 10 * turn

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(evening, range(8)))
    assert xp_of(app, "Ada") == 8 * 5 * 10
    with app.campaign(SAM) as campaign:
        assert verify(campaign).problems == []


def test_a_dry_run_gives_the_receipt_and_records_nothing(app):
    receipt = app.execute(SAM, Award(Who(["Ada"]), {"xp": 7}), dry_run=True)
    assert [dict(each.changes) for each in receipt.characters] == [{"xp": (0, 7)}]
    assert xp_of(app, "Ada") == 0


def test_a_player_sees_no_npc_and_cannot_award(app):
    app.execute(SAM, enroll("Spy", approved=True, npc=True))
    with app.view(Player("Kim")) as view:
        assert [view.name_of(stream) for stream in view.streams()] == ["Ada"]
    with pytest.raises(NotAllowed):
        app.execute(Player("Kim"), Award(Who(["Ada"]), {"xp": 7}))
    assert xp_of(app, "Ada") == 0
