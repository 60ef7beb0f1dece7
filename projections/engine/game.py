"""What a game gives the ledger: its words, its tables, and the rules and sheet of its characters."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from attrs import Factory, field, frozen

from ledger.errors import Hint, InputError
from ledger.events import EMPTY
from ledger.events.character import Damaged, Healed, Rejected
from projections.basics.advice import Command
from projections.basics.fields import Field, Fields, counter_field
from projections.basics.formulas import Formula
from projections.basics.house_rules import HouseRule
from projections.basics.layout import Layout
from projections.basics.money import Coins, Money
from projections.basics.names import match
from projections.basics.terms import Explanation
from projections.basics.wording import one

C = TypeVar("C")
P = TypeVar("P")


class Definition(Protocol):
    table: ClassVar[str]

    @property
    def name(self) -> str: ...
    @property
    def has_secret_modifiers(self) -> bool: ...


class Goods(Definition, Protocol):
    """What any game's catalog says of an item."""

    @property
    def price(self) -> int | None: ...
    @property
    def slots(self) -> tuple[str, ...]: ...


class Task(NamedTuple):
    kind: str
    brief: str
    # The way to do it.
    how: Hint
    # Points that can be kept for as long as one likes.
    is_unspent: bool = False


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
    def layout(self) -> Layout: ...


@frozen(eq=False, kw_only=True)
class Role(Generic[C]):
    """One sort of character in a game: its class, and the ways to show it."""

    noun: str
    blank: type[C]
    sheet: Callable[[C], Sheet]
    fields: Callable[[C], Fields]
    # None for a field that is a running total, which its history explains.
    explain: Callable[[C, Field], Explanation | None] = lambda character, field: None
    tasks: Callable[[C], list[Task]] = lambda character: []


def tags_of(sheet: Sheet) -> list[str]:
    standing = "dead" if sheet.dead else sheet.status
    return ["NPC"] * sheet.npc + [standing] * (standing != "active")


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
    """A command of one game was aimed at a character of another."""

    def __init__(self, name: str, role: Role[Any], theirs: "Game[Any]", why: str) -> None:
        super().__init__(f"{name} is {one(role.noun)} of {theirs.title}, and {why}.")
        self.game = theirs


@frozen(eq=False, kw_only=True)
class Game(Generic[C]):
    system: str
    # The name of its `Ruleset`. Games that GMs define all share one.
    ruleset: str = Factory(lambda game: game.system, takes_self=True)
    title: str
    # Its own characters, as against its stashes and foes.
    member: Role[C]
    # Its stashes and foes, by the word in the name of their streams.
    other_roles: Mapping[str, Role[Any]] = EMPTY
    # What it gives to the shared mechanics, such as its `Fighting`. Each finds its own by type.
    parts: Sequence[object] = ()
    # The command that brings one of them in.
    joining: type[Command]
    # By its `purpose`, the command to use in place of one that is another game's.
    counterparts: Mapping[str, type[Command]] = EMPTY
    # The stats that a later edition of the game could drop.
    stats: Sequence[str] = ()
    counters: Sequence[Counter] = ()
    # The name of the counter that buys things.
    money: str | None = None
    # The counter that foes are worth.
    experience: str | None = Factory(lambda game: match("xp", [each.name for each in game.counters]), takes_self=True)
    # What each coin is worth in that counter.
    coins: Mapping[str, int] = EMPTY
    pools: Sequence[str] = ()
    # The pool that damage goes to, and at 0 of which a character is down.
    health: str | None = Factory(lambda game: next(iter(game.pools), None), takes_self=True)
    spent_pools: Sequence[str] = ()
    # Those of a character's values that a formula can read.
    numbers: Sequence[str] = ()
    # By name, the tables of numbers that a formula can look up.
    lookups: Sequence[str] = ()
    modifier_keys: Sequence[str] = ()
    # What a field's abbreviation stands for.
    full_names: Mapping[str, str] = field(factory=dict)
    house_rules: Sequence[HouseRule[Any]] = ()
    tables: Sequence[type[Definition]] = ()
    # Those of the tables whose entries can be carried.
    goods: Sequence[type[Goods]] = ()
    equips: bool = True
    has_fights: bool = Factory(lambda game: "foe" in game.other_roles, takes_self=True)
    # Without one, an item sells for half its price.
    sell_ratio: HouseRule[Fraction] | None = None
    # Raises InputError if a definition refers to something that the catalog lacks.
    check_references: Callable[[Any, Any, Mapping[str, list[str]]], None] = lambda definition, game, names: None
    # A game may store these under kinds of its own.
    damaged: type[Damaged] = Damaged
    healed: type[Healed] = Healed
    rejected: type[Rejected] = Rejected

    @property
    def noun(self) -> str:
        return self.member.noun

    @property
    def is_printed(self) -> bool:
        return self.system == self.ruleset

    @property
    def pools_by_rank(self) -> list[str]:
        """Health first."""
        return sorted(self.pools, key=lambda pool: pool != self.health)

    @property
    def purses(self) -> dict[str, Coins]:
        return {self.money: self.coins} if self.money and self.coins else {}

    def shown(self, unit: str, amount: int) -> int:
        """Money reads as coins."""
        return Money(amount, self.coins) if self.coins and unit == self.money else amount

    def counter_field(self, counter: str) -> Field:
        return counter_field(counter, "purse" if counter in self.purses else "")

    def role_of(self, stream: str) -> Role[Any]:
        other = stream.partition(":")[0].partition("/")[2]
        return self.other_roles[other] if other else self.member

    def names_in(self, formula: Formula, catalog: Mapping[str, Sequence[str]]) -> list[str]:
        """The names that this formula may use for a character, given those in each table of the catalog."""
        counters, current = (each.name for each in self.counters), (f"current.{pool}" for pool in self.pools)
        return ["level", *self.numbers, *counters, "deployed", "at_site", *current]

    def part(self, cls: type[P]) -> P | None:
        return next((each for each in self.parts if isinstance(each, cls)), None)


def only_a_stash(name: str) -> InputError:
    return InputError(f"{name} is a stash, which only holds money and items.")
