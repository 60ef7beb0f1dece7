from tests.fights.conftest import hp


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
        assert "See registrar sheet Goblin." in bridge.fails(f"fight use {thing} --by Goblin", 1)
    assert "registrar learn Garrick Parry" in bridge.fails("fight use Parry", 1)
