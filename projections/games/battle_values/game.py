"""Battle Values, as the ledger sees it."""

from ledger.advice import Step
from ledger.events import Document
from projections.characters.character import Role

# Importing a subject registers its rules.
from projections.games.battle_values import advancement, cards, condition, fields, mastery, recruitment, sheet, strikes  # noqa: F401
from projections.games.battle_values.definitions import (
    DAILY_POOLS,
    FULL_NAMES,
    GOLD,
    MODIFIER_KEYS,
    POOL_FORMULAS,
    POOLS,
    RESISTANCE_MARGIN,
    XP,
    Armor,
    Item,
    Job,
    Race,
    Tech,
    Weapon,
    check_references,
)
from projections.games.battle_values.events import FighterDamaged, FighterHealed
from projections.games.battle_values.fighter import RULES, Fighter
from projections.games.game import Counter, Game

GAME = Game(
    system="battle-values",
    title="Battle Values",
    member=Role(
        noun="fighter", blank=Fighter, rules=RULES, sheet=sheet.sheet, fields=fields.fields, explain=fields.explain
    ),
    joining=Step("fighter add"),
    counters=(Counter(XP), Counter(GOLD, is_spent=True, is_given=True)),
    money=GOLD,
    pools=POOLS,
    spent_pools=DAILY_POOLS,
    modifier_keys=MODIFIER_KEYS,
    full_names=FULL_NAMES,
    house_rules=(RESISTANCE_MARGIN, *POOL_FORMULAS.values()),
    tables=(Weapon, Armor, Tech, Job, Race, Item),
    goods=(Item, Weapon, Armor),
    equips=False,
    check_references=check_references,
    damaged=FighterDamaged,
    healed=FighterHealed,
)


def build(system: str, rulebook: Document) -> Game[Fighter]:
    return GAME
