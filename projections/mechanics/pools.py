"""Points that are lost and regained, such as HP."""

from collections.abc import Collection, Mapping

from attrs import evolve, frozen

from ledger.errors import InputError
from ledger.events import Event
from ledger.events.character import Damaged, Healed, PointsSpent, Recovered
from projections.basics import wording
from projections.basics.advice import Command, unfilled
from projections.basics.violations import Violation, Violations, not_enough
from projections.engine.character import Character, DeferredLoss
from projections.engine.deeds import Decision, deed
from projections.engine.game import Task
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.mechanics.amounts import Amounts, by_unit_key, in_own_units
from projections.mechanics.party import Who, gather
from projections.mechanics.status import must_be_active

Losses = Mapping[str, int]


@frozen
class Damage(Command):
    who: Who
    amounts: Amounts


@frozen
class Heal(Command):
    who: Who
    amounts: Amounts


@frozen
class Recover(Command):
    who: Who


def damage_or_heal(situation: Situation, command: Damage | Heal) -> Decision:
    *names, last = command.who.names or [""]
    if not command.amounts and last.isdecimal() and not situation.campaign.directory.fitting(last):
        # A number where a name should be was meant as the amount.
        party = yield from gather(situation, who := evolve(command.who, names=names))
        pool, *_ = party[0].game.pools or ["HP"]
        raise InputError("Say which pool: ", type(command)(who, by_unit_key({pool: int(last)})))
    for each in (yield from gather(situation, command.who)):
        cls = each.game.damaged if isinstance(command, Damage) else each.game.healed
        yield deed(each.stream, cls(in_own_units(each, command.amounts, each.game.pools)))


def recover(situation: Situation, command: Recover) -> Decision:
    for each in (yield from gather(situation, command.who)):
        yield deed(each.stream, Recovered())


def _can_change(character: Character, event: Damaged | Healed | PointsSpent | Recovered) -> Violations:
    yield from must_be_active(character)
    for pool, amount in event.amounts.items() if isinstance(event, PointsSpent) else ():
        yield from not_enough(character.name, pool, character.current(pool), amount)


def with_hit_points(values: Mapping[str, int]) -> Mapping[str, int]:
    """Of a foe, which may leave out all else."""
    if values.get("HP", 0) < 1:
        raise InputError("a foe needs HP, of at least 1.")
    return values


def _healing(character: Character) -> Heal:
    return Heal(Who([character.name]), {"hp": unfilled("N")})


def must_be_standing(character: Character) -> Violations:
    if character.fight and character.is_down:
        yield Violation("down", f"{character.name} is down, and cannot act.", ("To heal them: ", _healing(character)))


def down_tasks(character: Character) -> list[Task]:
    return [Task("down", "down", _healing(character))] if character.is_down else []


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


def _change(character: Character, event: Damaged | Healed | PointsSpent, seq: int) -> None:
    for pool, amount in event.amounts.items():
        (restore if isinstance(event, Healed) else drain)(character, pool, amount)


def _recover(character: Character, event: Recovered, seq: int) -> None:
    refill(character, character.losses)


def room_for(character: Character, pool: str, amount: int) -> int:
    if pool in character.seen_gains:
        return character.seen_gains[pool]
    return min(amount, character.maximum(pool) - character.current(pool))


def taken_from(character: Character, pool: str, amount: int) -> int:
    """Cut short by a maximum that players do not know, it would tell them that maximum."""
    return amount if pool in character.seen_gains else min(amount, character.current(pool))


def _within_the_pools(event: Damaged | Healed | PointsSpent, character: Character) -> Event:
    moved = {
        pool: (room_for if isinstance(event, Healed) else taken_from)(character, pool, amount)
        for pool, amount in event.amounts.items()
    }
    return evolve(event, amounts=moved)


def _told(event: Damaged | Healed | Recovered) -> str:
    if isinstance(event, Recovered):
        return "recovered in full"
    if isinstance(event, Healed) and not any(event.amounts.values()):
        return "had nothing to heal"
    return f"{'lost' if isinstance(event, Damaged) else 'was healed'} {wording.amounts(event.amounts) or 'nothing'}"


def _command(event: Damaged | Healed | Recovered, deed: Recalled) -> Command:
    if isinstance(event, Recovered):
        return Recover(Who([deed.name]))
    return (Damage if isinstance(event, Damaged) else Heal)(Who([deed.name]), by_unit_key(event.amounts))


SUBJECT = Subject(
    events=[Damaged, Healed, Recovered],
    handlers=[damage_or_heal, recover],
    checks=[_can_change],
    applies=[_change, _recover],
    sentences=[_told],
    as_it_went=[_within_the_pools],
    commands=[_command],
)
