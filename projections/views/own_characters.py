"""Whose a character is, and what they have."""

from projections.basics.names import key_of
from projections.engine.character import Character
from projections.mechanics.offers import Offering
from projections.views.players import PlayersView


def is_played_by(character: Character, player: str) -> bool:
    return key_of(character.profile.get("player", "")) == key_of(player)


def characters_of(view: PlayersView, player: str) -> list[Character]:
    return [each for each in map(view.character, view.streams()) if is_played_by(each, player)]


def holdings_of(character: Character) -> list[str]:
    """The names of their items, abilities, classes and the like."""
    offering = character.game.part(Offering) if character.role is character.game.member else None
    held = [each.name for each in (offering.held_by(character) if offering else ()) if each]
    return [*(each.name for each in character.inventory.values() if each.quantity), *held]
