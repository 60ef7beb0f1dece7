"""Battle Values, as the ledger sees it."""

from ledger.advice import Step
from ledger.events import Document
from projections.engine.character import Role
from projections.engine.game import Counter, Game

# Importing a subject registers its rules.
from projections.games.battle_values import (  # noqa: F401
    advancement,
    cards,
    condition,
    fields,
    mastery,
    powers,
    recruitment,
    sheet,
    strikes,
)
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
    FoeKind,
    Item,
    Job,
    Power,
    Race,
    Tech,
    Weapon,
    check_references,
)
from projections.games.battle_values.events import FighterDamaged, FighterHealed
from projections.games.battle_values.fighter import RULES, Fighter
from projections.mechanics.pools import down_tasks

GAME = Game(
    system="battle-values",
    title="Battle Values",
    member=Role(
        noun="fighter",
        blank=Fighter,
        rules=RULES,
        sheet=sheet.sheet,
        fields=fields.fields,
        explain=fields.explain,
        tasks=down_tasks,
    ),
    joining=Step("fighter add"),
    counters=(Counter(XP), Counter(GOLD, is_spent=True, is_given=True)),
    money=GOLD,
    pools=POOLS,
    spent_pools=DAILY_POOLS,
    modifier_keys=MODIFIER_KEYS,
    full_names=FULL_NAMES,
    house_rules=(RESISTANCE_MARGIN, *POOL_FORMULAS.values()),
    tables=(Weapon, Armor, Tech, Job, Race, Item, Power, FoeKind),
    goods=(Item, Weapon, Armor),
    equips=False,
    check_references=check_references,
    damaged=FighterDamaged,
    healed=FighterHealed,
)


def build(system: str, rulebook: Document) -> Game[Fighter]:
    return GAME
