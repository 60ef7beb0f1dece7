"""Conditions, blessings, titles and skills, on a character of any game."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from ledger.advice import Option, Step
from ledger.errors import InputError
from ledger.events.character import EffectAdded, EffectEnded
from projections.basics import limits
from projections.basics.names import key_of, pick
from projections.basics.violations import Violation, Violations
from projections.basics.wording import counted, listed, signed
from projections.engine.character import SHARED_RULES, Character
from projections.engine.deeds import Deed, deed
from projections.engine.draft import Draft
from projections.engine.sentences import step_of, tell
from projections.engine.values import Effect, running
from projections.mechanics.party import Who, gather
from projections.mechanics.status import must_be_active

Pairs = Sequence[tuple[str, int]]


class Terms(NamedTuple):
    """What an effect does, for how long, and who knows of it."""

    modifiers: Pairs = ()
    until: date | None = None
    secret: bool = False
    turns: int | None = None
    each_turn: Pairs = ()
    days: int | None = None


class Running(NamedTuple):
    """An effect as a sheet shows it."""

    name: str
    until: str | None
    modifiers: Mapping[str, int]
    secret: bool
    details: str
    turns: int | None
    each_turn: Mapping[str, int]
    days: int | None
    ends: str | None


def add(
    draft: Draft,
    who: Who,
    name: str,
    modifiers: Pairs = (),
    until: date | None = None,
    secret: bool = False,
    turns: int | None = None,
    each_turn: Pairs = (),
    days: int | None = None,
) -> list[Deed]:
    if days is not None:
        from projections.story.timekeeping import days_from_today

        days_from_today(draft, days)
    terms = Terms(modifiers, until, secret, turns, each_turn, days)
    return [deed(each.stream, added_to(each, name, terms)) for each in gather(draft, who)]


def added_to(character: Character, name: str, terms: Terms) -> EffectAdded:
    """One that is renewed keeps what it does unless that is given again, and stays secret if it was."""
    if terms.until and terms.until < character.date:
        message = f"The effect would end on {terms.until}, before it begins on {character.date}. Check "
        raise InputError(message, Option("until"), ".")
    old = character.effect_called(name) or Effect(limits.checked_name(name), {}, None, False, 0)
    return EffectAdded(
        name=old.name,
        modifiers=_summed(terms.modifiers, character.game.modifier_keys, "modifier") or old.modifiers,
        until=terms.until,
        secret=terms.secret or old.secret,
        turns=None if terms.turns is None else limits.checked_number(terms.turns, "number of turns", 1),
        each_turn=_summed(terms.each_turn, character.game.pools, "pool") or old.each_turn,
        days=terms.days,
    )


def _summed(given: Pairs, keys: Sequence[str], noun: str) -> dict[str, int]:
    sums: dict[str, int] = {}
    for text, amount in given:
        key = pick(text, keys, noun)
        sums[key] = sums.get(key, 0) + limits.checked_number(amount, "amount")
    return sums


def end(draft: Draft, who: Who, name: str) -> list[Deed]:
    """Of those who were not named one by one, only whoever is under it."""
    party, named = gather(draft, who), {listing.stream for listing in draft.find_each(list(who.names))}
    name = known_effect(party, name)
    bearers = [each for each in party if each.stream in named or each.effect_called(name)]
    return [deed(each.stream, EffectEnded(name)) for each in bearers or party]


def known_effect(party: Sequence[Character], text: str) -> str:
    names = dict.fromkeys(effect.name for each in party for effect in each.effects)
    return pick(text, names, f"effect on {listed((each.name for each in party), 'or')}")


def must_be_under(character: Character, name: str) -> Violations:
    if not character.effect_called(name):
        yield Violation("no-effect", f"{character.name} is not under {name} on {character.date}.")


@SHARED_RULES.check
def _can_add(character: Character, event: EffectAdded) -> Violations:
    return must_be_active(character)


@SHARED_RULES.check
def _can_end(character: Character, event: EffectEnded) -> Violations:
    yield from must_be_active(character)
    yield from must_be_under(character, event.name)


@SHARED_RULES.apply
def _add(character: Character, event: EffectAdded, seq: int) -> None:
    """An effect never stacks with itself: adding it again renews it."""
    old = character.effect_called(event.name)
    secret = event.secret or bool(old and old.secret)
    effect = Effect(event.name, event.modifiers, event.until, secret, seq, event.turns, event.each_turn, event.days)
    character.effects = (*_others(character, event.name), effect)


@SHARED_RULES.apply
def _end(character: Character, event: EffectEnded, seq: int) -> None:
    character.effects = _others(character, event.name)


def _others(character: Character, name: str) -> tuple[Effect, ...]:
    return tuple(each for each in running(character.effects, character.date) if key_of(each.name) != key_of(name))


def made_public(effect: Effect, days_left: int | None = None) -> EffectAdded:
    """The event that would give the effect as it now stands, with nothing secret."""
    return EffectAdded(effect.name, effect.modifiers, effect.until, False, effect.turns, effect.each_turn, days_left)


def describe(effect: Effect | EffectAdded) -> str:
    parts = [
        signed(effect.modifiers),
        effect.each_turn and f"{signed(effect.each_turn)} each turn",
        effect.turns and counted(effect.turns, "turn"),
        f"until {effect.ends}"
        if isinstance(effect, Effect) and effect.ends
        else effect.days and counted(effect.days, "day"),
        effect.until and f"through {effect.until}",
        effect.secret and "secret",
    ]
    return ", ".join(part for part in parts if isinstance(part, str) and part)


def on_sheet(character: Character) -> list[Running]:
    return [
        Running(
            name=each.name,
            until=each.until.isoformat() if each.until else None,
            modifiers=each.modifiers,
            secret=each.secret,
            details=describe(each),
            turns=each.turns,
            each_turn=each.each_turn,
            days=each.days,
            ends=each.ends,
        )
        for each in running(character.effects, character.date)
    ]


@tell.register
def _added(event: EffectAdded) -> str:
    return f"gained the effect {event.name}" + (f" ({details})" if (details := describe(event)) else "")


@tell.register
def _ended(event: EffectEnded) -> str:
    return f"lost the effect {event.name}"


@step_of.register
def _step(event: EffectAdded | EffectEnded) -> Step:
    if isinstance(event, EffectEnded):
        return Step("effect end", event.name)
    return Step(
        "effect add",
        event.name,
        mod=event.modifiers,
        until=event.until,
        secret=event.secret,
        turns=event.turns,
        each_turn=event.each_turn,
        days=event.days,
    )
