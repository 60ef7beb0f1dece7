"""Battle Values, as the ledger sees it."""

from pathlib import Path

from projections.campaign.house_rules import WholeNumber

# Importing a subject registers its rules.
from projections.characters import effects
from projections.games.battle_values import advancement, cards, condition, fights, mastery, recruitment, sheet  # noqa: F401
from projections.games.battle_values.definitions import (
    FULL_NAMES,
    MODIFIER_KEYS,
    Armor,
    Job,
    Race,
    Tech,
    Weapon,
    check_references,
)
from projections.games.battle_values.fighter import RULES, Fighter
from projections.games.game import Game

effects.register(RULES)

GAME = Game(
    system="battle-values",
    title="Battle Values",
    noun="fighter",
    folder=Path(__file__).parent,
    rules=RULES,
    blank=Fighter,
    house_rules={"battle-values.resistance_margin": WholeNumber("Extra numbers that resist", most=1)},
    tables=(Weapon, Armor, Tech, Job, Race),
    modifier_keys=MODIFIER_KEYS,
    check_references=check_references,
    sheet=sheet.sheet,
    fields=sheet.fields,
    full_names=FULL_NAMES,
    explain=sheet.explain,
    tasks=lambda fighter: [],
)
