"""Verbs that each game has in its own way. A verb takes every game's options, and the character decides."""

from typing import Annotated

from cli.invocation import options
from cli.invocation.acts import D20s, Roll, Targets, Thing
from cli.invocation.choices import Profile, of_every_game
from cli.invocation.options import Character, NewName
from projections.mechanics.verbs import Choices, Learn, LevelUp, Revise, Train, Use


def level_up(character: Character, choices: Annotated[list[Choices], of_every_game("level_up")]) -> LevelUp:
    """Gain one level, with the choices that the character's game has.

    registrar level-up Mira --train AGI --train DEX --class Scout
    registrar level-up Garrick --hp-roll 4 --tech "Quick Draw"
    """
    return LevelUp(character, choices=choices)


def train(character: Character, stats: Annotated[list[str], options.name("STAT...", "One for each point.")]) -> Train:
    """Spend saved Class Credits or stat points.

    registrar train Tobin STR CON
    """
    return Train(character, stats)


def revise(
    character: Character,
    *,
    name: NewName = None,
    profile: Profile,
    choices: Annotated[list[Choices], of_every_game("revise")],
) -> Revise:
    """Change a character's name, player, descriptions or starting choices, from now on.

    registrar revise Mira --name "Mira Voss-Hale" --traits "Hare ears"
    """
    return Revise(character, name, profile, choices=choices)


def learn(character: Character, thing: Annotated[str, options.name("ABILITY", "The ability or tech.")]) -> Learn:
    """Learn an ability, a tech or a power, paying what it costs.

    registrar learn Tobin "Sword Drill"
    """
    return Learn(character, thing)


def use(character: Character, thing: Thing, targets: Targets = None, roll: Roll = None, d20s: D20s = None) -> Use:
    """Use an ability, a tech, a power or an item, paying what it costs.

    registrar use Zoë Mend
    registrar use Zoë Mend Mira --roll 5
    """
    return Use(character, thing, targets or (), roll, d20s or ())
