"""The commands that every game has in its own way. The character's game decides which way."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeVar, cast

from attrs import evolve, field, frozen

from ledger.by_fields import ByFields
from ledger.errors import InputError
from ledger.events import EMPTY
from projections.basics.advice import Command, Help, Input, Named, given_in, see
from projections.basics.wording import one
from projections.engine.deeds import Decision, Notice
from projections.engine.game import only_a_stash
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.engine.streams import is_stash, system_of
from projections.mechanics.party import Who, a_few, gather

C = TypeVar("C", bound="Choices")


class Choices(ByFields):
    """What only one game lets a GM choose in a shared command. Each is a frozen attrs class, with defaults."""

    __slots__ = ()


def own_choices(choices: Iterable[Choices], cls: type[C]) -> C:
    return next((each for each in choices if isinstance(each, cls)), None) or cls()


def inputs_given(value: object) -> Iterator[str]:
    """The names of the fields that say anything. A field of several values by name counts as those names."""
    for name, given in given_in(value).items():
        yield from given if isinstance(given, Mapping) else [name]


@frozen
class Verb(Command):
    character: str
    # Set if the command is meant only for a character of this game.
    game: str | None = field(default=None, kw_only=True)
    choices: Sequence[Choices] = field(default=(), kw_only=True)


@frozen
class LevelUp(Verb):
    pass


@frozen
class LevelChoices(Choices):
    """For a game with classes and stat points."""

    # Each may name several, as in STR,CON.
    stats: Sequence[str] = ()
    class_name: str | None = None
    # The total of the class's dice alone.
    roll: int | None = None


@frozen
class Train(Verb):
    stats: Sequence[str]


@frozen
class Revise(Verb):
    """What is left out stays as it is. Empty text removes a part of the profile."""

    name: str | None = None
    profile: Mapping[str, str] = EMPTY


@frozen
class Learn(Verb):
    thing: str


@frozen
class Use(Verb):
    thing: str
    targets: Sequence[str] = ()
    # The total of its dice alone.
    roll: int | None = None
    # For its targets, in order.
    d20s: Sequence[int] = ()


class Verbs(NamedTuple):
    """A game's part in these commands."""

    handlers: Mapping[type[Verb], Callable[[Situation, Any], Decision]]
    choices: tuple[type[Choices], ...] = ()
    # The shared inputs that mean nothing in this game.
    lacks: Sequence[tuple[type[Verb], str]] = ()


def in_own_game(situation: Situation, command: Verb) -> Decision:
    listing, cls = situation.find(command.character), type(command)
    game = situation.setting.game(system_of(listing.stream) or "")
    role, verbs = game.role_of(listing.stream), game.part(Verbs) or Verbs({})
    if is_stash(listing.stream):
        raise only_a_stash(listing.name)
    whom = f"{listing.name} is {one(role.noun)} of {game.title}"
    is_theirs = cls in verbs.handlers and role is game.member
    if command.game not in (None, game.system):
        meant = situation.setting.game(command.game)
        advice = (" Use ", cls, " instead.") if is_theirs else see(Help())
        raise InputError(f"{whom}, and this is for {meant.noun}s of {meant.title}.", *advice)
    if not is_theirs:
        raise InputError(f"{whom}, and the command ", Named(cls), " is not for them.", *see(Help()))
    foreign = (name for each in command.choices if not isinstance(each, verbs.choices) for name in inputs_given(each))
    given = (name for each in (command, *command.choices) for name in inputs_given(each))
    for name in chain(foreign, (name for name in given if (cls, name) in verbs.lacks)):
        raise InputError(Input(cls, name), f" does not apply to {listing.name}, {one(role.noun)}.", *see(Help(cls)))
    return verbs.handlers[cls](situation, command)


@frozen
class ForEach(Command):
    """A command on one character, decided for each of several. Each has a share, as in an award."""

    who: Who
    single: Command


def for_each(situation: Situation, command: ForEach) -> Decision:
    party = yield from gather(situation, command.who, or_stashes=True)
    if isinstance(command.single, LevelUp) and command.who.everyone:
        ready = [each for each in party if any(task.kind.startswith("level-up") for task in each.tasks())]
        if ready and (others := [each.name for each in party if each not in ready]):
            yield Notice(f"Left out, not ready for a level: {a_few(others)}.")
        party = ready or party
    handler = cast(Callable[..., Decision], situation.campaign.registry.handlers[type(command.single)])
    for each in party:
        yield from handler(situation, _about(command.single, each.name))


def _about(command: Any, name: str) -> Any:
    """A command for several items has the character inside its trade."""
    if hasattr(command, "trade"):
        return evolve(command, trade=_about(command.trade, name))
    return evolve(command, character=name)


SUBJECT = Subject(handlers=[in_own_game, for_each])
