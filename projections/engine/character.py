"""A character of any game inside a fold."""

import datetime as dt
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple, Self, TypeVar, cast

from attrs import define, field, fields_dict

from ledger.events import EMPTY, Event
from projections.basics.fields import Field, Fields
from projections.basics.formulas import symbol_of
from projections.basics.names import key_of
from projections.basics.terms import Explanation
from projections.engine.game import Definition, Game, Role, Sheet, Task
from projections.engine.setting import Setting
from projections.engine.values import Abilities, Effect, Holding, Learned, Values, Worn, running

C = TypeVar("C", bound="Character")
V = TypeVar("V", bound=Values[Any])


class Status(StrEnum):
    PENDING = "pending"
    ACTIVE = "active"
    REJECTED = "rejected"
    RETIRED = "retired"


class Deployment(NamedTuple):
    operation: str
    since: dt.date
    entry: int


class DeferredLoss(NamedTuple):
    pool: str
    above: int
    up_to: int


@define
class Character:
    """A fold changes it in place. Its fields are immutable, so a shallow copy is enough."""

    stream: str
    system: str
    role: Role[Any]
    setting: Setting = field(eq=False)
    date: dt.date = dt.date.min
    # The number of the entry that is being folded.
    seq: int = field(default=0, eq=False)
    name: str = ""
    # None until the character's debut.
    status: Status | None = None
    dead: bool = False
    npc: bool = False
    hidden: bool = False
    # Whether players know who a hidden character is.
    introduced: bool = False
    profile: Mapping[str, str] = field(factory=dict)
    effects: tuple[Effect, ...] = ()
    counters: Mapping[str, int] = field(factory=dict)
    # What each pool has lost, so that a change of its maximum carries through.
    losses: Mapping[str, int] = field(factory=dict)
    # When a maximum drops below what a pool has lost, the character loses nothing more. These record that range, so
    # that the maximum rising again does not heal them.
    deferred_losses: tuple[DeferredLoss, ...] = ()
    # Only in the players' view: each pool as players count it, which a secret effect can make differ from the truth.
    seen_pools: Mapping[str, int] | None = None
    # Only while an entry is told to players: how much their count gains, for each pool with a secret maximum.
    seen_gains: Mapping[str, int] = field(default=EMPTY, eq=False)
    # Only in the players' view: the things whose modifiers are still secret, as (system, `key_of` the name).
    secret_now: frozenset[tuple[str, str]] | None = field(default=None, eq=False)
    # The secret things whose modifiers have been revealed for this character, by `key_of` the name.
    things_revealed: frozenset[str] = frozenset()
    # These two go by `key_of` the item. One that has gone stays, at 0, so that its name is still known.
    inventory: Mapping[str, Holding] = field(factory=dict)
    equipped: Mapping[str, Worn] = field(factory=dict)
    # By `key_of` the item: how many charges are gone from each copy that has lost any, the emptiest first.
    item_charges_spent: Mapping[str, tuple[int, ...]] = EMPTY
    learned: tuple[Learned, ...] = ()
    # By the ability's `Learned.key`.
    ability_charges_spent: Mapping[tuple[str, str], int] = field(factory=dict)
    deployment: Deployment | None = None
    site: str | None = None
    # The stream of the fight that the character is in.
    fight: str | None = None
    # The effects that have acted on this turn, by `key_of` each.
    effects_acted: frozenset[str] = frozenset()
    # Whether in this fight their effects go on while they are down.
    lingers: bool = False

    _values: Values[Any] | None = field(default=None, eq=False)

    def __copy__(self) -> Self:
        """The general way, through pickling, takes eight times as long."""
        return type(self)(*_fields_getter(cast(Any, type(self)))(self))

    @property
    def game(self) -> Game[Any]:
        return self.setting.game(self.system)

    @property
    def operation(self) -> str | None:
        return self.deployment.operation if self.deployment else None

    def total(self, counter: str) -> int:
        return self.counters.get(counter, 0)

    @property
    def level(self) -> int:
        return 1

    @property
    def abilities(self) -> Abilities:
        """Those learned. A game adds any that come with a class or a race."""
        return {each.key: each for each in self.learned}

    @property
    def things_in_use(self) -> list[str]:
        """The items and abilities whose modifiers count."""
        return [each.name for each in self.equipped.values()] + [each.name for each in self.abilities.values()]

    def conceals(self, name: str) -> bool:
        """Whether this thing's modifiers are left out, because this is the players' view and they are secret."""
        if self.secret_now is None or (key := key_of(name)) in self.things_revealed:
            return False
        return (self.system, key) in self.secret_now or self.setting.has_secret_modifiers(self.system, name)

    def knows(self, cls: type[Definition], name: str) -> bool:
        return (cls.table, key_of(name)) in self.abilities

    def pays_in(self, unit: str) -> bool:
        """Whether costs in this unit apply. They do not for a foe that lacks the pool."""
        return True

    def value(self, name: str) -> int | None:
        """One of its game's `numbers`."""
        return None

    def number(self, symbol: str) -> int | Sequence[int] | None:
        """What a name in a formula stands for."""
        game = self.game
        for names, prefix, read in (
            (game.numbers, "", self.value),
            ([each.name for each in game.counters], "", self.total),
            (game.pools, "current.", self.current),
        ):
            if name := next((each for each in names if prefix + symbol_of(each) == symbol), None):
                return read(name)
        return {"level": self.level, "deployed": int(bool(self.operation)), "at_site": int(self.is_at_a_site)}.get(
            symbol
        )

    @property
    def is_at_a_site(self) -> bool:
        site = self.setting.site(self.site) if self.site else None
        return bool(site and site.is_open)

    def has_score(self, stat: str) -> bool:
        """Whether they have this stat. It matters only in a game whose file can drop one."""
        return False

    def effect_called(self, name: str) -> Effect | None:
        return next((each for each in running(self.effects, self.date) if key_of(each.name) == key_of(name)), None)

    def maximum(self, pool: str) -> int:
        return 0

    def current(self, pool: str) -> int:
        if self.seen_pools is not None and pool in self.seen_pools:
            return self.seen_pools[pool]
        return max(0, self.maximum(pool) - self.losses.get(pool, 0))

    @property
    def is_down(self) -> bool:
        return self.status is Status.ACTIVE and (health := self.game.health) is not None and not self.current(health)

    def is_moved_by(self, effect: Effect) -> bool:
        """Whether the effect could change a pool on their turn. One who is down has no health left to lose."""
        if not self.is_down:
            return bool(effect.each_turn)
        return self.lingers and any(pool != self.game.health or amount > 0 for pool, amount in effect.each_turn.items())

    @property
    def has_turns_while_down(self) -> bool:
        """True for as long as one of their effects could count down or act."""
        return self.lingers and any(each.turns or self.is_moved_by(each) for each in running(self.effects, self.date))

    def enact(self, event: Event, seq: int = 0) -> Self:
        """Applies an event without checking it."""
        for apply in self.setting.registry.rules(type(self), type(event)).applies:
            apply(self, event, seq)
        return self

    def leave_fight(self) -> None:
        self.fight, self.effects = None, tuple(each for each in self.effects if each.turns is None)
        self.effects_acted, self.lingers = frozenset(), False

    def settle(self) -> None:
        """Call it after a maximum may have risen. Whatever it regained of a `DeferredLoss` counts as lost."""
        if self.effects_acted and self.is_down and not self.has_turns_while_down:
            # They have lost this turn, so their effects act again on the next.
            self.effects_acted = frozenset()
        deferred_losses, self.deferred_losses = self.deferred_losses, ()
        for pool, above, up_to in deferred_losses:
            reached = min(max(above, self.maximum(pool)), up_to)
            self.losses = {**self.losses, pool: self.losses[pool] + reached - above}
            self.deferred_losses += (DeferredLoss(pool, reached, up_to),) * (reached < up_to)

    def worked_out(self, cls: type[V], build: object, counters: Mapping[str, int] = EMPTY) -> V:
        """The character's values. They are cached until the build, gear, effects or setting change."""
        basis = build, counters, self.effects, self.equipped, self.learned, self.things_revealed, self.setting
        values = self._values
        if values is None or values.basis != basis or self.date > values.last_day:
            values = self._values = cls(*basis, self.date, self.conceals)
        return cast(V, values)

    def sheet(self) -> Sheet:
        return self.role.sheet(self)

    def fields(self) -> Fields:
        return self.role.fields(self) if self.status else {}

    def explain(self, field: Field) -> Explanation | None:
        return self.role.explain(self, field)

    def tasks(self) -> list[Task]:
        tasks = self.role.tasks(self) if self.status else []
        return [each for each in tasks if not (self.npc and each.is_unspent)]


@cache
def _fields_getter(cls: Any) -> Callable[[Any], tuple[Any, ...]]:
    return attrgetter(*fields_dict(cls))
