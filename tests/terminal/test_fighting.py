"""A fight typed into a real terminal of 80 by 24."""

from tests.fights.conftest import bridge  # noqa: F401
from tests.gm import PLAIN
from tests.terminal.screen import Terminal

# 16 strikes and 4 castings, with every die typed. Each line follows whose turn it is.
SIX_GOBLINS = """
    Garrick   hit goblin1 12 4
    Brenna    hit goblin2 3 2
    Osric     use Fireball goblin2 goblin3 goblin4 --roll 6 --d20 3 --d20 15 --d20 9
    Ilse      use Fireball goblin5 goblin6 --roll 5 --d20 2 --d20 4
    Goblin 2  hit Garrick 14 3 7
    Goblin 3  hit Osric 9 2 11
    Goblin 4  hit Brenna 2 1 13
    Goblin 5  hit Ilse 11 1 16
    Goblin 6  hit Garrick 17 4 19
    Garrick   hit goblin2 10 5
    Brenna    hit goblin3 13 3
    Osric     use Fireball goblin4 goblin5 --roll 3 --d20 12 --d20 1
    Ilse      use Fireball goblin5 goblin6 --roll 2 --d20 18 --d20 3
    Goblin 5  hit Brenna 12 2 10
    Goblin 6  hit Osric 4 4 14
    Garrick   hit goblin5 15 6
    Brenna    hit goblin6 1 2
    Osric     hit goblin6 2 1
    Ilse      hit goblin6 16 1
    Goblin 6  hit Ilse 10 3 12
"""


def four_fighters(gm):
    gm.given(
        f"fighter add Brenna {PLAIN.replace('awareness 10', 'awareness 15')} --hp-roll 3",
        f"fighter add Ilse {PLAIN} --hp-roll 3 --mp 12",
        "learn Ilse Fireball",
        *(f"fighter card {name} Field --weapon Knife" for name in ("Brenna", "Osric", "Ilse")),
    )


def test_four_fighters_against_six_goblins(bridge):  # noqa: F811
    four_fighters(bridge)
    turns = [(line[4:14].strip(), line[14:]) for line in SIX_GOBLINS.splitlines()[1:]]
    typed = ["fight start --foe Goblin=6\r", *(f"{command}\r" for _, command in turns), "end --award\r"]
    with Terminal(bridge.command("shell")) as terminal:
        terminal.wait_for("session 1")
        for keys, whose in zip(typed, [*(name for name, _ in turns), "Garrick"], strict=False):
            terminal.type(keys, f"\n> {whose} ")
            terminal.wait_for(f", {whose}>\n")
        terminal.type(typed[-1], "gained 31 XP")
    assert len(typed) <= 24 and len("".join(typed)) <= 800
    assert bridge.numbers("Osric", "current.HP", "current.MP", "xp") == [10, 0, 31]


def test_tab_offers_combatants_and_use_is_told_from_fight_use(bridge):  # noqa: F811
    bridge.given(f"fighter add Gorm {PLAIN} --npc", "fight start --foe Goblin")
    with Terminal(bridge.command("shell")) as terminal:
        terminal.wait_for("Round 1, Garrick>")
        terminal.type("hit Go\t", "> hit Goblin")
        terminal.type("2\r", "Round 1, Osric>")
        terminal.type("use Osric Parry\r", "current TP 3 → 2")
        terminal.type("use Par\t", "> use Parry")
        terminal.type("\r", "Round 1, Goblin>")


def test_twelve_combatants_fit_the_screen(bridge):  # noqa: F811
    names = " ".join(f'"Greater Marsh Goblin Chieftain {number}"' for number in range(1, 11))
    bridge.given(
        'fight start --foe "Greater Marsh Goblin Chieftain=10" --value HP=1200 --value SP=10',
        *(f'effect add {names} "{effect}" --turns 12' for effect in ("Soaked to the Bone", "Burning Brightly")),
    )
    with Terminal(bridge.command("fight board")) as terminal:
        assert terminal.finish() == 0
    lines = terminal.text.splitlines()
    assert "HP" in lines[0] and lines[-1] == "Round 1: Garrick's turn."
    assert sum("1200/1200" in line for line in lines) == 10
    assert "Soaked to the Bone (12), Burning Brightly (12)" in terminal.text


def test_the_shell_shows_the_board_once_after_a_start_or_a_join(bridge):  # noqa: F811
    with Terminal(bridge.command("shell"), rows=40) as terminal:
        terminal.wait_for("session 1")
        for keys, last in [("fight start --foe Goblin=2\r", "Goblin 2"), ("join --foe Goblin\r", "Goblin 3")]:
            terminal.type(keys, f"\n  {last} ")
            terminal.wait_for("Round 1, Garrick>\n")
            assert terminal.text.count("evade") == 1
    assert "evade" in bridge.type("shell", "join --foe Goblin").out


def test_a_fireball_stays_in_view_and_the_fallen_share_a_row(bridge):  # noqa: F811
    four_fighters(bridge)
    bridge.do("fight start --foe Goblin=6")
    targets = " ".join(f"goblin{number}" for number in range(1, 7))
    with Terminal(bridge.command("shell")) as terminal:
        terminal.wait_for("Round 1, Garrick>")
        terminal.type(f"use Fireball {targets} --roll 8 --d20 1 20 1 20 1 20 --by Osric\r", "Down:")
        assert "Osric used Fireball" in terminal.text
        assert "Each of Goblin 1, 3 and 5 resisted magic" in terminal.text
        assert "  Down: Goblin 2, 4, 6\n" in terminal.text
        terminal.type("board\r", "Garrick's turn.\nRound 1, Garrick>")
        assert terminal.text.endswith("Round 1, Garrick>")
