"""Mantodean Academy, put together for the registry."""

from projections.engine.game import Counter, Game, Role
from projections.engine.registry import Ruleset, Subject
from projections.fights.turns import use_without_a_turn
from projections.games.academy import (
    abilities,
    advancement,
    asking,
    class_limits,
    combat,
    enrollment,
    events,
    fields,
    fights,
    foes,
    offers,
    retraining,
    revision,
    sheet,
    training_sites,
)
from projections.games.academy.cadet import Cadet
from projections.games.academy.commands import CadetRevision, Defend, Enroll, MakeAttack
from projections.games.academy.definitions import Ability, CadetClass, FoeKind, Item, check_references
from projections.games.academy.events import CadetDamaged, CadetHealed, CadetRejected
from projections.games.academy.house_rules import HOUSE_RULES, SELL_RATIO
from projections.games.academy.vocabulary import (
    CREDITS,
    DERIVED,
    DERIVED_NAMES,
    FAME,
    JP,
    MODIFIER_KEYS,
    POOLS,
    STAT_NAMES,
    STATS,
    XP,
)
from projections.mechanics.definitions import effects_of
from projections.mechanics.equipment import Equip
from projections.mechanics.offers import Offering
from projections.mechanics.pools import Recover
from projections.mechanics.verbs import Learn, LevelChoices, LevelUp, Revise, Train, Use, Verbs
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
        tasks=sheet.tasks,
    ),
    other_roles={"stash": stashes.ROLE, "foe": foes.ROLE},
    parts=[
        Offering(offers.offers, offers.held_by),
        asking.ASKING,
        fights.FIGHTING,
        abilities.ACTING,
        advancement.LEVELLING,
        Verbs(
            {
                LevelUp: advancement.level_up,
                Train: advancement.train,
                Revise: revision.revise,
                Learn: abilities.learn,
                Use: use_without_a_turn,
            },
            (LevelChoices, CadetRevision),
            lacks=[(LevelUp, "roll")],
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
    numbers=(*STATS, *DERIVED, *(f"{stat}_mod" for stat in STATS)),
    modifier_keys=MODIFIER_KEYS,
    full_names=STAT_NAMES | DERIVED_NAMES,
    house_rules=HOUSE_RULES,
    tables=(Item, Ability, CadetClass, FoeKind, effects_of("academy")),
    goods=(Item,),
    sell_ratio=SELL_RATIO,
    check_references=check_references,
    damaged=CadetDamaged,
    healed=CadetHealed,
    rejected=CadetRejected,
)


RULESET = Ruleset(
    name=GAME.system,
    build=lambda system, rulebook: GAME,
    subjects=[
        Subject(events=[CadetDamaged, CadetHealed, CadetRejected], upcasts=events.UPCASTS),
        advancement.SUBJECT,
        class_limits.SUBJECT,
        combat.SUBJECT,
        training_sites.SUBJECT,
        enrollment.SUBJECT,
        foes.SUBJECT,
        abilities.SUBJECT,
        retraining.SUBJECT,
        revision.SUBJECT,
    ],
    printed_in=__package__,
)
