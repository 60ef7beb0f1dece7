"""Mantodean Academy, as the ledger sees it."""

from pathlib import Path

from projections.campaign.house_rules import Choice, Factor, RuleKind, Switch, WholeNumber

# Importing a subject registers its rules.
from projections.characters import effects
from projections.games.academy import (  # noqa: F401
    abilities,
    advancement,
    armory,
    awards,
    combat,
    condition,
    deployment,
    enrollment,
    retraining,
    revision,
    sheet,
    tasks,
)
from projections.games.academy.cadet import RULES, Cadet
from projections.games.academy.definitions import Ability, CadetClass, Item, check_references
from projections.games.academy.vocabulary import DERIVED_NAMES, MODIFIER_KEYS, STAT_NAMES
from projections.games.game import Game
from projections.rules import limits

effects.register(RULES)

HOUSE_RULES: dict[str, RuleKind] = {
    "academy.points": WholeNumber("Points across the six stats", least=1),
    "academy.stat_min": WholeNumber("Lowest starting stat", at_most_rule="academy.stat_max"),
    "academy.stat_max": WholeNumber("Highest starting stat", least=1),
    "academy.starting_credits": WholeNumber("A new cadet's Credits"),
    "academy.starting_jp": WholeNumber("A new cadet's JP"),
    "academy.modifier_rounding": Choice("How (score − 10) / 3 is rounded", ("toward-zero", "down")),
    "academy.save_bonus": Choice("Which modifiers FOR and WIL take", ("sum", "best")),
    "academy.xp_per_level": WholeNumber("A level-up costs level × this", least=1),
    "academy.class_credits_per_level": WholeNumber("Class Credits from a level-up", most=100),
    "academy.jp_per_level": WholeNumber("A level-up gives new level × this"),
    "academy.level_cap": WholeNumber("Highest level", least=1, most=limits.LEVEL, or_none=True),
    "academy.same_stat_training": Switch("A level's credits may go to one stat"),
    "academy.training_cap": WholeNumber("Highest stat by training", least=1),
    "academy.sell_ratio": Factor("Share of the price that a sale brings", most=1),
    "academy.glancing": Factor("Damage factor on 1 to 6"),
    "academy.critical": Factor("Damage factor on 20"),
    "academy.element_strong": Factor("Factor when the element wins"),
    "academy.element_weak": Factor("Factor when the element loses"),
}

GAME = Game(
    system="academy",
    title="Mantodean Academy",
    noun="cadet",
    folder=Path(__file__).parent,
    rules=RULES,
    blank=Cadet,
    house_rules=HOUSE_RULES,
    tables=(Item, Ability, CadetClass),
    modifier_keys=MODIFIER_KEYS,
    check_references=check_references,
    sheet=sheet.sheet,
    fields=sheet.fields,
    full_names=STAT_NAMES | DERIVED_NAMES,
    explain=sheet.explain,
    tasks=tasks.tasks,
)
