"""Turns that go in rounds, in order of initiative."""

from collections.abc import Callable, Sequence
from typing import Any

from projections.fights.fighting import Combatant, Order


class Rounds(Order):
    """One who is down keeps their place in the round, in case they are healed before it comes."""

    heading = "initiative"
    round = 0
    _waiting: tuple[str, ...] = ()

    def __init__(self, usual: Callable[[Any], int] = lambda character: 0) -> None:
        # The initiative of a character for whom none was rolled or given.
        self._usual = usual

    def _begin_round(self, combatants: Sequence[Combatant]) -> None:
        self.round += 1
        in_order = sorted(combatants, key=lambda each: (-self.figure(each), each.is_against))
        self._waiting = tuple(each.stream for each in in_order)

    def move_on(self, combatants: Sequence[Combatant]) -> Combatant:
        ready = {each.stream: each for each in combatants if each.has_turns}
        while not (self._waiting and self._waiting[0] in ready):
            if self._waiting:
                self._waiting = self._waiting[1:]
            else:
                self._begin_round(combatants)
        return ready[self._waiting[0]]

    def end_turn(self, combatant: Combatant, combatants: Sequence[Combatant], cost: int | None) -> None:
        if combatant.stream not in self._waiting:
            self._begin_round(combatants)
        self._waiting = tuple(each for each in self._waiting if each != combatant.stream)

    def drop(self, combatant: Combatant) -> None:
        """One who is down is skipped when their place comes. One who has left and comes back waits for a new round."""
        if not combatant.character.fight:
            self._waiting = tuple(each for each in self._waiting if each != combatant.stream)

    def figure(self, combatant: Combatant) -> int:
        return self._usual(combatant.character) if combatant.initiative is None else combatant.initiative
