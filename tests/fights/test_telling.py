import random

import pytest

from tests.gm import EVEN, EXAMPLES, GM
from tests.secrets.players import everything, pages
from tests.secrets.test_pairs import as_players_see


@pytest.fixture
def ambushed(prepared, tmp_path):
    return prepared(tmp_path, "init", f"run {EXAMPLES / 'first-term.txt'}", f"run {EXAMPLES / 'ambush.txt'}")


def beats(gm, session=""):
    return [
        line[2:].replace("*", "")
        for line in gm.text(f"recap {session}").partition("###")[0].splitlines()
        if line.startswith("- ")
    ]


def test_a_recap_gives_a_fight_one_paragraph(ambushed):
    assert beats(ambushed)[2:] == [
        "Mira Voss, Tobin O'Hara and Zoë Lund fought 2 × Ash Hound for 3 rounds (The sluice gate). "
        "Zoë Lund went down. They won, with every foe down. Each gained 100 XP."
    ]


def test_the_site_opens_it_into_its_turns(ambushed):
    (page,) = [page for name, page in pages(ambushed).items() if "Turn by turn" in page and name != "index.html"]
    turns = page.partition("Turn by turn")[2].partition("</details>")[0]
    assert "was hit by Ash Hound 2 for 26 damage" in turns and "used Tonic on Zoë Lund" in turns
    assert "against" not in turns and "their turn" not in turns


def test_a_history_folds_it_to_one_line(ambushed):
    told, whole = (ambushed.text(f"history Zoë {option}") for option in ("", "--all"))
    assert told.count("Fight (The sluice gate)") == 1
    assert "Riptide on" not in told and "Riptide on" in whole


def test_a_fight_over_two_sessions_with_notes_and_a_correction(bridge):
    bridge.do("fight start --foe Goblin=2 --note Foggy")
    hit = bridge.do("fight hit goblin1 20 8 --note Ouch --gm-note Hush")
    bridge.given("session start --on 2026-02-21", "fight pass", "fight leave goblin2", "fight end")
    assert beats(bridge, 1)[-2:] == [
        "Garrick and Osric fought 2 × Goblin for 1 round. Goblin 1 went down. The fight goes on. Foggy",
        "Garrick struck Goblin 1 for 30 damage. Ouch",
    ]
    assert beats(bridge) == [
        "Osric and Garrick fought on against 2 × Goblin up to round 1. Goblin 2 left. No foe was left on the field."
    ]
    bridge.do(f"amend {hit} --d20 1")
    assert "went down" not in beats(bridge, 1)[-2]
    assert "1 foe still standing" in beats(bridge)[0]


def test_foes_come_and_go_with_their_notes(bridge):
    bridge.given(
        "fight start --foe Goblin=2",
        'fight join --foe Wolf --value HP=5 --note "From the reeds" --gm-note Hush',
        'fight leave goblin2 --note "It flees" --gm-note Hush',
    )
    assert "Wolf joined (From the reeds). Goblin 2 left (It flees)." in beats(bridge)[-1]
    assert "Hush" not in everything(bridge)


def test_healing_in_town_is_not_a_fight(bridge):
    bridge.given("damage Osric --hp 9", *["heal Osric --hp 1"] * 8)
    assert "fought" not in bridge.text("recap")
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
    assert "was hit by Rat 1" in everything(one)
    assert as_players_see(one) == as_players_see(other)
