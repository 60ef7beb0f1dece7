import re

import pytest
from playwright.sync_api import expect

from tests.gm import EXAMPLES
from tests.site.campaigns import published
from tests.site.reading import PHONE, fact, height, printed, value


def words(text):
    return sorted(re.findall(r"\w+(?:,\d+)*", text.lower()))


def test_the_page_and_the_terminal_show_the_same_facts(visit, demo):
    demo.do("revise Zoë --bio 'Raised on the ferry.' --player Priya")
    demo.text("publish mine --gm")
    for name, pattern in [("Zoë", "*zoe*"), ("Tobin", "*tobin*"), ("Garrick", "*garrick*")]:
        page = visit(demo.folder / "mine", pattern)
        page.add_style_tag(content=".crest, .hint, .card header p { display: none }")
        on_page = page.inner_text(".sheet").replace(" of ", " / ")
        in_terminal = re.sub(r"(?m)^Next| wielded ", "", demo.text(f"sheet {name} --full")).replace(" of ", " / ")
        assert words(on_page) == words(in_terminal)


def test_a_caster_sees_the_magic_and_brk_attacks(visit, sample):
    page = visit(sample, "*zoe*")
    assert [value(page, field) for field in ("unarmed_magical_attack", "brk_attack")] == ["16", "1"]
    expect(fact(page, "unarmed_magical_attack")).to_have_text("Bare-handed magic 16")
    fact(page, "unarmed_magical_attack").click()
    assert sum(map(int, page.locator(".why:popover-open li b").all_inner_texts())) == 16


def test_the_sheet_steps_through_every_session_and_the_address_keeps_the_place(visit, sample):
    page = visit(sample, "*mira*")
    back = page.get_by_label("One session back")
    # She had no entry in session 5, which is the last, and her blessing ran out before it.
    for session, xp, con in [(5, "900", "11"), (4, "900", "13"), (3, "500", "11"), (2, "3,500", "9"), (1, "600", "9")]:
        back.press("Enter")
        assert page.inner_text("output").startswith(f"After session {session}")
        assert (value(page, "xp"), value(page, "CON")) == (xp, con)
    page.keyboard.press("Enter")
    expect(back).to_be_focused()
    page.reload()
    assert value(page, "xp") == "600"
    fact(page, "xp").focus()
    page.goto(page.url.replace("session-1", "session-2"))
    expect(page.locator("output")).to_contain_text("After session 2")
    expect(fact(page, "xp")).to_be_focused()
    page.get_by_label("Game session").press("End")
    page.reload()
    assert (page.inner_text("output"), value(page, "xp")) == ("Now", "900")


def test_a_fact_that_stays_the_same_is_in_the_page_once_and_on_every_sheet(visit, academy):
    academy.given(*["session start", "award Ada --xp 5"] * 3)
    site = published(academy)
    (address,) = site.glob("*-ada.html")
    assert address.read_text().count('data-field="STR"') == 1
    page = visit(site, address.name)
    page.goto(f"{page.url}#after-session-1")
    expect(page.locator(".sheet.past")).to_be_visible()
    assert (value(page, "xp"), value(page, "STR")) == ("5", "12")
    fact(page, "STR").click()
    assert "Starting points" in page.locator(".why:popover-open").inner_text()


def test_back_returns_to_the_page_before_however_far_the_sheet_was_stepped(visit, sample):
    page = visit(sample, "index.html")
    page.click(".badge:has-text('Mira')")
    for _ in range(3):
        page.get_by_label("One session back").click()
    page.go_back()
    assert page.url.endswith("index.html")
    page.go_forward()
    expect(page.locator("output")).to_contain_text("After session 3")


def test_back_finds_the_search_and_the_folds_as_they_were_left(visit, club):
    page = visit(club, "index.html", **PHONE)
    page.get_by_text("Earlier sessions").tap()
    page.get_by_role("link", name="Session 7: ").tap()
    page.wait_for_url("**/session-7.html")
    page.go_back()
    expect(page.get_by_role("link", name="Session 7: ")).to_be_in_viewport()

    page.locator(".badge", has_text="Wren Ash").tap()
    page.get_by_label("Search").fill("culvert 37")
    page.get_by_label("Kind").select_option("Notes and rulings")
    page.get_by_role("link", name="Session 37").tap()
    page.wait_for_url("**/session-37.html")
    page.go_back()
    expect(page.get_by_label("Kind")).to_have_value("Notes and rulings")
    expect(page.locator(".chapter", has_text="Session 37").locator("mark")).to_have_text(["culvert", "37"])

    # A link to a line that the search hides clears the search.
    fact(page, "inventory.Brass Compass").tap()
    page.click(".why:popover-open a")
    expect(page.get_by_label("Search")).to_have_value("")
    page.go_back()
    expect(page.get_by_label("Search")).to_have_value("culvert 37")


def test_a_past_sheet_has_the_house_rules_of_its_time(visit, demo):
    demo.given("session start", "session end", "session start", "rules set academy.xp_per_level 700", "session end")
    page = visit(demo, "*mira*")
    for expected in ("of 2,100", "of 3,000"):
        page.get_by_label("One session back").click()
        assert fact(page, "xp").locator("small").inner_text() == expected


def test_a_change_of_the_catalog_is_told_as_the_gm_s_doing(demo):
    demo.do("session start")
    demo.catalog('[[academy.ability]]\nname = "Whistle"\nclass = "Scout"\nstarting = true')
    assert "The GM defined the ability Whistle." in next(published(demo).glob("*mira*")).read_text("utf-8")


def test_a_badge_opens_the_sheet_of_its_session(visit, sample):
    page = visit(sample, "session-2.html")
    page.click(".badge:has-text('Mira')")
    expect(page.locator("output")).to_contain_text("After session 2")
    assert value(page, "xp") == "3,500"


def test_without_javascript_a_number_opens_by_click_or_keyboard(visit, sample):
    page = visit(sample, "*mira*", java_script_enabled=False)
    assert value(page, "AGI") == "20"
    assert not page.is_visible(".stepper")
    assert not page.is_visible(".search")
    fact(page, "AGI").click()
    assert "Speed Fauna" in page.inner_text(".why:popover-open")
    fact(page, "PR").press("Enter")
    assert page.is_visible('[data-field="PR"] .why')


def test_on_a_phone_an_explanation_is_on_the_screen_and_clear_of_its_number(visit, sample):
    page = visit(sample, "*mira*", **PHONE)
    assert "Tap" in page.inner_text(".hint")
    for field in ("xp", "STR", "Fame", "defense.magical"):
        assert fact(page, field).locator("b").evaluate("b => getComputedStyle(b).textDecorationLine") == "underline"
        for edge in ("start", "end"):
            fact(page, field).evaluate("(fact, block) => fact.scrollIntoView({block})", edge)
            fact(page, field).tap()
            why, number = page.locator(".why:popover-open").bounding_box(), fact(page, field).bounding_box()
            assert 0 <= why["x"] <= 360 - why["width"]
            assert 0 <= why["y"] <= 640 - why["height"]
            assert why["y"] >= number["y"] + number["height"] or why["y"] + why["height"] <= number["y"]
            page.keyboard.press("Escape")


def test_an_explanation_closes_and_the_focus_is_neither_lost_nor_hidden(visit, sample):
    page = visit(sample, "*mira*", **PHONE)
    for close in (lambda: page.keyboard.press("Escape"), lambda: page.touchscreen.tap(3, 300)):
        fact(page, "AGI").press("Enter")
        page.keyboard.press("Tab")
        expect(page.locator(".why:popover-open :focus")).to_have_count(1)
        close()
        expect(page.locator(".why:popover-open")).to_have_count(0)
        expect(fact(page, "AGI")).to_be_focused()
    fact(page, "AGI").press("Enter")
    page.keyboard.press("Shift+Tab")
    expect(page.locator(".why:popover-open")).to_have_count(0)


def test_a_long_career_is_short_to_read_and_can_be_searched(visit, club):
    page = visit(club, "*wren-ash*", **PHONE)
    assert height(page) < 6 * 640
    fact(page, "STR").tap()
    assert page.locator(".why:popover-open li:has-text('training')").all_inner_texts() == ["Training ×16\n+16"]
    page.keyboard.press("Escape")

    lines = page.locator("[data-kinds]:visible")
    page.get_by_label("Search").fill("CULVERT compass")
    expect(lines).to_have_count(0)
    page.get_by_label("Search").fill("CULVERT 37")
    expect(lines.last).to_contain_text("Cleared culvert 37")
    page.get_by_label("Search").fill("")
    page.get_by_label("Kind").select_option("Levels")
    expect(lines).to_contain_text([f"Reached level {level}" for level in range(9, 1, -1)])
    expect(lines).to_have_count(8)

    page.get_by_label("One session back").click()
    fact(page, "inventory.Brass Compass").tap()
    page.click(".why:popover-open a")
    expect(page.locator(":focus")).to_contain_text("Won at cards")
    expect(page.locator(":focus")).to_be_in_viewport()
    assert page.url.endswith("#after-session-100")


def test_gear_leads_to_how_it_was_got_however_much_was_used(visit, demo):
    demo.given('grant Mira Ration --quantity 20 --note "From the quartermaster"', *["drop Mira Ration"] * 8)
    page = visit(demo, "*mira*")
    fact(page, "inventory.Ration").click()
    rows = page.locator(".why:popover-open li")
    assert "From the quartermaster" in "".join(rows.all_inner_texts())
    assert sum(map(int, rows.locator("b").all_inner_texts())) == 12


def test_the_chart_has_dates_and_labels_for_touch_and_keyboard(visit, sample):
    page = visit(sample, "*mira*", **PHONE)
    assert {"10 Jan", "2026", "14 Feb"} <= set(page.locator(".chart .date").all_text_contents())
    page.locator(".milestone:has-text('2, 3') text").tap()
    assert page.inner_text(".readout") == "Levels 2 and 3 24 Jan 2026"
    page.get_by_role("button", name="Glass Marsh").press("Enter")
    assert page.inner_text(".readout") == "Glass Marsh 10 Jan 2026 to 24 Jan 2026"
    expect(page.locator(".chart .picked")).to_have_class("tour picked")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_an_ordinary_cadet_prints_on_one_page_that_says_when_and_where(visit, sample, paper):
    (text,) = printed(visit(sample, "*mira*"), paper)
    assert "GLASS MARSH (SAMPLE)" in text
    assert re.search(r"As of \d+ \w+ \d{4}, after session 5", text)


def test_print_cuts_nothing_and_a_past_sheet_keeps_its_biography(visit, demo):
    trinkets = [f"Trinket{number:02}" for number in range(90)]
    story = [f"word{number:04}" for number in range(1200)]
    demo.given(*(f"grant Tobin {name} --unlisted --session 4" for name in trinkets))
    demo.do(["revise", "Tobin", "--bio", " ".join(story[100:]), "--background", " ".join(story[:100]), "--session", 4])
    page = visit(demo, "*tobin*")
    page.goto(f"{page.url}#after-session-4")
    expect(page.locator("output")).to_contain_text("After session 4")
    text = " ".join(printed(page))
    assert "As of 31 Jan 2026, after session 4" in text
    assert re.findall(r"word\d+", text) == story
    assert sorted(re.findall(r"rinket\d+", text)) == [name[1:] for name in trinkets]


def test_battle_cards_print_at_the_size_of_playing_cards(visit, sample):
    page = visit(sample, "*garrick*")
    page.emulate_media(media="print")
    sizes = [card.bounding_box() for card in page.locator(".card").all()]
    assert [(round(box["width"] / 96 * 25.4), round(box["height"] / 96 * 25.4)) for box in sizes] == [(63, 88)] * 2
    assert len(printed(page)) == 1


def test_every_address_that_was_published_still_leads_to_the_character(visit, demo):
    page = visit(demo, "*mira*")
    first, site = page.url, demo.folder / "site"
    demo.do("revise Mira --name 'Mirra Typo'")
    mistyped = visit(demo, "*typo*").url
    demo.do("undo")
    demo.given("session start Wedding", 'revise Mira --name "Mira Thorne"')
    demo.text("publish site")
    for address in (first, mistyped):
        page.goto("about:blank")
        page.goto(f"{address}#after-session-2", wait_until="commit")
        page.wait_for_url("**/*-mira-thorne.html#after-session-2")
        expect(page.locator("h1")).to_have_text("Mira Voss")
    visit(site, "*voss*", java_script_enabled=False).wait_for_url("**/*-mira-thorne.html")
    assert first.rpartition("/")[2] in demo.json("publish fresh")["written"]
    page.goto((site / "session-2.html").as_uri())
    assert set(re.findall(r"Mira \w+", page.inner_text("main"))) == {"Mira Voss"}
    page.goto((site / "session-6.html").as_uri())
    assert set(re.findall(r"Mira \w+", page.inner_text(".beats"))) == {"Mira Voss", "Mira Thorne"}


@pytest.mark.parametrize("old", ["delver", "unit 5", "洞"])
@pytest.mark.parametrize("how", ["--on 2026-03-08", "--replace 2"])
def test_a_bookmark_outlives_a_change_of_the_game_s_noun(gm, old, how):
    def load(noun, options=""):
        game = (EXAMPLES / "lanternfall.toml").read_text("utf-8").replace('"delver"', f'"{noun}"')
        gm.do(f"game load {gm.file('game.toml', game)} {options}")

    def leads_to(address):
        page = (site / address).read_text("utf-8")
        moved = re.search(r'url=([^"]*)', page)
        return leads_to(moved[1]) if moved else re.search("<h1>(.*)</h1>", page)[1]

    load(old)
    stats = "--set Might=7 --set Grace=16 --set Wits=10 --on 2026-03-07"
    gm.given(f"character add Pike {stats}", "session start --on 2026-03-07", f'character add "Agent 3" {stats}')
    site = published(gm)
    bookmarks = {path.name: leads_to(path.name) for path in site.glob("*.html")}
    load("cave runner", how)
    published(gm)
    assert {address: leads_to(address) for address in bookmarks} == bookmarks
    assert leads_to("cave-runner-3-pike.html") == "Pike"
    if "--on" in how:
        assert set(bookmarks) <= set(gm.json("publish fresh")["written"])


def test_a_late_entry_in_the_first_of_two_sessions_is_explained(visit, academy):
    academy.given(
        *("session start --on 2026-01-10", "session end", "session start --on 2026-01-10"),
        *("award Ada --credits 7", "effect add Ada Blessed", "grant Ada Ration --note Second", "session end"),
    )
    for late in ("award Ada --credits 5", "effect add Ada Blessed", "grant Ada Ration --quantity 2 --note First"):
        academy.do(f"{late} --session 1")
    page = visit(academy, "*ada*")

    def reasons(field):
        return page.locator(f'[data-field="{field}"] .why li')

    expect(reasons("inventory.Ration")).to_contain_text(["Second", "First"])
    page.goto(f"{page.url}#after-session-1")
    expect(reasons("inventory.Ration")).to_contain_text(["First"])
    expect(reasons("inventory.Ration").locator("b")).to_have_text(["+2"])
    expect(reasons("credits").locator("b")).to_have_text(["+1,000", "+5"])
    expect(reasons("effects.Blessed")).to_contain_text(["Blessed"])
