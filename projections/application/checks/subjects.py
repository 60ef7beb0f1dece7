"""The rules, applies and sentences of a paper check."""

from attrs import evolve

from ledger.events import Event
from ledger.events.checks import SheetAdjusted, SheetChecked
from ledger.events.holdings import Awarded
from projections.application.checks.adjustments import adjust_again, adjustments_reached, just_after_an_adjustment
from projections.application.checks.agreements import newly_outdated, reminders
from projections.application.checks.checking import check, check_papers
from projections.application.checks.known import Check
from projections.basics.advice import Command
from projections.basics.violations import Violations
from projections.engine.character import Character
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.mechanics.counters import affordable, gain, must_afford, negated, told_award
from projections.mechanics.status import must_be_active


def _can_adjust(character: Character, event: SheetAdjusted) -> Violations:
    if event.amounts:
        yield from must_be_active(character)
        yield from must_afford(character, negated(event.amounts))


def _agree(character: Character, event: SheetChecked, seq: int) -> None:
    """An agreement changes nothing, and no later correction can break it."""


def _adjust(character: Character, event: SheetAdjusted, seq: int) -> None:
    gain(character, event.amounts)


def _within_the_totals(event: SheetAdjusted, character: Character) -> Event:
    return evolve(event, amounts=negated(affordable(character, negated(event.amounts))))


def _told(event: SheetChecked) -> str:
    """It gives no numbers, since they would give away an effect that is made secret later."""
    if isinstance(event, SheetAdjusted) and event.amounts:
        return f"{told_award(Awarded(event.amounts))} to match the paper sheet"
    return "had the paper sheet checked"


def _agreed(event: SheetChecked) -> str:
    return "agreed on " + ", ".join(f"{key} {number:,}" for key, number in event.numbers.items())


def _command(event: SheetChecked, deed: Recalled) -> Command:
    return Check(deed.name, [*event.numbers.items()], isinstance(event, SheetAdjusted))


SUBJECT = Subject(
    handlers=[check, check_papers],
    events=[SheetChecked, SheetAdjusted],
    checks=[_can_adjust],
    applies=[_agree, _adjust],
    sentences=[_told],
    workings=[_agreed],
    as_it_went=[_within_the_totals],
    commands=[_command],
    dependents=[adjustments_reached],
    reworks=[adjust_again],
    aftermaths=[newly_outdated, just_after_an_adjustment],
    reminders=[reminders],
)
