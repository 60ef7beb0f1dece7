"""The fields that a character of any game has."""

from projections.basics.fields import EFFECTS, EQUIPPED, INVENTORY, NAME, PLAYER, STATUS, Fields
from projections.engine.character import Character
from projections.mechanics import effects


def standing_fields(character: Character) -> Fields:
    return {NAME: character.name, STATUS: character.status, PLAYER: character.profile.get("player")}


def carried_fields(character: Character) -> Fields:
    return {
        **{INVENTORY.field(each.name): each.quantity for each in character.inventory.values() if each.quantity},
        **{EQUIPPED.field(worn.name): True for worn in character.equipped.values()},
    }


def effect_fields(character: Character) -> Fields:
    return {EFFECTS.field(effect.name): effect.details or True for effect in effects.on_sheet(character)}
