"""Rests: each may cost something, heal, fill pools, and refill the charges of what names it."""

from copy import copy

from attrs import evolve

from ledger.errors import InputError
from ledger.events import Event
from ledger.events.character import Recovered
from projections.basics import wording
from projections.basics.advice import Command, Input
from projections.basics.names import as_spelled, match, pick_by_words, words_of
from projections.basics.violations import Violations
from projections.engine.character import Character
from projections.engine.deeds import Decision, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.mechanics.charges import recharge
from projections.mechanics.definitions import FULL_REST, Rest, rests_of
from projections.mechanics.figures import Reckoning
from projections.mechanics.party import Who, gather
from projections.mechanics.paying import as_paid, costs_for, for_what, must_pay, pay
from projections.mechanics.pools import Recover, refill, restore, room_for
from projections.mechanics.status import must_be_active


def recover(situation: Situation, command: Recover) -> Decision:
    for character in (yield from gather(situation, command.who)):
        rests = rests_of(character.game)
        name = pick_by_words(command.rest or FULL_REST, rests, f"rest of {character.game.title} called")
        replaced = situation.previous(Recovered, character.stream)
        yield deed(
            character.stream, _taking(character, name, rests[name], command.roll, replaced.roll if replaced else None)
        )


def _taking(character: Character, name: str, rest: Rest | None, given: int | None, kept: int | None) -> Recovered:
    reckoning, pools = Reckoning(character, f"The rest {name}"), character.game.pools
    dice = reckoning.dice_in(rest.heal.values() if rest else ())
    if given is not None and not dice.count:
        raise InputError(f"The rest {name} has no dice. Leave out ", Input(Recover, "roll"), ".")
    if rest is None:
        return Recovered()
    reckoning.roll = dice.roll(given, kept) if dice.count else None
    return Recovered(
        rest=name,
        refills=tuple(pool for pool in pools if match(pool, rest.refills)),
        paid=costs_for(character, rest.cost, reckoning),
        healed=reckoning.amounts(as_spelled(rest.heal, pools), least=0),
        roll=reckoning.roll,
        working=reckoning.working(),
    )


def _can_rest(character: Character, event: Recovered) -> Violations:
    yield from must_be_active(character)
    yield from must_pay(character, event.paid)


def _rest(character: Character, event: Recovered, seq: int) -> None:
    pay(character, event.paid)
    refill(character, character.losses if event.refills is None else event.refills)
    for pool, amount in event.healed.items():
        restore(character, pool, amount)
    recharge(character, event.rest)


def _within_the_pools(event: Recovered, character: Character) -> Event:
    if not (event.paid or event.healed):
        return event
    pay(poorer := copy(character), event.paid)
    healed = {pool: room_for(poorer, pool, amount) for pool, amount in event.healed.items()}
    return evolve(event, paid=as_paid(character, event.paid), healed=healed)


def _told(event: Recovered) -> str:
    if event.refills is None:
        return "recovered in full"
    rest = event.rest if "rest" in words_of(event.rest) else f"{event.rest} rest"
    regained = wording.amounts(event.healed)
    return f"took {wording.one(rest)}{for_what(event.paid)}" + (regained and f", and regained {regained}")


def _working(event: Recovered) -> str | None:
    return event.working or (None if event.roll is None else f"{event.roll:,} rolled")


def _command(event: Recovered, deed: Recalled) -> Command:
    return Recover(Who([deed.name]), None if event.rest == FULL_REST else event.rest)


SUBJECT = Subject(
    events=[Recovered],
    handlers=[recover],
    checks=[_can_rest],
    applies=[_rest],
    sentences=[_told],
    workings=[_working],
    as_it_went=[_within_the_pools],
    commands=[_command],
)
