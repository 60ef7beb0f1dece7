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
    """Mutable inside a fold. What it holds is immutable, so a shallow copy is a whole one."""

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
    # Of one who is hidden: whether players know who they are all the same.
    introduced: bool = False
    profile: Mapping[str, str] = field(factory=dict)
    effects: tuple[Effect, ...] = ()
    counters: Mapping[str, int] = field(factory=dict)
    # What each pool has lost, so that a change of its maximum carries through.
    losses: Mapping[str, int] = field(factory=dict)
    # Stretches of a maximum that it fell through at no cost, and so rises through with no gain.
    deferred_losses: tuple[DeferredLoss, ...] = ()
    # Only in the players' view, where a secret effect can leave them a different count from the true one.
    seen_pools: Mapping[str, int] | None = None
    # Only while an entry is put into the players' words: for each pool with a secret maximum, what their count gains.
    seen_gains: Mapping[str, int] = field(default=EMPTY, eq=False)
    # Only in the players' view: by system and `key_of` the name, the things whose modifiers are secret to this day.
    secret_now: frozenset[tuple[str, str]] | None = field(default=None, eq=False)
    # By `key_of` the name, the secret things of which players know what they do for this character.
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
        """A game adds those that come unlearned."""
        return {each.key: each for each in self.learned}

    @property
    def things_in_use(self) -> list[str]:
        """The items and abilities whose modifiers count."""
        return [each.name for each in self.equipped.values()] + [each.name for each in self.abilities.values()]

    def conceals(self, name: str) -> bool:
        """Whether this is the character as players know them, without that thing's modifiers."""
        if self.secret_now is None or (key := key_of(name)) in self.things_revealed:
            return False
        return (self.system, key) in self.secret_now or self.setting.has_secret_modifiers(self.system, name)

    def knows(self, cls: type[Definition], name: str) -> bool:
        return (cls.table, key_of(name)) in self.abilities

    def pays_in(self, unit: str) -> bool:
        """A foe that lacks a pool pays nothing in it."""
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
        """Only asked in a game whose stats can come and go."""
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

    def feels(self, effect: Effect) -> bool:
        """Whether what it does each turn could move anything. One who is down has no more health to lose."""
        if not self.is_down:
            return bool(effect.each_turn)
        return self.lingers and any(pool != self.game.health or amount > 0 for pool, amount in effect.each_turn.items())

    @property
    def has_turns_while_down(self) -> bool:
        """For as long as an effect could count down or act."""
        return self.lingers and any(each.turns or self.feels(each) for each in running(self.effects, self.date))

    def enact(self, event: Event, seq: int = 0) -> Self:
        """Applies an event without checking it."""
        for apply in self.setting.registry.rules(type(self), type(event)).applies:
            apply(self, event, seq)
        return self

    def leave_fight(self) -> None:
        self.fight, self.effects = None, tuple(each for each in self.effects if each.turns is None)
        self.effects_acted, self.lingers = frozenset(), False

    def settle(self) -> None:
        """After a maximum may have risen: what it rose through of a hollow counts as lost."""
        if self.effects_acted and self.is_down and not self.has_turns_while_down:
            # Their turn is lost, and the next is a new one.
            self.effects_acted = frozenset()
        deferred_losses, self.deferred_losses = self.deferred_losses, ()
        for pool, above, up_to in deferred_losses:
            reached = min(max(above, self.maximum(pool)), up_to)
            self.losses = {**self.losses, pool: self.losses[pool] + reached - above}
            self.deferred_losses += (DeferredLoss(pool, reached, up_to),) * (reached < up_to)

    def worked_out(self, cls: type[V], build: object, counters: Mapping[str, int] = EMPTY) -> V:
        """What follows from a build and these counters, kept for as long as nothing that it rests on changes."""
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
