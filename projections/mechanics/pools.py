"""Points that are lost and regained, such as HP."""

from collections.abc import Collection, Mapping

from attrs import evolve

from ledger.advice import Blank, Step
from ledger.errors import InputError
from ledger.events import Event
from ledger.events.character import Damaged, Healed, PointsSpent, Recovered
from projections.basics import wording
from projections.basics.violations import Violation, Violations, not_enough
from projections.engine.character import SHARED_RULES, Character, DeferredLoss, Task
from projections.engine.deeds import Deed, deed
from projections.engine.draft import Draft
from projections.engine.sentences import as_it_went, step_of, tell
from projections.mechanics.amounts import Amounts, as_options, in_own_units
from projections.mechanics.party import Who, gather
from projections.mechanics.status import must_be_active

Losses = Mapping[str, int]


def damage(draft: Draft, who: Who, amounts: Amounts) -> list[Deed]:
    party = _gathered(draft, who, amounts, "damage")
    return [deed(each.stream, each.game.damaged(in_own_units(each, amounts, each.game.pools))) for each in party]


def heal(draft: Draft, who: Who, amounts: Amounts) -> list[Deed]:
    party = _gathered(draft, who, amounts, "heal")
    return [deed(each.stream, each.game.healed(in_own_units(each, amounts, each.game.pools))) for each in party]


def _gathered(draft: Draft, who: Who, amounts: Amounts, verb: str) -> list[Character]:
    """A number where a name should be was meant as the amount."""
    *names, last = who.names or [""]
    if not amounts and last.isdecimal() and not draft.campaign.directory.fitting(last):
        pools = gather(draft, who._replace(names=names))[0].game.pools or ["HP"]
        meant = Step(
            verb,
            *names,
            all=who.everyone,
            operation=who.operation,
            except_=who.excepted,
            **as_options({pools[0]: int(last)}),
        )
        raise InputError("Say which pool: ", meant)
    return gather(draft, who)


def recover(draft: Draft, who: Who) -> list[Deed]:
    return [deed(each.stream, Recovered()) for each in gather(draft, who)]


@SHARED_RULES.check
def _can_change(character: Character, event: Damaged | Healed | PointsSpent | Recovered) -> Violations:
    yield from must_be_active(character)
    for pool, amount in event.amounts.items() if isinstance(event, PointsSpent) else ():
        yield from not_enough(character.name, pool, character.current(pool), amount)


def with_hit_points(values: Mapping[str, int]) -> Mapping[str, int]:
    """Of a foe, which may leave out all else."""
    if values.get("HP", 0) < 1:
        raise InputError("a foe needs HP, of at least 1.")
    return values


def _healing(character: Character) -> Step:
    return Step("heal", character.name, hp=Blank("N"))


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


@SHARED_RULES.apply
def _change(character: Character, event: Damaged | Healed | PointsSpent, seq: int) -> None:
    for pool, amount in event.amounts.items():
        (restore if isinstance(event, Healed) else drain)(character, pool, amount)


@SHARED_RULES.apply
def _recover(character: Character, event: Recovered, seq: int) -> None:
    refill(character, character.losses)


def room_for(character: Character, pool: str, amount: int) -> int:
    if pool in character.seen_gains:
        return character.seen_gains[pool]
    return min(amount, character.maximum(pool) - character.current(pool))


def taken_from(character: Character, pool: str, amount: int) -> int:
    """Cut short by a maximum that players do not know, it would tell them that maximum."""
    return amount if pool in character.seen_gains else min(amount, character.current(pool))


@as_it_went.register
def _within_the_pools(event: Damaged | Healed | PointsSpent, character: Character) -> Event:
    moved = {
        pool: (room_for if isinstance(event, Healed) else taken_from)(character, pool, amount)
        for pool, amount in event.amounts.items()
    }
    return evolve(event, amounts=moved)


@tell.register
def _told(event: Damaged | Healed | Recovered) -> str:
    if isinstance(event, Recovered):
        return "recovered in full"
    if isinstance(event, Healed) and not any(event.amounts.values()):
        return "had nothing to heal"
    return f"{'lost' if isinstance(event, Damaged) else 'was healed'} {wording.amounts(event.amounts) or 'nothing'}"


@step_of.register
def _step(event: Damaged | Healed | Recovered) -> Step:
    if isinstance(event, Recovered):
        return Step("recover")
    return Step("damage" if isinstance(event, Damaged) else "heal", **as_options(event.amounts))
