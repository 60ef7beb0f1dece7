"""The choices of a strike. Every hit in a fight loads this, so it imports nothing of the game."""

from typing import Annotated, Any

from cli.invocation.options import given, named, number

DamageRoll = Annotated[int | None, number("--damage-roll", "The total of the weapon's dice alone.")]
ArmorRoll = Annotated[int | None, number("--armor-roll", "The target's d20 for armor.", 1, 20)]
Techs = Annotated[list[str] | None, named("--tech", "TECH", "A tech to use, paying its TP. Repeatable.")]


def hit_choices(damage_roll: DamageRoll = None, armor_roll: ArmorRoll = None, techs: Techs = None) -> dict[str, Any]:
    return given(damage_roll=damage_roll, armor_roll=armor_roll, tech=techs or None)
