"""Comparing paper sheets with the ledger. Nothing is recorded unless they all agree, or are adjusted to."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from attrs import frozen

from ledger.entry import Entry
from ledger.errors import InputError
from ledger.events.checks import SheetAdjusted, SheetChecked
from projections.application.checks.known import Check, KnownSheet, UpTo
from projections.application.checks.suspects import Suspect, suspects
from projections.basics import limits
from projections.basics.advice import Command, Page, see
from projections.basics.fields import Field
from projections.basics.names import match
from projections.basics.violations import Objection, Refused
from projections.engine.deeds import Decision, Deed, Notice, deed
from projections.engine.fold import not_enrolled
from projections.engine.situation import Situation
from projections.engine.streams import foe_name
from projections.mechanics.amounts import in_smallest


class Paper(NamedTuple):
    name: str
    # Each field as the GM names it, with what the paper says.
    numbers: Sequence[tuple[str, int]]
    # The date and the row, if the paper comes from a table.
    date: dt.date | None = None
    where: str = ""


class Difference(NamedTuple):
    character: str
    field: Field
    paper: int
    ledger: int
    suspects: list[Suspect]
    can_be_adjusted: bool


class Disagreement(Refused):
    """No rule is broken, but the paper and the ledger differ."""

    def __init__(self, differences: Sequence[Difference], report: Sequence[str], where: str = "") -> None:
        super().__init__([])
        self.differences, self.report, self.where = differences, report, where

    def at(self, where: str) -> "Disagreement":
        return Disagreement(self.differences, self.report, f"{where}: {self.where}")


@frozen
class CheckPapers(Command):
    papers: Sequence[Paper]
    adjust: bool = False
    # How the table of papers was read.
    report: Sequence[str] = ()


def check(situation: Situation, command: Check) -> Decision:
    return check_papers(situation, CheckPapers([Paper(command.character, command.numbers)], command.adjust))


def check_papers(situation: Situation, command: CheckPapers) -> Decision:
    comparisons: dict[str, _Comparison] = {}
    for paper in command.papers:
        try:
            comparison = _Comparison(situation, paper)
            if comparisons.setdefault(comparison.stream, comparison) is not comparison:
                raise InputError(f"{paper.name} has an earlier row too. Keep one row for each character.")
        except (InputError, Refused) as error:
            raise (error.at(paper.where) if paper.where else error) from None
    if not all(each.agrees(command.adjust) for each in comparisons.values()):
        raise Disagreement(
            [difference for each in comparisons.values() for difference in each.differences()], command.report
        )
    return [*(each.as_deed() for each in comparisons.values()), *map(Notice, command.report)]


class _Comparison:
    def __init__(self, situation: Situation, paper: Paper) -> None:
        listing = situation.find(paper.name)
        if foe_name(listing.stream):
            raise InputError(f"{listing.name} is a foe, and has no paper sheet.", *see(Page.BOARD))
        self.stream, self._date = listing.stream, paper.date
        day, place, seq = situation.position(self.stream)
        outgoing = situation.outgoing(self.stream)
        session = None if paper.date else situation.circumstances.session or _session_kept(situation, outgoing)
        view = UpTo(situation.campaign, (paper.date or day, place, seq), session, outgoing)
        if not view.has_joined(self.stream):
            raise Refused([Objection(not_enrolled(listing.name, view.moment.date))])
        self._known = KnownSheet(view, self.stream)
        self._numbers = self._read(paper)
        self._event = self._agreement(at_session_end=session is not None)
        # A game may derive a value from a counter, so adjusting the counter can remove or cause another difference.
        is_adjusted = isinstance(self._event, SheetAdjusted)
        self._adjusted = KnownSheet(view, self.stream, self._event) if is_adjusted else self._known

    def _read(self, paper: Paper) -> dict[Field, int]:
        numbers: dict[Field, int] = {}
        game = self._known.character.game
        coins = [pair for pair in paper.numbers if match(pair[0], game.coins)]
        purse = in_smallest(dict(coins), game).items()
        for text, number in (*(pair for pair in paper.numbers if pair not in coins), *purse):
            # In a table for several games, a zero may be under a number that this character does not have.
            if paper.where and not number and not self._known.has(text):
                continue
            if (field := self._known.field_named(text)) in numbers:
                raise InputError(f"{field.label} is given twice. Give each number once.")
            counter = self._known.counter(field)
            least = 0 if counter and not counter.may_be_negative else -limits.AMOUNT
            numbers[field] = limits.checked_number(number, field.label, least)
        if not numbers:
            raise InputError(f"Give a number from {paper.name}'s paper sheet, as in level=2.")
        return numbers

    def _agreement(self, at_session_end: bool) -> SheetChecked:
        numbers = {str(field): number for field, number in self._numbers.items()}
        amounts = {
            counter.name: excess
            for field, number in self._numbers.items()
            if (counter := self._known.counter(field)) and (excess := number - self._known.number(field))
        }
        if amounts:
            return SheetAdjusted(numbers, amounts, at_session_end=at_session_end)
        return SheetChecked(numbers, at_session_end=at_session_end)

    def _differing(self, sheet: KnownSheet) -> list[Field]:
        return [field for field, number in self._numbers.items() if number != sheet.number(field)]

    def agrees(self, adjust: bool) -> bool:
        return not self._differing(self._adjusted if adjust else self._known)

    def differences(self) -> list[Difference]:
        known, differences, lasting = self._known, [], self._differing(self._adjusted)
        for field, paper in self._numbers.items():
            sheet = known if paper != known.number(field) else self._adjusted
            if excess := paper - sheet.number(field):
                causes = suspects(known, field, excess)
                name = known.character.name
                differences.append(Difference(name, field, paper, paper - excess, causes, field not in lasting))
        return differences

    def as_deed(self) -> Deed:
        return deed(self.stream, self._event, on=self._date)


def _session_kept(situation: Situation, outgoing: Sequence[Entry]) -> int | None:
    """If it replaces a check of a session's end and gives no new date, that session."""
    ends = (each.session for each in outgoing if isinstance(each.event, SheetChecked) and each.event.at_session_end)
    return next(ends, None) if situation.circumstances.replace and not situation.timing.given_date else None
