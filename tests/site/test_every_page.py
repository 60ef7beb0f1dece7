import re

import pytest
from playwright.sync_api import expect

from tests.gm import EVEN
from tests.site.campaigns import published
from tests.site.reading import LEFT_TO_RIGHT, MISFITS, PHONE, SMALL_TARGETS, UNFOLD, fact, findings

# The lowest contrast of each hue's text on each of its grounds. A canvas turns any colour into red, green and blue.
CONTRAST = """hue => {
  const probe = document.body.appendChild(document.createElement("i"));
  const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  probe.style.setProperty("--hue", hue);
  const luminance = name => {
    probe.style.color = `var(--${name})`;
    canvas.fillStyle = getComputedStyle(probe).color;
    canvas.fillRect(0, 0, 1, 1);
    const linear = byte => byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4;
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map(linear);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const texts = ["ink", "soft", "gold", "accent"].map(luminance), grounds = ["paper", "panel", "tint"].map(luminance);
  return Math.min(...texts.flatMap(text => grounds.map(ground => Math.max(text / ground, ground / text))));
}"""


def test_every_link_leads_to_a_page_that_fits_a_phone_with_a_way_home_and_onward(visit, demo):
    hostile = "<script>x(</script>" * 9
    demo.do(["enroll", "W" * 200, "--squad", "sage", *EVEN.split(), "--session", "5", "--note", hostile])
    demo.do(["grant", "Mira", "M" * 200, "--unlisted", "--quantity", "1000000"])
    demo.do(["session", "start", "S" * 200])
    demo.do(["deploy", "Mira", "--to", "D" * 200])
    page = visit(demo, "index.html", **PHONE)
    addresses = [page.url]
    for address in addresses:
        page.goto(address)
        links = page.eval_on_selector_all("a", "links => links.map(link => link.href.split('#')[0])")
        addresses += set(links).difference(addresses)
        expect(page.get_by_role("link", name="Home")).to_be_in_viewport()
        expect(page.locator(".pager a, .latest a").first).to_be_in_viewport()
        page.evaluate(UNFOLD)
        assert page.evaluate(MISFITS) == [], address
    assert sorted(addresses) == sorted(path.as_uri() for path in demo.folder.glob("site/*.html"))


def test_a_club_s_pages_fit_a_phone(visit, club):
    page = visit(club, "index.html", **PHONE)
    for pattern in ("index.html", "*bartholomew-vandermeer*", "session-1.html"):
        page.goto(next(club.glob(pattern)).as_uri())
        page.evaluate(UNFOLD)
        assert page.evaluate(MISFITS) == [], pattern


@pytest.mark.parametrize("device", [PHONE, {}], ids=["phone", "desktop"])
def test_every_tap_target_is_at_least_24_pixels(visit, bell, shop, device):
    for path in (*bell.glob("*.html"), *shop.glob("*tobin*"), *shop.glob("*garrick*")):
        page = visit(path.parent, path.name, **device)
        page.evaluate(UNFOLD)
        page.add_style_tag(content=".why { display: block }")
        assert page.evaluate(SMALL_TARGETS) == [], path.name


def test_a_right_to_left_note_is_aligned_right(visit, demo):
    demo.given("session start", "note שלום --about Mira", "note Hello --about Mira", "award Mira --xp 1 --note مرحبا")
    margins = """text => {
      const range = document.createRange(), around = text.closest("p").getBoundingClientRect();
      range.selectNodeContents(text);
      const { left, right } = range.getBoundingClientRect();
      return [left - around.left < 2, around.right - right < 2];
    }"""
    site = published(demo)
    for pattern in ("*mira*", "journal.html", "session-6.html"):
        page = visit(site, pattern)
        page.evaluate(UNFOLD)
        sides = [
            page.locator(".written:visible", has_text=text).evaluate(margins) for text in ("Hello", "שלום", "مرحبا")
        ]
        assert sides == [[True, False], [False, True], [False, True]], pattern


def test_axe_finds_nothing_serious(visit, sample, club):
    page = visit(club, "index.html", **PHONE)
    page.get_by_text("Retired and fallen").click()
    assert findings(page) == []
    for pattern, scheme in [("session-2.html", "dark"), ("*garrick*", "light"), ("*mira*", "dark")]:
        page.emulate_media(color_scheme=scheme)
        page.goto(next(sample.glob(pattern)).as_uri())
        page.evaluate(UNFOLD)
        if pattern == "*mira*":
            fact(page, "xp").click()
        assert findings(page) == [], pattern


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_in_any_hue_has_wcag_aa_contrast(visit, sample, scheme):
    page = visit(sample, "session-1.html", color_scheme=scheme)
    red = page.evaluate("parseInt(getComputedStyle(document.body).backgroundColor.slice(4))")
    assert (red < 64) == (scheme == "dark")
    assert min(page.evaluate(f"hues => hues.map({CONTRAST})", list(range(0, 360, 5)))) >= 4.5


def test_no_page_has_an_internal_word(demo, bell, shop):
    demo.given(
        "session start",
        "rules set academy.xp_per_level 700",
        "rules set academy.modifier_rounding toward-zero",
        "rules set battle-values.resistance_margin 1",
        "site approve Annex --kind guild-school",
        "effect add Garrick Warded --mod magic_resistance=1",
    )
    demo.text("publish site")
    for path in (*demo.folder.glob("site/*.html"), *bell.glob("*.html"), *shop.glob("*.html")):
        text = re.sub("<[^>]*>", " ", path.read_text("utf-8"))
        assert re.findall(r"\S*(?:[a-z][_.][a-z]|-post|-school|-zero|None|[Ee]ntry \d)\S*", text) == [], path


def test_right_to_left_text_keeps_its_own_order_and_leaves_ours_alone(visit, demo):
    demo.do("session start")
    demo.do(["revise", "Tobin", "--name", "דוד Ox כהן"])
    demo.do(["grant", "Mira", "سيف Zed قديم", "--unlisted", "--quantity", "7", "--note", "שלום Bob עולם"])
    demo.do(["give", "Mira", "Ox", "سيف Zed قديم"])
    demo.do(["grant", "Mira", "\u2069\u202eMirror", "--unlisted", "--quantity", "3"])
    page = visit(demo, "*mira*")

    def assert_order(selector, *words):
        assert page.locator(selector).first.evaluate(LEFT_TO_RIGHT, sorted(words)) == list(words)

    assert_order(".note:has-text('Bob')", "עולם", "Bob", "שלום")
    assert_order(".beats li:has-text('Gave')", "Gave", "قديم", "Zed", "سيف", " to ", "כהן", "Ox", "דוד")
    assert_order(".changes span:has-text('7 → 6')", "قديم", "سيف", "7", "6")
    assert_order(".changes span:has-text('Mirror')", "Mirror", "0", "3")
    page.goto((demo.folder / "site/session-6.html").as_uri())
    assert_order(".beats li:has-text('Ox')", "Tobin", "כהן", "Ox", "דוד")
    recap = demo.text("recap")
    assert "*\u2068שלום Bob עולם\u2069*" in recap and "\u2068سيف Zed قديم\u2069" in recap


def test_so_does_that_of_a_foe_or_of_the_catalog(visit, demo):
    demo.catalog('[[academy.item]]\nname = "Dart"\nkind = "supply"\neffect = { name = "רעל Foo חזק", turns = 2 }')
    demo.given(
        "session start",
        'fight start --foe "כלב Ash שחור=2" --value HP=5 --with Mira',
        'fight join --foe Wolf --value HP=3 --note "מן Reeds הקנים"',
    )
    site = published(demo, "--armory")
    for name, selector, words in [
        ("session-6.html", ".beats > li:has-text('fought')", ["fought", "שחור", "Ash", "כלב", "הקנים", "Reeds", "מן"]),
        ("armory.html", ".changes span:has-text('Foo')", ["gives", "חזק", "Foo", "רעל", "turns"]),
    ]:
        assert visit(site, name).locator(selector).evaluate(LEFT_TO_RIGHT, sorted(words)) == words
