"""MP and SP by formula, a race's bands, worn armor, and what `explain` says of a card."""

import pytest

from tests.gm import EXAMPLES, PLAIN

RACE = '[[battle-values.race]]\nname = "Hare"\n'


@pytest.fixture
def garrick(gm):
    gm.given(
        f"catalog load {EXAMPLES / 'catalog.toml'}",
        "fighter add Garrick --iq 10 --me 14 --ps 18 --pp 15 --pe 12 --spd 13 --awareness 15 --on 2026-01-01",
        'fighter card Garrick Field --weapon Axe --armor "Warded Mail" --on 2026-01-01',
    )
    return gm


def test_a_formula_gives_mp_to_whoever_has_no_number(garrick):
    garrick.do(f"fighter add Ilse {PLAIN} --mp 7 --on 2026-01-01")
    assert "rule for maximum MP to iq * 2 - level" in garrick.text('rules set mp "iq * 2 - level" --on 2026-02-01')
    assert garrick.numbers("Garrick", "MP", "SP") == [19, None]
    assert garrick.numbers("Garrick", "MP", options="--as-of 2026-01-31") is None
    assert garrick.numbers("Ilse", "MP") == 7
    garrick.given("fighter level-up Garrick", "spend Garrick --mp 5")
    assert garrick.numbers("Garrick", "MP", "current.MP") == [18, 13]
    assert "10 * 2 - 2" in garrick.text("explain Garrick MP")
    assert garrick.refused("rules set mp none --on 2026-03-01") == {"not-enough-mp"}
    assert 'no name "Wits"' in garrick.fails("rules set sp Wits")


def test_a_race_may_bring_its_own_bands(gm):
    gm.catalog(RACE + 'bands = { evasiveness = { "11+" = 12, "3-10" = 8 } }')
    gm.given(f"fighter add Ilse {PLAIN} --race Hare")
    assert gm.numbers("Ilse", "evasiveness", "initiative") == [8, 1]
    gm.do("revise Ilse --pp 11")
    assert gm.numbers("Ilse", "evasiveness") == 12


@pytest.mark.parametrize("bands", ['"3-9" = 1, "9+" = 2', '"3-9" = 1, "11+" = 2', '"9-3" = 1', "low = 1", ""])
def test_bands_that_are_refused(gm, bands):
    file = gm.file("bad.toml", f"{RACE}bands = {{ initiative = {{ {bands} }} }}")
    assert "bands: initiative" in gm.fails(["catalog", "load", file])


def test_second_hand_armor_and_a_removed_card(garrick):
    full = garrick.numbers("Garrick", "HP")
    garrick.do("fighter damage Garrick --armor 30 --hp 2")
    card = garrick.sheet("Garrick")["cards"][0]
    assert (card["armor_points"], card["armor_rating"], garrick.numbers("Garrick", "current.HP")) == (10, 6, full - 2)
    garrick.do("fighter card Garrick field --remove")
    assert garrick.numbers("Garrick", "card", "cards") == [None, []]
    assert garrick.refused("fighter card Garrick Field --remove") == {"no-card"}
    assert garrick.refused("fighter damage Garrick --armor 1") == {"no-card"}
    garrick.do('fighter card Garrick Again --armor "Warded Mail"')
    assert garrick.sheet("Garrick")["cards"][0]["armor_points"] == 10


def test_a_biography(gm):
    gm.do(f'fighter add Ilse {PLAIN} --bio "Born on a barge."')
    assert "Born on a barge." in gm.text("sheet Ilse")
    gm.do('revise Ilse --bio ""')
    assert gm.numbers("Ilse", "bio") is None


def test_a_cards_rolls_are_explained_truly(garrick):
    assert "1d8+7 = Axe 1d8+4 + 3\n" in garrick.text("explain Garrick cards.Field.damage")
    assert "absorbs a d20 of 1–6, so 7–11 is half" in garrick.text("explain Garrick cards.Field.magic_resistance")
    garrick.do("fighter damage Garrick --armor 30")
    for part, amounts in {"armor_rating": [12, -6], "MAR": [6, -3], "magic_resistance": [5, 0]}.items():
        explained = garrick.json(f"explain Garrick cards.Field.{part}")
        assert ([term["amount"] for term in explained["terms"]], explained["value"]) == (amounts, sum(amounts))


def test_every_tech_that_is_named_counts(garrick):
    garrick.catalog(
        '[[battle-values.tech]]\nname = "Aim"\ntp = 1\nmodifiers = { attack = 2 }\n'
        '[[battle-values.tech]]\nname = "Power"\ntp = 2\nmodifiers = { damage = 5 }'
    )
    garrick.given(f"fighter add Ilse {PLAIN}", "level-up Garrick --tech Aim --tech Power")
    full = garrick.numbers("Garrick", "TP")
    assert "named twice" in garrick.fails("fighter strike Garrick Ilse --tech Aim --tech aim")
    outcome = garrick.json("fighter strike Garrick Ilse --tech Aim --tech Power --d20 10 --damage-roll 1")["outcome"]
    assert (outcome["total"], outcome["damage"]) == (10 + 2 - 1 + 2, 1 + 4 + 3 + 5)
    assert garrick.numbers("Garrick", "current.TP") == full - 3


def test_an_answer_tells_what_really_moved(garrick):
    garrick.given('learn Garrick "Keen Edge"', "fighter damage Garrick --armor 99")
    garrick.do('fighter repair Garrick "Warded Mail" --points 99')
    garrick.do(f"spend Garrick --tp {garrick.numbers('Garrick', 'TP') - 1}")
    garrick.do('use Garrick "Keen Edge" --ruling Desperate')
    told = garrick.text("history Garrick --all")
    for phrase in ("Lost 40 points of Warded Mail", "by 40 points", "Keen Edge for 1 TP"):
        assert phrase in told
