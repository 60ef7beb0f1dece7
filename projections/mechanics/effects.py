"""Conditions, blessings, titles and skills, on a character of any game."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from attrs import evolve, field, frozen

from ledger.errors import InputError
from ledger.events.character import EffectAdded, EffectEnded
from projections.basics import limits, wording
from projections.basics.advice import BY_NAME, Command, Input, Pairs, given_in
from projections.basics.layout import Fact, Facts
from projections.basics.names import as_spelled, key_of, match, pick, pick_by_words
from projections.basics.violations import Violation, Violations
from projections.basics.wording import counted, listed, signed
from projections.engine.character import Character
from projections.engine.clock import SET_IT, Reading
from projections.engine.deeds import Decision, Notice, deed
from projections.engine.game import Game
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.engine.values import Effect, running
from projections.mechanics.definitions import Bestowed, EffectKind, effects_of
from projections.mechanics.figures import Reckoning
from projections.mechanics.party import Who, gather, says_everyone
from projections.mechanics.status import must_be_active


class Terms(NamedTuple):
    """What an effect does, for how long, and who knows of it."""

    modifiers: Pairs = ()
    until: date | None = None
    secret: bool = False
    turns: int | None = None
    each_turn: Pairs = ()
    days: int | None = None
    skips_turns: bool = False
    absorbs: Pairs = ()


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
    skips_turns: bool
    absorbs: Mapping[str, int]


@frozen
class AddEffect(Command):
    who: Who
    effect: str
    modifiers: Pairs = field(default=(), metadata=BY_NAME)
    until: date | None = None
    secret: bool = False
    turns: int | None = None
    each_turn: Pairs = field(default=(), metadata=BY_NAME)
    days: int | None = None
    skips_turns: bool = False
    absorbs: Pairs = field(default=(), metadata=BY_NAME)


@frozen
class EndEffect(Command):
    who: Who
    effect: str


def add(situation: Situation, command: AddEffect) -> Decision:
    """What is not typed is as the catalog has it, worked out with the bearer's own numbers."""
    if command.days is not None:
        days_from_today(situation, command.days)
    typed = {key: value for key, value in given_in(command).items() if key in Terms._fields}
    for each in (yield from gather(situation, command.who)):
        _require_turns(situation, each.game, typed)
        name, terms, reckoning = command.effect, Terms(), Reckoning(each, command.effect)
        if kind := each.setting.find(effects_of(each.system), name):
            kind = evolve(kind, turns=command.turns or kind.turns, days=command.days or kind.days)
            reckoning.roll = reckoning.dice_in(kind.figures.values()).roll()
            name, terms = kind.name, terms_of(kind, each.game, reckoning)
        event = added_to(each, name, _over(terms, typed))
        yield deed(each.stream, evolve(event, working=reckoning.working()))


def _over(terms: Terms, typed: Mapping[str, Any]) -> Terms:
    """Of the modifiers and pools, only those that are typed change."""
    merged = dict(typed)
    for key in typed.keys() & {"modifiers", "each_turn", "absorbs"}:
        named = [name for name, _ in typed[key]]
        merged[key] = [*(pair for pair in getattr(terms, key) if not match(pair[0], named)), *typed[key]]
    return terms._replace(**merged)


def _require_turns(situation: Situation, game: Game[Any], typed: Mapping[str, Any]) -> None:
    replaced = situation.previous(EffectAdded)
    for key in ("turns", "each_turn", "skips_turns"):
        if key in typed and not game.has_fights and not getattr(replaced, key, None):
            why = f" would never act, since {game.title} has no fights and so no turns. To end it in time, give "
            raise InputError(
                Input(AddEffect, key), why, Input(AddEffect, "until"), " or ", Input(AddEffect, "days"), "."
            )


def terms_of(effect: Bestowed, game: Game[Any], reckoning: Reckoning) -> Terms:
    absorbs = reckoning.amounts(as_spelled(effect.absorbs, game.pools), least=1)
    return Terms(
        modifiers=[*reckoning.amounts(as_spelled(effect.modifiers, game.modifier_keys)).items()],
        secret=isinstance(effect, EffectKind) and effect.secret,
        turns=effect.turns and reckoning.amount("turns", effect.turns, least=1),
        each_turn=[*reckoning.amounts(as_spelled(effect.each_turn, game.pools)).items()],
        days=effect.days and reckoning.amount("days", effect.days, least=1),
        skips_turns=effect.skips_turns,
        absorbs=[*absorbs.items()],
    )


def days_from_today(situation: Situation, days: int) -> Reading:
    clock = situation.campaign.setting_history.clock_or_blank
    if (day := clock.day_at(situation.position())) is None:
        raise InputError(f"The story's clock is not set on {situation.position()[0]}. ", *SET_IT)
    return clock.reading(day + limits.checked_number(days, "number of days", 1))


def added_to(character: Character, name: str, terms: Terms) -> EffectAdded:
    """One that is renewed keeps what it does unless that is given again, and stays secret if it was."""
    if terms.until and terms.until < character.date:
        message = f"The effect would end on {terms.until}, before it begins on {character.date}. Check "
        raise InputError(message, Input(AddEffect, "until"), ".")
    old = character.effect_called(name) or Effect(limits.checked_name(name), {}, None, False, 0)
    return EffectAdded(
        name=old.name,
        modifiers=_summed(terms.modifiers, character.game.modifier_keys, "modifier") or old.modifiers,
        until=terms.until,
        secret=terms.secret or old.secret,
        turns=None if terms.turns is None else limits.checked_number(terms.turns, "number of turns", 1),
        each_turn=_summed(terms.each_turn, character.game.pools, "pool") or old.each_turn,
        days=terms.days,
        skips_turns=terms.skips_turns or old.skips_turns,
        absorbs=_summed(terms.absorbs, character.game.pools, "pool", least=1) or old.absorbs,
    )


def _summed(given: Pairs, keys: Sequence[str], noun: str, least: int = -limits.AMOUNT) -> dict[str, int]:
    sums: dict[str, int] = {}
    for text, amount in given:
        key = pick(text, keys, noun)
        sums[key] = sums.get(key, 0) + limits.checked_number(amount, "amount", least)
    return sums


def end(situation: Situation, command: EndEffect) -> Decision:
    """Somebody who was named must be under it. Of the rest, it ends for those who are."""
    party = yield from gather(situation, command.who)
    if key_of(command.effect) == "all" and not any(each.effect_called("all") for each in party):
        yield from (deed(each.stream, EffectEnded(effect.name)) for each in party for effect in on_sheet(each))
        yield from [Notice("There is no effect to end.")] * (not any(map(on_sheet, party)))
        return
    names = () if says_everyone(situation, command.who.names) else command.who.names
    named = {situation.find(name).stream for name in names}
    name = known_effect(party, command.effect)
    bearers = [each for each in party if each.stream in named or each.effect_called(name)]
    for each in bearers or party:
        yield deed(each.stream, EffectEnded(name))


def known_effect(party: Sequence[Character], text: str) -> str:
    names = dict.fromkeys(effect.name for each in party for effect in each.effects)
    whom = listed(each.name for each in party)
    return pick_by_words(text, names, "effect", f"In force on {whom}: {listed(names) or 'nothing'}.")


def must_be_under(character: Character, name: str) -> Violations:
    if not character.effect_called(name):
        yield Violation("no-effect", f"{character.name} is not under {name} on {character.date}.")


def _can_add(character: Character, event: EffectAdded) -> Violations:
    return must_be_active(character)


def _can_end(character: Character, event: EffectEnded) -> Violations:
    yield from must_be_active(character)
    yield from must_be_under(character, event.name)


def _add(character: Character, event: EffectAdded, seq: int) -> None:
    """An effect never stacks with itself: adding it again renews it."""
    old = character.effect_called(event.name)
    secret = event.secret or bool(old and old.secret)
    effect = Effect(event.name, event.modifiers, event.until, secret, seq, event.turns, event.each_turn, event.days)
    effect = effect._replace(skips_turns=event.skips_turns, absorbs=event.absorbs)
    character.effects = (*_others(character, event.name), effect)


def _end(character: Character, event: EffectEnded, seq: int) -> None:
    character.effects = _others(character, event.name)


def _others(character: Character, name: str) -> tuple[Effect, ...]:
    return tuple(each for each in running(character.effects, character.date) if key_of(each.name) != key_of(name))


def made_public(effect: Effect, days_left: int | None = None) -> EffectAdded:
    """The event that would give the effect as it now stands, with nothing secret."""
    lasting = effect.until, False, effect.turns, effect.each_turn, days_left
    return EffectAdded(effect.name, effect.modifiers, *lasting, effect.skips_turns, effect.absorbs)


def describe(effect: Effect | EffectAdded) -> str:
    parts = [
        signed(effect.modifiers),
        effect.each_turn and f"{signed(effect.each_turn)} each turn",
        effect.skips_turns and "skips turns",
        effect.absorbs and f"absorbs {wording.amounts(effect.absorbs)}",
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
            skips_turns=each.skips_turns,
            absorbs=each.absorbs,
        )
        for each in running(character.effects, character.date)
    ]


def effects_row(effects: Iterable[Running]) -> Facts:
    return Facts("Effects", [Fact(each.name, None, f"effects.{each.name}", each.details) for each in effects])


def _added(event: EffectAdded) -> str:
    return f"gained the effect {event.name}" + (f" ({details})" if (details := describe(event)) else "")


def _working(event: EffectAdded) -> str | None:
    return event.working


def _ended(event: EffectEnded) -> str:
    return f"lost the effect {event.name}"


def _command(event: EffectAdded | EffectEnded, deed: Recalled) -> Command:
    if isinstance(event, EffectEnded):
        return EndEffect(Who([deed.name]), event.name)
    modifiers, each_turn = [*event.modifiers.items()], [*event.each_turn.items()]
    absorbs = [pair for pair in event.absorbs.items() if pair[1]]
    terms = Terms(modifiers, event.until, event.secret, event.turns, each_turn, event.days, event.skips_turns, absorbs)
    return AddEffect(Who([deed.name]), event.name, *terms)


SUBJECT = Subject(
    events=[EffectAdded, EffectEnded],
    handlers=[add, end],
    checks=[_can_add, _can_end],
    applies=[_add, _end],
    sentences=[_added, _ended],
    workings=[_working],
    commands=[_command],
)
