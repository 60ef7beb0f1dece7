"""What a check does to a character, and its words. Folding one loads this, so the rest waits until it is needed."""

from collections.abc import Iterator

from attrs import evolve

from ledger.advice import Step
from ledger.events import Event
from ledger.events.checks import SheetAdjusted, SheetChecked
from ledger.events.holdings import Awarded
from projections.application.disclosures import AFTERMATHS
from projections.basics.violations import Violations
from projections.engine.campaign import Campaign
from projections.engine.character import SHARED_RULES, Character, Task
from projections.engine.sentences import as_it_went, step_of, tell, working
from projections.mechanics.counters import affordable, gain, must_afford, negated
from projections.mechanics.status import must_be_active
from projections.views.gm import GmView
from projections.views.overview import REMINDERS


@SHARED_RULES.check
def _can_adjust(character: Character, event: SheetAdjusted) -> Violations:
    yield from must_be_active(character)
    yield from must_afford(character, negated(event.amounts))


@SHARED_RULES.apply
def _agree(character: Character, event: SheetChecked, seq: int) -> None:
    """An agreement changes nothing, and no later correction can break it."""


@SHARED_RULES.apply
def _adjust(character: Character, event: SheetAdjusted, seq: int) -> None:
    gain(character, event.amounts)


@as_it_went.register
def _within_the_totals(event: SheetAdjusted, character: Character) -> Event:
    return evolve(event, amounts=negated(affordable(character, negated(event.amounts))))


@tell.register
def _told(event: SheetChecked) -> str:
    """Without the numbers, which would give away an effect that is made secret afterwards."""
    if isinstance(event, SheetAdjusted):
        return f"{tell(Awarded(event.amounts))} to match the paper sheet"
    return "had the paper sheet checked"


@working.register
def _agreed(event: SheetChecked) -> str:
    return "agreed on " + ", ".join(f"{key} {number:,}" for key, number in event.numbers.items())


@step_of.register
def _step(event: SheetChecked) -> Step:
    pairs = (f"{key}={number}" for key, number in event.numbers.items())
    return Step("check", *pairs, adjust=isinstance(event, SheetAdjusted))


@AFTERMATHS.append
def _changed_agreements(before: Campaign, after: Campaign) -> Iterator[str]:
    from projections.application.checks.adjustments import newly_doubled
    from projections.application.checks.agreements import newly_outdated

    yield from newly_outdated(before, after)
    yield from newly_doubled(before, after)


@REMINDERS.append
def _players_to_tell(view: GmView, stream: str) -> list[Task]:
    from projections.application.checks.agreements import reminders

    return reminders(view, stream)
