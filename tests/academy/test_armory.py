import pytest

from tests.gm import EVEN

KINDS = ["melee", "ranged", "magic", "healing", "armor", "shield"]
PERMISSIONS = {
    "Infantry": [2, 1, 1, 1, 3, 3],
    "Scout": [1, 2, 1, 1, 2, 0],
    "Acolyte": [1, 1, 2, 1, 1, 0],
    "Sage": [1, 1, 1, 2, 2, 0],
    "Chemist": [2, 2, 0, 1, 2, 0],
}
EVERY_TIER = "".join(
    f'[[academy.item]]\nname = "{kind} {tier}"\nkind = "{kind}"\ntier = {tier}\nprice = 0\n'
    for kind in KINDS
    for tier in range(5)
)


@pytest.mark.parametrize("class_name", PERMISSIONS)
def test_default_permissions(gm, class_name):
    gm.catalog(EVERY_TIER)
    gm.do(f"enroll Ada --squad {class_name} {EVEN} --ruling 'Any class'")
    for kind, tier in zip(KINDS, PERMISSIONS[class_name], strict=True):
        gm.do(f"buy Ada '{kind} {tier}'")
        assert gm.refused(f"buy Ada '{kind} {tier + 1}'") == {"gear-permission"}


def test_loot_of_any_tier_is_carried_but_needs_permission_to_equip(academy):
    academy.do("grant Ada 'marsh longbow'")
    assert academy.refused("equip Ada 'Marsh Longbow'") == {"gear-permission"}
    academy.given("unlock Ada Chemist", 'equip Ada "Marsh Longbow"')
    assert academy.sheet("Ada")["attacks"][1] == {"weapon": "Marsh Longbow", "total": 21}


def test_prices(academy):
    assert academy.refused("buy Ada Ration --quantity 201") == {"not-enough-credits"}
    academy.given("buy Ada Ration --quantity 200", "sell Ada Ration --quantity 3", "sell Ada Ration --price 9")
    assert academy.numbers("Ada", "credits") == 2 * 3 + 9
    academy.given(
        "buy Ada Rope --price 5 --quantity 2", "drop Ada Rope", "rules set academy.sell_ratio 0.8", "sell Ada Ration"
    )
    assert academy.numbers("Ada", "credits", "inventory") == [
        15 - 10 + 4,
        [{"item": "Ration", "quantity": 195, "equipped": False}, {"item": "Rope", "quantity": 1, "equipped": False}],
    ]
    assert "--price" in academy.fails("sell Ada Rope")
    assert academy.refused("drop Ada Rope --quantity 2 --ruling Please") == {"not-owned"}


def test_a_near_miss_is_suggested_and_never_assumed(academy):
    assert '"Ox Charm"' in academy.fails("buy Ada 'Ox Charn'")
    assert "--unlisted" in academy.fails("grant Ada 'Ox Charn'")
    academy.given('grant Ada "Ox Charn" --unlisted', 'grant Ada "Rusty Key"')
    assert [each["item"] for each in academy.sheet("Ada")["inventory"]] == ["Ox Charn", "Rusty Key"]


def test_a_charm_counts_once_however_often_it_is_put_on(academy):
    academy.do("buy Ada 'Ox Charm' --quantity 2")
    for command, expected in [("equip", [15, 2, 7]), ("unequip", [12, 1, 6]), ("equip", [15, 2, 7])]:
        academy.do(f"{command} Ada 'Ox Charm'")
        assert academy.numbers("Ada", "STR", "FOR", "PR") == expected
    assert academy.refused("equip Ada 'Ox Charm'") == {"already-equipped"}


@pytest.mark.parametrize("parting", ["sell Ada", "drop Ada", "give Ada Ben"])
def test_an_item_that_leaves_takes_its_bonus_along(academy, parting):
    academy.given('buy Ada "Ox Charm"', 'equip Ada "Ox Charm"', f'{parting} "Ox Charm"')
    assert academy.numbers("Ada", "STR", "inventory") == [12, []]
    academy.do("grant Ada 'Ox Charm'")
    assert [each["stats"]["STR"] for each in academy.roster()] == [12, 12]


def test_one_item_to_a_slot(academy):
    academy.given('buy Ada "Training Sabre"', 'buy Ada "Ember Rod"', 'equip Ada "Training Sabre"')
    assert academy.refused("equip Ada 'Ember Rod'") == {"slot-taken"}
    assert academy.refused("unequip Ada 'Ember Rod'") == {"not-equipped"}
    assert academy.refused("equip Ada 'Padded Jacket'") == {"not-owned"}


@pytest.mark.parametrize("side", [0, 1])
def test_a_gift_is_voided_whole_unless_the_receiver_has_sold_it(academy, side):
    academy.do("buy Ada 'Ox Charm'")
    before = academy.roster()
    gift = academy.do("give Ada Ben 'Ox Charm' --credits 50")
    assert [each["credits"] for each in academy.roster()] == [550, 1050]
    void = academy.do(f"void {gift + side}")
    assert academy.roster() == before
    academy.do(f"void {void}")
    sale = academy.do("sell Ben 'Ox Charm'")
    assert academy.objections(f"void {gift + side}") == [("not-owned", sale)]


def test_who_may_trade(academy):
    academy.given(f"enroll Cy --squad sage {EVEN}", 'buy Cy "Ox Charm"', 'equip Cy "Ox Charm"', "learn Cy Mend")
    assert academy.refused("use Cy Mend") == {"not-active"}
    academy.given("retire Ada", "give Ada Cy --credits 1000")
    assert academy.refused("give Cy Ada --credits 1") == academy.refused("buy Ada Rope --price 0") == {"not-active"}


def test_a_catalog_change_leaves_the_past_as_it_was(academy):
    may = 'buy Ada "Training Sabre"', 'equip Ada "Training Sabre"', "attack Ada Ben --d20 10"
    academy.given(*(f"{line} --on 2026-05-01" for line in may))
    before = academy.roster("--as-of 2026-05-31")
    dearer = '[[academy.item]]\nname = "Training Sabre"\nkind = "melee"\ndam = 10\nprice = 300'
    (change,) = academy.catalog(dearer, "--on 2026-06-01")
    assert academy.roster("--as-of 2026-05-31") == before
    academy.do("buy Ada 'Training Sabre' --on 2026-06-02")
    assert academy.numbers("Ada", "credits") == 500
    assert academy.numbers("Ben", "current.HP") == 32 - (18 - 16)
    line = academy.history("Ada")[-2]
    assert (line["seq"], line["changes"]) == (change["seq"], {"attacks.Training Sabre": {"from": 18, "to": 22}})


def test_abilities(academy):
    assert academy.numbers("Ben", "abilities") == ["Rest", "Field Survey"]
    assert academy.refused("learn Ben 'Field Survey'") == academy.refused("learn Ben rest") == {"already-known"}
    assert academy.refused("learn Ada 'Sword Drill'") == {"not-enough-jp", "class-eligibility"}
    academy.do(f"enroll Cy --squad sage {EVEN} --approve")
    assert academy.refused("use Cy Mend") == {"not-known"}
    academy.given("learn Cy Mend", *["use Cy Mend"] * 3)
    assert academy.numbers("Cy", "jp", "current.KI") == [0, 0]
    assert academy.refused("use Cy Mend") == {"not-enough-ki"}
    assert academy.refused("learn Cy Mend") == {"already-known"}
