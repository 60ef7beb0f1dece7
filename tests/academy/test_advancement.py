import pytest

from tests.gm import EVEN


def test_the_xp_table_and_the_jp_awards(academy):
    jp = 100
    for level, cost in enumerate([1000, 2000, 3000, 4000, 5000, 6000, 7000, 8000, 9000, 10_000], start=2):
        academy.do(f"award Ada --xp {cost - 1}")
        assert academy.refused("level-up Ada") == {"not-enough-xp"}
        academy.given("award Ada --xp 1", "level-up Ada")
        jp += {2: 2000, 5: 5000, 10: 10_000}.get(level, level * 1000)
        assert academy.numbers("Ada", "level", "xp", "jp") == [level, 0, jp]


def test_the_level_up_checklist(academy):
    academy.given("award Ada --xp 3500", "level-up Ada")
    keys = "level", "xp", "class_credits", "jp", "class_levels_unassigned", "HP"
    assert academy.numbers("Ada", *keys) == [2, 2500, 2, 2100, 1, 34]
    academy.given("train Ada STR dexterity", "certify Ada sage")
    assert academy.numbers("Ada", "STR", "DEX", "class_credits", "classes") == [13, 13, 0, {"Infantry": 1, "Sage": 1}]
    assert academy.refused("train Ada STR") == {"no-class-credits"}
    assert academy.refused("certify Ada Sage") == {"one-class-level"}


@pytest.mark.parametrize("command", ["level-up Ada", "train Ada STR", "certify Ada Sage", "unlock Ada Chemist"])
def test_training_needs_an_open_site_and_no_deployment(academy, command):
    academy.given("award Ada --xp 3000", "level-up Ada", "deploy Ada --to Marsh")
    assert academy.refused(command) == {"mid-operation", "training-site"}
    academy.do("arrive Ada --at Post --kind field-post --stopover")
    assert academy.refused(command) == {"mid-operation"}
    academy.given("arrive Ada --at post", "site close Post")
    assert academy.refused(command) == {"training-site"}
    academy.do("site approve Post")
    academy.do(command)


def test_a_refusal_gives_the_numbers_and_the_way_out(term):
    message = term.fails("level-up Zoë", 1)
    assert "Zoë Lund cannot level up while deployed on Glass Marsh (since 2026-01-10, entry 11)." in message
    assert 'Record the arrival first: registrar arrive "Zoë Lund" --at SITE' in message


def test_one_operation_at_a_time(academy):
    assert academy.refused("return Ada") == {"not-deployed"}
    academy.do("deploy Ada --to Marsh")
    assert academy.numbers("Ada", "operation", "site") == ["Marsh", None]
    assert academy.refused("deploy Ada Ben --to Hills") == {"already-deployed"}
    academy.do("return Ada")
    assert academy.numbers("Ada", "operation", "site") == [None, None]


def test_sites(academy):
    assert "--kind" in academy.fails("arrive Ada --at Nowhere")
    assert "always" in academy.fails("site close 'Mantodean Academy'")
    academy.do("site approve 'Old Temple' --kind 'temple archive'")
    academy.given('arrive Ada --at "old temple" --on 2026-01-02', "unlock Ada Chemist --on 2026-01-02")
    assert academy.json("site list")["sites"][1] == {"name": "Old Temple", "kind": "temple-archive", "status": "open"}


@pytest.mark.parametrize(("unit", "held"), [("xp", 0), ("jp", 100), ("credits", 1000)])
def test_a_penalty_stops_at_zero(academy, unit, held):
    assert academy.refused(f"award Ada --{unit} {-held - 1}") == {f"not-enough-{unit}"}
    academy.do(f"award Ada --{unit} {-held}")
    assert academy.numbers("Ada", unit) == 0


def test_spending(academy):
    assert academy.refused("spend Ada --credits 1001 --jp 101") == {"not-enough-credits", "not-enough-jp"}
    assert "from 0" in academy.fails("spend Ada --credits -5")
    academy.do("spend Ada --credits 1000 --jp 100")
    assert academy.numbers("Ada", "credits", "jp") == [0, 0]


def test_the_level_cap_stops_levels_and_not_xp(academy):
    academy.given("rules set academy.level_cap 2", "award Ada --xp 9000", "level-up Ada")
    assert academy.refused("level-up Ada") == {"level-cap"}
    academy.given("award Ada --xp 1", "rules set academy.level_cap none", "level-up Ada")
    assert academy.numbers("Ada", "level", "xp") == [3, 6001]


def test_house_rules_set_what_a_level_costs_and_gives(academy):
    academy.given(
        *(f"rules set academy.{rule}" for rule in ("xp_per_level 10", "jp_per_level 7", "class_credits_per_level 3"))
    )
    academy.given("award Ada --xp 10", "level-up Ada")
    assert academy.numbers("Ada", "xp", "jp", "class_credits") == [0, 114, 3]


@pytest.mark.parametrize("forbidder", ["rule", "class"])
def test_same_stat_is_judged_for_each_level_oldest_first(academy, forbidder):
    if forbidder == "rule":
        academy.do("rules set academy.same_stat_training false")
    else:
        academy.catalog('[[academy.class]]\nname = "Infantry"\nsame_stat_training = false')
    academy.do("award Ada --xp 3000")
    assert academy.refused("level-up Ada --train STR --train STR") == {"same-stat"}
    academy.given("level-up Ada --train STR", "level-up Ada")
    assert academy.refused("train Ada STR") == {"same-stat"}
    academy.do("train Ada CON CON STR")
    assert academy.numbers("Ada", "STR", "CON") == [14, 14]


def test_gear_neither_counts_toward_the_training_cap_nor_stops_at_it(academy):
    stats = "--str 36 --con 9 --agi 9 --dex 9 --int 9 --spr 8"
    academy.do(f"enroll Ox --squad infantry --species brute {stats} --level 7 --approve")
    academy.given('buy Ox "Ox Charm"', 'equip Ox "Ox Charm"', "train Ox STR")
    assert academy.numbers("Ox", "STR") == 43
    assert academy.refused("train Ox STR") == {"training-cap"}
    academy.given("rules set academy.training_cap 41", "train Ox STR")


def test_special_classes(academy):
    academy.catalog('[[academy.class]]\nname = "Duelist"\nspecial = true\ncounts_as_standard = true')
    academy.given("unlock Ada Chemist", "unlock Ada Chemist")
    assert academy.refused("unlock Ada Duelist") == {"one-class-level"}
    academy.given("award Ada --xp 1000", "level-up Ada")
    assert academy.refused("certify Ada Chemist") == academy.refused("unlock Ada Scout") == {"class-eligibility"}
    academy.do("unlock Ada Duelist")
    assert academy.numbers("Ada", "classes", "class_levels_unassigned") == [
        {"Infantry": 1, "Chemist": 2, "Duelist": 1},
        0,
    ]


@pytest.mark.parametrize(
    ("level", "infantry", "con", "allowed"), [(4, 2, 16, True), (3, 2, 16, False), (4, 1, 16, False), (4, 2, 15, False)]
)
def test_a_catalog_class_has_prerequisites_and_features(academy, level, infantry, con, allowed):
    academy.do(f"enroll Ox --squad infantry {EVEN} --con {con} --level {level} --class Infantry={infantry} --approve")
    if allowed:
        academy.do("certify Ox Warden")
        assert academy.numbers("Ox", "FOR") == 1 + 2 + 1
    else:
        assert academy.refused("certify Ox Warden") == {"class-eligibility"}


def test_retraining_gives_back_what_was_spent(academy):
    academy.given("award Ada --xp 1000", "level-up Ada")
    before = academy.sheet("Ada")
    academy.given("train Ada STR", "certify Ada Infantry", "unlock Ada Chemist", 'learn Ada "Sword Drill"')
    academy.do("retrain Ada --stat STR --class Infantry --class Chemist --ability 'Sword Drill'")
    assert academy.sheet("Ada") == before
    refusals = academy.refused("retrain Ada --stat STR --class Sage --class Infantry --ability Mend")
    assert refusals == {"not-trained", "not-certified", "one-class-level", "not-known"}
    academy.given("train Ada STR", "deploy Ada --to Marsh")
    assert "mid-operation" in academy.refused("retrain Ada --stat STR")


def test_who_an_award_is_for(academy):
    academy.given(f"enroll Cy --squad sage {EVEN}", f"enroll Foe --squad sage {EVEN} --npc --approve")
    assert "pending approval: Cy" in academy.text("award --all --xp 1")
    academy.given("award --all --except Ben --xp 10", "deploy Ben Foe --to Marsh", "award --operation marsh --xp 100")
    assert "Left over: 1 XP" in academy.text("award Ada Ben --xp 2001 --split")
    assert [each["xp"] for each in academy.roster()] == [1011, 1101, 0, 100]
    assert "Marsh" in academy.fails("award --operation Mrash --xp 1")
    assert "nobody" in academy.fails("award --all --except Ada --except Ben --xp 1")
    assert "Say who" in academy.fails("award --xp 1")
    assert "amount" in academy.fails("award Ada")
