"""An evening in real browsers: a GM in the shell, and players on phones."""

import re
import shutil
import time

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.gm import EXAMPLES, require
from tests.server.serving import Server, serving
from tests.site import firefox
from tests.site.reading import MISFITS, PHONE, findings
from tests.terminal.screen import Terminal

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    chromium = require("chromium", shutil.which("chromium-headless-shell"))
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        yield launched
        launched.close()


@pytest.fixture
def phone(browser):
    """Opens an address on a new phone. No script may fail, and none may break the content security policy."""
    trouble, pages = [], []

    def opened(address, **options):
        pages.append(page := browser.new_page(**PHONE, **options))
        page.set_default_timeout(60_000)
        page.on("pageerror", trouble.append)
        page.on("console", lambda said: "Security Policy" in said.text and trouble.append(said.text))
        page.goto(address)
        return page

    yield opened
    for each in pages:
        each.close()
    assert trouble == []


def assert_usable(page):
    assert (findings(page), page.evaluate(MISFITS)) == ([], []), page.url


def tap(page, name, role="link"):
    page.get_by_role(role, name=name, exact=role == "button" or name == "Fight").first.click()


def send(page, number):
    tap(page, "Send to the GM", "button")
    expect(page.locator(f"#request-{number}")).to_be_visible()


def test_an_evening_from_invitation_to_level_up(table, phone):
    with serving(table, "--armory") as server, Terminal(table.command("shell"), 110, 120) as gm:
        gm.wait_for("Glass Marsh>")
        gm.type("session start Tonight\r", "session 1 (")
        for count, player in enumerate(["Kim --trusted", "Lee", "Pat"], start=1):
            gm.child.send(f"invite {player} --url http://127.0.0.1:{server.port}\r")
            gm.wait_for("It works while", count)
        links = re.findall(r"http://\S+/join/\S+", gm.text)
        kim, lee, pat = phone(links[0]), phone(links[1], java_script_enabled=False), phone(links[2])

        tap(pat, "A new cadet")
        pat.get_by_label("Name").fill("Wren <b>Ash</b>")
        pat.get_by_label("Infantry").check()
        tap(pat, "Less Spirit", "button")
        expect(pat.locator("output")).to_have_text("1 left")
        expect(pat.get_by_role("alert")).to_contain_text("1 too few")
        pat.get_by_label("Strength", exact=True).press("ArrowUp")
        pat.get_by_label("Brute").check()
        expect(pat.locator("#builder-sheet [data-field=STR] b")).to_have_text("16")
        assert_usable(pat)
        gm.child.send("request gr")
        send(pat, 1)
        gm.wait_for("Request 1 from Pat: enroll")
        gm.type("ant 1\r", "was granted")
        expect(pat.locator("#characters")).to_contain_text("Wren <b>Ash</b>")
        assert_usable(pat)

        tap(kim, "Basket")
        kim.get_by_label("How many of Marsh Longbow").fill("1")
        kim.get_by_label("Equip Marsh Longbow").check()
        tap(kim, "More Ration", "button")
        expect(kim.locator("[data-unit=Credits]")).to_have_text("655 Credits 345 left")
        assert_usable(kim)
        send(kim, 2)
        expect(kim.locator("#request-2")).to_contain_text("Granted")
        tap(kim, "Gear and more")
        kim.get_by_text("Give", exact=True).click()
        assert_usable(kim)

        tap(lee, "Basket")
        lee.get_by_label("How many of Ox Charm").fill("2")
        lee.get_by_label("How many of Ember Rod").fill("1")
        tap(lee, "Send to the GM", "button")
        expect(lee.get_by_role("alert")).to_contain_text("100 short")
        lee.get_by_label("How many of Ox Charm").fill("")
        send(lee, 3)
        expect(lee.locator("#request-3")).to_contain_text("Ember Rod")
        tap(lee, "Withdraw request 3", "button")
        gm.wait_for("Lee withdrew request 3")

        pat.set_viewport_size({"width": 1280, "height": 720})
        tap(pat, "Fight")
        tap(pat, "shared screen")
        gm.type("fight start --with Mira --with Tobin --foe Rat --value HP=90 --value AP=1\r", "Round 1, Mira Voss>")
        tap(kim, "Your turn, Mira Voss")
        kim.get_by_label("d20", exact=True).fill("20")
        assert_usable(kim)
        kim.keyboard.press("Enter")
        expect(pat.get_by_role("heading", level=1)).to_have_text("Tobin's turn")
        expect(pat.locator(".latest-blows")).to_contain_text("Mira Voss hit Rat with Marsh Longbow")
        assert_usable(pat)
        gm.wait_for("Kim's turn, entry")
        gm.wait_for("Round 1, Tobin>")
        tap(lee, "Fight")
        tap(lee, "Attack", "button")
        expect(kim.get_by_role("heading", level=1)).to_have_text("Your turn, Mira Voss")
        gm.type("undo\r", "a turn that Lee played")
        expect(kim.get_by_role("heading", level=1)).to_have_text("Tobin's turn")
        gm.type("fight end\raward Tobin Mira --xp 1000\r", "ready for level 2")
        expect(pat.get_by_role("heading", level=1)).to_have_text("All is quiet")

        tap(kim, "My characters")
        tap(kim, "Level up")
        kim.get_by_label("DEX 12").first.check()
        kim.get_by_label("Scout").check()
        expect(kim.locator("#level-up-sheets [data-field=DEX] b")).to_have_text(["13", "12"])
        assert_usable(kim)
        send(kim, 4)
        expect(kim.locator("#characters")).to_contain_text("Level 2")
        for address in (
            "index.html",
            "armory.html",
            "session-1.html",
            "new-battle-values.html",
            "new-lanternfall.html",
        ):
            kim.goto(kim.url.rpartition("/")[0] + f"/{address}")
            assert_usable(kim)
    assert table.numbers("Mira", "level", "DEX", "credits") == [2, 13, 345]


def test_a_phone_says_when_it_is_out_of_touch_and_catches_up(table, phone):
    first = Server(table)
    kim = phone(first.invite("Kim").link)
    tap(kim, "Mira Voss")
    expect(kim.locator("[data-field=xp] .fact > b")).to_have_text("0")
    assert_usable(kim)
    first.stop()
    expect(kim.locator("#in-touch")).to_contain_text("Out of touch")
    table.do("award Mira --xp 70")
    with serving(table, f"--armory --port {first.port}"):
        expect(kim.locator("[data-field=xp] .fact > b")).to_have_text("70")
        expect(kim.locator("#in-touch")).to_be_empty()
        tap(kim, "My characters")
        tap(kim, "Basket")
        table.do("award Mira --credits 5")
        expect(kim.locator("[data-unit=Credits]")).to_contain_text("1,005 left")
        table.text("invite Kim --revoke")
        expect(kim.locator("h1")).to_have_text("You need your link")
        assert_usable(kim)


def test_a_published_site_s_forms_end_in_lines_that_the_gm_can_add(table, phone):
    table.given("award Mira --xp 1000", 'revise Mira --name "Mira O\'Voss!"')
    table.text("publish site --armory")
    page = phone((table.folder / "site" / "index.html").as_uri())

    def add():
        assert_usable(page)
        tap(page, "Copy", "button")
        expect(page.get_by_role("status")).to_have_text("Copied.")
        table.text("request add Kim -", page.get_by_label("Lines for the chat").input_value())
        tap(page, "Home")

    tap(page, "A new delver")
    page.get_by_label("Name").fill('-Otto "Bell" #1')
    add()
    page.locator("#party .badge", has_text="Mira").click()
    tap(page, "Plan the next level")
    page.get_by_label("Sage").check()
    add()
    page.locator("#party .badge", has_text="Mira").click()
    tap(page, "Fill a basket")
    page.get_by_label("How many of Training Sabre").fill("2")
    page.get_by_label("Equip Training Sabre").check()
    expect(page.locator("[data-unit=Credits] b")).to_have_text("400")
    add()
    table.do("request grant 1 2 3")
    assert table.numbers("Mira", "level", "credits", "classes") == [2, 600, {"Scout": 1, "Sage": 1}]
    assert table.roster()[-1]["name"] == '-Otto "Bell" #1'


def test_the_main_path_in_firefox(table, tmp_path_factory):
    def wait_for(selector, text):
        deadline = time.monotonic() + 60
        while text not in (window.text(selector) or ""):
            assert time.monotonic() < deadline, window.text("body")
            time.sleep(0.1)
        assert window.evaluate(MISFITS) == []

    program, profile = require("firefox", shutil.which("firefox-esr")), tmp_path_factory.mktemp("profile")
    with serving(table, "--armory") as server, firefox.running(program, profile) as window:
        window.open(server.invite("Pat", "--trusted").link)
        window.open(window.evaluate("document.querySelector('.builders a').href"))
        window.type("#builder-1", "Wren")
        window.type("[value=Scout]", " ")
        wait_for("#builder-sheet", "Human Scout")
        window.type("[value=send]", firefox.ENTER)
        wait_for("#requests", "Waiting")
        table.given("request grant 1", "award Wren --xp 1000")
        wait_for("#characters", "1,000 XP")
        for page, field, keys, outcome in [("basket", "Ration", "3", "985 Cr"), ("level-up", "train", " ", "Level 2")]:
            window.open(window.evaluate(f"document.querySelector('[href^=ask-{page}]').href"))
            window.type(f"[name$={field}]", keys)
            window.type("[value=send]", firefox.ENTER)
            wait_for("#characters", outcome)
        window.open(f"http://127.0.0.1:{server.port}/fight.html")
        table.do("fight start --with Wren --foe Rat --value HP=90 --value AP=1")
        wait_for("h1", "Your turn, Wren")
        window.type("[name$=d20]", "20" + firefox.ENTER)
        wait_for("#boards", "Wren hit Rat")
        assert window.errors == []


def test_a_basket_adds_up_in_coins(gm, phone):
    gm.do(f"game load {EXAMPLES / 'emberdeep.toml'}")
    gm.do("character add Bram --origin Dwarf --class Warden --set Might=14 --set Grace=10 --set Wits=8")
    gm.text("publish site --armory")
    page = phone(next(gm.folder.glob("site/ask-basket-*")).as_uri())
    page.get_by_label("How many of Shortbow").fill("1")
    page.get_by_label("How many of Arrow").fill("3")
    expect(page.locator("[data-unit=cp]")).to_have_text("12 gp 6 sp 5 cp 12 gp 3 sp 5 cp left")
    assert_usable(page)


def test_a_turn_that_is_being_filled_in_outlasts_a_foe_s_coming_and_going(table, phone):
    table.do("fight start --with Mira --foe Rat=2 --value HP=90 --value AP=1")
    with serving(table) as server:
        page = phone(table.json(f"invite Kim --url http://127.0.0.1:{server.port}")["link"])
        tap(page, "Fight")
        form = page.locator("details[open]")
        form.get_by_label("Rat 2").check()
        form.locator("[name$=d20]").fill("17")
        table.do("fight join --foe Wolf --value HP=5 --value AP=1")
        expect(form.get_by_label("Wolf")).not_to_be_checked()
        expect(form.get_by_label("Rat 2")).to_be_checked()
        expect(form.locator("[name$=d20]")).to_have_value("17")
        table.do("fight leave rat2")
        expect(form.get_by_label("Rat 2")).to_have_count(0)
        assert [form.get_by_label(each).is_checked() for each in ("Rat 1", "Wolf")] == [False, False]
