"""A cadet's abilities and supplies: how they attack, and Rest, which is in no catalog."""

from collections.abc import Sequence
from typing import cast

from ledger.errors import InputError
from ledger.events.careers import AbilityLearned
from projections.basics import wording
from projections.basics.advice import Command
from projections.basics.dice import D4
from projections.basics.names import match
from projections.basics.terms import Term, total
from projections.basics.violations import Violations
from projections.engine.deeds import Decision, Deed, Part, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.games.academy.cadet import Cadet, cadet_called
from projections.games.academy.combat import attack_action
from projections.games.academy.commands import Manner, Rest
from projections.games.academy.definitions import Ability, Attack, Attacking, Item
from projections.games.academy.events import AttackMade, Rested
from projections.games.academy.house_rules import rulebook
from projections.games.academy.vocabulary import REST
from projections.mechanics import abilities, acts
from projections.mechanics.acts import Acting, Action, Attempt, Landing, Reach, Using
from projections.mechanics.pools import must_be_standing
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


def _strike(attempt: Attempt[Cadet, Attacking]) -> Landing:
    """A glancing blow does not give a resistible effect."""
    cadet, attack = attempt.user, cast(Attack, attempt.thing.attack)
    manner = Manner(not (attack.weapon or attack.brk), attack.brk, attack.element, attempt.die)
    dam = Term(attempt.thing.name, attempt.reckoning.amount("dam", attack.dam))
    weapon = _best_weapon(cadet) if attack.weapon else None
    action = attack_action(attempt.situation, cadet, attempt.target, manner, weapon, thing=dam)
    is_glancing = cast(AttackMade, action.parts[0].event).blow.effectiveness == "glancing"
    return Landing(action, Reach.PARTIAL if is_glancing else Reach.FULL)


def _best_weapon(cadet: Cadet) -> Item | None:
    return max(cadet.values.weapons, key=lambda weapon: total(cadet.values.attacks[weapon.name]), default=None)


def rest(situation: Situation, command: Rest) -> Decision:
    return [Deed(tuple(resting(situation, cadet_called(situation, command.character), command.d4).parts))]


def resting(situation: Situation, cadet: Cadet, d4: int | None) -> Action:
    replaced, figures = situation.previous(Rested), rulebook(cadet.setting).rest
    roll = D4.roll(d4, replaced.roll if replaced else None)
    rested = Rested(REST, refills=(), healed={"HP": roll, "KI": figures["ki"]}, roll=roll)
    return Action([Part(cadet.stream, rested)], figures["ap"])


def _can_rest(cadet: Cadet, event: Rested) -> Violations:
    return must_be_standing(cadet)


def _rested(event: Rested) -> str:
    return f"rested, and regained {amounts}" if (amounts := wording.amounts(event.healed)) else "rested"


def _rolled(event: Rested) -> str:
    return f"d4 ({event.roll})"


def _command(event: Rested, deed: Recalled) -> Command:
    return Rest(deed.name, event.roll)


ACTING = Acting([Ability], _strike)


SUBJECT = Subject(
    events=[Rested],
    handlers=[rest],
    checks=[_can_rest],
    sentences=[_rested],
    workings=[_rolled],
    commands=[_command],
)
