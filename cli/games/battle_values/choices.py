"""A fighter's options in the commands that every game has, which the game's own commands share."""

from typing import Annotated

from cli.invocation.option_groups import by_key
from cli.invocation.options import name_or_nothing, named, number, option, score
from projections.games.battle_values.commands import FighterHit, FighterLevel, FighterRevision

ATTRIBUTE_NAMES = {
    "IQ": "Intelligence",
    "ME": "Mental Endurance",
    "PS": "Physical Strength",
    "PP": "Physical Prowess",
    "PE": "Physical Endurance",
    "Spd": "Speed",
    "Awareness": "Awareness",
}
Attributes = Annotated[
    dict[str, int],
    by_key(
        {key: Annotated[int | None, score(f"--{key.lower()}", f"{name}.")] for key, name in ATTRIBUTE_NAMES.items()}
    ),
]
Pools = Annotated[
    dict[str, int],
    by_key(
        {
            "MP": Annotated[int | None, number("--mp", "Maximum magic points.", 0)],
            "SP": Annotated[int | None, number("--sp", "Maximum special points.", 0)],
        }
    ),
]
RaceName = Annotated[str | None, option("--race", "RACE", name_or_nothing, "A race from the catalog, or none.")]
JobName = Annotated[str | None, option("--job", "JOB", name_or_nothing, "A job from the catalog, or none.")]
DamageRoll = Annotated[int | None, number("--damage-roll", "What the weapon's dice showed, without bonuses.")]
ArmorRoll = Annotated[int | None, number("--armor-roll", "The target's d20 for armor.", 1, 20)]
Techs = Annotated[list[str] | None, named("--tech", "TECH", "A tech to use, paying its TP. Repeatable.")]


def level_up(
    hp_roll: Annotated[int | None, number("--hp-roll", "A fighter's d4 for HP.", 1, 4)] = None,
    tp_roll: Annotated[int | None, number("--tp-roll", "A fighter's d4 for TP.", 1, 4)] = None,
    extra_tp: Annotated[int, number("--extra-tp", "Extra TP chosen at this level.", 0)] = 0,
    techs: Annotated[list[str] | None, named("--tech", "TECH", "A tech chosen at this level. Repeatable.")] = None,
) -> FighterLevel:
    return FighterLevel(hp_roll, tp_roll, extra_tp, techs or ())


def revise(attributes: Attributes, pools: Pools, race: RaceName = None, job: JobName = None) -> FighterRevision:
    return FighterRevision(attributes=attributes, pools=pools, race=race, job=job)


def hit(damage_roll: DamageRoll = None, armor_roll: ArmorRoll = None, techs: Techs = None) -> FighterHit:
    return FighterHit(damage_roll, armor_roll, techs or ())
