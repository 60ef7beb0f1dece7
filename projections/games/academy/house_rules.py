"""The Academy's figures: those that a GM may change, and those that stay."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from projections.basics import limits
from projections.basics.house_rules import Cap, Choice, Factor, HouseRule, Switch, WholeNumber
from projections.engine.setting import Setting


class Rounding(StrEnum):
    TOWARD_ZERO = "toward-zero"
    DOWN = "down"


class SaveBonus(StrEnum):
    SUM = "sum"
    BEST = "best"


POINTS = WholeNumber("academy.points", "starting points", "Points across the six stats", least=1)
STAT_MAX = WholeNumber("academy.stat_max", "the highest starting stat", "Highest starting stat", least=1)
STAT_MIN = WholeNumber("academy.stat_min", "the lowest starting stat", "Lowest starting stat", up_to=STAT_MAX)
STARTING_CREDITS = WholeNumber("academy.starting_credits", "starting Credits", "A new cadet's Credits")
STARTING_JP = WholeNumber("academy.starting_jp", "starting JP", "A new cadet's JP")
ROUNDING = Choice("academy.modifier_rounding", "rounding modifiers", "How (score − 10) / 3 is rounded", Rounding)
SAVE_BONUS = Choice("academy.save_bonus", "the FOR and WIL bonus", "Which modifiers FOR and WIL take", SaveBonus)
XP_PER_LEVEL = WholeNumber("academy.xp_per_level", "XP per level", "A level-up costs level × this", least=1)
CLASS_CREDITS_PER_LEVEL = WholeNumber(
    "academy.class_credits_per_level", "Class Credits per level", "Class Credits from a level-up", most=100
)
JP_PER_LEVEL = WholeNumber("academy.jp_per_level", "JP per level", "A level-up gives new level × this")
LEVEL_CAP = Cap("academy.level_cap", "the highest level", "Highest level", most=limits.LEVEL)
SAME_STAT_TRAINING = Switch(
    "academy.same_stat_training", "training one stat twice", "A level's credits may go to one stat"
)
TRAINING_CAP = WholeNumber("academy.training_cap", "the training cap", "Highest stat by training", least=1)
SELL_RATIO = Factor(
    "academy.sell_ratio", "the share that a sale brings", "Share of the price that a sale brings", most=1
)
GLANCING = Factor("academy.glancing", "glancing damage", "Damage factor on 1 to 6")
CRITICAL = Factor("academy.critical", "critical damage", "Damage factor on 20")
ELEMENT_STRONG = Factor("academy.element_strong", "a winning element", "Factor when the element wins")
ELEMENT_WEAK = Factor("academy.element_weak", "a losing element", "Factor when the element loses")
TURN_METER = WholeNumber("academy.turn_meter", "the turn meter", "What a meter must reach for a turn", least=1)

LEARN_AT_SITES = Switch("academy.learn_at_sites", "learning only at sites", "Learning needs a training site")
BUY_AT_SITES = Switch("academy.buy_at_sites", "buying only at sites", "Buying needs a training site")

HOUSE_RULES: tuple[HouseRule[Any], ...] = (
    *(POINTS, STAT_MIN, STAT_MAX, STARTING_CREDITS, STARTING_JP, ROUNDING, SAVE_BONUS),
    *(XP_PER_LEVEL, CLASS_CREDITS_PER_LEVEL, JP_PER_LEVEL, LEVEL_CAP, SAME_STAT_TRAINING, TRAINING_CAP),
    *(SELL_RATIO, GLANCING, CRITICAL, ELEMENT_STRONG, ELEMENT_WEAK, TURN_METER, LEARN_AT_SITES, BUY_AT_SITES),
)


class Rulebook(NamedTuple):
    squads: Sequence[str]
    home: str
    rest: Mapping[str, int]
    effectiveness: Mapping[str, int]
    # Each species' adjustment to the stats.
    species: Mapping[str, Mapping[str, int]]
    # Each element, and the one that it beats.
    beats: Mapping[str, str]


def rulebook(setting: Setting) -> Rulebook:
    return Rulebook._make(map(setting.rulebook("academy").__getitem__, Rulebook._fields))
