import pytest
from playwright.sync_api import expect

from tests.gm import EXAMPLES, PLAIN
from tests.site.campaigns import DESCRIBED, published
from tests.site.reading import LEFT_TO_RIGHT, MISFITS, PHONE, UNFOLD, everything_in, findings, printed

SECRET = """
[academy]
item = [{ name = "Idol", kind = "supply", description = "qzx", secret = true }]
ability = [{ name = "qzx Step", secret = true }, { name = "Veil", class = "qzx Order" }]
class = [{ name = "qzx Order", secret = true }, { name = "Adept", needs = { classes = { "qzx Order" = 1 } } }]
foe = [{ name = "qzx Hound", values = { HP = 1 } }]
[battle-values]
weapon = [{ name = "qzx Flail", type = "flail", damage = "1d4", secret = true }]
armor = [{ name = "qzx Plate", rating = 9, points = 9, secret = true }]
item = [{ name = "qzx Vial", secret = true }]
tech = [{ name = "qzx Feint", secret = true }]
power = [{ name = "qzx Bolt", kind = "magic", secret = true }]
job = [{ name = "qzx Spy", secret = true }]
race = [{ name = "qzx Shade", secret = true }]
foe = [{ name = "qzx Imp", values = { HP = 1 } }]
"""


def with_armory(gm, options=""):
    return published(gm, f"--armory {options}")


def card(page, name):
    return page.locator(".wares > li:visible", has=page.get_by_text(name, exact=True))


def test_the_armory_describes_every_game_s_catalog(visit, shop):
    page = visit(shop, "index.html")
    page.get_by_role("link", name="Armory").click()
    expect(page.locator(".stock h2")).to_have_text(["Mantodean Academy", "Battle Values", "Lanternfall"])
    for name, text in {
        "Marsh Longbow": "650 Credits tier 2 ranged DAM 9 hand slot Black alder, waxed against the damp.",
        "Warden": "1 class level needs level 4, Infantry 2 and CON 16 tier 3 melee tier 3 armor tier 3 shield FOR +1",
        "Quick Draw": "1 permanent TP always on initiative +1",
        "Warded Mail": "Not for sale rating 12 40 points MAR 6 evasiveness -1, movement -1 without PS 20 and PE 12",
        "Riptide": "Free to learn needs Sage 1 comes with the squad 6 KI a use 120 AP water magical attack +2 "
        "gives Soaked for 1 turn (AP -3)",
        "Nettle Dart": "20 Credits supply gives Stung for 3 turns (HP -2 each turn)",
        "Fireball": "Free to learn 6 MP a use 2d6 magic damage",
        "Poultice": "3 gold heals 1d4+1 HP",
    }.items():
        expect(card(page, name)).to_have_text(f"{name} {text}")


def test_a_player_finds_what_is_open_what_blocks_the_rest_and_what_they_have(visit, shop):
    page = visit(shop, "armory.html", **PHONE)
    page.get_by_role("link", name="Mira Voss").click()
    expect(page.get_by_role("heading", name="Options")).to_be_in_viewport()
    abilities = page.locator(".shelf", has_text="Abilities")
    expect(abilities.locator(".open li")).to_have_text(["Mend 100 JP", "Riptide Free to learn"])
    abilities.get_by_text("Blocked").click()
    expect(abilities.get_by_text("needs Infantry 2 (has 0)")).to_be_visible()
    words = ["For", "قديم", "Zed", "سيف"]
    assert abilities.locator("small", has_text="Zed").evaluate(LEFT_TO_RIGHT, sorted(words)) == words
    expect(page.locator("#descriptions strong:visible")).to_have_text(
        ["Field Survey", "Scout", "Sage", "Marsh Longbow"]
    )
    expect(card(page, "Marsh Longbow")).to_contain_text("Black alder")
    page = visit(shop, "*tobin*", **PHONE)
    later = page.locator("h4:text('With the next level') + ul")
    expect(later.nth(1).locator("li")).to_have_text(
        [f"{name} 1 class level" for name in ("Infantry", "Scout", "Acolyte", "Sage")]
    )
    expect(later.first.locator("li", has_text="Kindle")).to_have_text("Kindle 100 JP Take the level in Acolyte.")


def test_options_say_their_day_and_the_means_and_each_leads_to_its_description(visit, shop):
    page = visit(shop, "*tobin*", **PHONE)
    page.get_by_label("One session back").tap()
    today = page.inner_text("footer").partition(".")[0]
    expect(page.locator("#options .lead")).to_have_text(f"{today}, with 1,600 JP and 983 Credits in hand.")
    linked = page.eval_on_selector_all("#options a", "links => links.map(link => link.hash.slice(1))")
    page.locator("#options").get_by_role("link", name="Ox Charm").tap()
    expect(page.locator(":focus")).to_contain_text("Ox Charm")
    expect(page.locator(":focus")).to_be_in_viewport()
    assert set(linked) <= set(page.eval_on_selector_all(".wares > li", "cards => cards.map(card => card.id)"))


def test_names_that_differ_only_in_punctuation_or_in_kind_each_lead_to_their_own_card(visit, gm):
    names = ["Fire Pot", "Fire-Pot", "Fire-Pot:2", "Fire%20Pot", "Fire. Pot"]
    gm.catalog(
        "".join(f'[[battle-values.item]]\nname = "{name}"\nprice = 0\n' for name in names)
        + '[[battle-values.tech]]\nname = "Blink"\n[[battle-values.power]]\nname = "Blink"\nkind = "magic"'
    )
    gm.do(f"fighter add Gar {PLAIN}")
    page = visit(with_armory(gm), "*gar*")
    links = page.eval_on_selector_all("#options a", "links => links.map(link => [link.href, link.text])")
    assert len(dict(links)) == len(names) + 2
    for address, name in links:
        page.goto(address)
        expect(page.locator(":target strong")).to_have_text(name)


def test_the_armory_is_searched(visit, shop):
    page = visit(shop, "armory.html")
    names = page.locator(".wares strong:visible")
    everything = names.count()
    page.get_by_label("Search").fill("ALDER")
    expect(names).to_have_text(["Marsh Longbow"])
    expect(page.locator(".stock h2:visible")).to_have_text(["Mantodean Academy"])
    page.get_by_label("Search").fill("")
    expect(names).to_have_count(everything)
    page.get_by_label("Kind").select_option("Powers")
    expect(names.first).to_have_text("Fireball")


def test_descriptions_are_printed_with_the_sheet_and_no_fold_hides_any_of_the_armory(visit, shop):
    assert "Black alder" in " ".join(printed(visit(shop, "*mira*")))
    page = visit(shop, "armory.html")
    page.locator("summary", has_text="Weapons").first.click()
    text = " ".join(printed(page))
    assert "Black alder" in text and "Who can take what" not in text
    expect(page.get_by_text("Black alder")).to_be_hidden()


def test_a_past_sheet_prints_what_it_had_then_and_no_wording_that_was_withdrawn(visit, academy):
    def define(name, description, dam):
        item = f'name = "{name}"\nkind = "melee"\ntier = 1\ndam = {dam}\ndescription = "{description}"'
        academy.catalog(f"[[academy.item]]\n{item}")

    academy.do("session start --on 2026-01-10")
    define("Club", "Knotted oak", 2)
    define("Dirk", "Cursed qzx", 3)
    academy.given("grant Ada Club", "grant Ada Dirk", "session start --on 2026-01-17", "drop Ada Club")
    define("Dirk", "Plain iron", 4)
    define("Mace", "Flanged", 5)
    academy.do("grant Ada Mace")
    page = visit(with_armory(academy), "*ada*")
    cards = page.locator("#descriptions li:visible", has_text="DAM")
    expect(cards).to_have_text(["Dirk tier 1 melee DAM 4 Plain iron", "Mace tier 1 melee DAM 5 Flanged"])
    page.get_by_label("Game session").press("Home")
    expect(cards).to_have_text(["Club tier 1 melee DAM 2 Knotted oak", "Dirk tier 1 melee DAM 3"])
    text = " ".join(printed(page))
    assert [word in text for word in ("Knotted oak", "Flanged", "Plain iron")] == [True, False, False]
    assert "qzx" not in everything_in(academy.folder / "site")


def test_a_game_that_no_player_plays_is_left_out(academy):
    assert "Keen Edge" not in everything_in(with_armory(academy))
    academy.do(f"fighter add Thug --npc {PLAIN}")
    assert "Keen Edge" not in everything_in(with_armory(academy))
    academy.do(f"fighter add Gar {PLAIN}")
    assert "Keen Edge" in everything_in(with_armory(academy))


@pytest.mark.parametrize(("pattern", "scheme"), [("armory.html", "light"), ("armory.html", "dark"), ("*mira*", "dark")])
def test_it_fits_a_phone_and_axe_finds_nothing_serious(visit, shop, pattern, scheme):
    page = visit(shop, pattern, **PHONE, color_scheme=scheme)
    page.evaluate(UNFOLD)
    assert page.evaluate(MISFITS) == []
    assert findings(page) == []


def test_it_is_off_by_default_and_publishing_without_it_takes_it_away(demo):
    demo.catalog(DESCRIBED)
    private = ["Black alder", "Ember Rod", "armory.html"]
    assert all(each in everything_in(with_armory(demo)) for each in private)
    assert {name.split("-")[0] for name in demo.json("publish site")["removed"]} == {"armory.html", "ask", "new"}
    assert not any(each in everything_in(demo.folder / "site") for each in private)


def test_a_secret_effect_changes_the_gm_s_options_and_not_the_players(demo):
    demo.catalog(DESCRIBED)
    demo.do("session start")
    before, options = everything_in(with_armory(demo)), demo.json("options Mira")
    demo.do("effect add Mira Possessed --mod CON=5 --secret")
    assert demo.json("options Mira") != options
    assert sorted(everything_in(with_armory(demo)).split("\n")) == sorted(before.split("\n"))


@pytest.mark.parametrize("options", ["", "--gm"])
def test_no_foe_or_secret_definition_is_listed_or_named_by_what_needs_it(demo, options):
    demo.do("session start")
    demo.catalog(SECRET)
    demo.do("grant Mira Idol")
    site = everything_in(with_armory(demo, options)) + demo.text("recap")
    assert "Idol" in site
    assert "qzx" not in site


def test_an_own_game_s_secret_item_is_never_listed_even_for_a_day_before_it_was_marked(gm):
    gm.text(f"run {EXAMPLES / 'lanternfall.txt'}")
    gm.catalog('[[lanternfall.item]]\nname = "Moon Key"\nprice = 1\ndescription = "qzx"')
    assert "qzx" in everything_in(with_armory(gm))
    gm.catalog('[[lanternfall.item]]\nname = "Moon Key"\nsecret = true')
    for options in ("", "--as-of session:1"):
        assert not any(word in everything_in(with_armory(gm, options)) for word in ("qzx", "Moon Key"))
