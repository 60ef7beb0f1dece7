"""Published sites, and real Chromium to open them from file://."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.gm import EXAMPLES, GM, require
from tests.site.campaigns import DESCRIBED, FERRY, SHOP, published
from tests.site.club import notes


@pytest.fixture(scope="session")
def sample(prepared, tmp_path_factory):
    """The folder of the demo's site: a party of four."""
    return published(prepared(tmp_path_factory.mktemp("sample"), "demo"))


@pytest.fixture(scope="session")
def club(prepared, tmp_path_factory):
    gm = prepared(tmp_path_factory.mktemp("club"), "init")
    gm.given(*notes(sessions=100))
    return published(gm)


@pytest.fixture(scope="session")
def shop(prepared, tmp_path_factory):
    """With an Armory of three games."""
    gm = prepared(tmp_path_factory.mktemp("shop"), "demo")
    gm.catalog(DESCRIBED)
    for line in SHOP:
        gm.do(line)
    return published(gm, "--armory")


@pytest.fixture(scope="session")
def bell(prepared, tmp_path_factory):
    """With every page of the story, and an Armory, so that the menu is at its longest."""
    gm = prepared(tmp_path_factory.mktemp("bell"), "init", f"run {EXAMPLES / 'first-term.txt'}")
    gm.text(f"run {EXAMPLES / 'sunken-bell.txt'}")
    gm.given(*FERRY)
    return published(gm, "--armory")


@pytest.fixture(scope="package")
def devices():
    """A tab costs far more than a page does, so all tests share one for each kind of device."""
    # The same engine without a window around it, which takes much less time.
    chromium = require("chromium", shutil.which("chromium-headless-shell"))
    tabs, trouble = {}, []

    def tab(options):
        if not (page := tabs.get(str(options))):
            page = tabs[str(options)] = browser.new_page(**options)
            page.on("console", lambda message: trouble.append(message.text))
            page.on("pageerror", trouble.append)
            page.on("request", lambda sent: sent.url.startswith(("file:", "data:")) or trouble.append(sent.url))
        return page

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        yield tab, trouble
        browser.close()


@pytest.fixture
def visit(devices):
    """Opens a page of a site, or of a GM's campaign, and holds every page opened to no errors and no network."""
    tab, trouble = devices
    trouble.clear()

    def open_page(site, pattern, color_scheme="light", **options):
        (path,) = (published(site) if isinstance(site, GM) else site).glob(pattern)
        page = tab(options)
        page.emulate_media(media="null", color_scheme=color_scheme)
        page.goto(path.as_uri())
        return page

    yield open_page
    assert trouble == []
