import pytest

from tests.gm import EVEN, EXAMPLES

ROPE = '[[academy.item]]\nname = "Rope"\nkind = "supply"\n'


@pytest.mark.parametrize(
    ("toml", "parts"),
    [
        (ROPE + "prise = 3", ["academy.item", "Rope", "prise", "Did you mean price?"]),
        (ROPE + "price = 2.9", ["Rope", "price", "whole number"]),
        (ROPE + "price = true", ["price", "whole number"]),
        (ROPE + "price = -1", ["price", "from 0"]),
        (ROPE + "modifiers = { STRR = 1 }", ["modifiers", "Did you mean STR?"]),
        (ROPE + ROPE, ["defined twice"]),
        (ROPE.replace("supply", "suply"), ["kind", "Did you mean supply?"]),
        (ROPE.replace('name = "Rope"\n', ""), ["number 1", "name is missing"]),
        (ROPE.replace("item", "items"), ["Did you mean academy.item?"]),
        (ROPE.replace("[[", "[").replace("]]", "]"), ["double brackets"]),
        (ROPE.replace('"Rope"', "“Rope”"), ["line 2", "straight quotes"]),
        (ROPE.replace("Rope", "\\u001b[2J"), ["control character"]),
        ('[[academy.ability]]\nname = "A"\nstarting = "false"', ["starting", "true or false"]),
        ('[[academy.ability]]\nname = "A"\nclass = "Scuot"', ["academy.ability", "Did you mean Scout?"]),
        ('[[academy.class]]\nname = "A"\nneeds = { levl = 2 }', ["needs", "Did you mean level?"]),
        ('[[battle-values.weapon]]\nname = "A"\ntype = "a"\ndamage = "101d6"', ["damage", "1 to 100"]),
        ('[[battle-values.armor]]\nname = "A"\nrating = 20\npoints = 1', ["rating", "1 to 19"]),
        ('[[battle-values.job]]\nname = "A"\ntechs = ["Nope"]', ["battle-values.job", "Nope"]),
    ],
)
def test_a_mistake_names_the_table_the_entry_and_the_key(gm, toml, parts):
    message = gm.fails(f"catalog load {gm.file('bad.toml', toml)}")
    assert [part for part in parts if part not in message] == []


def test_loading_an_unchanged_catalog_records_nothing_however_it_is_saved(academy):
    saved = "\ufeff" + (EXAMPLES / "catalog.toml").read_text().replace("4+1D8", "1d8 + 4").replace("\n", "\r\n")
    assert academy.catalog(saved) == []


def test_a_new_definition_holds_from_the_beginning_and_a_redefinition_from_today(academy):
    academy.catalog(ROPE + "price = 1")
    academy.catalog(ROPE + "price = 100")
    (academy.folder / "extra.toml").unlink()
    academy.given("buy Ada Rope --on 2026-01-02", "buy Ada Rope", "buy Ada Ration")
    assert academy.numbers("Ada", "credits") == 1000 - 1 - 100 - 5


def test_redefining_a_squad_keeps_the_permissions_that_it_does_not_mention(academy):
    academy.catalog('[[academy.class]]\nname = "infantry"\npermissions = { ranged = 2 }')
    academy.given('buy Ada "Marsh Longbow"', 'buy Ada "Training Sabre"')
    assert academy.numbers("Ada", "credits") == 150


@pytest.mark.parametrize(
    ("squad", "weapon"),
    [("infantry", "Training Sabre"), ("scout", "Marsh Longbow"), ("acolyte", "Ember Rod"), ("sage", "Willow Staff")],
)
def test_the_template_arms_each_squad_within_its_starting_credits(gm, squad, weapon):
    template = gm.text("catalog template")
    assert template.startswith("# A SAMPLE")
    gm.catalog(template)
    gm.given(
        f"enroll Ada --squad {squad} {EVEN}", f'buy Ada "{weapon}"', 'buy Ada "Padded Jacket"', f'equip Ada "{weapon}"'
    )
    assert gm.sheet("Ada")["attacks"][1]["weapon"] == weapon


def test_a_new_definition_says_which_keys_it_lost(gm):
    gm.given(f"catalog load {gm.file('rope.toml', ROPE + 'charges = 3')}")
    assert "Rope no longer has charges," in gm.text(f"catalog load {gm.file('rope.toml', ROPE + 'price = 4')}")
    assert "no longer" not in gm.text(f"catalog load {gm.file('rope.toml', ROPE + 'price = 5')}")
