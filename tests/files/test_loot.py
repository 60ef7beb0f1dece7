"""A loot list's item may hold its own count, or be money."""

import pytest

from tests.files.test_real_logs import carried, load, stopped

FEN = """name = "Fen"
money = "silver"
counters = { xp = 0, silver = 0, gold = 0 }
item = [{ name = "Potion" }, { name = "Vial of Ash" }, { name = "Scope x4" }]"""


@pytest.fixture
def fen(gm):
    gm.given(
        f"game load {gm.file('fen.toml', FEN)}", *(f"character add {name} --on 2026-01-01" for name in ("Pip", "Bo"))
    )
    return gm


def loot(item, quantity="", name="Pip"):
    return f'Name,Item,Quantity\n{name},"{item}",{quantity}'


@pytest.mark.parametrize(
    ("item", "held"),
    [
        *((each, {"Potion": 3}) for each in ("Potion x3", "potion × 3", "3x Potion", "3 Potions", "Potion (3)")),
        ("Potions (x3)", {"Potion": 3}),
        ("2 Vials of Ash", {"Vial of Ash": 2}),
        ("Arrow, x20", {"Arrow": 20}),
        *(
            (each, {each: 1})
            for each in ("10 foot pole", "Wand (3)", "+1 Sword", "Ruby (50 gp)", "Rope, 50 ft", "Scope x4", "Box 3")
        ),
        ("Silver Ring", {"Silver Ring": 1}),
    ],
)
def test_a_count_in_the_items_cell(fen, item, held):
    for _ in range(2):
        load(fen, loot(item))
    assert carried(fen, "Pip") == held


@pytest.mark.parametrize(
    ("item", "quantity", "silver", "gold"),
    [
        ("200 silver", "", 200, 0),
        ("1,200 Silver coins", 1, 1200, 0),
        ("Silver", 200, 200, 0),
        ("Silver: 200", "", 200, 0),
        ("50gp", "", 0, 50),
        ("Gold pieces x50", "", 0, 50),
    ],
)
def test_money_goes_into_the_purse(fen, item, quantity, silver, gold):
    load(fen, loot(item, quantity))
    assert (fen.sheet("Pip")["counters"], carried(fen, "Pip")) == ({"xp": 0, "silver": silver, "gold": gold}, {})


def test_such_a_row_is_split_and_updated(fen):
    load(fen, loot("200 silver", name="Pip & Bo"), "--split")
    load(fen, loot("300 silver", name="Pip & Bo"), "--update")
    assert [fen.sheet(name)["counters"]["silver"] for name in ("Pip", "Bo")] == [150, 150]


@pytest.mark.parametrize(
    ("item", "quantity", "cause"),
    [
        ("Potion x3", 2, "only one of them"),
        ("200 silver, Potion x3", "", "several things"),
        ("A ring and 20 gp", "", "several things"),
        ("10 Arrows", "", 'Write "Arrows x10"'),
        ("30 cp", "", "looks like money"),
        ("1.200 silver", "", "ambiguous"),
        ("Potion x0", "", "quantity"),
    ],
)
def test_what_could_be_read_two_ways(fen, item, quantity, cause):
    assert cause in stopped(fen, loot(item, quantity))


@pytest.mark.parametrize(("item", "way"), [("200 silver", "award Pip --silver 200"), ("Potion x3", "--quantity 3")])
def test_granting_such_a_thing_by_hand(fen, item, way):
    assert way in fen.fails(["grant", "Pip", item])
    fen.do(["amend", fen.do(["grant", "Pip", item, "--unlisted"]), "--quantity", 2])
    assert carried(fen, "Pip") == {item: 2}


@pytest.mark.parametrize("item", ["Potiion", "Ash Vial", "Vials of Ash"])
def test_a_price_makes_no_inert_twin_of_a_known_item(fen, item):
    assert "Did you mean" in fen.fails(["buy", "Pip", item, "--price", 0])
    fen.do(["amend", fen.do(["buy", "Pip", item, "--price", 0, "--unlisted"]), "--quantity", 2])
    assert carried(fen, "Pip") == {item: 2}
    assert "not in the catalog" in fen.fails(["use", "Pip", item])


def test_a_price_buys_a_variant_of_a_known_item(fen):
    fen.do("buy Pip 'Vial of Ash +1' --price 0")
    assert carried(fen, "Pip") == {"Vial of Ash +1": 1}
