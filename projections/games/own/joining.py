"""Adding and revising a character."""

import re
from collections.abc import Mapping, Sequence
from typing import cast

from attrs import field, frozen

from ledger.errors import InputError
from projections.basics import limits
from projections.basics.advice import BY_NAME, Command, Help, Input, Look, Page, Pairs, see, unfilled
from projections.basics.formulas import symbol_of
from projections.basics.names import pick
from projections.basics.terms import Term, total
from projections.basics.violations import Violation, Violations, not_enough
from projections.basics.wording import listed, one
from projections.engine.deeds import Decision, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.games.own.character import OwnCharacter, OwnGame
from projections.games.own.events import CharacterAdded, CharacterRevised
from projections.games.own.values import Build
from projections.mechanics.counters import Award
from projections.mechanics.party import Who, game_called
from projections.mechanics.status import must_be_active, rewrite, told_revision
from projections.mechanics.verbs import Choices, Revise, own_choices


class Signed(int):
    """A number that was written with its sign, and so may be a change."""

    def __str__(self) -> str:
        return f"{int(self):+}"


@frozen(kw_only=True)
class AddCharacter(Command):
    name: str
    # Every stat, and any counter that is carried in.
    numbers: Pairs = field(default=(), metadata=BY_NAME)
    level: int = 1
    player: str | None = None
    npc: bool = False
    game: str | None = None


@frozen
class StatChanges(Choices):
    numbers: Pairs = field(default=(), metadata=BY_NAME)


def add(situation: Situation, command: AddCharacter) -> Decision:
    game = _game_to_join(situation, command.game)
    book, given = game.book, _named(command.numbers, [*game.book.stats, *game.book.counters], "stat or counter")
    if missing := {stat: unfilled("N") for stat in book.stats if stat not in given}:
        raise InputError(f"A new {book.noun} needs ", Input(AddCharacter, "numbers", missing), ".")
    counters = {
        name: limits.checked_number(int(given.get(name, start)), name, 0) for name, start in book.counters.items()
    }
    event = CharacterAdded(
        name=limits.checked_name(command.name),
        system=game.system,
        stats={stat: int(given[stat]) for stat in book.stats},
        counters=counters,
        level=limits.checked_number(command.level, "level", 1, limits.LEVEL),
        player=limits.checked_name(command.player) if command.player else None,
        npc=command.npc,
    )
    return [deed(situation.debut_stream(game, event.name), event)]


def _game_to_join(situation: Situation, name: str | None) -> OwnGame:
    if name is not None:
        if not isinstance(game := game_called(situation, name), OwnGame):
            raise InputError(f"To add {one(game.noun)} of {game.title}, use ", game.joining, ".")
        return game
    setting = situation.setting
    for known in (setting, situation.campaign.setting_history.latest):
        if len(systems := [system for system in known.systems if system not in known.registry.games.printed]) > 1:
            raise InputError(
                "Say which game, with ", Input(AddCharacter, "game", unfilled("GAME")), f": {listed(systems, 'or')}."
            )
        if systems:
            return cast(OwnGame, setting.game(systems[0]))
    raise InputError(
        "This campaign has no game of your own. Start one with ", Look(Page.GAME_TEMPLATE, unfilled("FILE")), "."
    )


def _named(numbers: Pairs, names: Sequence[str], noun: str) -> dict[str, int]:
    by_symbol, named = {symbol_of(name): name for name in names}, {}
    for text, number in numbers:
        if "=" in text:
            each = re.split(r"(?<=[0-9])[,; ]+(?=[^\W\d])", f"{text}={number}")
            raise InputError("Give one at a time: ", Input(AddCharacter, "numbers", each), ".")
        if (name := by_symbol.get(symbol_of(text)) or pick(text, names, noun)) in named:
            raise InputError(f"{name} is set twice. Set it once.")
        limits.checked_number(int(number) if isinstance(number, Signed) else number, name)
        named[name] = number
    return named


def revise(situation: Situation, command: Revise) -> Decision:
    character: OwnCharacter = situation.character(command.character)
    book = character.book
    given = _named(own_choices(command.choices, StatChanges).numbers, [*book.stats, *book.counters], "stat")
    if counter := next((each for each in given if each in book.counters), None):
        change = given[counter] - (0 if isinstance(given[counter], Signed) else character.total(counter))
        step = Award(Who([character.name]), {symbol_of(counter): change})
        raise InputError(f"{counter} is a counter, so it changes by an award: ", step)
    changes = {stat: int(number) for stat, number in given.items() if _is_a_change(character, stat, number)}
    stats = {stat: int(number) for stat, number in given.items() if stat not in changes}
    player = limits.checked_profile(command.profile).get("player")
    event = CharacterRevised(
        command.name and limits.checked_name(command.name), stats, player and limits.checked_name(player), changes
    )
    if event == CharacterRevised():
        raise InputError("Say what to change.", *see(Help(Revise)))
    return [deed(character.stream, event)]


def _is_a_change(character: OwnCharacter, stat: str, number: int) -> bool:
    """A sign makes it one, except where scores themselves are written with a sign."""
    if not isinstance(number, Signed) or stat not in character.build.stats:
        return False
    changed = limits.checked_number(total(character.build.stats[stat]) + number, stat)
    if character.book.stats[stat][0] >= 0:
        limits.checked_number(changed, f"new {stat}", 0)
        return True
    if number > 0 and changed != number:
        exactly, more = (Input(AddCharacter, "numbers", {stat: each}) for each in (int(number), changed))
        raise InputError(f"{stat} {number:+} could be the score or a gain. Give ", exactly, " or ", more, ".")
    return False


def _starts_within_bounds(character: OwnCharacter, event: CharacterAdded) -> Violations:
    for stat, (lowest, highest) in character.book.stats.items():
        if not lowest <= (score := event.stats.get(stat, lowest)) <= highest:
            message = f"{event.name} has {stat} {score:,}, and it starts from {lowest:,} to {highest:,}."
            yield Violation("starting-range", message, size=max(lowest - score, score - highest))


def _can_revise(character: OwnCharacter, event: CharacterRevised) -> Violations:
    yield from must_be_active(character)
    for stat, change in event.changes.items():
        yield from not_enough(character.name, stat, total(character.build.stats.get(stat, ())), -change)


def _profile(event: CharacterAdded | CharacterRevised) -> dict[str, str]:
    return {} if event.player is None else {"player": event.player}


def _scores(stats: Mapping[str, int], seq: int) -> dict[str, tuple[Term, ...]]:
    return {stat: (Term("as written", amount, seq),) for stat, amount in stats.items()}


def _add(character: OwnCharacter, event: CharacterAdded, seq: int) -> None:
    rewrite(character, None, _profile(event))
    character.build, character.counters = Build(event.level, _scores(event.stats, seq)), event.counters


def _revise(character: OwnCharacter, event: CharacterRevised, seq: int) -> None:
    rewrite(character, event.name, _profile(event))
    stats = {**character.build.stats, **_scores(event.stats, seq)}
    for stat, change in event.changes.items():
        stats[stat] = (*stats.get(stat, ()), Term("revised", change, seq))
    character.build = character.build._replace(stats=stats)


def _added(event: CharacterAdded) -> str:
    return "joined" + (f" at level {event.level:,}" if event.level > 1 else "")


def _first_stats(event: CharacterAdded) -> str | None:
    return ", ".join(f"{stat} {score:,}" for stat, score in event.stats.items()) or None


def _revised(event: CharacterRevised) -> str:
    changed = {"player": event.player, **event.stats}
    told = [f"{key} (now {'none' if new == '' else new})" for key, new in changed.items() if new is not None]
    return told_revision(event.name, told + [f"{stat} ({change:+,})" for stat, change in event.changes.items()])


def _command(event: CharacterAdded | CharacterRevised, deed: Recalled) -> Command:
    if isinstance(event, CharacterRevised):
        numbers = [*event.stats.items(), *((stat, Signed(change)) for stat, change in event.changes.items())]
        return Revise(deed.name, event.name, _profile(event), choices=[StatChanges(numbers)])
    numbers = [*event.stats.items(), *event.counters.items()]
    return AddCharacter(
        name=event.name, numbers=numbers, level=event.level, player=event.player, npc=event.npc, game=event.system
    )


SUBJECT = Subject(
    events=[CharacterAdded, CharacterRevised],
    handlers=[add],
    checks=[_starts_within_bounds, _can_revise],
    applies=[_add, _revise],
    sentences=[_added, _revised],
    workings=[_first_stats],
    commands=[_command],
)
