"""What the catalog of any game can define. A game adds its own keys to these classes.

They have no slots, because games inherit from several of them at once.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, Self, TypeVar

from attrs import frozen

from ledger.by_fields import ByFields
from ledger.events import EMPTY
from ledger.events.careers import AbilityLearned, AbilityUsed
from projections.basics import limits
from projections.basics.names import key_of, match
from projections.basics.strict import Count, Name, between, text_or_number
from projections.basics.violations import Violations
from projections.engine.character import Character
from projections.engine.game import Game
from projections.mechanics.figures import Figure, Fixed, Healing, Limit, Tally

T = TypeVar("T")
Figures = Mapping[str, int | str]


def keyed_under(key: str, figures: Figures) -> dict[str, int | str]:
    return {f"{key}: {name}": each for name, each in figures.items()}


def names_in(written: object) -> tuple[str, ...]:
    several = written if type(written) is list else [written]
    names = (limits.checked_name(text_or_number(each)) for each in several)
    return tuple({key_of(name): name for name in names}.values())


# One name, or a list of them.
Names = Annotated[Any, names_in]


@frozen(kw_only=True, slots=False)
class Listed(ByFields):
    table: ClassVar[str]
    name: Name
    description: str | None = None
    secret: bool = False

    @property
    def has_secret_modifiers(self) -> bool:
        """Only an item or an ability can have secret modifiers."""
        return False

    def as_stored_in(self, game: Game[Any]) -> Self:
        """The definition as it is stored, after its game has filled in anything such as a price in coins."""
        return self


@cache
def table_of(cls: type[T], system: str, word: str) -> type[T]:
    """A subclass of a definition for one table of one game's catalog."""
    return type(cls.__name__, (cls,), {"table": f"{system}.{word}"})


@frozen(kw_only=True, slots=False)
class Bestowed:
    """The effect that a thing gives its targets. Missing keys come from the catalog's effect of that name."""

    may_be_only_named: ClassVar[bool] = True
    name: Name
    modifiers: Mapping[Name, Figure] = EMPTY
    turns: Tally = None
    days: Tally = None
    each_turn: Mapping[Name, Figure] = EMPTY
    skips_turns: bool = False
    absorbs: Mapping[Name, Tally] = EMPTY
    resistible: bool = False

    @property
    def figures(self) -> Figures:
        tables = {"modifiers": self.modifiers, "each_turn": self.each_turn, "absorbs": self.absorbs}
        lasting = {key: each for key, each in {"turns": self.turns, "days": self.days}.items() if each is not None}
        return lasting | {f"{key}: {name}": each for key, table in tables.items() for name, each in table.items()}


@frozen(kw_only=True, slots=False)
class EffectKind(Bestowed, Listed):
    may_be_only_named: ClassVar[bool] = False


def effects_of(system: str) -> type[EffectKind]:
    return table_of(EffectKind, system, "effect")


@frozen(kw_only=True, slots=False)
class Thing(Listed):
    """An ability or an item that does something when it is used."""

    targets: Limit = None
    heal: Healing = EMPTY
    effect: Bestowed | None = None
    charges: Limit = None
    recharge: Names = ()

    @property
    def blow_figures(self) -> Figures:
        """The figures in the game's own keys, such as damage."""
        return {}

    @property
    def figures(self) -> dict[str, int | str]:
        """Every figure that may hold dice, by key."""
        effect = self.effect.figures if self.effect else {}
        return {**self.blow_figures, **keyed_under("heal", self.heal), **keyed_under("effect", effect)}

    @property
    def strikes(self) -> bool:
        """Whether it attacks its targets by the game's rules."""
        return False

    @property
    def throws_a_die(self) -> bool:
        """Whether a die is thrown for each target."""
        return self.strikes

    @property
    def can_be_resisted(self) -> bool:
        return self.strikes


@frozen(kw_only=True, slots=False)
class Goods(Listed):
    price: Count | None = None

    @property
    def has_secret_modifiers(self) -> bool:
        return self.secret and bool(getattr(self, "modifiers", None))

    @property
    def slots(self) -> tuple[str, ...]:
        return ()


@frozen(kw_only=True, slots=False)
class Item(Thing, Goods):
    # An item's charges belong to the copy, so they cannot be a formula of its holder's numbers.
    charges: Annotated[int, between(1, limits.AMOUNT)] | None = None

    @property
    def is_usable(self) -> bool:
        return bool(self.heal or self.effect or self.strikes or self.charges)

    @property
    def is_used_up(self) -> bool:
        return not (self.slots or self.charges)


@frozen(kw_only=True, slots=False)
class Ability(Thing):
    learned_as: ClassVar[type[AbilityLearned]] = AbilityLearned
    used_as: ClassVar[type[AbilityUsed]] = AbilityUsed

    @property
    def has_secret_modifiers(self) -> bool:
        return self.secret and bool(getattr(self, "modifiers", None))

    def price_in(self, game: Game[Any]) -> Mapping[str, int]:
        """The price of learning it."""
        return {}

    @property
    def costs(self) -> Figures:
        """The cost of each use."""
        return {}

    @property
    def turn_cost(self) -> int | str:
        """What it takes off a turn meter. 0 is the usual cost."""
        return 0

    def must_qualify(self, character: Character) -> Violations:
        """Checks the ability's own requirements for learning it."""
        yield from ()


@frozen(kw_only=True, slots=False)
class FoeKind(Listed):
    values: Mapping[Name, int] = EMPTY
    xp: Count = 0
    loot: tuple[Name, ...] = ()

    @property
    def known(self) -> Sequence[tuple[type[Ability], str]]:
        return ()


@frozen(kw_only=True)
class Rest:
    """A kind of rest, which a game lists among its `parts`."""

    name: Name
    cost: Mapping[Name, Fixed] = EMPTY
    heal: Healing = EMPTY
    # The pools that it fills.
    refills: Names = ()


FULL_REST = "full"


def rests_of(game: Game[Any]) -> dict[str, Rest | None]:
    """A game's rests by name. None stands for the full rest that every game has, which fills every pool."""
    own = {each.name: each for each in game.parts if isinstance(each, Rest)}
    return {**({} if match(FULL_REST, own) else {FULL_REST: None}), **own}
