"""The demo's site in real Chromium, from file://."""

import io

import pytest
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from tests.gm import EVEN, require


@pytest.fixture(scope="module")
def browser():
    chromium = require("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, demo):
    """Opens a page, and afterwards holds every page opened to no errors and no network."""
    trouble, pages = [], []

    def open_page(pattern, **options):
        demo.text("publish site")
        pages.append(page := browser.new_page(**options))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on("requestfailed", trouble.append)
        page.on("request", lambda request: request.url.startswith(("file:", "data:")) or trouble.append(request.url))
        page.goto(next(demo.folder.glob(f"site/{pattern}")).as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []


def value(page, field):
    return page.inner_text(f'[data-field="{field}"] summary b')


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_link_leads_to_a_page_that_fits_a_phone(visit, demo, scheme):
    demo.do(
        ["enroll", "W" * 200, "--squad", "sage", *EVEN.split(), "--session", "5", "--note", "<script>x(</script>" * 9]
    )
    page = visit("index.html", viewport={"width": 375, "height": 667}, color_scheme=scheme)
    addresses = [page.url]
    for address in addresses:
        page.goto(address)
        addresses += set(page.eval_on_selector_all("a", "links => links.map(link => link.href)")).difference(addresses)
        page.eval_on_selector_all("details", "all => all.forEach(each => { each.name = ''; each.open = true })")
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, address
        red = page.evaluate("parseInt(getComputedStyle(document.body).backgroundColor.slice(4))")
        assert (red < 64) == (scheme == "dark")
    assert sorted(addresses) == sorted(path.as_uri() for path in demo.folder.glob("site/*.html"))


def test_the_sheet_steps_back_through_the_sessions(visit, demo):
    page = visit("*mira*")
    assert value(page, "xp") == "900"
    for session, xp, con in [(4, "900", "13"), (3, "500", "11"), (2, "3,500", "9"), (1, "600", "9")]:
        page.get_by_label("One session back").click()
        assert page.inner_text("output").startswith(f"After session {session}")
        assert (value(page, "xp"), value(page, "CON")) == (xp, con)
    page.get_by_label("Game session").press("End")
    assert (page.inner_text("output"), value(page, "xp")) == ("Now", "900")


def test_without_javascript_a_number_opens_by_click_or_keyboard(visit):
    page = visit("*mira*", java_script_enabled=False)
    assert value(page, "AGI") == "20"
    assert not page.is_visible(".stepper")
    assert not page.is_visible('[data-field="AGI"] .why')
    page.click('[data-field="AGI"] summary')
    assert "Speed Fauna" in page.inner_text('[data-field="AGI"] .why')
    page.press('[data-field="PR"] summary', "Enter")
    assert page.is_visible('[data-field="PR"] .why')


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_cadet_prints_on_one_page(visit, demo, paper):
    for name in ("mira", "tobin"):
        (printed,) = PdfReader(io.BytesIO(visit(f"*{name}*").pdf(format=paper))).pages
        assert "Credits" in printed.extract_text()


def test_battle_cards_print_at_the_size_of_playing_cards(visit):
    page = visit("*garrick*")
    page.emulate_media(media="print")
    sizes = [card.bounding_box() for card in page.locator(".card").all()]
    assert [(round(box["width"] / 96 * 25.4), round(box["height"] / 96 * 25.4)) for box in sizes] == [(63, 88)] * 2
    assert len(PdfReader(io.BytesIO(page.pdf(format="A4"))).pages) == 1
