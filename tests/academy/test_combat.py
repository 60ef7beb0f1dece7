"""Ada and Ben have 32 HP, 12 KI, 10 AR, and both defenses at 16."""

import pytest


def outcome(gm, line):
    return gm.json(line)["outcome"]


@pytest.mark.parametrize(
    ("d20", "effectiveness", "damage"),
    [(1, "glancing", 4), (6, "glancing", 4), (7, "regular", 9), (19, "regular", 9), (20, "critical", 18)],
)
def test_effectiveness(academy, d20, effectiveness, damage):
    assert outcome(academy, f"attack Ada Ben --bonus 13 --d20 {d20}") == {
        "attack_total": 25,
        "defense_total": 16,
        "raw": 9,
        "d20": d20,
        "effectiveness": effectiveness,
        "damage": damage,
    }
    assert academy.numbers("Ben", "current.HP") == 32 - damage


def test_damage_is_at_least_one(academy):
    result = outcome(academy, "attack Ada --defense-total 99 --d20 1")
    assert (result["raw"], result["damage"]) == (1, 1)


@pytest.mark.parametrize("defending", ["fire", "air", "earth", "water", "spiritual"])
def test_the_element_cycle(academy, defending):
    academy.do(f"revise Ben --element {defending}")
    cycle = {("fire", "air"), ("air", "earth"), ("earth", "water"), ("water", "fire")}
    for attacking in ("fire", "air", "earth", "water", "spiritual", "none"):
        expected = 15 if (attacking, defending) in cycle else 5 if (defending, attacking) in cycle else 10
        assert outcome(academy, f"defend Ben --attack-total 26 --element {attacking} --d20 10")["damage"] == expected


def test_factors_are_exact_and_rounded_down_once(academy):
    academy.do("revise Ben --element air")
    assert outcome(academy, "defend Ben --attack-total 19 --element fire --d20 1")["damage"] == 2
    academy.given(
        *(
            f"rules set academy.{rule}"
            for rule in ("glancing 0.29", "critical 3", "element_strong 2", "element_weak 0.25")
        )
    )
    attacks = ["--d20 1", "--d20 20 --element fire", "--d20 10 --element earth"]
    assert [outcome(academy, f"defend Ben --attack-total 116 {each}")["damage"] for each in attacks] == [29, 600, 25]


def test_an_attack_has_the_given_element_else_its_weapons_else_the_casters(academy):
    academy.given("revise Ada --element earth", "revise Ben --element water")
    attack = "attack Ada Ben --d20 10 --bonus"
    assert outcome(academy, f"{attack} 14")["damage"] == 10
    assert outcome(academy, f"{attack} 15 --magical")["damage"] == 15
    academy.given('buy Ada "Ember Rod"', 'equip Ada "Ember Rod"')
    assert outcome(academy, f"{attack} 10")["damage"] == 5
    assert outcome(academy, f"{attack} 10 --element none")["damage"] == 10


@pytest.mark.parametrize(
    ("kind", "attack", "defense"), [("melee", 13, 16), ("ranged", 14, 16), ("magic", 14, 21), ("healing", 15, 21)]
)
def test_each_kind_of_weapon_has_its_stat_and_its_defense(academy, kind, attack, defense):
    academy.catalog(f'[[academy.item]]\nname = "Tool"\nkind = "{kind}"\ndam = 7\nmodifiers = {{ attack = 100 }}')
    academy.given(
        "effect add Ada Odd --mod STR=1 --mod DEX=2 --mod INT=3 --mod SPR=4", "effect add Ben Ward --mod MR=5"
    )
    academy.do("grant Ada Tool")
    assert academy.refused("attack Ada Ben --weapon Tool") == {"not-equipped"}
    academy.do("equip Ada Tool")
    result = outcome(academy, "attack Ada Ben")
    assert (result["attack_total"], result["defense_total"]) == (attack + 107, defense)
    assert outcome(academy, "attack Ada Ben --weapon unarmed")["attack_total"] == 13


def test_brk_lowers_ar_and_never_hp(academy):
    result = outcome(academy, "attack Ada Ben --brk --bonus 2 --d20 20")
    assert (result["defense_total"], result["damage"]) == (0, 6)
    assert academy.numbers("Ben", "current.AR", "defense.physical", "current.HP") == [4, 10, 32]
    academy.do("defend Ben --brk --attack-total 50 --d20 10")
    assert academy.numbers("Ben", "current.AR", "current.HP") == [0, 32]


def test_the_excess_of_damage_and_healing_is_discarded(academy):
    for line, expected in [
        ("damage Ada --hp 99 --ki 99 --ar 1", [0, 0, 9]),
        ("rest Ada --d4 3", [3, 1, 9]),
        ("heal Ada --hp 99", [32, 1, 9]),
        ("damage Ada --hp 1", [31, 1, 9]),
        ("recover --all", [32, 12, 10]),
    ]:
        academy.do(line)
        assert academy.numbers("Ada", "current.HP", "current.KI", "current.AR") == expected


def test_an_effect_that_lowers_the_maximum_leaves_zero_and_no_debt(academy):
    academy.given("damage Ada --hp 30", "effect add Ada Withered --mod HP=-10")
    assert academy.numbers("Ada", "current.HP") == 0
    academy.do("heal Ada --hp 3")
    assert academy.numbers("Ada", "current.HP", "HP") == [3, 22]


def test_an_effect_holds_through_its_last_day_and_renews_instead_of_stacking(academy):
    academy.given(*["effect add Ada Giant --mod STR=30 --until 2026-02-07 --on 2026-02-01"] * 2)
    assert [academy.numbers("Ada", "STR", options=f"--as-of 2026-02-0{day}") for day in (7, 8)] == [42, 12]
    assert academy.refused("effect end Ada Giant --on 2026-02-08") == {"no-effect"}
    academy.do("effect end Ada giant --on 2026-02-07")
    assert academy.numbers("Ada", "effects", options="--as-of 2026-02-07") == []
    assert "before it begins" in academy.fails("effect add Ada Late --until 2026-01-01")
    assert "STR" in academy.fails("effect add Ada Typo --mod STRR=1")


def test_a_fight_stands_when_the_past_is_corrected_and_a_replacement_keeps_its_die(academy):
    boost = academy.do("effect add Ada Strong --mod STR=10")
    fight = academy.json("attack Ada Ben")
    academy.do(f"void {boost}")
    assert academy.numbers("Ben", "current.HP") == 32 - fight["outcome"]["damage"]
    for _ in range(5):
        again = outcome(academy, f"attack Ada Ben --bonus 6 --replace {fight['entries'][1]['seq']}")
        assert (again["d20"], again["raw"]) == (fight["outcome"]["d20"], 2)
    assert academy.numbers("Ben", "current.HP") == 32 - again["damage"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("attack Ada", "--defense-total"),
        ("attack Ada Ben --defense-total 3", "either"),
        ("attack Ada ada", "both Ada"),
        ("attack Ada Ben --d20 21", "1 to 20"),
        ("attack Ada Ben --weapon Ration", "not a weapon"),
        ("rest Ada --d4 0", "1 to 4"),
        ("heal Ada --hp -1", "from 0"),
    ],
)
def test_bad_input(academy, line, cause):
    assert cause in academy.fails(line)
