from playwright.sync_api import expect

from tests.gm import EVEN
from tests.site.club import DEAD, NAMES, RETIRED, VETERAN
from tests.site.reading import PHONE, height


def test_a_club_starts_with_the_latest_session_and_the_active_party(visit, club):
    page = visit(club, "index.html", **PHONE)
    assert height(page) < 6 * 640
    expect(page.get_by_role("link", name="Session 100").first).to_be_in_viewport()
    assert page.locator(".badge:visible strong").all_inner_texts() == sorted(set(NAMES) - {*DEAD, *RETIRED})
    page.get_by_text("Retired and fallen").tap()
    former = set(page.locator(".fold .about > :first-child").all_text_contents())
    assert former == {f"{name} Dead" for name in DEAD} | {f"{name} Retired" for name in RETIRED}
    expect(page.get_by_role("link", name="Session 7: ")).to_be_hidden()
    page.get_by_text("Earlier sessions").tap()
    expect(page.get_by_role("link", name="Session 7: ")).to_be_visible()


def test_a_reader_picks_out_one_line_of_forty(visit, club):
    page = visit(club, "index.html", **PHONE)
    lines = page.locator(".chart").first.locator(".trace")

    def colours():
        return lines.evaluate_all("lines => lines.map(line => getComputedStyle(line).stroke)")

    (grey,) = set(colours())
    page.get_by_role("button", name=VETERAN).tap()
    assert [colour == grey for colour in colours()] == [True] * 39 + [False]
    # Twenty times round awards of 300, 400, 500, 600 and 700.
    assert page.inner_text(".readout") == f"{VETERAN}: Level 9 Human Infantry, with 50,000 XP earned"
    page.get_by_role("button", name=VETERAN).press("Enter")
    assert set(colours()) == {grey}


def test_there_is_no_chart_until_something_has_moved(visit, gm):
    gm.do(f"enroll Ada --squad sage {EVEN} --approve --on 2026-01-01")
    gm.do("award Ada --credits 5 --on 2026-01-08")

    def charts():
        pages = [visit(gm, "index.html").locator("#progress :is(h2, h3)").all_text_contents()]
        return [*pages, visit(gm.folder / "site", "*ada*").locator("#progress :is(h2, h3)").all_text_contents()]

    assert charts() == [[], []]
    gm.do("award Ada --xp 5 --on 2026-01-08")
    assert charts() == [["Progress", "XP earned"]] * 2


def test_every_table_of_the_latest_evening_and_every_open_operation(visit, academy):
    academy.given("session start Earlier --on 2026-01-03", "session end")
    tables = {"Marsh": (academy, "Ada"), "Mine": (academy.colleague("Kim"), "Ben")}
    for title, (gm, _) in tables.items():
        gm.do(f"session start {title} --on 2026-01-10")
    for title, (gm, name) in tables.items():
        gm.given(f"> Into the {title}", f"award {name} --xp 5", f"operation open {title}", f"operation open {name}")
    page = visit(academy, "index.html", **PHONE)
    expect(page.locator(".latest h2")).to_have_text(["Session 2: Marsh", "Session 3: Mine"])
    expect(page.locator(".latest h2 + p")).to_have_text(["With Ada", "With Ben"])
    expect(page.locator(".latest .journal")).to_have_text(["Into the Marsh", "Into the Mine"])
    page.get_by_text("Also under way").tap()
    expect(page.locator(".operation h2 a:visible")).to_have_text(["Ben", "Mine", "Ada", "Marsh"])
