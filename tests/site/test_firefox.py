import shutil

import pytest

from tests.gm import require
from tests.site.firefox import ENTER, ESCAPE, running
from tests.site.reading import MISFITS, UNFOLD


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with running(require("firefox", shutil.which("firefox-esr")), tmp_path_factory.mktemp("profile")) as browser:
        yield browser
    assert browser.errors == []


def test_the_pages_fit_a_phone_and_work_by_keyboard(firefox, sample, club):
    for page in (*sample.glob("*garrick*"), *sample.glob("*zoe*"), sample / "session-2.html", club / "index.html"):
        firefox.open(page.as_uri())
        firefox.evaluate(UNFOLD)
        assert firefox.evaluate(MISFITS) == [], page.name

    firefox.type(".legend button", ENTER)
    assert firefox.text(".readout").startswith("Ada Ash: Level 1")

    firefox.open(next(sample.glob("*mira*")).as_uri())
    firefox.type("[data-step='-1']", ENTER * 4)
    firefox.reload()
    assert (firefox.text("output"), firefox.text("[data-field=xp] b")) == (
        "After session 2: The drowned relay",
        "3,500",
    )

    firefox.type("[data-field=AGI] button", ENTER)
    assert "Speed Fauna" in firefox.text(":popover-open")
    assert firefox.evaluate("document.querySelector(':popover-open').getBoundingClientRect().bottom") <= 640
    firefox.type(":popover-open a", ESCAPE)
    assert firefox.text(":popover-open") is None
    assert firefox.evaluate("document.activeElement.parentElement.dataset.field") == "AGI"

    firefox.type("[type=search]", "pump")
    assert firefox.text(".search p").startswith("Found 1 of")


def test_the_armory_the_story_and_a_fight_fit_a_phone_and_work_by_keyboard(firefox, shop, bell):
    story = [bell / name for name in ("index.html", "journal.html", "operations.html", "session-5.html")]
    for page in (shop / "armory.html", *shop.glob("*mira*"), *story):
        firefox.open(page.as_uri())
        firefox.evaluate(UNFOLD)
        assert firefox.evaluate(MISFITS) == [], page.name

    firefox.reload()
    assert firefox.evaluate("document.querySelector('.run').open")
    firefox.type(".run summary", ENTER)
    assert firefox.text(".run[open]") is None
    firefox.type(".run summary", ENTER)
    assert firefox.text(".run[open] li + li").startswith("Ash Hound hit Mira Voss")

    firefox.open((shop / "armory.html").as_uri())
    firefox.type("[type=search]", "alder")
    assert firefox.text(".wares > li:not([hidden]) strong") == "Marsh Longbow"
