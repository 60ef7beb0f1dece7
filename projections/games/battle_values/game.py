"""Battle Values, put together for the registry."""

from projections.engine.game import Counter, Game, Role
from projections.engine.registry import Ruleset, Subject
from projections.fights.turns import use_without_a_turn
from projections.games.battle_values import (
    abilities,
    advancement,
    asking,
    cards,
    events,
    fields,
    fights,
    foes,
    mastery,
    offers,
    recruitment,
    sheet,
    strikes,
)
from projections.games.battle_values.commands import (
    AddFighter,
    FighterLevel,
    FighterRevision,
    MakeStrike,
    Resist,
    Wield,
    WriteCard,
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
from projections.games.battle_values.fighter import Fighter
from projections.mechanics.abilities import learn
from projections.mechanics.definitions import effects_of
from projections.mechanics.offers import Offering
from projections.mechanics.pools import standing_tasks
from projections.mechanics.verbs import Learn, LevelUp, Revise, Use, Verbs
from projections.story import stashes

GAME = Game(
    system="battle-values",
    title="Battle Values",
    member=Role(
        noun="fighter",
        blank=Fighter,
        sheet=sheet.sheet,
        fields=fields.fields,
        explain=fields.explain,
        tasks=standing_tasks,
    ),
    other_roles={"stash": stashes.ROLE, "foe": foes.ROLE},
    parts=[
        Offering(offers.offers, offers.held_by),
        asking.ASKING,
        fights.FIGHTING,
        abilities.ACTING,
        abilities.DAY,
        Verbs(
            {LevelUp: advancement.level_up, Revise: recruitment.revise, Learn: learn, Use: use_without_a_turn},
            (FighterLevel, FighterRevision),
            lacks=[(Revise, "traits"), (Revise, "background")],
        ),
    ],
    joining=AddFighter,
    counterparts={"attack": MakeStrike, "defend": Resist, "equip": WriteCard, "unequip": Wield},
    counters=(Counter(XP), Counter(GOLD, is_spent=True, is_given=True)),
    money=GOLD,
    pools=POOLS,
    spent_pools=DAILY_POOLS,
    numbers=MODIFIER_KEYS,
    modifier_keys=MODIFIER_KEYS,
    full_names=FULL_NAMES,
    house_rules=(RESISTANCE_MARGIN, *POOL_FORMULAS.values()),
    tables=(Weapon, Armor, Tech, Job, Race, Item, Power, FoeKind, effects_of("battle-values")),
    goods=(Item, Weapon, Armor),
    equips=False,
    check_references=check_references,
    damaged=FighterDamaged,
    healed=FighterHealed,
)


RULESET = Ruleset(
    name=GAME.system,
    build=lambda system, rulebook: GAME,
    subjects=[
        Subject(events=[FighterDamaged, FighterHealed], upcasts=events.UPCASTS),
        abilities.SUBJECT,
        advancement.SUBJECT,
        cards.SUBJECT,
        foes.SUBJECT,
        mastery.SUBJECT,
        recruitment.SUBJECT,
        strikes.SUBJECT,
    ],
    printed_in=__package__,
)
