"""One verb serves every game, and a campaign's games have an order."""

import pytest

from cli.invocation.workspace import Workspace
from cli.shell.completion import values_for
from projections.mechanics.counters import Award
from projections.mechanics.effects import AddEffect
from projections.mechanics.party import Who
from projections.mechanics.pools import Damage, Heal, Recover
from projections.mechanics.status import Retire
from tests.academy.cadets import enroll
from tests.battle_values.fighters import add
from tests.gm import EVEN, EXAMPLES, PLAIN
from tests.play import ALL, Play, named

GAMES = ["academy", "battle-values"]


@pytest.fixture
def mixed(prepared, tmp_path):
    """Ada and Ben have 32 HP and 12 KI. Gar and Hal have 15 HP and 5 TP."""
    return prepared(
        tmp_path,
        "init",
        f"catalog load {EXAMPLES / 'catalog.toml'}",
        *(f"enroll {name} --squad sage {EVEN} --approve" for name in ("Ada", "Ben")),
        *(f"fighter add {name} {PLAIN} --hp-roll 4 --tp-roll 4" for name in ("Gar", "Hal")),
    )


@pytest.mark.parametrize(
    ("name", "lines", "expected"),
    [
        ("Ada", ["damage Ada --hp 5"], {"current.HP": 27}),
        ("Gar", ["damage Gar --hp 5"], {"current.HP": 10}),
        ("Ada", ["damage Ada --hp 5", "heal Ada --hp 2"], {"current.HP": 29}),
        ("Gar", ["damage Gar --hp 5", "heal Gar --hp 2"], {"current.HP": 12}),
        ("Ada", ["damage Ada --hp 5 --ki 2", "recover Ada"], {"current.HP": 32, "current.KI": 12}),
        ("Gar", ["damage Gar --hp 5 --tp 2", "recover Gar"], {"current.HP": 15, "current.TP": 5}),
        ("Ada", ["spend Ada --credits 150"], {"credits": 850}),
        ("Gar", ["spend Gar --tp 2"], {"current.TP": 3}),
        ("Ada", ["learn Ada Mend", "use Ada Mend"], {"jp": 0, "current.KI": 8}),
        ("Gar", ['learn Gar "Keen Edge"', 'use Gar "Keen Edge"'], {"techs": ["Keen Edge"], "current.TP": 3}),
        ("Ada", ["award Ada --xp 1000", "level-up Ada --train STR"], {"level": 2, "STR": 13}),
        ("Gar", ["level-up Gar --hp-roll 2 --tp-roll 1"], {"level": 2, "HP": 18, "TP": 7}),
        ("Adela", ["revise Ada --name Adela --str 13 --con 11"], {"STR": 13}),
        ("Garrick", ["revise Gar --name Garrick --ps 13"], {"PS": 13}),
        ("Ada", ["retire Ada"], {"status": "retired"}),
        ("Gar", ["retire Gar --dead"], {"status": "retired", "dead": True}),
    ],
)
def test_a_verb_works_on_a_character_of_either_game(mixed, name, lines, expected):
    mixed.given(*lines)
    assert {key: mixed.numbers(name, key) for key in expected} == expected


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("damage Gar --ki 1", "--ki does not apply to Gar, a fighter"),
        ("damage Ada Gar --ki 1", "--ki does not apply to Gar, a fighter"),
        ("spend Ada --tp 1", "--tp does not apply to Ada, a cadet"),
        ("level-up Gar --train STR", "--train does not apply to Gar, a fighter"),
        ("revise Ada --ps 12", "--ps does not apply to Ada, a cadet"),
        ("revise Gar --str 0", "--str does not apply to Gar, a fighter"),
    ],
)
def test_another_games_option_is_named(mixed, line, cause):
    assert cause in mixed.fails(line)


def test_the_fighter_names_are_the_same_operations(mixed):
    lines = [
        "damage Gar --hp 5",
        "heal Gar --hp 2",
        "spend Gar --tp 1",
        'learn Gar "Keen Edge"',
        'use Gar "Keen Edge"',
        "level-up Gar --hp-roll 2 --tp-roll 1",
        "revise Gar --ps 13",
    ]
    by_old_names = mixed.copy("old.db")
    by_old_names.given(*(f"fighter {line}" for line in lines))
    mixed.given(*lines)
    own, old = (
        [(row.stream, row.kind, row.payload) for row in gm.rows() if ":" in row.stream] for gm in (mixed, by_old_names)
    )
    assert own == old
    assert len(own) == 4 + len(lines)


@pytest.mark.parametrize(
    ("who", "names"),
    [("Ada Gar Hal", ["Ada", "Gar", "Hal"]), ("--all", ["Ada", "Ben"]), ("--all --game battle-values", ["Gar", "Hal"])],
)
def test_five_verbs_take_several_names_or_all(mixed, who, names):
    for line in ("damage {} --hp 2", "heal {} --hp 1", "effect add {} Wet", "effect end {} Wet", "retire {}"):
        assert [entry["character"] for entry in mixed.json(line.format(who))["entries"]] == names


def table(first_game=None, cadet=None, fighter=None):
    play = Play.founded(first_game=first_game)
    if cadet is not None:
        play.do(enroll, "Ada", **{"approved": True} | cadet)
    if fighter is not None:
        play.do(add, "Gar", **fighter)
    return play


@pytest.mark.parametrize(
    ("campaign", "meant"),
    [
        ({"cadet": {}, "fighter": {}}, "Ada"),
        ({"cadet": {}, "fighter": {}, "first_game": "battle-values"}, "Gar"),
        ({"fighter": {}}, "Gar"),
        ({"cadet": {"npc": True}, "fighter": {}}, "Gar"),
        ({"cadet": {}, "fighter": {"npc": True}, "first_game": "battle-values"}, "Ada"),
    ],
)
def test_all_means_the_first_game_that_has_a_players_character(campaign, meant):
    play = table(**campaign)
    for operation, *arguments in [(Damage, {"hp": 1}), (Heal, {"hp": 1}), (Recover,), (AddEffect, "Wet"), (Retire,)]:
        assert play.whom(operation, ALL, *arguments) == [meant]


def test_all_stays_with_that_game_when_none_of_its_characters_is_active():
    pending, retired = table(cadet={"approved": False}, fighter={}), table(cadet={}, fighter={})
    retired.do(Retire, ALL)
    assert "nobody" in pending.fails(Damage, ALL, {"hp": 1})
    assert "nobody" in retired.fails(Damage, ALL, {"hp": 1})


@pytest.mark.parametrize(
    ("game", "join", "options"), [("academy", enroll, {"approved": True}), ("Battle Values", add, {})]
)
def test_all_of_a_named_game_leaves_out_npcs_and_the_retired(game, join, options):
    play = table(cadet={}, fighter={})
    play.do(join, "Foe", npc=True, **options)
    play.do(join, "Old", **options)
    play.do(Retire, named("Old"))
    assert play.whom(Damage, Who(everyone=True, game=game), {"hp": 1}) == ["Ada" if join is enroll else "Gar"]


def test_a_mixed_campaigns_award_to_all_is_for_its_cadets():
    assert table(cadet={}, fighter={}).whom(Award, ALL, {"xp": 600}) == ["Ada"]


@pytest.mark.parametrize(
    ("option", "order", "joining"),
    [("", GAMES, ["enroll", "fighter add"]), ("--game battle-values", GAMES[::-1], ["fighter add", "enroll"])],
)
def test_advice_rules_and_completion_follow_the_order_of_games(gm, tmp_path, option, order, joining):
    def games_in(keys):
        return list(dict.fromkeys(key.partition(".")[0] for key in keys))

    gm.location = str(tmp_path / "new.db")
    assert f"Next: registrar {joining[0]}" in gm.text(f"init {option}")
    assert f"registrar {', '.join(joining)}" in gm.text("roster")
    assert [game["system"] for game in gm.json("game list")["games"]] == order
    assert games_in(rule["key"] for rule in gm.json("rules show")["rules"]) == order
    assert games_in(values_for(Workspace(gm.location), "KEY", [])) == order
    assert values_for(Workspace(gm.location), "GAME", []) == order
    gm.do(f"catalog load {EXAMPLES / 'catalog.toml'}")
    abilities = values_for(Workspace(gm.location), "ABILITY", [])
    assert (abilities.index("Mend") < abilities.index("Keen Edge")) == (order == GAMES)
