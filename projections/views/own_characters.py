"""Whose a character is, and what they have."""

from projections.basics.names import key_of
from projections.engine.character import Character
from projections.mechanics.offers import Offering
from projections.views.players import PlayersView
from projections.views.view import View


def is_played_by(character: Character, player: str) -> bool:
    return key_of(character.profile.get("player", "")) == key_of(player)


def _player_of(view: View, stream: str) -> str:
    return key_of(view.character(stream).profile.get("player", ""))


def characters_of(view: PlayersView, player: str) -> list[Character]:
    return [view.character(each) for each in view.streams() if view.kept(_player_of, each) == key_of(player)]


def holdings_of(character: Character) -> list[str]:
    """The names of their items, abilities, classes and the like."""
    offering = character.game.part(Offering) if character.role is character.game.member else None
    held = [each.name for each in (offering.held_by(character) if offering else ()) if each]
    return [*(each.name for each in character.inventory.values() if each.quantity), *held]


def due_to_act(view: PlayersView, player: str) -> list[Character]:
    """Those whose turn it is, as far as the boards tell."""
    due = {board.turn: fight for fight, board in view.boards.items()}
    named = (view.character(stream) for stream in view.streams() if view.name_of(stream) in due)
    return [each for each in named if is_played_by(each, player) and each.fight == due[each.name]]
