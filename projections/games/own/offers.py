"""What a GM's own game offers: its items."""

from collections.abc import Iterator

from projections.engine.game import Definition
from projections.engine.setting import Setting
from projections.games.own.character import OwnCharacter, OwnGame
from projections.games.own.rulebook import items_of
from projections.mechanics.offers import Offer, for_sale, modifying, slots_taken, when_used


def offers(game: OwnGame, setting: Setting) -> Iterator[Offer]:
    for item in setting.all(items_of(game.system)):
        yield for_sale(item, game, "Items", [slots_taken(item), modifying(item.modifiers), *when_used(item)])


def held_by(character: OwnCharacter) -> list[Definition]:
    return []
