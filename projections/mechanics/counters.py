"""Running totals, such as XP and money, coming and going."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, cast

from attrs import evolve, frozen

from ledger.errors import InputError
from ledger.events import Event
from ledger.events.character import PointsSpent
from ledger.events.holdings import Awarded, Spent
from projections.basics import limits, wording
from projections.basics.advice import Command, Input
from projections.basics.violations import Violations, not_enough
from projections.engine.character import Character
from projections.engine.deeds import Decision, Deed, deed
from projections.engine.game import Counter, Game
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.engine.streams import is_stash, system_of
from projections.mechanics.amounts import Amounts, by_unit_key, in_own_units, in_smallest, in_units_of, with_coins
from projections.mechanics.party import Who, gather
from projections.mechanics.remainders import left_over, with_its_split_kept
from projections.mechanics.status import must_be_active


@frozen
class Award(Command):
    """A negative amount is a penalty."""

    who: Who
    amounts: Amounts
    split: bool = False
    # Says explicitly that the award is not split, which is the default.
    each: bool = False


@frozen
class Spend(Command):
    character: str
    amounts: Amounts


def award(situation: Situation, command: Award) -> Decision:
    if command.split and command.each:
        raise InputError("Give either ", Input(Award, "split"), " or ", Input(Award, "each"), ".")
    party = yield from gather(situation, command.who, or_stashes=True)
    deeds = shares(situation, [character.stream for character in party], command.amounts, split=command.split)
    if situation.circumstances.is_amendment and not (command.split or command.each):
        deeds = [_amended(situation, *each.parts[0]) for each in deeds]
    yield from deeds
    if command.split:
        yield from left_over(situation, party, cast(Awarded, deeds[0].parts[0].event).split_of)


def _amended(situation: Situation, stream: str, share: Event) -> Deed:
    old = next((each for each in situation.outgoing(stream) if isinstance(each.event, Awarded)), None)
    return deed(stream, with_its_split_kept(situation.campaign, cast(Awarded, share), old) if old else share)


def shares(situation: Situation, streams: Sequence[str], amounts: Amounts, *, split: bool) -> list[Deed]:
    """The deeds of an award. It reads no sheet, so a table's rows may come in any order."""
    deeds = []
    for stream in streams:
        game = _edition_for(situation, system_of(stream) or "", amounts)
        name, units = situation.campaign.directory.name_of(stream), [each.name for each in _counters_of(stream, game)]
        whole = in_units_of(
            f"{name}, {wording.one(game.role_of(stream).noun)}",
            in_smallest(amounts, game),
            with_coins(units, game),
            -limits.AMOUNT,
        )
        share = {unit: amount // len(streams) for unit, amount in whole.items()} if split else whole
        event = Awarded(share, split_of=whole, among=len(streams)) if split else Awarded(share, len(streams) > 1)
        deeds.append(deed(stream, event))
    return deeds


def _edition_for(situation: Situation, system: str, amounts: Amounts) -> Game[Any]:
    """The game's latest edition or, if that lacks one of the counters, the edition on the award's date."""
    latest = situation.campaign.setting_history.latest.game(system)
    if len(situation.campaign.setting_history.changes["game"][system]) == 1 or system not in situation.setting.systems:
        return latest
    units = by_unit_key({each.name: 0 for each in latest.counters})
    return (
        latest if by_unit_key(in_smallest(amounts, latest)).keys() <= units.keys() else situation.setting.game(system)
    )


def _counters_of(stream: str, game: Game[Any]) -> Sequence[Counter]:
    return [each for each in game.counters if each.is_given] if is_stash(stream) else game.counters


def spend(situation: Situation, command: Spend) -> Decision:
    character: Character = situation.character(command.character)
    counters = [each.name for each in _counters_of(character.stream, character.game) if each.is_spent]
    pools = () if is_stash(character.stream) else character.game.spent_pools
    spent = in_own_units(character, command.amounts, [*pools, *counters], character.game.money)
    parts = [
        cls(own)
        for cls, units in ((PointsSpent, pools), (Spent, counters))
        if (own := {unit: spent[unit] for unit in units if unit in spent})
    ]
    return [deed(character.stream, *parts)]


def must_afford(character: Character, costs: Amounts) -> Violations:
    for counter, cost in costs.items():
        if cost > character.total(counter) and not _may_be_negative(character, counter):
            has, needs = (character.game.shown(counter, each) for each in (character.total(counter), cost))
            yield from not_enough(character.name, counter, has, needs)


def _may_be_negative(character: Character, counter: str) -> bool:
    return any(each.name == counter and each.may_be_negative for each in character.game.counters)


def _can_count(character: Character, event: Awarded | Spent) -> Violations:
    yield from must_be_active(character)
    if isinstance(event, Spent):
        yield from must_afford(character, event.amounts)
    elif min(event.amounts.values(), default=0) < 0:
        yield from must_afford(character, negated(event.amounts))


def negated(amounts: Amounts) -> Amounts:
    return {unit: -amount for unit, amount in amounts.items()}


def gain(character: Character, amounts: Amounts) -> None:
    """Adds to the counters. If a ruling allowed a cost above the total, the total stops at 0."""
    counters = character.counters = {**character.counters}
    for counter, amount in amounts.items():
        total = counters.get(counter, 0) + amount
        counters[counter] = total if total >= 0 or _may_be_negative(character, counter) else 0


def _award(character: Character, event: Awarded, seq: int) -> None:
    gain(character, event.amounts)


def _spend(character: Character, event: Spent, seq: int) -> None:
    gain(character, negated(event.amounts))


def affordable(character: Character, costs: Amounts) -> Amounts:
    """The costs, each cut down to what the character has."""
    return {
        counter: cost if _may_be_negative(character, counter) else min(cost, character.total(counter))
        for counter, cost in costs.items()
    }


def _within_the_totals(event: Awarded | Spent, character: Character) -> Event:
    if isinstance(event, Spent):
        return evolve(event, amounts=affordable(character, event.amounts))
    if min(event.amounts.values(), default=0) >= 0:
        return event
    return evolve(event, amounts=negated(affordable(character, negated(event.amounts))))


def told_award(event: Awarded) -> str:
    gained = wording.amounts({unit: amount for unit, amount in event.amounts.items() if amount > 0})
    lost = wording.amounts({unit: -amount for unit, amount in event.amounts.items() if amount < 0})
    return ", and ".join(filter(None, [gained and f"gained {gained}", lost and f"lost {lost}"])) or "gained nothing"


def _spent(event: Spent | PointsSpent) -> str:
    return f"spent {wording.amounts(event.amounts) or 'nothing'}"


def _command(event: Awarded | Spent | PointsSpent, deed: Recalled) -> Command:
    if isinstance(event, Awarded):
        return Award(Who([deed.name]), by_unit_key(event.amounts))
    # One command can record two events: one for pools and one for counters.
    spent = (each.amounts.items() for each in deed.events if isinstance(each, Spent | PointsSpent))
    return Spend(deed.name, by_unit_key(dict(chain(*spent))))


SUBJECT = Subject(
    events=[Awarded, Spent, PointsSpent],
    handlers=[award, spend],
    checks=[_can_count],
    applies=[_award, _spend],
    sentences=[told_award, _spent],
    as_it_went=[_within_the_totals],
    commands=[_command],
)
