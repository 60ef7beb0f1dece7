import re

from playwright.sync_api import expect

from tests.site.campaigns import HOSTILE
from tests.site.reading import MISFITS, PHONE, UNFOLD, fact, findings, value


def test_the_front_page_has_the_date_the_stash_and_what_is_under_way(visit, bell):
    page = visit(bell, "index.html")
    expect(page.locator(".masthead")).to_contain_text("It is Ebb, 1 Reed 412")
    expect(page.locator(".operation h2")).to_have_text(["Night Ferry Under way"])
    expect(page.locator(".objectives li").first).to_have_text("Pay the toll Failed")
    page.locator("#party .badge", has_text="201 Credits, 2 items").click()
    assert (value(page, "credits"), value(page, "inventory.Lantern")) == ("201", "×2")
    fact(page, "credits").click()
    expect(page.locator(".why:popover-open")).to_contain_text("Received 200 Credits from Mira Voss")


def test_the_journal_is_searched_and_leads_to_what_a_note_is_about(visit, bell):
    page = visit(bell, "session-1.html")
    page.get_by_role("link", name="Journal").click()
    notes = page.locator("#history > .chapter .journal:visible")
    expect(notes).to_have_text(
        ["Mira owes the toll keeper", HOSTILE, 'The ferryman won\'t cross after dark, and says "never" twice.']
    )
    page.get_by_label("Search").fill("ferryman")
    expect(notes).to_contain_text(["The ferryman"])
    expect(notes).to_have_count(1)
    page.get_by_label("Search").fill("")
    page.get_by_label("About").select_option("Mira Voss")
    expect(notes).to_have_text(["Mira owes the toll keeper"])
    page.get_by_role("link", name="Night Ferry").click()
    expect(page.locator(":target .journal")).to_have_text("Mira owes the toll keeper")
    closed = page.locator(".operation", has_text="Sunken Bell")
    expect(closed.locator("dd")).to_contain_text(["400 XP and 100 Credits", "Mira Voss, Zoë Lund", "29 Thaw", "1 Reed"])


def test_a_session_and_a_history_have_the_story_s_dates_and_notes(visit, bell):
    page = visit(bell, "session-4.html")
    expect(page.locator(".masthead")).to_contain_text("29 Thaw 412 to 1 Reed 412")
    expect(page.locator(".new-day").first).to_have_text("2 days later: 1 Highwater 412")
    expect(page.locator(".journal")).to_have_count(1)
    page = visit(bell, "*mira*")
    chapter = page.locator(".chapter", has_text="Session 4")
    expect(chapter.locator(".story-date")).to_have_text(
        ["29 Thaw 412", "1 Highwater 412", "2 Highwater 412", "1 Reed 412"]
    )
    page.get_by_label("Search").fill("wore off")
    expect(chapter.locator(".caption:visible")).to_contain_text(["Session 4", "2 Highwater 412"])
    page.get_by_label("Search").fill("")
    page.get_by_label("Kind").select_option("Notes and rulings")
    expect(page.locator(".journal:visible")).to_have_text(["Mira owes the toll keeper"])
    assert not any("sank the bell" in path.read_text("utf-8") for path in bell.iterdir())


def test_a_session_s_page_has_the_recap_s_sections_and_no_entry_numbers(visit, bell):
    page = visit(bell, "session-4.html")
    expect(page.locator(".masthead")).to_contain_text("Absent: Tobin O'Hara")
    expect(page.locator("h2")).to_have_text(["What happened", "Shopping and training", "Where everyone stood"])
    assert not re.search(r"entr(y|ies)|#\d", page.locator("main").text_content(), re.IGNORECASE)


def test_a_fight_s_paragraph_opens_into_its_turns(visit, bell):
    page = visit(bell, "session-5.html", **PHONE)
    fight = page.locator(".beats > li", has_text="fought Ash Hound")
    expect(fight.locator("li").first).to_be_hidden()
    assert fight.locator("summary").bounding_box()["height"] >= 24
    fight.get_by_text("Turn by turn").tap()
    expect(fight.locator("li:visible")).to_contain_text(["Round 1", "Ash Hound hit Mira Voss"])
    assert page.locator(".badge .meter").all_inner_texts() == ["XP"]


def test_the_longest_menu_takes_one_line_of_a_phone_and_can_be_skipped(visit, bell):
    page = visit(bell, "*mira*", **PHONE)
    assert len({link.bounding_box()["y"] for link in page.locator(".top nav a").all()}) == 1
    assert page.locator(".top nav a").count() == 6
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip the menu")).to_be_in_viewport()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.locator("main :focus")).to_have_count(1)


def test_the_story_s_pages_fit_a_phone_and_pass_axe(visit, bell):
    page = visit(bell, "index.html", **PHONE)
    for index, pattern in enumerate(["index.html", "journal*", "operations*", "stash-*", "session-4*", "session-5*"]):
        page.emulate_media(color_scheme=("light", "dark")[index % 2])
        page.goto(next(bell.glob(pattern)).as_uri())
        page.evaluate(UNFOLD)
        assert (page.evaluate(MISFITS), findings(page)) == ([], []), pattern
