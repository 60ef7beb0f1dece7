"""A sheet at one moment, with where each thing on it comes from."""

import datetime as dt
from collections import defaultdict, deque
from collections.abc import Iterable
from typing import NamedTuple

from projections.basics.fields import CURRENT, PLAIN, Field
from projections.basics.terms import Term, total
from projections.engine.character import Character
from projections.engine.game import Sheet
from projections.engine.moments import Moment
from projections.engine.setting import Setting
from projections.views.explain import is_number
from projections.views.lines import Line

# How many entries explain a running total. The history has the rest.
RECENT_ENTRIES = 6


class Reason(NamedTuple):
    """One row of an explanation."""

    label: str
    # Of all its times together. None for what is simply there, such as an ability.
    amount: int | None
    entry: int | None = None
    date: dt.date | None = None
    note: str | None = None
    ruling: str | None = None
    times: int = 1


class Account(NamedTuple):
    reasons: tuple[Reason, ...]
    formula: str | None = None


class Portrait(NamedTuple):
    sheet: Sheet
    # By field.
    accounts: dict[str, Account]


class Portraitist:
    """Follows one character's history, to moments that only move forward."""

    def __init__(self, lines: list[Line]) -> None:
        self._waiting = deque(lines)
        self._recent: dict[str, deque[Reason]] = defaultdict(lambda: deque(maxlen=RECENT_ENTRIES))
        # However much was used up since, a thing still leads to how it was got.
        self._last_gain: dict[str, Reason] = {}
        self._latest: Portrait | None = None
        self._setting: Setting | None = None

    def portrait(self, character: Character, moment: Moment) -> Portrait:
        """The very same one as last time, if nothing can have changed since. In a club, that is most sessions."""
        has_news = bool(self._waiting) and self._waiting[0].date <= moment.date
        while self._waiting and moment.covers(self._waiting[0].date, self._waiting[0].session):
            self._follow(self._waiting.popleft())
        if self._latest is None or has_news or character.setting is not self._setting:
            self._setting = character.setting
            fields = character.fields().items()
            accounts = {str(field): self._account(character, field, value) for field, value in fields}
            portrait = Portrait(character.sheet(), accounts)
            if self._latest is None or portrait != self._latest:
                self._latest = portrait
        return self._latest

    def _follow(self, line: Line) -> None:
        note, ruling = (line.entry.note, line.entry.ruling) if line.entry else (None, None)
        for field, (before, after) in (line.changes or {}).items():
            amount = (after or 0) - (before or 0) if is_number(before) or is_number(after) else None
            reason = Reason(line.phrase, amount, line.seq, line.date, note, ruling)
            if amount:
                self._recent[field].append(reason)
            if amount is None or amount > 0:
                self._last_gain[field] = reason

    def _account(self, character: Character, field: Field, value: object) -> Account:
        if formula := character.explain(field):
            return Account(_merged(_reasons(formula.terms)), formula.formula)
        gain = (self._last_gain[field],) if field in self._last_gain else ()
        if not is_number(value):
            return Account(gain)
        # A pool is best explained by its maximum, and how much of that is gone.
        if field.group == CURRENT and (maximum := character.explain(PLAIN.field(field.name))):
            lost = value - total(maximum.terms)
            return Account(_merged(_reasons(maximum.terms)) + (Reason("lost", lost),) * bool(lost))
        recent = [*(each for each in gain if each not in self._recent[field]), *self._recent[field]]
        rest = value - sum(each.amount or 0 for each in recent)
        return Account((Reason("earlier entries", rest),) * bool(rest) + _merged(recent))


def _reasons(terms: Iterable[Term]) -> list[Reason]:
    return [Reason(term.label, term.amount, term.entry) for term in terms]


def _merged(reasons: list[Reason]) -> tuple[Reason, ...]:
    """Equal reasons are one row, which leads to the latest of their entries."""
    alike = defaultdict(list)
    for each in reasons:
        alike[each.label, each.amount, each.date, each.note, each.ruling].append(each)
    return tuple(
        last._replace(amount=last.amount and last.amount * (len(others) + 1), times=len(others) + 1) if others else last
        for *others, last in alike.values()
    )
