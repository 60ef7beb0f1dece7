"""The catalog as players may read it: what there is, what each character has of it, and what each could take."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from attrs import frozen

from ledger.events.campaign import Defined
from projections.engine.character import Character, Status
from projections.engine.game import Game
from projections.engine.setting import Setting
from projections.mechanics.belongings import defined
from projections.mechanics.offers import Offer, Offering, Price, Shelf
from projections.views.options import Choice, means_of, offers_in, options, public
from projections.views.typed_texts import texts_in
from projections.views.view import View


class Ware(NamedTuple):
    name: str
    # None for what cannot be taken up in play.
    shelf: Shelf | None
    price: Price | None
    figures: list[str]
    description: str | None


# By heading.
Wares = dict[str, list[Ware]]


class Outfit(NamedTuple):
    game_title: str
    # What there is to pay with.
    means: list[str]
    has: Wares
    # Empty for one who is out of play, or the GM's.
    options: dict[Shelf, list[Choice]]


@frozen
class Armory:
    # By the game's title.
    games: dict[str, Wares]
    # By stream.
    outfits: dict[str, Outfit]
    typed_texts: frozenset[str]

    @property
    def choosers(self) -> set[str]:
        return {stream for stream, outfit in self.outfits.items() if any(outfit.options.values())}


def armory(view: View, latest: Setting) -> Armory:
    """`latest` is the catalog of today, whose secrets are kept even in a view of the past."""
    setting = view.setting_history.latest
    offers = {game.system: public(offers_in(game, setting), latest) for game in setting.games}
    characters = [next(view.through(each, view.entries(each), [view.moment])) for each in _members(view)]
    return Armory(
        games={game.title: _wares(offers[game.system]) for game in _games(setting, characters) if offers[game.system]},
        outfits={each.stream: _outfit(each, offers[each.system]) for each in characters},
        typed_texts=frozenset(texts_in([each.definition for own in offers.values() for each in own])),
    )


def _members(view: View) -> Iterator[str]:
    return (each for each in view.streams() if view.game_of(each).role_of(each) is view.game_of(each).member)


def _games(setting: Setting, characters: list[Character]) -> list[Game[Any]]:
    """The party's. Before anyone has joined, those that the GM has written a catalog for."""
    if played := {each.system for each in characters if not each.npc}:
        return [game for game in setting.games if game.system in played]
    return [
        game
        for game in setting.games
        if any(
            isinstance(each.entry.event, Defined)
            for cls in game.tables
            for each in setting.last_changes(cls.table).values()
        )
    ] or list(setting.games)


def _outfit(character: Character, offers: list[Offer]) -> Outfit:
    offering = character.game.part(Offering)
    held = [defined(character, each.name) for each in character.inventory.values() if each.quantity]
    held_keys = {
        (each.table, each.name) for each in (*held, *(offering.held_by(character) if offering else ())) if each
    }
    is_playing = character.status in (Status.ACTIVE, Status.PENDING) and not character.npc
    return Outfit(
        game_title=character.game.title,
        means=means_of(character),
        has=_wares(each for each in offers if (each.definition.table, each.definition.name) in held_keys),
        options=options(character, offers) if is_playing else {},
    )


def _wares(offers: Iterable[Offer]) -> Wares:
    wares = defaultdict(list)
    for offer in offers:
        definition, figures = offer.definition, [str(each) for each in offer.figures if each]
        wares[offer.heading].append(Ware(definition.name, offer.shelf, offer.price, figures, definition.description))
    return dict(wares)
