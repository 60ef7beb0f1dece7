"""A cadet's abilities and supplies: how they attack, and Rest, which is in no catalog."""

from collections.abc import Sequence
from typing import cast

from ledger.errors import InputError
from ledger.events.careers import AbilityLearned
from projections.basics.names import match
from projections.basics.terms import Term, total
from projections.engine.deeds import Decision, deed
from projections.engine.situation import Situation
from projections.games.academy.cadet import Cadet, cadet_called
from projections.games.academy.combat import swing
from projections.games.academy.commands import Manner
from projections.games.academy.definitions import Ability, Item
from projections.games.academy.events import AttackMade
from projections.games.academy.rest import resting
from projections.games.academy.vocabulary import REST
from projections.mechanics import abilities, acts
from projections.mechanics.acts import Acting, Action, Attempt, Landing, Reach, Using
from projections.mechanics.verbs import Learn


def learn(situation: Situation, command: Learn) -> Decision:
    if match(command.thing, [REST]):
        return [deed(cadet_called(situation, command.character).stream, AbilityLearned(REST))]
    return abilities.learn(situation, command)


def using(situation: Situation, cadet: Cadet, given: Using, targets: Sequence[Cadet]) -> Action:
    if not match(given.thing, [REST]):
        return acts.using(situation, cadet, given, targets)
    if targets or given.d20s:
        raise InputError(f"{REST} takes no target and no d20.")
    return resting(situation, cadet, given.roll)


def _strike(attempt: Attempt) -> Landing:
    """A glancing blow does not land in full."""
    cadet, attack = attempt.user, attempt.thing.attack
    manner = Manner(not (attack.weapon or attack.brk), attack.brk, attack.element, attempt.die)
    dam = Term(attempt.thing.name, attempt.reckoning.amount("dam", attack.dam))
    weapon = _best_weapon(cadet) if attack.weapon else None
    action = swing(attempt.situation, cadet, attempt.target, manner, weapon, thing=dam)
    is_glancing = cast(AttackMade, action.parts[0].event).blow.effectiveness == "glancing"
    return Landing(action, Reach.PARTIAL if is_glancing else Reach.FULL)


def _best_weapon(cadet: Cadet) -> Item | None:
    return max(cadet.values.weapons, key=lambda weapon: total(cadet.values.attacks[weapon.name]), default=None)


ACTING = Acting([Ability], _strike)
