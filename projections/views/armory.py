"""The catalog as players may read it: what there is, what each character has of it, and what each could take."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from attrs import frozen

from ledger.events.campaign import Defined
from projections.basics.names import key_of
from projections.engine.character import Character, Status
from projections.engine.game import Definition, Game
from projections.engine.moments import Moment
from projections.engine.setting import Setting
from projections.mechanics.belongings import defined
from projections.mechanics.offers import Offer, Offering, Price, Shelf
from projections.views import acquaintances
from projections.views.options import Choice, means_of, offers_in, options, public
from projections.views.typed_texts import texts_in
from projections.views.view import View


class Ware(NamedTuple):
    name: str
    # None for what cannot be taken up in play.
    shelf: Shelf | None
    price: Price | None
    figures: tuple[str, ...]
    description: str | None


# By heading.
Wares = dict[str, list[Ware]]
# A definition's table and name.
Key = tuple[str, str]


class Held(NamedTuple):
    """Something that a character has or once had, as the catalog then defined it."""

    ware: Ware
    # The sessions at whose end they had it. None stands for now.
    after_sessions: list[int | None]


class Outfit(NamedTuple):
    game_title: str
    # What there is to pay with.
    means: list[str]
    has: list[Held]
    # It is empty for an NPC, and for a character who is out of play.
    options: dict[Shelf, list[Choice]]


@frozen
class Armory:
    # By the game's title.
    games: dict[str, Wares]
    # The streams of those who have an outfit, and of those among them who have options.
    outfitted: frozenset[str]
    choosers: frozenset[str]
    # It takes one of those streams. It folds the character, so it is called only by the page that shows the outfit.
    outfit_of: Callable[[str], Outfit]
    typed_texts: frozenset[str]


class _Catalog:
    """The public offers of each game at each time.

    What is secret in today's setting, `latest`, is secret at all times."""

    def __init__(self, shown: Setting, latest: Setting) -> None:
        self._shown, self._latest = shown, latest
        self.offers = cache(self._offers)
        self.wares = cache(self._wares)

    def _offers(self, system: str, setting: Setting) -> list[Offer]:
        return public(offers_in(setting.game(system), setting), self._latest)

    def _wares(self, system: str, setting: Setting) -> dict[Key, Ware]:
        """A description that the GM has reworded since may have said too much, so it is left out."""
        current = {_key(each.definition): each.definition.description for each in self.offers(system, self._shown)}
        wares = {_key(each.definition): _ware(each) for each in self.offers(system, setting)}
        return {
            key: ware if ware.description == current[key] else ware._replace(description=None)
            for key, ware in wares.items()
            if key in current
        }


def armory(view: View, latest: Setting) -> Armory:
    setting = view.setting_history.latest
    catalog = _Catalog(setting, latest)
    offers = {game.system: catalog.offers(game.system, setting) for game in setting.games}
    stocked = {system for system, own in offers.items() if any(each.shelf for each in own)}
    characters = [each for each in map(view.character, _members(view)) if each.role is not acquaintances.ROLE]
    return Armory(
        games={game.title: _wares(offers[game.system]) for game in _games(setting, characters) if offers[game.system]},
        outfitted=frozenset(each.stream for each in characters),
        choosers=frozenset(each.stream for each in characters if _is_playing(each) and each.system in stocked),
        outfit_of=partial(_outfit, view, catalog, offers),
        typed_texts=frozenset(texts_in([each.definition for own in offers.values() for each in own])),
    )


def _members(view: View) -> Iterator[str]:
    return (each for each in view.streams() if view.game_of(each).role_of(each) is view.game_of(each).member)


def _games(setting: Setting, characters: list[Character]) -> list[Game[Any]]:
    """The games that the party plays. Before anyone has joined, those that the GM has written a catalog for."""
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


def _is_playing(character: Character) -> bool:
    return character.status in (Status.ACTIVE, Status.PENDING) and not character.npc


def _outfit(view: View, catalog: _Catalog, offers: dict[str, list[Offer]], stream: str) -> Outfit:
    moments: dict[int | None, Moment] = {each.number: Moment(each.date, each.number) for each in view.sessions}
    moments[None] = view.moment
    stages = dict(zip(moments, view.through(stream, view.entries(stream), moments.values()), strict=True))
    now = stages[None]
    choices = options(now, offers[now.system]) if _is_playing(now) else {}
    return Outfit(now.game.title, means_of(now), _held(stages, catalog), choices)


def _held(stages: dict[int | None, Character], catalog: _Catalog) -> list[Held]:
    """What the character has or once had, in the catalog's order."""
    sessions: dict[tuple[Key, Ware], list[int | None]] = defaultdict(list)
    for session, then in stages.items():
        wares = catalog.wares(then.system, then.setting) if then.status and then.role is not acquaintances.ROLE else {}
        for key in _keys_held_by(then) & wares.keys() if wares else ():
            sessions[key, wares[key]].append(session)
    order = {key: index for index, key in enumerate(catalog.wares(stages[None].system, stages[None].setting))}
    return [Held(ware, sessions[key, ware]) for key, ware in sorted(sessions, key=lambda pair: order[pair[0]])]


def _keys_held_by(character: Character) -> set[Key]:
    offering = character.game.part(Offering)
    items = [defined(character, each.name) for each in character.inventory.values() if each.quantity]
    return {_key(each) for each in (*items, *(offering.held_by(character) if offering else ())) if each}


def _key(definition: Definition) -> Key:
    return definition.table, key_of(definition.name)


def _wares(offers: Iterable[Offer]) -> Wares:
    wares = defaultdict(list)
    for offer in offers:
        wares[offer.heading].append(_ware(offer))
    return dict(wares)


def _ware(offer: Offer) -> Ware:
    figures = tuple(str(each) for each in offer.figures if each)
    return Ware(offer.definition.name, offer.shelf, offer.price, figures, offer.definition.description)
