import tomllib

import attrs
import pytest

from projections.basics.strict import key_in_file
from projections.games.own.definitions import tables_of
from projections.games.own.rulebook import FightRules, Levels, Rule, Rulebook
from projections.mechanics.definitions import Rest
from tests.own.conftest import LANTERNFALL, loading

GUARD = '"10 + (Grace - 10) // 2 + edge"'


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (GUARD, '"10 + Grase"', 'values: Guard: There is no name "Grase". Did you mean Grace?'),
        ('"2 + (level - 1) // 2"', '"Guard"', "circle: edge → Guard → edge"),
        (GUARD, '"guard + 1"', "circle: Guard → Guard"),
        (GUARD, '"9 ** 9 ** 9"', "values: Guard: The formula holds more than arithmetic"),
        (GUARD, '"min(Grace * 100, 1,000)"', '"1,000" could be one number or several. Write 1000'),
        (GUARD, '"min(Grace * 100, 1,500)"', '"1,500" could be one number or several'),
        (GUARD, '"Grace·2"', 'values: Guard: "·" means nothing in a formula'),
        (GUARD, "1.5", "values: Guard: 1.5 should be"),
        ("gold <=", "silver <=", "rule: 'over-laden': holds: There is no name"),
        ("xp = 0", "xp = 0\nsplit = 0", "counters: split: registrar award already uses --split"),
        ("xp = 0", "xp = 0\nQuantity = 0", "registrar give already uses --quantity"),
        ("xp = 0", 'xp = 0\n"gm note" = 0', "already uses --gm-note"),
        ("xp = 0", "xp = 0\nmight = 0", "counters: might: that is already a name under stats"),
        ("xp = 0", "xp = -1", "counters: xp: The number must be from 0"),
        ("Wits = [3, 18]", "Wits = [3, 18]\nLevel = [1, 2]", "stats: Level: that is already"),
        ("Wits = [3, 18]", '"a.b" = [1, 2]', "cannot be a name"),
        ("[3, 18]", "[18, 3]", "stats: Might: give the lowest and the highest"),
        ('"Oil"]', '"Mana"]', 'pools: There is no stat or value "Mana"'),
        ('money = "gold"', 'money = "gems"', 'money: There is no counter "gems"'),
        ("900, 2700", "200", "levels: needs: these are totals"),
        ("{ Guard = 2 }", "{ Gard = 2 }", "item: 'Buckler': There is no modifier"),
        ("price = 3", "cost = 3", "item: 'Poultice': There is no key"),
        ('"Poultice"', '"buckler"', "defined twice"),
        ('"Lanternfall"', '"Battle Values"', "built-in"),
        ("[values]", "[values]\n" + "".join(f"v{n} = 1\n" for n in range(200)), "from 0 to 200"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_refused_with_its_place(gm, old, new, told):
    assert told in " ".join(gm.fails(loading(gm, old, new)).split())


def test_a_pool_cannot_take_the_name_of_an_option(gm):
    file = gm.file("game.toml", LANTERNFALL.replace("Oil", "Ruling"))
    assert "pools: Ruling: registrar damage already uses --ruling" in gm.fails(f"game load {file}")


def test_the_longest_chain_of_squares_is_worked_out(gm):
    values = "".join(f'v{n} = "v{n + 1} * v{n + 1}"\n' for n in range(199))
    file = gm.file("game.toml", f'name = "G"\n[values]\n{values}v199 = 10')
    gm.given(f"game load {file}", "character add Wren")
    assert gm.numbers("Wren", "v196", "v195", "v0") == [10**8, "?", "?"]


def test_loading_again_changes_the_game_from_that_date(stair):
    assert stair.json(loading(stair))["entries"] == []
    again = stair.do(loading(stair, '"Wits // 3"', '"Wits"', "--on 2026-04-01"))
    assert [stair.numbers("Pike", "Oil", options=f"--as-of 2026-{day}") for day in ("03-31", "04-01")] == [3, 10]
    stair.do(f"void {again}")
    assert stair.numbers("Pike", "Oil") == 3


def test_it_is_judged_like_a_house_rule(stair):
    assert stair.refused(loading(stair, "[300,", "[400,", "--on 2026-03-01")) == {"not-enough-xp"}
    stair.do(loading(stair, "[300,", "[400,", "--on 2026-03-08"))
    assert stair.refused("level-up Pike") == {"not-enough-xp"}


@pytest.mark.parametrize("day", ["2026-03-01", "2026-04-01"])
@pytest.mark.parametrize(("old", "new"), [("Wits", "Lore"), ("gold", "silver")])
def test_what_someone_has_cannot_be_removed(stair, old, new, day):
    file = stair.file("game.toml", LANTERNFALL.replace(old, new))
    assert stair.refused(f"game load {file} --on {day}") == {"not-in-game"}


def test_the_way_out_is_to_keep_it(stair):
    told = stair.fails(["game", "load", stair.file("game.toml", LANTERNFALL.replace("Wits", "Will"))], code=1)
    assert told.startswith("Lanternfall loses the stat Wits")
    assert "Keep it in the game's file" in told
    assert "later entry" not in told


@pytest.fixture
def without_favor(stair):
    """The counter favor is in the game during April only. Pike gains 3 by entry `gained`, and spends them."""
    stair.do(loading(stair, "xp = 0", "xp = 0\nfavor = 0", "--on 2026-04-01"))
    stair.do("stash open Chest --game Lanternfall --on 2026-04-01")
    stair.gained = stair.do("award Pike --favor 3 --on 2026-04-02")
    stair.spent = stair.do("spend Pike --favor 3 --on 2026-04-10")
    stair.removed = stair.do(loading(stair, options="--on 2026-05-01"))
    return stair


@pytest.mark.parametrize(
    "line",
    [
        "award Ottoline --favor 1 --on 2026-04-20",
        "award Chest --favor 1 --on 2026-04-20",
        "character add Ash --set Might=9 --set Grace=9 --set Wits=9 --set favor=1 --on 2026-04-20",
        "void {gm.spent}",
        "amend {gm.gained} --favor 4",
        "redate {gm.removed} --on 2026-04-05",
    ],
)
def test_nothing_backdated_can_leave_someone_with_a_counter_that_goes(without_favor, line):
    assert without_favor.refused(line.format(gm=without_favor)) == {"not-in-game"}


def test_a_ruling_lets_a_counter_go(without_favor):
    without_favor.do("award Ottoline --favor 1 --on 2026-04-20 --ruling 'It lapses'")
    without_favor.do("award Ottoline --xp 1 --on 2026-04-21")
    assert without_favor.json("verify")["ok"]


def test_a_stat_that_was_removed_cannot_be_given_in_hindsight(stair):
    stair.do(loading(stair, "[stats]", "[stats]\nLuck = [1, 6]", "--on 2026-04-01"))
    stair.do("stash open Chest --game Lanternfall --on 2026-04-01")
    stair.do(loading(stair, options="--on 2026-05-01"))
    assert stair.refused("revise Pike --set Luck=4 --on 2026-04-20") == {"not-in-game"}


def test_a_new_stat_waits_for_its_score(stair):
    stair.do(loading(stair, "[stats]", "[stats]\nLuck = [1, 6]"))
    assert stair.numbers("Ottoline", "Luck") == "?"
    assert 'revise Ottoline --set "Luck=N"' in stair.text("todo")
    stair.do("revise Ottoline --set Luck=4")
    assert stair.numbers("Ottoline", "Luck") == 4


def test_a_game_may_change_its_noun_and_pools_under_a_secret(stair):
    stair.do("effect add Pike Cursed --mod HP=-1 --secret --on 2026-03-08")
    changed = LANTERNFALL.replace("delver", "diver").replace('"HP", "Oil"', '"HP", "Guard"')
    stair.do(f"game load {stair.file('game.toml', changed)} --on 2026-03-10")
    stair.given("unequip Ottoline Buckler --on 2026-03-09", "damage Pike --guard 2 --on 2026-03-11")
    assert stair.numbers("Pike", "current") == {"HP": 4, "Guard": 13}
    stair.text("publish site")


def test_a_catalog_may_add_items(stair):
    stair.catalog('[[lanternfall.item]]\nname = "Cap"\nprice = 1\nslot = "head"\nmodifiers = { guard = 1 }')
    stair.do("buy Pike Cap --equip")
    assert stair.numbers("Pike", "Guard") == 16


def test_loading_again_says_what_changed_and_who_breaks_a_rule(stair):
    changed = (
        LANTERNFALL.replace("Might * 50", "Might * 20").replace("[300,", "[320,").replace("xp = 0", "xp = 0\nluck = 0")
    )
    told = stair.text(f"game load {stair.file('game.toml', changed)} --on 2026-04-01")
    assert "Added: counter luck.\nChanged: levels and rule over-laden.\n" in told
    assert "Pike now breaks over-laden. The rule is gold <= Might * 20, but gold is 174 and Might 7." in told
    assert "Ottoline now breaks" not in told
    assert [row["character"] for row in stair.json("todo")["todo"] if row["kind"] == "false-rule"] == ["Pike"]


def test_another_name_is_said_to_be_a_new_game(stair):
    assert "a new game, beside Lanternfall" in stair.text(loading(stair, '"Lanternfall"', '"Lanternfall v2"'))


def test_an_unknown_value_names_the_stat_that_is_not_set(stair):
    changed = LANTERNFALL.replace("[stats]", "[stats]\nLuck = [1, 6]").replace("(level - 1) // 2", "Luck")
    stair.do(f"game load {stair.file('game.toml', changed)}")
    assert "Luck is not set" in stair.text("explain Pike Guard")


def keys_in(value):
    if isinstance(value, dict):
        return {*value, *keys_in([*value.values()])}
    return {key for each in value for key in keys_in(each)} if isinstance(value, list) else set()


def test_the_full_template_uses_every_key_and_can_be_played(gm):
    template = gm.text("game template --full")
    records = Rulebook, Levels, FightRules, Rule, Rest, *tables_of("any")
    assert {key_in_file(each.name) for cls in records for each in attrs.fields(cls)} <= keys_in(tomllib.loads(template))
    gm.given(f"game load {gm.file('full.toml', template)}")
    assert gm.json("game load full.toml")["entries"] == []
    gm.do("character add Wren --origin Fenfolk --class Witch --level 2 --set Brawn=9 --set Guile=9 --set Nerve=15")
    gm.given(
        "fight start --foe Hag --initiative Wren=30",
        'fight use "Marsh Fire" Hag --roll 12 --d20 1',
        "damage Hag --hp 3",
    )
    gm.do("fight end --loot Wren")
    assert gm.numbers("Wren", "counters.bit", "Pace") == [1200 + 120 + 4 * 12, 7]
    assert gm.text("catalog export").count("[[saltmarsh-blades.") == 17
    assert gm.json(f"catalog load {gm.file('again.toml', gm.text('catalog export'))}")["entries"] == []


LEVELS = LANTERNFALL[LANTERNFALL.index("[levels]") : LANTERNFALL.index("# Formulas")]
WITH_LUCK = LANTERNFALL.replace('"Oil"]', '"Oil", "Luck"]').replace("[values]", "[values]\nLuck = 3")


@pytest.mark.parametrize(
    "editions",
    [[LANTERNFALL.replace("xp", "renown")], [LANTERNFALL.replace(LEVELS, "")], [WITH_LUCK, LANTERNFALL, WITH_LUCK]],
    ids=["xp renamed", "levels deleted", "a pool added and removed"],
)
def test_every_view_opens_after_a_reload(stair, editions):
    stair.do("effect add Pike Cursed --mod HP=-1 --secret --on 2026-03-08")
    for day, text in enumerate(editions, start=10):
        stair.do(f"session start --on 2026-03-{day}")
        stair.do(f"game load {stair.file('game.toml', text)} --ruling 'A new edition'")
        stair.given("damage Pike --hp 1", "award Pike --gold 1", *["damage Pike --luck 1"] * ("Luck" in text))
    for view in (
        "publish site",
        "recap",
        "recap 1",
        "recap --gm",
        "history Pike --players",
        "diff session:1 session:2",
    ):
        stair.text(view)
    assert stair.json("verify")["ok"]


def test_a_list_in_single_brackets_is_named_as_such(gm):
    game = 'name = "Fen"\n[item]\nname = "Rope"'
    assert "item: it is a list" in gm.fails(f"game load {gm.file('fen.toml', game)}")
