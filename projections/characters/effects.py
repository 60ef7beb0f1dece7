"""Conditions, blessings, titles and skills, on a character of any game."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from ledger.advice import Option, Step
from ledger.errors import InputError
from ledger.events.character import EffectAdded, EffectEnded
from projections.characters.character import SHARED_RULES, Character
from projections.characters.party import Who, gather
from projections.characters.status import must_be_active
from projections.characters.values import Effect, running
from projections.recording.deeds import Deed, deed
from projections.recording.draft import Draft
from projections.rules import limits
from projections.rules.findings import Breach, Breaches
from projections.words.names import key_of, pick
from projections.words.sentences import step_of, tell
from projections.words.wording import listed, signed


def add(
    draft: Draft,
    who: Who,
    name: str,
    modifiers: Sequence[tuple[str, int]] = (),
    until: date | None = None,
    secret: bool = False,
) -> list[Deed]:
    party = gather(draft, who)
    if until and until < party[0].date:
        raise InputError(
            f"The effect would end on {until}, before it begins on {party[0].date}. Check ", Option("until"), "."
        )
    name = limits.checked_name(name)
    return [deed(each.stream, EffectAdded(name, _modifiers(each, modifiers), until, secret)) for each in party]


def _modifiers(character: Character, given: Iterable[tuple[str, int]]) -> dict[str, int]:
    modifiers: dict[str, int] = {}
    for text, amount in given:
        key = pick(text, character.game.modifier_keys, "modifier")
        modifiers[key] = modifiers.get(key, 0) + limits.checked_number(amount, "modifier")
    return modifiers


def end(draft: Draft, who: Who, name: str) -> list[Deed]:
    """Of those who were not named one by one, only whoever is under it."""
    party = gather(draft, who)
    named = {listing.stream for listing in draft.find_each(list(who.names))}
    name = pick(
        name,
        dict.fromkeys(effect.name for each in party for effect in each.effects),
        f"effect on {listed((each.name for each in party), 'or')}",
    )
    bearers = [each for each in party if each.stream in named or _is_under(each, name)]
    return [deed(each.stream, EffectEnded(name)) for each in bearers or party]


def _is_under(character: Character, name: str) -> bool:
    return any(key_of(each.name) == key_of(name) for each in running(character.effects, character.date))


@SHARED_RULES.check
def _can_add(character: Character, event: EffectAdded) -> Breaches:
    return must_be_active(character)


@SHARED_RULES.check
def _can_end(character: Character, event: EffectEnded) -> Breaches:
    yield from must_be_active(character)
    if not _is_under(character, event.name):
        yield Breach("no-effect", f"{character.name} is not under {event.name} on {character.date}.")


@SHARED_RULES.apply
def _add(character: Character, event: EffectAdded, seq: int) -> None:
    effect = Effect(event.name, event.modifiers, event.until, event.secret, seq)
    character.effects = (*_others(character, event.name), effect)


@SHARED_RULES.apply
def _end(character: Character, event: EffectEnded, seq: int) -> None:
    character.effects = _others(character, event.name)


def _others(character: Character, name: str) -> tuple[Effect, ...]:
    """An effect never stacks with itself: adding it again renews it."""
    return tuple(each for each in running(character.effects, character.date) if key_of(each.name) != key_of(name))


def describe(modifiers: Mapping[str, int], until: date | None, secret: bool) -> str:
    return ", ".join(filter(None, [signed(modifiers), f"through {until}" if until else "", "secret" if secret else ""]))


class Running(NamedTuple):
    name: str
    until: str | None
    modifiers: Mapping[str, int]
    secret: bool
    details: str


def on_sheet(character: Character) -> list[Running]:
    return [
        Running(name, until.isoformat() if until else None, modifiers, secret, describe(modifiers, until, secret))
        for name, modifiers, until, secret, _ in running(character.effects, character.date)
    ]


@tell.register
def _added(event: EffectAdded) -> str:
    details = describe(event.modifiers, event.until, event.secret)
    return f"gained the effect {event.name}" + (f" ({details})" if details else "")


@tell.register
def _ended(event: EffectEnded) -> str:
    return f"lost the effect {event.name}"


@step_of.register
def _step(event: EffectAdded | EffectEnded) -> Step:
    if isinstance(event, EffectEnded):
        return Step("effect end", event.name)
    return Step("effect add", event.name, mod=event.modifiers, until=event.until, secret=event.secret)
