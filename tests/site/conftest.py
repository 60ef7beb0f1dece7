"""Published sites, and real Chromium to open them from file://."""

import pytest
from playwright.sync_api import sync_playwright

from tests.gm import GM, require
from tests.site.club import notes


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The folder of the demo's site: a party of four."""
    folder = tmp_path_factory.mktemp("sample")
    gm = GM(folder / "campaign.db", folder)
    gm.text("demo")
    return published(gm)


@pytest.fixture(scope="session")
def club(tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    gm = GM(folder / "campaign.db", folder)
    gm.text("init")
    gm.given(*notes(sessions=100))
    return published(gm)


def published(gm):
    gm.text(["publish", gm.folder / "site"])
    return gm.folder / "site"


@pytest.fixture(scope="package")
def browser():
    chromium = require("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens a page of a site, or of a GM's campaign, and holds every page opened to no errors and no network."""
    trouble, tabs = [], {}

    def open_page(site, pattern, **options):
        folder = published(site) if isinstance(site, GM) else site
        # A tab costs more than a page does, so a test has one for each kind of device.
        if not (page := tabs.get(str(options))):
            page = tabs[str(options)] = browser.new_page(**options)
            page.on("console", lambda message: trouble.append(message.text))
            page.on("pageerror", trouble.append)
            page.on("request", lambda sent: sent.url.startswith(("file:", "data:")) or trouble.append(sent.url))
        (path,) = folder.glob(pattern)
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in tabs.values():
        page.close()
    assert trouble == []
