"""Keeping adjustments right. One stands in for missing entries, so it shrinks when they are recorded before it."""

from collections.abc import Iterator
from datetime import date
from typing import cast

from attrs import evolve

from ledger.entry import Foldable, position
from ledger.errors import Words
from ledger.events.checks import SheetAdjusted
from ledger.events.holdings import Awarded
from projections.basics.formulas import symbol_of
from projections.engine.campaign import Campaign
from projections.engine.character import Character
from projections.engine.commands import Redate
from projections.engine.cursors import split
from projections.engine.deeds import Deed, deed
from projections.engine.fold import fold
from projections.engine.moments import Moment
from projections.engine.sources import Change, Sources
from projections.engine.streams import system_of


def adjustments_reached(change: Change) -> Iterator[Foldable]:
    return (entry for entry in change.downstream if isinstance(entry.event, SheetAdjusted))


def adjust_again(event: SheetAdjusted, sources: Sources) -> Deed | None:
    """Works an adjustment out again. It stays between 0 and the amount that the GM accepted."""
    if not (character := _as_checked(event, sources)).status:
        return None
    paper, amounts = {symbol_of(key): number for key, number in event.numbers.items()}, {}
    for counter, accepted in cast(SheetAdjusted, sources.as_typed).amounts.items():
        _, amounts[counter], _ = sorted([0, paper[symbol_of(counter)] - character.total(counter), accepted])
    return deed(sources.lead.stream, evolve(event, amounts={unit: each for unit, each in amounts.items() if each}))


def _as_checked(event: SheetAdjusted, sources: Sources) -> Character:
    campaign, lead = sources.campaign, sources.lead
    if not event.at_session_end:
        return sources.folded(lead.stream)
    standing, dawn = campaign.timeline(lead.stream).standing, position(lead.date, (0,), 0)
    that_day = Moment(lead.date, lead.session).of(standing[split(standing, dawn) : split(standing, sources.position)])
    return fold(sources.cursors.character_at(campaign, lead.stream, dawn), that_day, campaign.setting_history)


def just_after_an_adjustment(before: Campaign, after: Campaign) -> Iterator[Words]:
    """Warns of a new award on the same day and of the same amount as an adjustment, which may already stand for it."""
    for stream in filter(system_of, after.changed_since(before)):
        awards = [
            each for each in after.added_since(before, stream) if isinstance(each.event, Awarded) and not each.target
        ]
        standing = after.foldable(stream).standing if awards else []
        dawn = position(min((each.date for each in awards), default=date.max), (0,), 0)
        for check in (each for each in standing[split(standing, dawn) :] if isinstance(each.event, SheetAdjusted)):
            for award in awards if check.seq <= before.log.head else ():
                if check.date == award.date and check.position < award.position and _is_as_much(check, award):
                    yield (
                        f"This may count twice: entry {check.seq} made up as much that day, to match the paper. "
                        "If it stood for this: ",
                        Redate([award.seq], before=check.seq),
                    )


def _is_as_much(check: Foldable, award: Foldable) -> bool:
    adjusted, awarded = (cast(SheetAdjusted | Awarded, each.event).amounts.items() for each in (check, award))
    return any(each in adjusted for each in awarded)
