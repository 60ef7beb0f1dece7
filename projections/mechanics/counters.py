"""Running totals, such as XP and money, coming and going."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from ledger.advice import Option, Step
from ledger.errors import InputError
from ledger.events import Event
from ledger.events.character import PointsSpent
from ledger.events.holdings import Awarded, Spent
from projections.basics import limits, wording
from projections.basics.violations import Violations, not_enough
from projections.engine.character import SHARED_RULES, Character
from projections.engine.deeds import Deed, deed
from projections.engine.draft import Draft
from projections.engine.game import Counter, Game
from projections.engine.sentences import as_it_went, step_of, tell
from projections.games import system_of
from projections.mechanics.amounts import Amounts, as_options, in_own_units, in_units_of
from projections.mechanics.party import Who, gather
from projections.mechanics.status import must_be_active
from projections.story import is_stash


def award(draft: Draft, who: Who, amounts: Amounts, *, split: bool = False, each: bool = False) -> list[Deed]:
    """A negative amount is a penalty. `each` only says aloud that it is not split."""
    if split and each:
        raise InputError("Give either ", Option("split"), " or ", Option("each"), ".")
    party, left_over = gather(draft, who, or_stashes=True), dict[str, int]()
    deeds = shares(draft, [character.stream for character in party], amounts, split=split)
    if split and isinstance(share := deeds[0].parts[0].event, Awarded):
        left_over = {unit: amount % len(deeds) for unit, amount in share.split_of.items()}
        draft.notices.append(f"Left over: {wording.amounts(left_over) or 'nothing'}.")
    if (left_over or draft.circumstances.replace) and any(map(is_stash, draft.campaign.directory.listings)):
        from projections.story import stashes

        deeds += filter(None, [stashes.left_over(draft, party, left_over)])
    return deeds


def shares(draft: Draft, streams: Sequence[str], amounts: Amounts, *, split: bool) -> list[Deed]:
    """An award to characters who are already found. It reads no sheet, so a table's rows may come in any order."""
    deeds = []
    for stream in streams:
        game = _edition_for(draft, system_of(stream) or "", amounts)
        name, units = draft.campaign.directory.name_of(stream), [each.name for each in _counters_of(stream, game)]
        whole = in_units_of(f"{name}, {wording.one(game.role_of(stream).noun)}", amounts, units, -limits.AMOUNT)
        share = {unit: amount // len(streams) for unit, amount in whole.items()} if split else whole
        deeds.append(deed(stream, Awarded(share, split_of=whole) if split else Awarded(share, len(streams) > 1)))
    return deeds


def _edition_for(draft: Draft, system: str, amounts: Amounts) -> Game[Any]:
    """The latest, unless it has lost a counter that a backdated award names."""
    latest = draft.campaign.setting_history.latest.game(system)
    if len(draft.campaign.setting_history.changes["game"][system]) == 1 or system not in draft.setting.systems:
        return latest
    units = as_options({each.name: 0 for each in latest.counters})
    return latest if as_options(amounts).keys() <= units.keys() else draft.setting.game(system)


def _counters_of(stream: str, game: Game[Any]) -> Sequence[Counter]:
    return [each for each in game.counters if each.is_given] if is_stash(stream) else game.counters


def spend(draft: Draft, name: str, amounts: Amounts) -> list[Deed]:
    character: Character = draft.character(name)
    counters = [each.name for each in _counters_of(character.stream, character.game) if each.is_spent]
    pools = () if is_stash(character.stream) else character.game.spent_pools
    spent = in_own_units(character, amounts, [*pools, *counters])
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


@SHARED_RULES.check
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


@SHARED_RULES.apply
def _award(character: Character, event: Awarded, seq: int) -> None:
    gain(character, event.amounts)


@SHARED_RULES.apply
def _spend(character: Character, event: Spent, seq: int) -> None:
    gain(character, negated(event.amounts))


def affordable(character: Character, costs: Amounts) -> Amounts:
    """As much of each as there is to take."""
    return {
        counter: cost if _may_be_negative(character, counter) else min(cost, character.total(counter))
        for counter, cost in costs.items()
    }


@as_it_went.register
def _within_the_totals(event: Awarded | Spent, character: Character) -> Event:
    if isinstance(event, Spent):
        return evolve(event, amounts=affordable(character, event.amounts))
    if min(event.amounts.values(), default=0) >= 0:
        return event
    return evolve(event, amounts=negated(affordable(character, negated(event.amounts))))


@tell.register
def _awarded(event: Awarded) -> str:
    gained = wording.amounts({unit: amount for unit, amount in event.amounts.items() if amount > 0})
    lost = wording.amounts({unit: -amount for unit, amount in event.amounts.items() if amount < 0})
    return ", and ".join(filter(None, [gained and f"gained {gained}", lost and f"lost {lost}"])) or "gained nothing"


@tell.register
def _spent(event: Spent | PointsSpent) -> str:
    return f"spent {wording.amounts(event.amounts) or 'nothing'}"


@step_of.register
def _step(event: Awarded | Spent | PointsSpent) -> Step:
    if isinstance(event, Awarded):
        return Step("award", **as_options(event.split_of or event.amounts), split=bool(event.split_of), each=event.each)
    return Step("spend", **as_options(event.amounts))
