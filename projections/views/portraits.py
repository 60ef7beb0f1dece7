"""A sheet at one moment, with where each thing on it comes from."""

import datetime as dt
from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple

from projections.basics.fields import CURRENT, PLAIN, Field
from projections.basics.terms import Term, total
from projections.engine.character import Character
from projections.engine.game import Sheet
from projections.engine.moments import Moment
from projections.engine.setting import Setting
from projections.views.explain import is_number
from projections.views.lines import Line
from projections.views.view import View
from projections.views.walk import Walk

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


class Trail(NamedTuple):
    """The entries that have moved each field so far."""

    recent: Mapping[str, tuple[Reason, ...]]
    # However much was used up since, a thing still leads to how it was got.
    last_gain: Mapping[str, Reason]

    def after(self, lines: Iterable[Line]) -> "Trail":
        recent, last_gain = dict(self.recent), dict(self.last_gain)
        for line in lines:
            note, ruling = (line.entry.note, line.entry.ruling) if line.entry else (None, None)
            for field, (before, after) in (line.changes or {}).items():
                amount = (after or 0) - (before or 0) if is_number(before) or is_number(after) else None
                reason = Reason(line.phrase, amount, line.seq, line.date, note, ruling)
                if amount:
                    recent[field] = (*recent.get(field, ()), reason)[-RECENT_ENTRIES:]
                if amount is None or amount > 0:
                    last_gain[field] = reason
        return Trail(recent, last_gain)

    def account(self, character: Character, field: Field, value: object) -> Account:
        if formula := character.explain(field):
            return Account(_merged(_reasons(formula.terms)), formula.formula)
        gain = (self.last_gain[field],) if field in self.last_gain else ()
        if not is_number(value):
            return Account(gain)
        # A pool is best explained by its maximum, and how much of that is gone.
        if field.group == CURRENT and (maximum := character.explain(PLAIN.field(field.name))):
            lost = value - total(maximum.terms)
            return Account(_merged(_reasons(maximum.terms)) + (Reason("lost", lost),) * bool(lost))
        latest = self.recent.get(field, ())
        recent = [*(each for each in gain if each not in latest), *latest]
        rest = value - sum(each.amount or 0 for each in recent)
        return Account((Reason("earlier entries", rest),) * bool(rest) + _merged(recent))


class Portraitist:
    """Follows one character's history, to moments that only move forward."""

    def __init__(self, view: View, stream: str, lines: list[Line]) -> None:
        self._view, self._stream = view, stream
        self._waiting = deque(lines)
        self._trail = Trail({}, {})
        self._latest: Portrait | None = None
        self._setting: Setting | None = None

    def portrait(self, character: Character, moment: Moment) -> Portrait:
        """The very same one as last time, if nothing can have changed since. In a club, that is most sessions."""
        has_news = bool(self._waiting) and self._waiting[0].date <= moment.date
        if self._latest is None or has_news or character.setting is not self._setting:
            self._setting = character.setting
            self._trail = self._trail.after(self._next_lines(moment))
            trail = self._trail.after(self._late_lines(moment))
            accounts = {str(field): trail.account(character, field, now) for field, now in character.fields().items()}
            portrait = Portrait(character.sheet(), accounts)
            if self._latest is None or portrait != self._latest:
                self._latest = portrait
        return self._latest

    def _next_lines(self, moment: Moment) -> Iterator[Line]:
        while self._waiting and moment.covers(self._waiting[0].date, self._waiting[0].session):
            yield self._waiting.popleft()

    def _late_lines(self, moment: Moment) -> list[Line]:
        """Those that come after entries of the day's later sessions, with what they change when those are left out."""
        that_day = takewhile(lambda line: line.date <= moment.date, self._waiting)
        if not (late := [line for line in that_day if moment.covers(line.date, line.session)]):
            return []
        entries = moment.of(self._view.entries(self._stream))
        start = bisect_left(entries, moment.date, key=attrgetter("date"))
        walk = Walk(self._view, self._stream).skip(entries[:start])
        alone = {line.seq: line for line in walk.lines(entries[start:], to_the_end=False) if line.seq}
        return [alone.get(line.seq or 0, line) for line in late]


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
