"""A cadet's fields, and where each number comes from."""

from projections.basics.fields import (
    ABILITIES,
    CLASSES,
    CURRENT,
    HEADLINE,
    LEVEL,
    PLAIN,
    Field,
    Fields,
    Group,
    Manner,
    counter_field,
)
from projections.basics.terms import Explanation, total
from projections.basics.wording import added
from projections.games.academy.cadet import Cadet
from projections.games.academy.events import Mode
from projections.games.academy.values import RESISTANCE
from projections.games.academy.vocabulary import CREDITS, DERIVED, FAME, JP, POOLS, STATS, XP
from projections.mechanics.charges import left_in_abilities
from projections.mechanics.every_game import carried_fields, effect_fields, place_fields, standing_fields

SPECIES_FIELD, SQUAD, ELEMENT = map(PLAIN.field, ("species", "squad", "element"))
COUNTERS = {counter: counter_field(counter) for counter in (XP, JP, CREDITS)}
CLASS_CREDITS = Field("class_credits", label="Class Credits")
UNASSIGNED = Field("class_levels_unassigned", label="class levels to assign")
VALUES = {key: (HEADLINE if key == "HP" else PLAIN).field(key) for key in (*STATS, *DERIVED)}
DEFENSE = Group("defense", label="{} defense", is_fixed=True)
ATTACKS = Group("attacks", Manner.PASSING, "{} attack")
MAGIC_ATTACK = Field("unarmed_magical_attack", Group(), label="magic attack")
BRK_ATTACK = Field("brk_attack", Group(), label="BRK attack")
POOL_FIELDS = {pool: CURRENT.field(pool) for pool in POOLS}
DEFENSE_FIELDS = {mode: DEFENSE.field(mode) for mode in RESISTANCE}


def fields(cadet: Cadet) -> Fields:
    # A history asks after every entry, so each part is worked out again only when its inputs change.
    values, build, counters = cadet.values, cadet.build, cadet.counters
    inputs = values, cadet.inventory, left_in_abilities(cadet), cadet.item_charges_spent
    pools = cadet.losses, cadet.seen_pools
    (last_inputs, last_pools), known = cadet.last_worked_out
    if inputs != last_inputs:
        known = _worked_out_fields(cadet)
    elif pools != last_pools:
        known = {**known, **_pool_fields(cadet)}
    cadet.last_worked_out = (inputs, pools), known
    return {
        **standing_fields(cadet),
        SPECIES_FIELD: build.species,
        SQUAD: build.squad,
        ELEMENT: cadet.element,
        LEVEL: build.level,
        **{field: counters[counter] for counter, field in COUNTERS.items()},
        CLASS_CREDITS: len(cadet.class_credits),
        UNASSIGNED: cadet.unassigned_levels,
        **place_fields(cadet),
        **known,
    }


def _pool_fields(cadet: Cadet) -> Fields:
    return {
        **{field: cadet.current(pool) for pool, field in POOL_FIELDS.items()},
        **{field: total(cadet.defense_terms(mode)) for mode, field in DEFENSE_FIELDS.items()},
    }


def _worked_out_fields(cadet: Cadet) -> Fields:
    values = cadet.values
    return {
        **{CLASSES.field(name): levels for name, levels in cadet.build.classes.items()},
        **{field: values[key] for key, field in VALUES.items()},
        **_pool_fields(cadet),
        **{ATTACKS.field(weapon): total(terms) for weapon, terms in values.attacks.items()},
        MAGIC_ATTACK: total(values.magic_attack),
        BRK_ATTACK: total(values.brk_attack),
        **carried_fields(cadet),
        **{ABILITIES.field(each.name): True for each in values.abilities.values()},
        **effect_fields(cadet),
    }


def explain(cadet: Cadet, field: Field) -> Explanation | None:
    values = cadet.values
    if field == "HP":
        bonuses = "".join(added(term.amount) for term in values.terms(field)[3:])
        return Explanation(
            values.terms(field), f"(9 + level {cadet.build.level} + CON {values['CON']} / 2) × 2{bonuses}"
        )
    if field in VALUES and field != FAME:
        return Explanation(values.terms(field))
    if field in (MAGIC_ATTACK, BRK_ATTACK):
        return Explanation(values.magic_attack if field == MAGIC_ATTACK else values.brk_attack)
    if field.group == DEFENSE:
        return Explanation(cadet.defense_terms(Mode(field.name)))
    return Explanation(values.attacks[field.name]) if field.group == ATTACKS else None
