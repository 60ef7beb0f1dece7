"""What a game gives the ledger: its words, its tables, and the rules and sheet of its characters."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from importlib import import_module
from typing import Any, Generic, NamedTuple, TypeVar, cast

from attrs import Factory, field, frozen

from ledger.advice import Step
from ledger.errors import InputError
from ledger.events import CLASSES
from ledger.events.character import Damaged, Healed
from projections.basics.house_rules import HouseRule
from projections.basics.wording import one
from projections.engine.character import Character, Role
from projections.engine.sentences import tell
from projections.engine.setting import Definition, Setting
from projections.engine.values import Goods
from projections.games import PACKAGES, system_of
from projections.story import is_stash, only_a_stash

C = TypeVar("C", bound=Character)

# Those that any game may have beside its own characters, and the module whose `role_in(game)` gives each.
OTHER_ROLES = {"stash": "projections.story.stashes", "foe": "projections.fights.foes"}


class Counter(NamedTuple):
    """A running total. Every one can be awarded."""

    # As it is read and stored, such as XP or gold.
    name: str
    is_spent: bool = False
    is_given: bool = False
    may_be_negative: bool = False

    @property
    def key(self) -> str:
        return self.name.lower()


class WrongGame(InputError):
    """An operation of one game was aimed at a character of another."""

    def __init__(self, name: str, role: Role[Any], theirs: "Game[Any]", why: str) -> None:
        super().__init__(f"{name} is {one(role.noun)} of {theirs.title}, and {why}.")
        self.engine = theirs.engine


@frozen(eq=False, kw_only=True)
class Game(Generic[C]):
    system: str
    # The name under which its code is registered. Games that GMs define all share one.
    engine: str = Factory(lambda game: game.system, takes_self=True)
    title: str
    # Its own characters, as against its stashes and foes.
    member: Role[C]
    # The operation that brings one of them in.
    joining: Step
    # Those that a later edition of the game could lack.
    stats: Sequence[str] = ()
    counters: Sequence[Counter] = ()
    # The name of the counter that buys things.
    money: str | None = None
    pools: Sequence[str] = ()
    spent_pools: Sequence[str] = ()
    modifier_keys: Sequence[str] = ()
    # What a field's abbreviation stands for.
    full_names: Mapping[str, str] = field(factory=dict)
    house_rules: Sequence[HouseRule[Any]] = ()
    tables: Sequence[type[Definition]] = ()
    # Those of the tables whose entries can be carried.
    goods: Sequence[type[Goods]] = ()
    equips: bool = True
    sell_ratio: Callable[[Setting], Fraction] = lambda setting: Fraction(1, 2)
    # Raises InputError if a definition refers to something that the catalog lacks.
    check_references: Callable[[Any, Mapping[str, list[str]]], None] = lambda definition, names: None
    # A game may store these two under kinds of its own.
    damaged: type[Damaged] = Damaged
    healed: type[Healed] = Healed

    def __attrs_post_init__(self) -> None:
        for cls in CLASSES.values():
            is_own = cls.__module__ == f"{PACKAGES.get(self.engine)}.events"
            if is_own and not (self.member.rules.handlers(cls).applies and tell.of(cls)):
                raise TypeError(f"{self.title} needs both an apply and a sentence for {cls.__name__}")

    @property
    def noun(self) -> str:
        return self.member.noun

    def role_of(self, stream: str) -> Role[Any]:
        other = stream.partition(":")[0].partition("/")[2]
        return cast(Role[Any], import_module(OTHER_ROLES[other]).role_in(self)) if other else self.member

    def require_own(self, stream: str, name: str, setting: Setting) -> None:
        if is_stash(stream):
            raise only_a_stash(name)
        self.require_same_game(stream, name, setting)

    def require_same_game(self, stream: str, name: str, setting: Setting) -> None:
        theirs = setting.game(system_of(stream) or self.system)
        if theirs.system != self.system:
            raise WrongGame(name, theirs.role_of(stream), theirs, f"this is for {self.noun}s of {self.title}")
