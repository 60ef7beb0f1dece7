"""Turns that are put off until somebody else has acted, in any game's order."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Self

from ledger.events import EMPTY
from projections.fights.fighting import Combatant, Order


class WithDelays:
    """To the game's own order, a turn is over when it is put off. It is then fitted in between two others."""

    def __init__(self, own: Order) -> None:
        self.own = own
        # By stream, in the order put off: whom each waits for, or None once their turn is due.
        self._held: Mapping[str, str | None] = EMPTY

    def __copy__(self) -> Self:
        other = type(self)(copy(self.own))
        other._held = self._held
        return other

    @property
    def round(self) -> int:
        return self.own.round

    def delay(self, combatant: Combatant, after: str, combatants: Sequence[Combatant]) -> None:
        if combatant.stream not in self._held:
            self.own.end_turn(combatant, combatants, None)
        self._let_go(combatant)
        # Two cannot wait for each other, so whoever waited first goes first.
        awaited: str | None = after
        while awaited and awaited in self._held:
            awaited = self._held[awaited]
        if awaited == combatant.stream:
            self._call_those_after(combatant)
        self._held = {**self._held, combatant.stream: after}

    def move_on(self, combatants: Sequence[Combatant]) -> Combatant:
        standing = {each.stream: each for each in combatants if each.can_act}
        for stream, awaited in self._held.items():
            if stream in standing and awaited not in standing:
                return standing[stream]
        due = self.own.move_on(combatants)
        # A new turn of their own takes the place of one that they still held.
        self._let_go(due)
        return due

    def end_turn(self, combatant: Combatant, combatants: Sequence[Combatant], cost: int | None) -> None:
        if combatant.stream not in self._held:
            self.own.end_turn(combatant, combatants, cost)
        elif cost is not None:
            self.own.reprice(combatant, cost)
        self._let_go(combatant)
        self._call_those_after(combatant)

    def drop(self, combatant: Combatant) -> None:
        self.own.drop(combatant)
        self._let_go(combatant)
        self._call_those_after(combatant)

    def _let_go(self, combatant: Combatant) -> None:
        self._held = {stream: awaited for stream, awaited in self._held.items() if stream != combatant.stream}

    def _call_those_after(self, combatant: Combatant) -> None:
        self._held = {stream: None if each == combatant.stream else each for stream, each in self._held.items()}
