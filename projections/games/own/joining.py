"""Adding and revising a character."""

import re
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import cast

from attrs import evolve, field, frozen

from ledger.errors import InputError
from projections.basics import limits
from projections.basics.advice import BY_NAME, Command, Help, Input, Look, Page, Pairs, see, unfilled
from projections.basics.formulas import symbol_of
from projections.basics.names import key_of, pick
from projections.basics.terms import Term, total
from projections.basics.violations import Violation, Violations, not_enough
from projections.basics.wording import listed, one
from projections.engine.character import Status
from projections.engine.deeds import Decision, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.setting import Setting
from projections.engine.situation import Situation
from projections.games.own.character import OwnCharacter, OwnGame
from projections.games.own.definitions import tables_of
from projections.games.own.events import CharacterAdded, CharacterRevised, ClassLevel
from projections.games.own.levels import class_level, only_class
from projections.games.own.values import Build
from projections.mechanics.counters import Award
from projections.mechanics.party import Who, game_called
from projections.mechanics.status import is_pending, must_be_active, rewrite, told_changes, told_revision
from projections.mechanics.verbs import Choices, Revise, own_choices


class Signed(int):
    """A number that was written with its sign, and so may be a change."""

    def __str__(self) -> str:
        return f"{int(self):+}"


@frozen(kw_only=True)
class AddCharacter(Command):
    name: str
    # Every stat, and the starting amount of any counter.
    numbers: Pairs = field(default=(), metadata=BY_NAME)
    level: int = 1
    player: str | None = None
    npc: bool = False
    game: str | None = None
    # One of each kind.
    origins: Sequence[str] = ()
    # One for each level, in order. The last one fills the remaining levels.
    classes: Sequence[str] = ()
    # What the class's dice showed at each of those levels.
    rolls: Sequence[int] = ()
    pending: bool = False


@frozen
class StatChanges(Choices):
    numbers: Pairs = field(default=(), metadata=BY_NAME)
    origins: Sequence[str] = ()


def add(situation: Situation, command: AddCharacter) -> Decision:
    game = _game_to_join(situation, command.game)
    book = game.book
    given = _named(command.numbers, [*book.stats, *book.counters, *game.coins], "stat or counter")
    if game.money and (coins := given.keys() & game.coins.keys()):
        given[game.money] = sum(given[coin] * game.coins[coin] for coin in coins)
    if missing := {stat: unfilled("N") for stat in book.stats if stat not in given}:
        raise InputError(f"A new {book.noun} needs ", Input(AddCharacter, "numbers", missing), ".")
    counters = {
        name: limits.checked_number(int(given.get(name, start)), name, 0) for name, start in book.counters.items()
    }
    level = limits.checked_number(command.level, "level", 1, limits.LEVEL)
    event = CharacterAdded(
        name=limits.checked_name(command.name),
        system=game.system,
        stats={stat: int(given[stat]) for stat in book.stats},
        counters=counters,
        level=level,
        player=limits.checked_name(command.player) if command.player else None,
        npc=command.npc,
        origins=_first_origins(situation, game, command.origins),
        class_levels=_first_classes(situation, game, command),
    )
    stream = situation.debut_stream(game, event.name)
    return [deed(stream, evolve(event, pending=is_pending(situation, stream, command.pending)))]


def _origins_called(names: Sequence[str], setting: Setting, system: str) -> dict[str, str]:
    """Looks up the origins, and returns their names by kind."""
    origins: dict[str, str] = {}
    for origin in (setting.require(tables_of(system).origin, name) for name in names):
        if (kind := key_of(origin.kind)) in origins:
            raise InputError(f"{origins[kind]} and {origin.name} are each {one(kind)}. Give one of them.")
        origins[kind] = origin.name
    return origins


def _first_origins(situation: Situation, game: OwnGame, names: Sequence[str]) -> dict[str, str]:
    """A new character needs an origin of each kind. An amendment keeps those that it does not replace."""
    replaced, every = situation.previous(CharacterAdded), situation.setting.all(tables_of(game.system).origin)
    kept = replaced.origins if replaced and situation.circumstances.is_amendment else {}
    origins = {**kept, **_origins_called(names, situation.setting, game.system)}
    if kind := next((each.kind for each in every if key_of(each.kind) not in origins), None):
        choices = listed((each.name for each in every if key_of(each.kind) == key_of(kind) and not each.secret), "or")
        give = Input(AddCharacter, "origins", unfilled("NAME"))
        raise InputError(f"A new {game.noun} needs {one(kind)}. Give ", give, f": {choices}.")
    return origins


def _first_classes(situation: Situation, game: OwnGame, command: AddCharacter) -> tuple[ClassLevel, ...]:
    table, replaced = tables_of(game.system).class_, situation.previous(CharacterAdded)
    every = [each.name for each in situation.setting.all(table)]
    if not (every or command.classes):
        if command.rolls:
            raise InputError(f"{game.title} has no classes to roll for. Leave out ", Input(AddCharacter, "rolls"), ".")
        return ()
    for given in ("classes", "rolls"):
        if (count := len(getattr(command, given))) > command.level:
            lead = f"That is {count} {given} at level {command.level}. Give one for each level, or a higher "
            raise InputError(lead, Input(AddCharacter, "level"), ".")
    names = [*command.classes] or [only_class(every, AddCharacter)]
    names += names[-1:] * (command.level - len(names))
    kept = replaced.class_levels[: command.level] if replaced else ()
    return tuple(
        class_level(situation.setting.require(table, name), roll, old)
        for name, roll, old in zip_longest(names, command.rolls, kept)
    )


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
    chosen = own_choices(command.choices, StatChanges)
    given = _named(chosen.numbers, [*book.stats, *book.counters], "stat")
    if counter := next((each for each in given if each in book.counters), None):
        change = given[counter] - (0 if isinstance(given[counter], Signed) else character.total(counter))
        step = Award(Who([character.name]), {symbol_of(counter): change})
        raise InputError(f"{counter} is a counter, so it changes by an award: ", step)
    changes = {stat: int(number) for stat, number in given.items() if _is_a_change(character, stat, number)}
    stats = {stat: int(number) for stat, number in given.items() if stat not in changes}
    player = limits.checked_profile(command.profile).get("player")
    name, player = (text and limits.checked_name(text) for text in (command.name, player))
    origins = _origins_called(chosen.origins, character.setting, character.system)
    event = CharacterRevised(name, stats, player, changes, origins)
    if event == CharacterRevised():
        raise InputError("Say what to change.", *see(Help(Revise)))
    return [deed(character.stream, event)]


def _is_a_change(character: OwnCharacter, stat: str, number: int) -> bool:
    """Whether the number is a change and not a new score. A sign says so, unless the stat can be negative."""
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
    yield from must_be_active(character, Status.PENDING, Status.REJECTED)
    for stat, change in event.changes.items():
        yield from not_enough(character.name, stat, total(character.build.stats.get(stat, ())), -change)


def _profile(event: CharacterAdded | CharacterRevised) -> dict[str, str]:
    return {} if event.player is None else {"player": event.player}


def _scores(stats: Mapping[str, int], seq: int) -> dict[str, tuple[Term, ...]]:
    return {stat: (Term("as written", amount, seq),) for stat, amount in stats.items()}


def _add(character: OwnCharacter, event: CharacterAdded, seq: int) -> None:
    rewrite(character, None, _profile(event))
    class_levels = tuple((each, seq) for each in event.class_levels)
    character.build = Build(event.level, _scores(event.stats, seq), event.origins, class_levels)
    character.counters = event.counters


def _revise(character: OwnCharacter, event: CharacterRevised, seq: int) -> None:
    rewrite(character, event.name, _profile(event))
    stats = {**character.build.stats, **_scores(event.stats, seq)}
    for stat, change in event.changes.items():
        stats[stat] = (*stats.get(stat, ()), Term("revised", change, seq))
    character.build = character.build._replace(stats=stats, origins={**character.build.origins, **event.origins})


def _added(event: CharacterAdded) -> str:
    classes = "/".join(dict.fromkeys(each.class_name for each in event.class_levels))
    what = " ".join([*event.origins.values(), classes]).strip()
    return "joined" + (what and f" as {one(what)}") + (f" at level {event.level:,}" if event.level > 1 else "")


def _first_stats(event: CharacterAdded) -> str | None:
    rolls = listed(str(each.roll) for each in event.class_levels if each.roll is not None)
    scores = [f"{stat} {score:,}" for stat, score in event.stats.items()]
    return ", ".join(scores + [f"{rolls} rolled"] * bool(rolls)) or None


def _revised(event: CharacterRevised) -> str:
    told = told_changes({"player": event.player, **event.origins, **event.stats})
    return told_revision(event.name, told + [f"{stat} ({change:+,})" for stat, change in event.changes.items()])


def _command(event: CharacterAdded | CharacterRevised, deed: Recalled) -> Command:
    if isinstance(event, CharacterRevised):
        numbers = [*event.stats.items(), *((stat, Signed(change)) for stat, change in event.changes.items())]
        return Revise(deed.name, event.name, _profile(event), choices=[StatChanges(numbers, [*event.origins.values()])])
    numbers = [*event.stats.items(), *event.counters.items()]
    classes = [each.class_name for each in event.class_levels]
    while len(classes) > 1 and classes[-1] == classes[-2]:
        classes.pop()
    return AddCharacter(
        name=event.name,
        numbers=numbers,
        level=event.level,
        player=event.player,
        npc=event.npc,
        game=event.system,
        origins=[*event.origins.values()],
        classes=classes,
        pending=event.pending,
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
