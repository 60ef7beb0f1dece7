"""The fields that a character of any game has."""

from projections.basics.fields import (
    CHARGES,
    EFFECTS,
    EQUIPPED,
    INVENTORY,
    NAME,
    OPERATION,
    PLAYER,
    SITE,
    STATUS,
    Fields,
)
from projections.engine.character import Character
from projections.mechanics import effects
from projections.mechanics.charges import left_in_abilities, left_in_copies


def standing_fields(character: Character) -> Fields:
    return {NAME: character.name, STATUS: character.status, PLAYER: character.profile.get("player")}


def carried_fields(character: Character) -> Fields:
    return {
        **{INVENTORY.field(each.name): each.quantity for each in character.inventory.values() if each.quantity},
        **{
            CHARGES.field(name): sum(left)
            for name, _ in character.inventory.values()
            if (left := left_in_copies(character, name))
        },
        **{CHARGES.field(name): left for name, left in left_in_abilities(character).items()},
        **{EQUIPPED.field(worn.name): True for worn in character.equipped.values()},
    }


def effect_fields(character: Character) -> Fields:
    return {EFFECTS.field(effect.name): effect.details or True for effect in effects.on_sheet(character)}


def place_fields(character: Character) -> Fields:
    return {OPERATION: character.operation, SITE: character.site}
