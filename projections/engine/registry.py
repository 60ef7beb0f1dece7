"""What subjects and games hand to the engine, and the one place where it is all looked up."""

import tomllib
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from functools import cache
from importlib.resources import files
from inspect import get_annotations
from typing import Any, NamedTuple, cast, get_args

from ledger.codec import Codec, read_only
from ledger.entry import Entry
from ledger.errors import StorageError
from ledger.events import EMPTY, Document, Event, Upcast
from ledger.events.corrections import Correction
from projections.basics.violations import Violations
from projections.engine.game import Game

Function = Callable[..., Any]


class Subject(NamedTuple):
    """One matter, such as trade. A function is for the types that its `event` or `command` is annotated with."""

    events: Sequence[type[Event]] = ()
    upcasts: Sequence[Upcast] = ()
    # (situation, command) -> the deeds and notices of the command. It changes nothing.
    handlers: Sequence[Function] = ()
    # (transaction, command, circumstances), for a command that corrects entries or runs other commands.
    procedures: Sequence[Function] = ()
    # (character, event) -> the rules that the event breaks. It is only for characters of the annotated class.
    checks: Sequence[Function] = ()
    # (character, event, seq) changes the character, and never refuses. It too is only for the annotated class.
    applies: Sequence[Function] = ()
    # (event) -> what was done, without who did it: "gained 600 XP". Players may read it.
    sentences: Sequence[Function] = ()
    # (event) -> its arithmetic. Only the GM reads it, since it can show an NPC's numbers or a secret effect.
    workings: Sequence[Function] = ()
    # (event, character before it) -> the event with the amounts that really moved, such as 3 HP of the 99 typed.
    as_it_went: Sequence[Function] = ()
    # (event, character before it) -> a sentence to tell in its place, for what it sets off that has no entry.
    sets_off: Sequence[Function] = ()
    # (event, deed) -> the command that would record the deed again.
    commands: Sequence[Function] = ()
    # (change) -> the first entry of each deed that was worked out from something which the change touches.
    dependents: Sequence[Function] = ()
    # (event, sources) -> the deed that this event leads, as it would be worked out now. None leaves it as it is.
    reworks: Sequence[Function] = ()
    # (campaign, streams) -> the rules that the entries of the campaign's own streams break, among these.
    audits: Sequence[Function] = ()
    # (campaign before, campaign after) -> what else the GM should hear of a change.
    aftermaths: Sequence[Function] = ()
    # (view, stream) -> tasks that follow from a character's history, and not from their sheet.
    reminders: Sequence[Function] = ()


class Ruleset(NamedTuple):
    """The code of one game, or of all the games that GMs define."""

    name: str
    # Given the name by which a campaign plays it, and that campaign's copy of the rulebook.
    build: Callable[[str, Document], Game[Any]]
    subjects: Sequence[Subject]
    # For a printed game, the package that holds its rulebook.toml.
    printed_in: str | None = None


class Games:
    def __init__(self, rulesets: Iterable[Ruleset]) -> None:
        self.rulesets = {each.name: each for each in rulesets}
        self.printed = {name: each.printed_in for name, each in self.rulesets.items() if each.printed_in}
        self.printed_rulebook = cache(self._read_rulebook)

    def build(self, system: str, rulebook: Document = EMPTY) -> Game[Any]:
        """A printed game has the same words and house rules whatever its figures, so it needs no rulebook."""
        if (ruleset := self.rulesets.get(rulebook.get("engine", system))) is None:
            raise StorageError(
                f"The campaign plays {system}, which this release does not know. Upgrade campaign-ledger."
            )
        return ruleset.build(system, rulebook)

    def _read_rulebook(self, system: str) -> Document:
        """This release's figures, which a campaign copies when it takes the game up."""
        text = (files(self.printed[system]) / "rulebook.toml").read_text("utf-8")
        return cast(Document, read_only(tomllib.loads(text)))


def _types_of(function: Function, parameter: str) -> tuple[type, ...]:
    annotation = function.__annotations__[parameter]
    if isinstance(annotation, str):
        annotation = get_annotations(function, eval_str=True)[parameter]
    return get_args(annotation) or (annotation,)


class ByType(dict[type, Function | None]):
    """One function for each type. A type that has none of its own takes its nearest base class's."""

    def __init__(self, functions: Iterable[Function], parameter: str = "event") -> None:
        self._own: dict[type, Function] = {}
        for function in functions:
            for cls in _types_of(function, parameter):
                if (other := self._own.setdefault(cls, function)) is not function:
                    raise TypeError(f"{function.__qualname__} and {other.__qualname__} are both for {cls.__name__}")

    def __missing__(self, cls: type) -> Function | None:
        return self.setdefault(cls, next((self._own[base] for base in cls.__mro__ if base in self._own), None))


class Rules(NamedTuple):
    """What one kind of event must satisfy, and what it does, for one class of character."""

    checks: Sequence[Callable[[Any, Any], Violations]]
    applies: Sequence[Callable[[Any, Any, int], None]]


def _by_class_of_character(functions: Iterable[Function]) -> dict[type, list[Function]]:
    grouped = defaultdict(list)
    for function in functions:
        grouped[_types_of(function, function.__code__.co_varnames[0])[0]].append(function)
    return grouped


class Registry:
    """Every subject and game. A gap or a duplicate fails here, and never as a damaged entry in front of a GM."""

    def __init__(self, games: Games, shared: Sequence[Subject], secrets: Callable[[Any], Container[Entry]]) -> None:
        subjects = [*shared, *(subject for each in games.rulesets.values() for subject in each.subjects)]

        def every(part: str) -> list[Any]:
            return [each for subject in subjects for each in getattr(subject, part)]

        self.games = games
        # Given a campaign, the entries that its players cannot see.
        self.secrets = secrets
        self.codec = Codec(every("events"), every("upcasts"))
        self.handlers = ByType(every("handlers"), "command")
        self.procedures = ByType(every("procedures"), "command")
        self.commands = ByType(every("commands"))
        self.dependents: Sequence[Function] = every("dependents")
        self.reworks = ByType(every("reworks"))
        self.audits: Sequence[Function] = every("audits")
        self.aftermaths: Sequence[Function] = every("aftermaths")
        self.reminders: Sequence[Function] = every("reminders")
        self.rules: Callable[[type, type], Rules] = cache(self._rules)
        self._checks = _by_class_of_character(every("checks"))
        self._applies = {cls: ByType(each) for cls, each in _by_class_of_character(every("applies")).items()}
        self._sentences, self._workings = ByType(every("sentences")), ByType(every("workings"))
        self._as_it_went, self._sets_off = ByType(every("as_it_went")), ByType(every("sets_off"))
        for cls in every("events"):
            if not (self._sentences[cls] or issubclass(cls, Correction)):
                raise TypeError(f"{cls.__name__} needs a sentence")
        for cls in (cls for subject in subjects[len(shared) :] for cls in subject.events):
            if not any(applies[cls] for applies in self._applies.values()):
                raise TypeError(f"{cls.__name__} needs an apply")

    def _rules(self, character: type, event: type) -> Rules:
        """Those for a base class come first, so a game can add to what a shared event does."""
        classes = character.__mro__[::-1]
        checks = (check for cls in classes for check in self._checks.get(cls, ()))
        applies = (self._applies[cls][event] for cls in classes if cls in self._applies)
        return Rules([each for each in checks if issubclass(event, _types_of(each, "event"))], [*filter(None, applies)])

    def tell(self, event: Event) -> str:
        return cast(Callable[[Event], str], self._sentences[type(event)])(event)

    def working(self, event: Event) -> str | None:
        return own(event) if (own := self._workings[type(event)]) else None

    def as_it_went(self, event: Event, character: object) -> Event:
        return own(event, character) if (own := self._as_it_went[type(event)]) else event

    def may_be_cut_short(self, event: Event) -> bool:
        return self._as_it_went[type(event)] is not None

    def sets_off(self, event: Event, character: object) -> str | None:
        return own(event, character) if (own := self._sets_off[type(event)]) else None
