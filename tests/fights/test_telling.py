import random

import pytest

from tests.gm import EVEN, EXAMPLES, GM, PLAIN
from tests.recaps import story
from tests.secrets.players import everything, pages
from tests.secrets.test_pairs import as_players_see


@pytest.fixture
def ambushed(prepared, tmp_path):
    return prepared(tmp_path, "init", f"run {EXAMPLES / 'first-term.txt'}", f"run {EXAMPLES / 'ambush.txt'}")


def turns(gm, options=""):
    return [line.strip() for line in story(gm, f"--full {options}") if line.startswith(" ")]


def test_a_recap_gives_a_fight_one_paragraph(ambushed):
    assert story(ambushed) == [
        "The party fought 2 × Ash Hound for 3 rounds (The sluice gate), and won. Zoë Lund went down, but got back up. "
        "Mira Voss struck the last blow. The party gained 100 XP each."
    ]


def test_its_turns_come_in_rounds_and_each_is_told_once(ambushed):
    assert turns(ambushed) == [
        "Round 1",
        "Ash Hound 1 hit Zoë Lund for 13 damage.",
        "Ash Hound 2 hit Zoë Lund for 26 damage. Zoë Lund went down.",
        "Mira Voss hit Ash Hound 1 with Marsh Longbow for 11 damage.",
        "Tobin O'Hara used Tonic on Zoë Lund. Zoë Lund was healed 8 HP.",
        "Round 2",
        "Ash Hound 1 hit Tobin O'Hara for 2 damage.",
        "Ash Hound 2 hit Mira Voss for 9 damage.",
        "Mira Voss assisted Zoë Lund.",
        "Tobin O'Hara rested, and regained 2 HP.",
        "Zoë Lund used Riptide on Ash Hound 1 and Ash Hound 2 for 6 KI, hit Ash Hound 1 with Riptide for 7 damage, "
        "and hit Ash Hound 2 with Riptide for 3 damage.",
        "Ash Hound 1 went down.",
        "Round 3",
        "Ash Hound 2 hit Mira Voss for 4 damage.",
        "Mira Voss hit Ash Hound 2 with Marsh Longbow for 11 damage.",
        "Ash Hound 2 went down.",
    ]


def test_what_an_effect_does_is_in_the_round_whose_turn_it_starts(bridge):
    bridge.given("fight start --foe Goblin", "effect add Garrick Venom --each-turn HP=-16", *["fight pass"] * 4)
    assert turns(bridge)[-3:] == ["Round 2", "Garrick lost 16 HP to Venom and went down.", "Osric passed."]


SHAMAN = """
[[battle-values.power]]
name = "Gloat"
kind = "magic"
cost = 1
effect = { name = "Smug", turns = 1 }

[[battle-values.foe]]
name = "Shaman"
values = { HP = 30, MP = 77 }
powers = ["Fireball", "Gloat"]
"""


def test_a_foe_s_ability_is_named_only_where_it_touched_a_character(bridge):
    bridge.catalog(SHAMAN)
    bridge.given(
        f"fighter add Shade {PLAIN} --npc",
        "fight start --foe Shaman --with Garrick --with Shade",
        "fight use Gloat --by Shaman",
        "fight use Gloat Shade --by Shaman",
        "fight use Fireball Shade Garrick --roll 7 --d20 20 --d20 20 --by Shaman",
    )
    assert turns(bridge) == ["Shaman used Fireball on Garrick. Garrick failed to resist magic, 7 to HP."]
    assert [word for word in ("Gloat", "Shade", "6 MP") if word in everything(bridge).replace("MP 6", "")] == []


def test_a_foe_s_blow_follows_its_correction(bridge):
    bridge.do("fight start --foe Goblin")
    hit = bridge.do("fight hit Osric --d20 1 --by Goblin")
    assert turns(bridge) == ["Goblin missed Osric."]
    bridge.do(f"amend {hit} --d20 15 --damage-roll 3")
    assert turns(bridge) == ["Goblin struck Osric for 4 damage."]


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["damage Goblin --hp 99"], "The party fought Goblin, and won."),
        (["damage Goblin --hp 99", "fight leave Goblin"], "The party fought Goblin, and won."),
        (["fight leave Goblin"], "The party fought Goblin, and held the field. Goblin fled."),
        (["fight leave Osric"], "The party fought Goblin. Osric fled. It ended with 1 foe still standing."),
        (["fight leave Osric Garrick"], "The party fought Goblin, and had to flee."),
        (
            ["damage Osric --hp 99", "fight leave Osric Garrick"],
            "The party fought Goblin, and had to flee. Osric went down.",
        ),
        (["damage Osric --hp 99", "damage Garrick --hp 99"], "The party fought Goblin, and was beaten."),
    ],
)
def test_how_a_fight_ends(bridge, lines, told):
    bridge.given("fight start --foe Goblin", *lines, "fight end")
    assert story(bridge)[-1] == told


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["damage Garrick --hp 99"], "Garrick sparred with Osric, and lost."),
        (["damage Osric --hp 99"], "Garrick sparred with Osric, and won."),
        (["fight leave Osric"], "Garrick sparred with Osric, and won. Osric bowed out."),
        (["fight leave Garrick"], "Garrick sparred with Osric, and lost. Garrick bowed out."),
        (["damage Garrick --hp 99", "damage Osric --hp 99"], "Garrick sparred with Osric, and drew. Osric went down."),
        ([], "Garrick sparred with Osric. It ended with no winner."),
    ],
)
def test_how_a_sparring_match_ends(bridge, lines, told):
    bridge.given("fight start --against Osric", *lines, "fight end")
    assert story(bridge)[-1] == told


def test_the_notes_on_a_fight_s_start_and_end_have_a_line_each(bridge):
    bridge.given("fight start --foe Goblin --note Foggy", "fight end --note Clearing")
    assert story(bridge)[-2:] == [" Foggy", " Clearing"]


def test_a_history_folds_it_to_one_line(ambushed):
    told, whole = (ambushed.text(f"history Zoë {option}") for option in ("", "--all"))
    assert told.count("Fight (The sluice gate)") == 1
    assert "Riptide on" not in told and "Riptide on" in whole


def test_a_fight_over_two_sessions_with_notes_and_a_correction(bridge):
    bridge.do("fight start --foe Goblin=2 --note Foggy")
    hit = bridge.do("fight hit goblin1 20 8 --note Ouch --gm-note Hush")
    bridge.given("session start --on 2026-02-21", "fight pass", "fight leave goblin2", "fight end")
    assert story(bridge, 1)[-2:] == [
        "The party fought 2 × Goblin for 1 round. One Goblin went down. The fight goes on. Foggy",
        " Garrick struck Goblin 1 for 30 damage. Ouch",
    ]
    assert story(bridge) == [
        "The party fought on against 2 × Goblin up to round 1, and held the field. One Goblin fled."
    ]
    bridge.do(f"amend {hit} --d20 1")
    assert "went down" not in story(bridge, 1)[-2]
    assert "1 foe still standing" in story(bridge)[0]


def test_foes_come_and_go_with_their_notes(bridge):
    bridge.given(
        "fight start --foe Goblin=2",
        'fight join --foe Wolf --value HP=5 --note "From the reeds" --gm-note Hush',
        'fight leave goblin2 --note "It flees" --gm-note Hush',
    )
    assert "Wolf joined: From the reeds. Goblin 2 left the fight: It flees." in story(bridge)[-1]
    assert "Hush" not in everything(bridge)


def test_healing_in_town_is_not_a_fight(bridge):
    bridge.given("damage Osric --hp 9", *["heal Osric --hp 1"] * 8)
    assert story(bridge)[-1] == "Osric lost 9 HP and was healed 8 times."
    assert "Combat" not in bridge.text("history Osric")


def test_an_effect_that_is_hidden_later_takes_its_turns_with_it(bridge):
    bridge.given("effect add Osric Venom --each-turn HP=-2", "fight start --foe Goblin", "fight pass")
    assert "lost 2 HP to Venom" in everything(bridge)
    bridge.do("hide Osric Venom")
    assert "Venom" not in everything(bridge)


def fight(gm, seed, secret_seed):
    """The damage dealt is the same, from different numbers. Nobody goes down, and the order of turns is the same."""
    public, private = random.Random(seed), random.Random(secret_seed)
    gm.do("init")
    gm.given(
        "session start --on 2026-01-01", *(f"enroll {name} --squad sage {EVEN} --approve" for name in ("Ada", "Ben"))
    )
    hp, resistance, attack = (private.randint(*bounds) for bounds in ((500, 900), (0, 30), (0, 40)))
    gm.do(f"fight start --foe Rat=2 --value HP={hp} --value PR={resistance} --value attack={attack} --value xp={hp}")
    for _ in range(10):
        whose, damage = gm.json("fight board")["turn"], public.randint(1, 3)
        bonus = damage + (16 - attack if "Rat" in whose else resistance - 2)
        target = public.choice(["Ada", "Ben"] if "Rat" in whose else ["rat1", "rat2"])
        gm.do(f"fight hit {target} 10 --bonus {bonus}" + " --gm-note Hush" * private.randint(0, 1))
        secrets = [
            f"effect add Ada Cursed --secret --mod INT=-{damage} --turns {private.randint(1, 2)} --each-turn AR=1",
            f"effect add rat1 Enraged{private.randint(1, 9)} --each-turn HP=-1",
            f"damage rat2 --hp {private.randint(1, 9)} --note Hush",
        ]
        gm.given(*private.sample(secrets, private.randint(1, 2)))
    gm.do("fight end")


@pytest.mark.parametrize("seed", range(2))
def test_players_cannot_tell_two_fights_apart_by_their_secrets(tmp_path, seed):
    one, other = (GM(tmp_path / f"{name}.db", tmp_path) for name in ("one", "other"))
    fight(one, seed, 100 + seed)
    fight(other, seed, 200 + seed)
    assert pages(one, "--gm") != pages(other, "--gm")
    assert "**Rat 1** hit" in everything(one)
    assert as_players_see(one) == as_players_see(other)
