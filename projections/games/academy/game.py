"""Mantodean Academy, as the ledger sees it."""

from ledger.advice import Step
from ledger.events import Document
from projections.engine.character import Role
from projections.engine.game import Counter, Game

# Importing a subject registers its rules.
from projections.games.academy import (  # noqa: F401
    abilities,
    advancement,
    armory,
    combat,
    deployment,
    enrollment,
    fields,
    rest,
    retraining,
    revision,
    sheet,
    tasks,
)
from projections.games.academy.cadet import RULES, Cadet
from projections.games.academy.definitions import Ability, CadetClass, FoeKind, Item, check_references
from projections.games.academy.events import Arrived, CadetDamaged, CadetHealed, Returned
from projections.games.academy.house_rules import HOUSE_RULES, SELL_RATIO
from projections.games.academy.vocabulary import CREDITS, DERIVED_NAMES, FAME, JP, MODIFIER_KEYS, POOLS, STAT_NAMES, XP

GAME = Game(
    system="academy",
    title="Mantodean Academy",
    member=Role(
        noun="cadet",
        blank=Cadet,
        rules=RULES,
        sheet=sheet.sheet,
        fields=fields.fields,
        explain=fields.explain,
        tasks=tasks.tasks,
        homecoming=lambda site: Arrived(site, False) if site else Returned(),
    ),
    joining=Step("enroll"),
    counters=(
        Counter(XP),
        Counter(JP, is_spent=True),
        Counter(CREDITS, is_spent=True, is_given=True),
        Counter(FAME, may_be_negative=True),
    ),
    money=CREDITS,
    pools=POOLS,
    modifier_keys=MODIFIER_KEYS,
    full_names=STAT_NAMES | DERIVED_NAMES,
    house_rules=HOUSE_RULES,
    tables=(Item, Ability, CadetClass, FoeKind),
    goods=(Item,),
    sell_ratio=lambda setting: setting[SELL_RATIO],
    check_references=check_references,
    damaged=CadetDamaged,
    healed=CadetHealed,
)


def build(system: str, rulebook: Document) -> Game[Cadet]:
    return GAME
