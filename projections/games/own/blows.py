"""Whether an attack, an ability or an item hits, and the damage that it does."""

from typing import NamedTuple

from ledger.errors import InputError
from projections.engine.deeds import Part, Result
from projections.engine.registry import Subject
from projections.games.own.character import OwnCharacter
from projections.games.own.definitions import Attacking
from projections.games.own.events import Blow, BlowDealt, BlowTaken
from projections.mechanics.acts import Action, Attempt, Landing, Reach
from projections.mechanics.pools import told_loss


def strike(attempt: Attempt[OwnCharacter, Attacking]) -> Landing:
    """A critical hit doubles the dice, and not what is added to them."""
    thing, reckoning, user, target = attempt.thing, attempt.reckoning, attempt.user, attempt.target
    if thing.damage and not target.game.health:
        raise InputError(f"{target.game.title} has no pool for damage to go to.")
    landed = not thing.lands or reckoning.holds(thing.lands, "lands", "half" if thing.otherwise else "miss")
    critical = bool(landed and thing.critical and reckoning.holds(thing.critical, "critical"))
    reach = Reach.FULL if landed else Reach.PARTIAL if thing.otherwise else Reach.NONE
    damage = 0
    if thing.damage and reach is not Reach.NONE:
        whole = reckoning.amount("damage", thing.damage, least=0, dice_times=2 if critical else 1)
        damage = whole if landed else whole // 2
    blow = Blow(thing.name or None, landed, critical, damage, attempt.die, reckoning.roll, working=reckoning.working())
    taken = BlowTaken({target.game.health or "": damage} if damage else {}, user.name, blow)
    parts = [Part(user.stream, BlowDealt(target.name, blow)), Part(target.stream, taken)]
    return Landing(Action(parts, remarks=[Result(Outcome(blow.die, blow.roll, landed, critical, damage))]), reach)


class Outcome(NamedTuple):
    d20: int | None
    roll: int | None
    hit: bool
    critical: bool
    damage: int


def _deal(character: OwnCharacter, event: BlowDealt, seq: int) -> None:
    """Changes nothing: the other events of its deed carry the damage and the costs."""


def _dealt(event: BlowDealt) -> str:
    blow = event.blow
    verb = "hit" if blow.landed else "grazed" if blow.damage else "missed"
    means, damage = f" with {blow.means}" * bool(blow.means), f" for {blow.damage:,} damage" * bool(blow.damage)
    return f"{verb} {event.opponent}{means}{damage}"


def _taken(event: BlowTaken) -> str:
    blow = event.blow
    if blow.damage:
        return f"{told_loss(event)} to {event.opponent}"
    return f"was {'hit' if blow.landed else 'missed'} by {event.opponent}"


def _working(event: BlowDealt | BlowTaken) -> str | None:
    return event.blow.working


SUBJECT = Subject(events=[BlowDealt, BlowTaken], applies=[_deal], sentences=[_dealt, _taken], workings=[_working])
