"""What a character could take now. Each offer is tried against the rules that would judge it, and none is kept."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import copy
from typing import Any, NamedTuple

from ledger.events import Event
from projections.basics.violations import Violation
from projections.basics.wording import in_units
from projections.engine.character import Character
from projections.engine.game import Game, WrongGame
from projections.engine.setting import Setting
from projections.mechanics.offers import Offer, Offering, Price, Shelf

NO_PRICE = Violation("no-price", "The catalog gives no price.")


class Choice(NamedTuple):
    name: str
    heading: str
    price: Price | None
    violations: list[Violation]
    # Whether it is blocked now, but would be allowed with or just after a level-up that could be made now.
    comes_with_next_level: bool
    # That level-up must take one of these classes. It is empty if any will do.
    needs_class: list[str]
    is_secret: bool

    @property
    def blocked_by(self) -> list[str]:
        return list(dict.fromkeys(violation.rule for violation in self.violations))


class Sorted(NamedTuple):
    """One shelf, sorted into what is open now, what comes with the next level, and what is blocked."""

    open: list[Choice]
    with_next_level: list[Choice]
    # Those that are blocked in just the same way stand together.
    blocked: list[list[Choice]]
    known: list[Choice]


def options_of(character: Character, latest: Setting, *, with_secrets: bool = False) -> dict[Shelf, list[Choice]]:
    if character.role is not character.game.member:
        raise WrongGame(character.name, character.role, character.game, "has no options")
    offers = offers_in(character.game, character.setting)
    return options(character, offers if with_secrets else public(offers, latest), latest)


def means_of(character: Character) -> list[str]:
    return [
        in_units(character.game.shown(each.name, character.total(each.name)), each.name)
        for each in character.game.counters
        if each.is_spent
    ]


def offers_in(game: Game[Any], setting: Setting) -> list[Offer]:
    offering = game.part(Offering)
    return list(offering.offers(game, setting)) if offering else []


def public(offers: Iterable[Offer], latest: Setting) -> list[Offer]:
    return [offer for offer in offers if not _is_secret(offer, latest)]


def _is_secret(offer: Offer, latest: Setting | None) -> bool:
    """Whether it is secret then or now, or needs something that is. Its refusal would give that name away."""
    then = [offer.definition, *filter(None, offer.mentions)]
    now = [latest.find(type(each), each.name) for each in then] if latest else []
    return any(each.secret for each in (*then, *filter(None, now)))


def options(character: Character, offers: list[Offer], latest: Setting | None = None) -> dict[Shelf, list[Choice]]:
    # A rule may ask whether an effect was recorded after the entry that it judges. This one would be the newest.
    trial = copy(character)
    trial.seq = sys.maxsize
    next_levels = dict(_next_levels(trial, offers))
    shelves: dict[Shelf, list[Choice]] = {shelf: [] for shelf in Shelf}
    for offer in offers:
        if not offer.shelf:
            continue
        name, violations = (
            offer.definition.name,
            [NO_PRICE] * (offer.price is None) + _violations(trial, _taking(offer, trial)),
        )
        openers = _openers(offer, next_levels) if violations and offer.price else []
        needs = openers if len(openers) < len(next_levels) else []
        shelves[offer.shelf].append(
            Choice(name, offer.heading, offer.price, violations, bool(openers), needs, _is_secret(offer, latest))
        )
    return shelves


def _next_levels(character: Character, offers: list[Offer]) -> Iterator[tuple[str, Character]]:
    """The character after each level-up that could be made now, by the class that it takes."""
    for offer in offers:
        if offer.with_next_level and not _violations(character, event := offer.with_next_level(character)):
            yield offer.definition.name, copy(character).enact(event)


def _taking(offer: Offer, character: Character) -> Event | None:
    """In some games a class comes only with a level."""
    return offer.event or (offer.with_next_level(character) if offer.with_next_level else None)


def _openers(offer: Offer, next_levels: dict[str, Character]) -> list[str]:
    """The classes that would open this offer. Any will do if the level-up could take the offer itself."""
    if offer.with_next_level and offer.definition.name in next_levels:
        return list(next_levels)
    return [name for name, after in next_levels.items() if offer.event and not _violations(after, offer.event)]


def _violations(character: Character, event: Event | None) -> list[Violation]:
    checks = character.setting.registry.rules(type(character), type(event)).checks if event else ()
    return [violation for check in checks for violation in check(character, event)]


def sorted_out(choices: Iterable[Choice]) -> Sorted:
    shelf, alike = Sorted([], [], [], []), defaultdict(list)
    for choice in choices:
        if not choice.violations:
            shelf.open.append(choice)
        elif choice.comes_with_next_level:
            shelf.with_next_level.append(choice)
        elif "already-known" in choice.blocked_by:
            shelf.known.append(choice)
        else:
            alike[tuple(violation.message for violation in choice.violations)].append(choice)
    return shelf._replace(blocked=list(alike.values()))
