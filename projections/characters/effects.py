"""Conditions, blessings, titles and skills, on a character of any game."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from ledger.errors import InputError
from ledger.events.character import EffectAdded, EffectEnded
from projections.characters.status import must_be_active
from projections.characters.terms import Effect, running
from projections.games.game import Character, Fields, Rules, game_of
from projections.rules.findings import Breach, Breaches
from projections.words.names import key_of, pick
from projections.words.sentences import tell
from projections.words.wording import signed


def add(
    character: Character, name: str, mods: Iterable[tuple[str, int]], until: date | None, secret: bool
) -> EffectAdded:
    if until and until < character.date:
        raise InputError(f"The effect would end on {until}, before it begins on {character.date}. Check --until.")
    modifiers: dict[str, int] = {}
    for text, amount in mods:
        key = pick(text, game_of(character.stream).modifier_keys, "modifier")
        modifiers[key] = modifiers.get(key, 0) + amount
    return EffectAdded(name, modifiers, until, secret)


def end(character: Character, name: str) -> EffectEnded:
    return EffectEnded(pick(name, [effect.name for effect in character.effects], f"effect on {character.name}"))


def register(rules: Rules[Any]) -> None:
    rules.check(_can_add)
    rules.check(_can_end)
    rules.apply(_add)
    rules.apply(_end)


def _can_add(character: Character, event: EffectAdded) -> Breaches:
    return must_be_active(character)


def _can_end(character: Character, event: EffectEnded) -> Breaches:
    yield from must_be_active(character)
    if len(_others(character, event.name)) == len(running(character.effects, character.date)):
        yield Breach("no-effect", f"{character.name} is not under {event.name} on {character.date}.")


def _add(character: Character, event: EffectAdded, seq: int) -> None:
    effect = Effect(event.name, event.modifiers, event.until, event.secret, seq)
    character.effects = (*_others(character, event.name), effect)


def _end(character: Character, event: EffectEnded, seq: int) -> None:
    character.effects = _others(character, event.name)


def _others(character: Character, name: str) -> tuple[Effect, ...]:
    """An effect never stacks with itself: adding it again renews it."""
    return tuple(each for each in running(character.effects, character.date) if key_of(each.name) != key_of(name))


def describe(modifiers: Mapping[str, int], until: date | None, secret: bool) -> str:
    return ", ".join(filter(None, [signed(modifiers), f"through {until}" if until else "", "secret" if secret else ""]))


def on_sheet(character: Character) -> list[dict[str, Any]]:
    return [
        {
            "name": effect.name,
            "until": effect.until and effect.until.isoformat(),
            "modifiers": dict(effect.modifiers),
            "secret": effect.secret,
            "details": describe(effect.modifiers, effect.until, effect.secret),
        }
        for effect in running(character.effects, character.date)
    ]


def as_fields(character: Character) -> Fields:
    return {f"effects.{effect['name']}": effect["details"] or True for effect in on_sheet(character)}


@tell.register
def _added(event: EffectAdded) -> str:
    details = describe(event.modifiers, event.until, event.secret)
    return f"gained the effect {event.name}" + (f" ({details})" if details else "")


@tell.register
def _ended(event: EffectEnded) -> str:
    return f"lost the effect {event.name}"
