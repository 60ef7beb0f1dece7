"""Points that are lost and regained, such as HP."""

from collections.abc import Collection, Mapping

from attrs import evolve, frozen

from ledger.events import Event
from ledger.events.character import Damaged, Healed, PointsSpent
from projections.basics import wording
from projections.basics.advice import Command, unfilled
from projections.basics.violations import Violation, Violations, not_enough
from projections.engine.character import Character, DeferredLoss, Status
from projections.engine.deeds import Decision, deed
from projections.engine.game import Task
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.engine.values import Effect, running
from projections.mechanics.amounts import Amounts, by_unit_key, in_own_units
from projections.mechanics.party import Who, gather
from projections.mechanics.status import Approve, must_be_active

Losses = Mapping[str, int]


@frozen
class Damage(Command):
    who: Who
    amounts: Amounts


@frozen
class Heal(Command):
    """With no amount, it restores all of the pool that keeps one standing."""

    who: Who
    amounts: Amounts


@frozen
class Recover(Command):
    who: Who
    rest: str | None = None
    # The total of its dice alone, for each who rests.
    roll: int | None = None


def damage_or_heal(situation: Situation, command: Damage | Heal) -> Decision:
    for each in (yield from gather(situation, command.who)):
        cls = each.game.damaged if isinstance(command, Damage) else each.game.healed
        amounts, health = command.amounts, each.game.health
        if isinstance(command, Heal) and health and not amounts:
            amounts = {health: each.maximum(health) - each.current(health)}
        yield deed(each.stream, cls(in_own_units(each, amounts, each.game.pools, health)))


def _can_change(character: Character, event: Damaged | Healed | PointsSpent) -> Violations:
    yield from must_be_active(character)
    for pool, amount in event.amounts.items() if isinstance(event, PointsSpent) else ():
        yield from not_enough(character.name, pool, character.current(pool), amount)


def _healing(character: Character) -> Heal:
    return Heal(Who([character.name]), by_unit_key({character.game.health or "": unfilled("N")}))


def must_be_standing(character: Character) -> Violations:
    if character.fight and character.is_down:
        yield Violation("down", f"{character.name} is down, and cannot act.", ("To heal them: ", _healing(character)))


def standing_tasks(character: Character) -> list[Task]:
    """A sheet that awaits approval, or somebody who is down."""
    if character.status is Status.PENDING:
        return [Task("approval", "awaits approval", Approve([character.name]))]
    return [Task("down", "down", _healing(character))] if character.is_down and character.game.has_fights else []


def remaining(losses: Losses, pool: str, maximum: int) -> int:
    return max(0, maximum - losses.get(pool, 0))


def drained(losses: Losses, pool: str, maximum: int, amount: int) -> Losses:
    """It stops at 0, and the excess is discarded."""
    return {**losses, pool: losses.get(pool, 0) + min(amount, remaining(losses, pool, maximum))}


def restored(losses: Losses, pool: str, maximum: int, amount: int) -> Losses:
    """It counts up from what the sheet shows, even if an effect has put the maximum below the loss."""
    return {**losses, pool: max(0, min(losses.get(pool, 0), maximum) - amount)}


def drain(character: Character, pool: str, amount: int) -> None:
    if amount:
        character.losses = drained(character.losses, pool, character.maximum(pool), amount)


def restore(character: Character, pool: str, amount: int) -> None:
    if amount and (loss := character.losses.get(pool)):
        # The maximum fell further than the current value could, and that part of its fall is not to come back.
        if loss > (maximum := character.maximum(pool)):
            character.deferred_losses += (DeferredLoss(pool, maximum, loss),)
        character.losses = restored(character.losses, pool, maximum, amount)


def refill(character: Character, pools: Collection[str]) -> None:
    character.losses = {pool: loss for pool, loss in character.losses.items() if pool not in pools}
    character.deferred_losses = tuple(each for each in character.deferred_losses if each.pool not in pools)


def _absorbed(character: Character, pool: str, amount: int) -> list[tuple[Effect, int]]:
    """What each effect would take of some damage, the oldest first."""
    shares = []
    for effect in running(character.effects, character.date):
        if share := min(amount, effect.absorbs.get(pool, 0)):
            shares.append((effect, share))
            amount -= share
    return shares


def past_the_effects(character: Character, pool: str, amount: int) -> int:
    return amount - sum(share for _, share in _absorbed(character, pool, amount))


def hurt(character: Character, pool: str, amount: int) -> None:
    """Effects that absorb take damage first, and end when they are spent."""
    for effect, share in _absorbed(character, pool, amount) if character.effects else ():
        worn = effect._replace(absorbs={**effect.absorbs, pool: effect.absorbs[pool] - share})
        is_spent = not any(worn.absorbs.values())
        character.effects = tuple(
            worn if each is effect else each for each in character.effects if not (is_spent and each is effect)
        )
        amount -= share
    drain(character, pool, amount)


def _change(character: Character, event: Damaged | Healed | PointsSpent, seq: int) -> None:
    for pool, amount in event.amounts.items():
        if isinstance(event, Damaged):
            hurt(character, pool, amount + event.absorbed.get(pool, 0))
        else:
            (restore if isinstance(event, Healed) else drain)(character, pool, amount)


def room_for(character: Character, pool: str, amount: int) -> int:
    if pool in character.seen_gains:
        return character.seen_gains[pool]
    return min(amount, character.maximum(pool) - character.current(pool))


def taken_from(character: Character, pool: str, amount: int) -> int:
    """Cut short by a maximum that players do not know, it would tell them that maximum."""
    return amount if pool in character.seen_gains else min(amount, character.current(pool))


def _within_the_pools(event: Damaged | Healed | PointsSpent, character: Character) -> Event:
    if not isinstance(event, Damaged):
        moved = room_for if isinstance(event, Healed) else taken_from
        return evolve(event, amounts={pool: moved(character, pool, amount) for pool, amount in event.amounts.items()})
    lost, absorbed = {}, {}
    for pool, amount in event.amounts.items():
        lost[pool] = taken_from(character, pool, past_the_effects(character, pool, amount))
        # Players may read it, so what a secret effect took goes unsaid.
        if known := sum(share for effect, share in _absorbed(character, pool, amount) if not effect.secret):
            absorbed[pool] = known
    return evolve(event, amounts=lost, absorbed=absorbed)


def told_loss(event: Damaged) -> str:
    absorbed = f" ({amounts} absorbed)" if (amounts := wording.amounts(event.absorbed)) else ""
    return f"lost {wording.amounts(event.amounts) or 'nothing'}{absorbed}"


def _healed(event: Healed) -> str:
    return f"was healed {amounts}" if (amounts := wording.amounts(event.amounts)) else "had nothing to heal"


def _working(event: Healed) -> str | None:
    return event.working


def _command(event: Damaged | Healed, deed: Recalled) -> Command:
    return (Damage if isinstance(event, Damaged) else Heal)(Who([deed.name]), by_unit_key(event.amounts))


SUBJECT = Subject(
    events=[Damaged, Healed],
    handlers=[damage_or_heal],
    checks=[_can_change],
    applies=[_change],
    sentences=[told_loss, _healed],
    workings=[_working],
    as_it_went=[_within_the_pools],
    commands=[_command],
)
