"""Running totals, such as XP and money, coming and going."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from attrs import evolve, frozen

from ledger.errors import InputError
from ledger.events import Event
from ledger.events.character import PointsSpent
from ledger.events.holdings import Awarded, Spent
from ledger.events.story import LeftOver
from projections.basics import limits, wording
from projections.basics.advice import Command, Input
from projections.basics.violations import Violations, not_enough
from projections.engine.character import Character
from projections.engine.deeds import Decision, Deed, Notice, deed
from projections.engine.game import Counter, Game
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.engine.streams import is_stash, system_of
from projections.mechanics.amounts import Amounts, by_unit_key, in_own_units, in_units_of
from projections.mechanics.party import Who, gather
from projections.mechanics.status import must_be_active


@frozen
class Award(Command):
    """A negative amount is a penalty."""

    who: Who
    amounts: Amounts
    split: bool = False
    # It only says aloud that the award is not split.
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
    yield from deeds
    left_over: Amounts = {}
    if command.split and isinstance(share := deeds[0].parts[0].event, Awarded):
        left_over = {unit: amount % len(deeds) for unit, amount in share.split_of.items()}
        yield Notice(f"Left over: {wording.amounts(left_over) or 'nothing'}.")
    if (left_over or situation.circumstances.replace) and any(map(is_stash, situation.campaign.directory.listings)):
        yield from filter(None, [_to_the_stash(situation, party, left_over)])


def _to_the_stash(situation: Situation, party: Sequence[Character], amounts: Amounts) -> Deed | None:
    """For the one stash of the party's game. An award that is recorded again settles its remainder again."""
    game, position = party[0].game, situation.position()
    money = {unit: amount for unit, amount in amounts.items() if unit == game.money and amount > 0}
    if earlier := _earlier_remainder(situation, party):
        return deed(earlier, LeftOver(money))
    stashes = [
        stream
        for stream, listing in situation.campaign.directory.listings.items()
        if is_stash(stream) and system_of(stream) == game.system and listing.namings[0].position < position
    ]
    # Players see the stash, so it must not tell them what hidden characters shared.
    is_public = not all(each.hidden for each in party)
    return deed(stashes[0], LeftOver(money)) if money and len(stashes) == 1 and is_public else None


def _earlier_remainder(situation: Situation, party: Sequence[Character]) -> str | None:
    """The stash that had it, unless only some of the shares are being replaced."""
    if situation.circumstances.replace is None:
        return None
    leads = [
        each.lead for each in situation.campaign.deeds([situation.circumstances.replace]).played() if each.standing
    ]
    is_whole = {each.stream for each in leads if isinstance(each.event, Awarded)} <= {each.stream for each in party}
    return next((each.stream for each in leads if is_whole and isinstance(each.event, LeftOver)), None)


def shares(situation: Situation, streams: Sequence[str], amounts: Amounts, *, split: bool) -> list[Deed]:
    """An award to characters who are already found. It reads no sheet, so a table's rows may come in any order."""
    deeds = []
    for stream in streams:
        game = _edition_for(situation, system_of(stream) or "", amounts)
        name, units = situation.campaign.directory.name_of(stream), [each.name for each in _counters_of(stream, game)]
        whole = in_units_of(f"{name}, {wording.one(game.role_of(stream).noun)}", amounts, units, -limits.AMOUNT)
        share = {unit: amount // len(streams) for unit, amount in whole.items()} if split else whole
        deeds.append(deed(stream, Awarded(share, split_of=whole) if split else Awarded(share, len(streams) > 1)))
    return deeds


def _edition_for(situation: Situation, system: str, amounts: Amounts) -> Game[Any]:
    """The latest, unless it has lost a counter that a backdated award names."""
    latest = situation.campaign.setting_history.latest.game(system)
    if len(situation.campaign.setting_history.changes["game"][system]) == 1 or system not in situation.setting.systems:
        return latest
    units = by_unit_key({each.name: 0 for each in latest.counters})
    return latest if by_unit_key(amounts).keys() <= units.keys() else situation.setting.game(system)


def _counters_of(stream: str, game: Game[Any]) -> Sequence[Counter]:
    return [each for each in game.counters if each.is_given] if is_stash(stream) else game.counters


def spend(situation: Situation, command: Spend) -> Decision:
    character: Character = situation.character(command.character)
    counters = [each.name for each in _counters_of(character.stream, character.game) if each.is_spent]
    pools = () if is_stash(character.stream) else character.game.spent_pools
    spent = in_own_units(character, command.amounts, [*pools, *counters])
    parts = [
        cls(own)
        for cls, units in ((PointsSpent, pools), (Spent, counters))
        if (own := {unit: spent[unit] for unit in units if unit in spent})
    ]
    return [deed(character.stream, *parts)]


def must_afford(character: Character, costs: Amounts) -> Violations:
    for counter, cost in costs.items():
        if cost > character.total(counter) and not _may_be_negative(character, counter):
            yield from not_enough(character.name, counter, character.total(counter), cost)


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
    """A cost that a ruling let through takes what there is, and leaves no debt."""
    counters = character.counters = {**character.counters}
    for counter, amount in amounts.items():
        total = counters.get(counter, 0) + amount
        counters[counter] = total if total >= 0 or _may_be_negative(character, counter) else 0


def _award(character: Character, event: Awarded, seq: int) -> None:
    gain(character, event.amounts)


def _spend(character: Character, event: Spent, seq: int) -> None:
    gain(character, negated(event.amounts))


def affordable(character: Character, costs: Amounts) -> Amounts:
    """As much of each as there is to take."""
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
    # One spending can have a part for its pools and another for its counters.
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
