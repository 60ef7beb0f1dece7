"""Mantodean Academy, as the ledger sees it."""

from projections.engine.game import Counter, Game, Role
from projections.engine.registry import Ruleset, Subject
from projections.games.academy import (
    abilities,
    advancement,
    armory,
    asking,
    combat,
    deployment,
    enrollment,
    events,
    fields,
    fights,
    foes,
    offers,
    rest,
    retraining,
    revision,
    sheet,
    tasks,
)
from projections.games.academy.cadet import Cadet
from projections.games.academy.commands import CadetLevel, CadetRevision, Defend, Enroll, MakeAttack
from projections.games.academy.definitions import Ability, CadetClass, FoeKind, Item, check_references
from projections.games.academy.events import CadetDamaged, CadetHealed
from projections.games.academy.house_rules import HOUSE_RULES, SELL_RATIO
from projections.games.academy.vocabulary import CREDITS, DERIVED_NAMES, FAME, JP, MODIFIER_KEYS, POOLS, STAT_NAMES, XP
from projections.mechanics.equipment import Equip
from projections.mechanics.offers import Offering
from projections.mechanics.pools import Recover
from projections.mechanics.verbs import Learn, LevelUp, Revise, Use, Verbs
from projections.story import stashes

GAME = Game(
    system="academy",
    title="Mantodean Academy",
    member=Role(
        noun="cadet",
        blank=Cadet,
        sheet=sheet.sheet,
        fields=fields.fields,
        explain=fields.explain,
        tasks=tasks.tasks,
        homecoming=deployment.homecoming,
    ),
    other_roles={"stash": stashes.ROLE, "foe": foes.ROLE},
    parts=[
        Offering(offers.offers, offers.held_by),
        asking.ASKING,
        fights.FIGHTING,
        Verbs(
            {LevelUp: advancement.level_up, Revise: revision.revise, Learn: abilities.learn, Use: abilities.use},
            (CadetLevel, CadetRevision),
        ),
    ],
    joining=Enroll,
    counterparts={"attack": MakeAttack, "defend": Defend, "equip": Equip, "unequip": Equip, "rest": Recover},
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
    sell_ratio=SELL_RATIO,
    check_references=check_references,
    damaged=CadetDamaged,
    healed=CadetHealed,
)


RULESET = Ruleset(
    name=GAME.system,
    build=lambda system, rulebook: GAME,
    subjects=[
        Subject(events=[CadetDamaged, CadetHealed], upcasts=events.UPCASTS),
        abilities.SUBJECT,
        advancement.SUBJECT,
        armory.SUBJECT,
        combat.SUBJECT,
        deployment.SUBJECT,
        enrollment.SUBJECT,
        foes.SUBJECT,
        rest.SUBJECT,
        retraining.SUBJECT,
        revision.SUBJECT,
    ],
    printed_in=__package__,
)
