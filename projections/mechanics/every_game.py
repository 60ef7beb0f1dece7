"""What a game builds on: the rules that all share, and the fields that follow from them."""

# Importing a subject registers its rules.
from projections.basics.fields import EFFECTS, EQUIPPED, INVENTORY, NAME, PLAYER, STATUS, Fields
from projections.engine.character import Character
from projections.mechanics import (  # noqa: F401
    acts,
    counters,
    effects,
    equipment,
    gifts,
    pools,
    secrecy,
    status,
    trade,
)


def standing_fields(character: Character) -> Fields:
    return {NAME: character.name, STATUS: character.status, PLAYER: character.profile.get("player")}


def carried_fields(character: Character) -> Fields:
    return {
        **{INVENTORY.field(each.name): each.quantity for each in character.inventory.values() if each.quantity},
        **{EQUIPPED.field(worn.name): True for worn in character.equipped.values()},
    }


def effect_fields(character: Character) -> Fields:
    return {EFFECTS.field(effect.name): effect.details or True for effect in effects.on_sheet(character)}
