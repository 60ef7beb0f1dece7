from tests.fights.conftest import hp
from tests.gm import PLAIN
from tests.recaps import story


def test_a_corrected_target_takes_the_resistance_roll_of_the_one_who_was_dropped(bridge):
    bridge.do("fight start --foe Goblin=3")
    blast = bridge.do("fight use Fireball goblin1 goblin2 --roll 6 --d20 1 --d20 20 --by Osric")
    said = bridge.text(f"fight use Fireball goblin2 goblin3 --by Osric --replace {blast}")
    assert said.index("d20 20 ") < said.index("d20 1 ")
    assert [hp(bridge, f"Goblin {number}") for number in (1, 2, 3)] == [7, 1, 4]


def test_a_corrected_target_is_attacked_with_the_same_d20(sluice):
    sluice.do("fight start --foe hound=2")
    wave = sluice.do("fight use Riptide hound1 --d20 20 --by Zoë")
    assert sluice.json(f"fight use Riptide hound2 --by Zoë --replace {wave}")["outcome"]["d20"] == 20


def test_use_with_a_name_says_that_it_took_no_turn(bridge):
    assert bridge.json("use Osric Parry")["notices"] == []
    bridge.do("fight start --foe Goblin")
    assert "took no turn" in bridge.json("use Osric Parry")["notices"][0]


def test_a_foe_is_never_told_to_learn(bridge):
    bridge.do("fight start --foe Goblin")
    for thing in ("Fireball Osric", "Parry"):
        assert "what the foe knows: registrar sheet Goblin" in bridge.fails(f"fight use {thing} --by Goblin", 1)
    assert "registrar learn Garrick Parry" in bridge.fails("fight use Parry", 1)


def test_a_recap_tells_what_a_thing_did_to_each_target_outside_a_fight(sluice):
    sluice.given("grant Tobin Dart", "use Zoë Riptide Mira Tobin --d20 10 --d20 20 --note Oops", "use Tobin Dart Mira")
    assert story(sluice)[-2:] == [
        # For Tobin 18 against 13, doubled by the 20 and halved by earth.
        "Zoë Lund hit Mira Voss with Riptide for 1 damage and hit Tobin O'Hara with Riptide for 5 damage. "
        "Mira Voss and Tobin O'Hara gained the effect Soaked (AP -3, 1 turn). Oops",
        "Tobin O'Hara used Nettle Dart on Mira Voss. Mira Voss gained the effect Stung (HP -2 each turn, 3 turns).",
    ]
    assert "used Riptide on Mira Voss and Tobin O'Hara for 6 KI" in story(sluice, "--full")[-2]


def test_a_recap_tells_what_a_power_did_outside_a_fight(bridge):
    bridge.do("use Osric Fireball Garrick --roll 7 --d20 20")
    assert story(bridge)[-1] == "Osric used Fireball on Garrick. Garrick failed to resist magic, 7 to HP."


def test_a_recap_tells_every_target_of_a_hidden_user(bridge):
    bridge.given(f"fighter add Gorm {PLAIN} --mp 6 --npc", "learn Gorm Fireball")
    bridge.do("use Gorm Fireball Garrick Osric --roll 7 --d20 20 --d20 1")
    assert [line.split()[0] for line in story(bridge)[-1].split(". ")] == ["Garrick", "Osric"]


def test_bare_numbers_are_a_d20_for_each_target_and_then_the_roll(bridge):
    bridge.do("fight start --foe Goblin=2")
    assert "which is which" in bridge.fails("use Fireball goblin1 goblin2 8 --by Osric")
    bridge.do("use Fireball goblin1 goblin2 3 15 6 --by Osric")
    # A 3 resists, which halves the 6.
    assert [bridge.numbers(name, "current.HP") for name in ("goblin1", "goblin2")] == [4, 1]
    bridge.given("damage Osric 9", "grant Osric Draught")
    assert "3 rolled" in bridge.text("use Osric Draught 3")
