"""A refusal by a GM's own rule gives the rule, and then the numbers that break it."""

import pytest


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("level-up Bram --class Mage", "For Mage, Bram needs Wits >= 13, but Wits is 8."),
        (
            "level-up Bram --class Warden",
            "only train in town. The rule is at_site and not deployed, but at_site is false and deployed true.",
        ),
        (
            "buy Bram Rope --quantity 8",
            "The rule is carried.weight <= Might * 5, but carried.weight would be 83 and Might 16.",
        ),
    ],
)
def test_a_false_condition_names_its_numbers(barrow, line, message):
    assert message in barrow.fails(line, 1)


def test_an_ability_on_a_foes_turn_says_how_a_character_can_use_it(barrow):
    barrow.do("fight start --foe Ghoul=2 --initiative Ghoul=20 --initiative Ilse=5 --initiative Bram=4")
    assert "name them: registrar use NAME Scorch" in barrow.fails("fight use Scorch ghoul2", 1)
    barrow.do("use Ilse Scorch ghoul2")
