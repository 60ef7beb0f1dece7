"""What a game gives the ledger: a character, a rule for each event, and the ways to show them."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, get_args

from attrs import frozen

from ledger.errors import InputError
from ledger.events import Event
from projections.campaign.house_rules import RuleKind
from projections.campaign.setting import Definition, Setting
from projections.characters.terms import Effect, Explanation
from projections.games import PACKAGES
from projections.rules.findings import Breaches

Fields = dict[str, Any]


class Character(Protocol):
    """Mutable inside a fold. What it holds is immutable, so a shallow copy is a whole one."""

    stream: str
    name: str
    # Empty until the character's debut.
    status: str
    npc: bool
    date: date
    setting: Setting
    effects: tuple[Effect, ...]


class Sheet(Protocol):
    """A frozen attrs class whose fields are the sheet's JSON, with what any list of characters shows."""

    @property
    def name(self) -> str: ...
    @property
    def system(self) -> str: ...
    @property
    def status(self) -> str: ...
    @property
    def dead(self) -> bool: ...
    @property
    def npc(self) -> bool: ...
    @property
    def level(self) -> int: ...
    @property
    def description(self) -> str: ...
    @property
    def brief(self) -> str: ...
    @property
    def tally(self) -> str: ...
    @property
    def whereabouts(self) -> str: ...


class WrongGame(InputError):
    """A command of one game was aimed at a character of another."""


class Task(NamedTuple):
    kind: str
    brief: str
    command: str


C = TypeVar("C", bound=Character)
Check = TypeVar("Check", bound=Callable[..., Breaches])
Apply = TypeVar("Apply", bound=Callable[..., None])


class Rules(Generic[C]):
    """Functions are registered for the event type, or union of types, of their `event` parameter."""

    def __init__(self) -> None:
        self.checks: dict[type[Event], list[Callable[[C, Any], Breaches]]] = {}
        self.applies: dict[type[Event], Callable[[C, Any, int], None]] = {}

    def check(self, function: Check) -> Check:
        """`function(character, event)` yields the rules that the event breaks, and changes nothing."""
        for cls in _events_of(function):
            self.checks.setdefault(cls, []).append(function)
        return function

    def apply(self, function: Apply) -> Apply:
        """`function(character, event, seq)` changes the character, and never refuses."""
        for cls in _events_of(function):
            self.applies[cls] = function
        return function


def _events_of(function: Callable[..., Any]) -> tuple[type[Event], ...]:
    annotation = function.__annotations__["event"]
    return get_args(annotation) or (annotation,)


@frozen
class Game(Generic[C]):
    system: str
    title: str
    noun: str
    folder: Path
    rules: Rules[C]
    blank: Callable[[str, Setting], C]
    house_rules: Mapping[str, RuleKind]
    tables: Sequence[type[Definition]]
    modifier_keys: Sequence[str]
    # Raises InputError if a definition refers to something that the catalog lacks.
    check_references: Callable[[Any, Mapping[str, list[str]]], None]
    sheet: Callable[[C], Sheet]
    fields: Callable[[C], Fields]
    # What a field's abbreviation stands for.
    full_names: Mapping[str, str]
    # None for a field that is a running total, which its history explains.
    explain: Callable[[C, str], Explanation | None]
    tasks: Callable[[C], list[Task]]

    def require_own(self, stream: str, name: str) -> None:
        if system_of(stream) != self.system:
            theirs = game_of(stream)
            raise WrongGame(
                f"{name} is a {theirs.noun} of {theirs.title}, and this is for {self.noun}s of {self.title}."
            )


@cache
def game_named(system: str) -> Game[Any]:
    game: Game[Any] = import_module(f"{PACKAGES[system]}.game").GAME
    return game


def system_of(stream: str) -> str | None:
    """None for the campaign's own streams."""
    system = stream.partition(":")[0]
    return system if system in PACKAGES else None


def game_of(stream: str) -> Game[Any]:
    return game_named(stream.partition(":")[0])


def all_games() -> list[Game[Any]]:
    return [game_named(system) for system in PACKAGES]
