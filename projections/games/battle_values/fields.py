"""A fighter's fields, and where each number comes from."""

from projections.basics.fields import CURRENT, HEADLINE, LEVEL, PLAIN, Field, Fields, Group, Manner, counter_field
from projections.basics.names import key_of
from projections.basics.terms import Explanation, Term, total
from projections.basics.wording import added
from projections.games.battle_values.definitions import ATTRIBUTES, CARD_KEYS, GOLD, XP
from projections.games.battle_values.fighter import Fighter
from projections.games.battle_values.loadout import Loadout
from projections.games.battle_values.sheet import CardFace, base_attacks, current_points, face_of
from projections.mechanics.every_game import carried_fields, effect_fields, place_fields, standing_fields

RACE, JOB = map(PLAIN.field, ("race", "job"))
WIELDED = Field("card", Group(manner=Manner.PLACE, comes="wields {}", goes="put away {}", is_fixed=True))
BASE_ATTACK = Group("base_attack", Manner.PASSING, "{} base attack")
TECHS = Group("techs", Manner.PRESENCE, comes="knows {}", goes="no longer knows {}")
POWERS = TECHS._replace(key="powers")
CARDS = Group("cards", Manner.PART, comes="new card {}", goes="no card {}", always="critical")
CARD_PARTS = [part for part in CardFace._fields if part not in ("name", "armor_points_maximum", "absorbs_and_resists")]
RATINGS = {"armor_rating": "rating", "MAR": "MAR", "SAR": "SAR"}


def fields(fighter: Fighter) -> Fields:
    values, faces = fighter.values, [face_of(fighter, card) for card in fighter.cards.values()]
    return {
        **standing_fields(fighter),
        RACE: fighter.build.race,
        JOB: fighter.build.job,
        LEVEL: fighter.level,
        **{counter_field(counter): fighter.total(counter) for counter in (XP, GOLD)},
        **place_fields(fighter),
        WIELDED: fighter.card.name if fighter.card else None,
        **{PLAIN.field(key): values[key] for key in ATTRIBUTES},
        **{(HEADLINE if key in ("HP", "TP") else PLAIN).field(key): value for key, value in values.on_sheet.items()},
        **{CURRENT.field(pool): points for pool, points in current_points(fighter).items()},
        **{BASE_ATTACK.field(weapon_type): total(terms) for weapon_type, terms in base_attacks(fighter).items()},
        **{TECHS.field(tech.name): True for tech, _ in values.techs},
        **{POWERS.field(power): True for power in fighter.values.powers},
        **{CARDS.field(face.name, part): getattr(face, part) for face in faces for part in CARD_PARTS},
        **carried_fields(fighter),
        **effect_fields(fighter),
    }


def explain(fighter: Fighter, field: Field) -> Explanation | None:
    if field in ATTRIBUTES or field in fighter.values.on_sheet:
        return Explanation(fighter.values.terms(field))
    if field.group == BASE_ATTACK:
        return Explanation(base_attacks(fighter)[field.name])
    if field.group == CARDS:
        return _on_card(Loadout(fighter, fighter.cards[key_of(field.name)]), field.part)
    return None


def _on_card(loadout: Loadout, part: str) -> Explanation | None:
    if part == "damage":
        return _damage(loadout)
    if part in RATINGS:
        return Explanation(_rating(loadout, RATINGS[part]))
    if part.endswith("_resistance"):
        return Explanation([*loadout.terms(part), *_resistance_roll(loadout, part.removesuffix("_resistance"))])
    return Explanation(loadout.terms(part)) if part in CARD_KEYS else None


def _damage(loadout: Loadout) -> Explanation:
    weapon, terms = loadout.weapon, loadout.terms("damage")
    lead = f"{weapon.name} {weapon.damage}" if weapon else "bare hands 0"
    return Explanation(terms, lead + "".join(added(term.amount) for term in terms if term.amount))


def _rating(loadout: Loadout, kind: str) -> list[Term]:
    if (armor := loadout.armor) is None:
        return [Term("no armor", 0)]
    whole = getattr(armor, kind)
    wear = Term(f"{loadout.armor_points:,} of {armor.points:,} points left", loadout.rating(kind) - whole)
    return [Term(f"{armor.name} {kind}", whole), wear]


def _resistance_roll(loadout: Loadout, against: str) -> list[Term]:
    """A note on the armor. It adds nothing to a resistance, but shifts the d20 numbers that resist."""
    absorbs, resists = loadout.resistance_bands(against)
    if not (loadout.armor and absorbs):
        return []
    halved = f", so {absorbs + 1}–{resists} is half damage" if resists > absorbs else ""
    return [Term(f"{loadout.armor.name} absorbs a d20 of 1–{absorbs}{halved}", 0)]
