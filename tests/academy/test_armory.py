import pytest

from projections.engine.commands import Void
from projections.games.academy.commands import MakeAttack, Manner, Unlock
from projections.mechanics.equipment import Equip, Unequip
from projections.mechanics.gifts import Give
from projections.mechanics.rule_changes import SetRule
from projections.mechanics.status import Retire
from projections.mechanics.trade import Buy, Drop, Grant, Sell
from projections.mechanics.verbs import Learn, Use
from tests.academy.cadets import ADA, enroll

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
def test_default_permissions(play, class_name):
    play.catalog(EVERY_TIER)
    play.do(enroll, "Ada", class_name, ruling="Any class")
    for kind, tier in zip(KINDS, PERMISSIONS[class_name], strict=True):
        play.do(Buy, "Ada", f"{kind} {tier}")
        assert play.refused(Buy, "Ada", f"{kind} {tier + 1}") == {"gear-permission"}


def test_loot_of_any_tier_is_carried_but_needs_permission_to_equip(cadets):
    cadets.do(Grant, "Ada", "marsh longbow")
    assert cadets.refused(Equip, "Ada", "Marsh Longbow") == {"gear-permission"}
    cadets.do(Unlock, "Ada", "Chemist")
    cadets.do(Equip, "Ada", "Marsh Longbow")
    assert cadets.sheet("Ada")["attacks"][1] == {"weapon": "Marsh Longbow", "total": 21}


def test_prices(cadets):
    assert cadets.refused(Buy, "Ada", "Ration", quantity=201) == {"not-enough-credits"}
    cadets.do(Buy, "Ada", "Ration", quantity=200)
    cadets.do(Sell, "Ada", "Ration", quantity=3)
    cadets.do(Sell, "Ada", "Ration", price=9)
    assert cadets.numbers("Ada", "credits") == 15 // 2 + 9
    cadets.do(Buy, "Ada", "Rope", price=5, quantity=2)
    cadets.do(Drop, "Ada", "Rope")
    cadets.do(SetRule, "academy.sell_ratio", 0.8)
    cadets.do(Sell, "Ada", "Ration")
    assert cadets.numbers("Ada", "credits", "inventory") == [
        16 - 10 + 4,
        [{"item": "Ration", "quantity": 195, "equipped": False}, {"item": "Rope", "quantity": 1, "equipped": False}],
    ]
    assert "--price" in cadets.fails(Sell, "Ada", "Rope")
    assert cadets.refused(Drop, "Ada", "Rope", quantity=2, ruling="Please") == {"not-owned"}


def test_a_near_miss_is_suggested_and_never_assumed(cadets):
    assert '"Ox Charm"' in cadets.fails(Buy, "Ada", "Ox Charn")
    assert "--unlisted" in cadets.fails(Grant, "Ada", "Ox Charn")
    cadets.do(Grant, "Ada", "Ox Charn", unlisted=True)
    cadets.do(Grant, "Ada", "Rusty Key")
    assert [each["item"] for each in cadets.sheet("Ada")["inventory"]] == ["Ox Charn", "Rusty Key"]


def test_a_charm_counts_once_however_often_it_is_put_on(cadets):
    cadets.do(Buy, "Ada", "Ox Charm", quantity=2)
    for operation, expected in [(Equip, [15, 2, 7]), (Unequip, [12, 1, 6]), (Equip, [15, 2, 7])]:
        cadets.do(operation, "Ada", "Ox Charm")
        assert cadets.numbers("Ada", "STR", "FOR", "PR") == expected
    assert cadets.refused(Equip, "Ada", "Ox Charm") == {"already-equipped"}


@pytest.mark.parametrize("parting", [(Sell, "Ada"), (Drop, "Ada"), (Give, "Ada", "Ben")])
def test_an_item_that_leaves_takes_its_bonus_along(cadets, parting):
    cadets.do(Buy, "Ada", "Ox Charm")
    cadets.do(Equip, "Ada", "Ox Charm")
    cadets.do(*parting, "Ox Charm")
    assert cadets.numbers("Ada", "STR", "inventory") == [12, []]
    cadets.do(Grant, "Ada", "Ox Charm")
    assert [each["stats"]["STR"] for each in cadets.roster()] == [12, 12]


def test_one_item_to_a_slot(cadets):
    cadets.do(Buy, "Ada", "Training Sabre")
    cadets.do(Buy, "Ada", "Ember Rod")
    cadets.do(Equip, "Ada", "Training Sabre")
    cadets.do(Equip, "Ada", "Ember Rod")
    assert cadets.refused(Unequip, "Ada", "Training Sabre") == {"not-equipped"}
    cadets.do(Equip, "Ada", "Training Sabre")
    assert cadets.refused(Unequip, "Ada", "Ember Rod") == {"not-equipped"}
    assert cadets.refused(Equip, "Ada", "Padded Jacket") == {"not-owned"}


@pytest.mark.parametrize("side", [0, 1])
def test_a_gift_is_voided_whole_unless_the_receiver_has_sold_it(cadets, side):
    cadets.do(Buy, "Ada", "Ox Charm")
    before = cadets.roster()
    gift = cadets.do(Give, "Ada", "Ben", "Ox Charm", amounts={"credits": 50})
    assert [each["credits"] for each in cadets.roster()] == [550, 1050]
    voiding = cadets.do(Void, [gift + side], cascade=False)
    assert cadets.roster() == before
    cadets.do(Void, [voiding], cascade=False)
    sale = cadets.do(Sell, "Ben", "Ox Charm")
    assert cadets.objections(Void, [gift + side], cascade=False) == [("not-owned", sale)]


def test_who_may_trade(cadets):
    cadets.do(enroll, "Cy")
    cadets.do(Buy, "Cy", "Ox Charm")
    cadets.do(Equip, "Cy", "Ox Charm")
    cadets.do(Learn, "Cy", "Mend")
    assert cadets.refused(Use, "Cy", "Mend") == {"not-active"}
    cadets.do(Retire, ADA)
    cadets.do(Give, "Ada", "Cy", amounts={"credits": 1000})
    assert cadets.refused(Give, "Cy", "Ada", amounts={"credits": 1}) == {"not-active"}
    assert cadets.refused(Buy, "Ada", "Rope", price=0) == {"not-active"}


def test_a_catalog_change_leaves_the_past_as_it_was(cadets):
    cadets.do(Buy, "Ada", "Training Sabre", on="2026-05-01")
    cadets.do(Equip, "Ada", "Training Sabre", on="2026-05-01")
    cadets.do(MakeAttack, "Ada", "Ben", Manner(d20=10), on="2026-05-01")
    before = cadets.roster("2026-05-31")
    dearer = '[[academy.item]]\nname = "Training Sabre"\nkind = "melee"\ndam = 10\nprice = 300'
    (change,) = cadets.catalog(dearer, on="2026-06-01")
    assert cadets.roster("2026-05-31") == before
    cadets.do(Buy, "Ada", "Training Sabre", on="2026-06-02")
    assert cadets.numbers("Ada", "credits") == 500
    assert cadets.numbers("Ben", "current.HP") == 32 - (18 - 16)
    line = cadets.history("Ada")[-2]
    assert (line["seq"], line["changes"]) == (change.seq, {"attacks.Training Sabre": {"from": 18, "to": 22}})


def test_abilities(cadets):
    assert cadets.numbers("Ben", "abilities") == ["Rest", "Field Survey"]
    assert cadets.refused(Learn, "Ben", "Field Survey") == cadets.refused(Learn, "Ben", "rest") == {"already-known"}
    assert cadets.refused(Learn, "Ada", "Sword Drill") == {"not-enough-jp", "class-eligibility"}
    cadets.do(enroll, "Cy", approved=True)
    assert cadets.refused(Use, "Cy", "Mend") == {"not-known"}
    for operation in (Learn, Use, Use, Use):
        cadets.do(operation, "Cy", "Mend")
    assert cadets.numbers("Cy", "jp", "current.KI") == [0, 0]
    assert cadets.refused(Use, "Cy", "Mend") == {"not-enough-ki"}
    assert cadets.refused(Learn, "Cy", "Mend") == {"already-known"}


def test_a_sale_is_rounded_once_on_its_total(cadets):
    cadets.catalog('[[academy.item]]\nname = "Arrow"\nkind = "supply"\nprice = 1')
    cadets.do(Grant, "Ada", "Arrow", quantity=21)
    cadets.do(Sell, "Ada", "Arrow", quantity=20)
    cadets.do(Sell, "Ada", "Arrow")
    assert cadets.numbers("Ada", "credits") == 1000 + 10 + 0
