"""A fighter's fields, and where each number comes from."""

from projections.characters.every_game import effect_fields, standing_fields
from projections.characters.fields import CURRENT, HEADLINE, LEVEL, PLAIN, Field, Fields, Group, Manner
from projections.characters.terms import Explanation, total
from projections.games.battle_values.definitions import ATTRIBUTES, CARD_KEYS
from projections.games.battle_values.fighter import Fighter
from projections.games.battle_values.loadout import Loadout
from projections.games.battle_values.sheet import CardFace, base_attacks, current_points, face_of
from projections.words.names import key_of

RACE, JOB = map(PLAIN.field, ("race", "job"))
WIELDED = Field("card", Group(manner=Manner.PLACE, comes="wields {}", goes="put away {}", is_fixed=True))
BASE_ATTACK = Group("base_attack", Manner.PASSING, "{} base attack")
TECHS = Group("techs", Manner.PRESENCE, comes="knows {}", goes="no longer knows {}")
CARDS = Group("cards", Manner.PART, comes="new card {}", goes="no card {}", always="critical")
CARD_PARTS = [part for part in CardFace._fields if part not in ("name", "armor_points_maximum", "absorbs_and_resists")]


def fields(fighter: Fighter) -> Fields:
    values, faces = fighter.values, [face_of(fighter, card) for card in fighter.cards.values()]
    return {
        **standing_fields(fighter),
        RACE: fighter.build.race,
        JOB: fighter.build.job,
        LEVEL: fighter.level,
        WIELDED: fighter.card.name if fighter.card else None,
        **{PLAIN.field(key): values[key] for key in ATTRIBUTES},
        **{(HEADLINE if key in ("HP", "TP") else PLAIN).field(key): value for key, value in values.on_sheet.items()},
        **{CURRENT.field(pool): points for pool, points in current_points(fighter).items()},
        **{BASE_ATTACK.field(weapon_type): total(terms) for weapon_type, terms in base_attacks(fighter).items()},
        **{TECHS.field(tech.name): True for tech, _ in values.techs.values()},
        **{CARDS.field(face.name, part): getattr(face, part) for face in faces for part in CARD_PARTS},
        **effect_fields(fighter),
    }


def explain(fighter: Fighter, field: Field) -> Explanation | None:
    if field in ATTRIBUTES or field in fighter.values.on_sheet:
        return Explanation(fighter.values.terms(field))
    if field.group == BASE_ATTACK:
        return Explanation(base_attacks(fighter)[field.name])
    if field.group == CARDS and field.part in CARD_KEYS:
        loadout = Loadout(fighter, fighter.cards[key_of(field.name)])
        formula = (
            f"{loadout.weapon.name} {loadout.weapon.damage}" if field.part == "damage" and loadout.weapon else None
        )
        return Explanation(loadout.terms(field.part), formula)
    return None
