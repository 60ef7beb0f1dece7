"""Fights at the Academy: turn meters that fill at each combatant's AP."""

from collections.abc import Mapping, Sequence
from typing import cast

from ledger.events import EMPTY
from projections.basics import limits
from projections.basics.names import match
from projections.basics.terms import total
from projections.engine.deeds import Part
from projections.engine.situation import Situation
from projections.fights.commands import Hit
from projections.fights.fighting import Combatant, Fighting, Order
from projections.games.academy.abilities import resting, using
from projections.games.academy.cadet import Cadet
from projections.games.academy.combat import attack_action, weapon_of
from projections.games.academy.commands import CadetHit, Manner
from projections.games.academy.definitions import FoeKind
from projections.games.academy.events import Assisted, Mode
from projections.games.academy.foes import Foe
from projections.games.academy.house_rules import TURN_METER
from projections.games.academy.vocabulary import POOLS
from projections.mechanics.acts import Action
from projections.mechanics.verbs import own_choices


class Meters(Order):
    """The order of turns. The rulebook has no rounds, so a new one begins when somebody's turn comes again."""

    heading = "meter"
    _meters: Mapping[str, int] = EMPTY
    _acted: frozenset[str] = frozenset()
    _due: str | None = None

    def move_on(self, combatants: Sequence[Combatant]) -> Combatant:
        """Those who are down but still have turns take them at the end of the round, with a meter filled for it."""
        standing, due = [each for each in combatants if each.can_act], None
        if standing:
            self._tick(standing, min(map(self._ticks_to_go, standing)))
            due = max(standing, key=lambda each: (self.figure(each), _speed(each), not each.is_against))
        if due is None or self._ends_the_round(due):
            down = [each for each in combatants if each.has_turns and not each.can_act]
            due = next((each for each in down if each.stream not in self._acted), due) or down[0]
        if not due.can_act:
            self._meters = {**self._meters, due.stream: due.character.setting[TURN_METER]}
        self._due = due.stream
        self._count_round(due)
        return due

    def end_turn(self, combatant: Combatant, combatants: Sequence[Combatant], cost: int | None) -> None:
        if combatant.stream != self._due and combatant.can_act:
            self._tick([each for each in combatants if each.can_act], self._ticks_to_go(combatant))
            self._count_round(combatant)
        left = self.figure(combatant) - (combatant.character.setting[TURN_METER] if cost is None else cost)
        self._meters, self._acted = {**self._meters, combatant.stream: left}, self._acted | {combatant.stream}

    def reprice(self, combatant: Combatant, cost: int) -> None:
        left = self.figure(combatant) + combatant.character.setting[TURN_METER] - cost
        self._meters = {**self._meters, combatant.stream: left}

    def _ticks_to_go(self, combatant: Combatant) -> int:
        return max(0, -((self.figure(combatant) - combatant.character.setting[TURN_METER]) // _speed(combatant)))

    def _tick(self, standing: Sequence[Combatant], ticks: int) -> None:
        """Fills the meters. A full one stops, so somebody whom a correction skipped is owed one turn at most."""
        self._meters = {
            each.stream: self.figure(each) + min(ticks, self._ticks_to_go(each)) * _speed(each) for each in standing
        }

    def _ends_the_round(self, actor: Combatant) -> bool:
        # A hidden combatant never starts a round, since the round's number would give them away.
        return actor.stream in self._acted and not actor.is_lurking

    def _count_round(self, actor: Combatant) -> None:
        if self._ends_the_round(actor):
            self.round, self._acted = self.round + 1, frozenset()

    def drop(self, combatant: Combatant) -> None:
        self._meters = {**self._meters, combatant.stream: 0}

    def figure(self, combatant: Combatant) -> int:
        return self._meters.get(combatant.stream, 0)


def _speed(combatant: Combatant) -> int:
    return max(1, cast(Cadet, combatant.character).values["AP"])


def _hit(situation: Situation, cadet: Cadet, target: Cadet, hit: Hit) -> Action:
    chosen = own_choices(hit.choices, CadetHit)
    manner = Manner(chosen.magical, chosen.brk, chosen.element, hit.d20)
    return attack_action(situation, cadet, target, manner, weapon_of(cadet, hit.weapon), hit.bonus)


def _assist(cadet: Cadet, ally: Cadet) -> Action:
    return Action([Part(ally.stream, Assisted(cadet.name, cadet.values["ASS"]))])


def _with_defense_spelled_out(typed: dict[str, int | str]) -> dict[str, int | str]:
    """Turns a made-up foe's "defense" into the AR, PR and MR that add up to it. Those that are typed stay."""
    if not (key := match("defense", typed)):
        return typed
    others = {match(each, ("AR", "PR", "MR")) or each: value for each, value in typed.items() if each != key}
    resistance = limits.checked_number(typed[key], "defense") - limits.checked_number(others.get("AR", 0), "AR")
    return {"AR": 0, "PR": resistance, "MR": resistance} | others


FIGHTING = Fighting(
    foe_table=FoeKind,
    order=Meters,
    actions={"hit": _hit, "use": using, "rest": resting, "assist": _assist},
    hit_choices=CadetHit,
    hit_dice=(),
    foe_values=_with_defense_spelled_out,
    pools=lambda cadet: cadet.pools if isinstance(cadet, Foe) else POOLS,
    defenses=lambda cadet: {
        "phys": total(cadet.defense_terms(Mode.PHYSICAL)),
        "mag": total(cadet.defense_terms(Mode.MAGICAL)),
    },
)
