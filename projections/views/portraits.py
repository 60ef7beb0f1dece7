"""A sheet at one moment, with where each thing on it comes from."""

import datetime as dt
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from itertools import takewhile
from typing import NamedTuple

from ledger.entry import Entry
from projections.basics.fields import CURRENT, PLAIN, Field, Value
from projections.basics.terms import Explanation, Term, total
from projections.engine.character import Character
from projections.engine.fold import blank, pass_time
from projections.engine.game import Sheet
from projections.engine.moments import Moment
from projections.engine.setting import Setting
from projections.views.explain import is_number
from projections.views.lines import Line
from projections.views.view import Stop, View
from projections.views.walk import Walk

# How many entries explain a running total. The history has the rest.
RECENT_ENTRIES = 6


class Reason(NamedTuple):
    """One row of an explanation."""

    label: str
    # The amount of all its times together. It is None for something with no number, such as an ability.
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
    # The last entry that raised each field, so that a half-used item still leads to how it was got.
    last_gain: Mapping[str, Reason]

    def after(self, lines: Iterable[Line]) -> "Trail":
        recent, last_gain = dict(self.recent), dict(self.last_gain)
        for line in (each for each in lines if each.changes):
            note, ruling = (line.entry.note, line.entry.ruling) if line.entry else (None, None)
            for field, change in (line.changes or {}).items():
                reason = Reason(line.phrase, amount := change.amount, line.seq, line.date, note, ruling)
                if amount:
                    recent[field] = (*recent.get(field, ()), reason)[-RECENT_ENTRIES:]
                if amount is None or amount > 0:
                    last_gain[field] = reason
        return Trail(recent, last_gain)

    def account(self, field: Field, value: Value) -> Account:
        gain = (self.last_gain[field],) if field in self.last_gain else ()
        if not is_number(value):
            return Account(gain)
        latest = self.recent.get(field, ())
        recent = [*(each for each in gain if each not in latest), *latest]
        rest = value - sum(each.amount or 0 for each in recent)
        return Account((Reason("earlier entries", rest),) * bool(rest) + _merged(recent))


class Stage(NamedTuple):
    """A run of entries of one day and session, and the character just after them."""

    entries: list[Entry]
    character: Character

    def is_before(self, moment: Moment) -> bool:
        return moment.covers(self.entries[0].date, self.entries[0].session)


class Portraitist:
    """Follows one character's history, to moments that only move forward."""

    def __init__(self, view: View, stream: str, lines: list[Line], stages: list[Stage]) -> None:
        self._view, self._stream = view, stream
        self._lines, self._stages = deque(lines), deque(stages)
        self._character = blank(stream, view.setting_history)
        self._trail = Trail({}, {})
        self._latest: Portrait | None = None
        self._setting: Setting | None = None
        # By field, the last account and what it was made from.
        self._accounts: dict[Field, tuple[object, Account]] = {}

    def portrait(self, stop: Stop) -> Portrait | None:
        """None before the character joins. While nothing changes, it returns the same object."""
        if (self._lines and self._lines[0].date <= stop.moment.date) or stop.setting is not self._setting:
            self._setting = stop.setting
            character, trail = self._advance(stop.moment)
            if pass_time(character, self._view.setting_history, stop.setting, stop.end).status:
                accounts = {
                    str(key): self._account(character, trail, key, now) for key, now in character.fields().items()
                }
                if (portrait := Portrait(character.sheet(), accounts)) != self._latest:
                    self._latest = portrait
        return self._latest

    def _advance(self, moment: Moment) -> tuple[Character, Trail]:
        while self._stages and self._stages[0].is_before(moment):
            self._character = self._stages.popleft().character
        self._trail = self._trail.after(self._next_lines(moment))
        # A session may go on after entries of a later one on that day. Those are left out, and the rest is folded anew.
        stages = takewhile(lambda stage: stage.entries[0].date <= moment.date, self._stages)
        lines = takewhile(lambda line: line.date <= moment.date, self._lines)
        entries = [entry for stage in stages if stage.is_before(moment) for entry in stage.entries]
        late = [line for line in lines if moment.covers(line.date, line.session)]
        if not (entries or late):
            return copy(self._character), self._trail
        walk = Walk(self._view, self._stream, self._character)
        alone = {line.seq: line for line in walk.lines(entries, to_the_end=False) if line.seq}
        return walk.character, self._trail.after(alone.get(line.seq or 0, line) for line in late)

    def _next_lines(self, moment: Moment) -> Iterator[Line]:
        while self._lines and moment.covers(self._lines[0].date, self._lines[0].session):
            yield self._lines.popleft()

    def _account(self, character: Character, trail: Trail, field: Field, value: Value) -> Account:
        explanation = character.explain(field) or _of_a_pool(character, field, value)
        basis = explanation or (value, trail.recent.get(field), trail.last_gain.get(field))
        if field not in self._accounts or self._accounts[field][0] != basis:
            self._accounts[field] = basis, _as_account(explanation) if explanation else trail.account(field, value)
        return self._accounts[field][1]


def _of_a_pool(character: Character, field: Field, value: Value) -> Explanation | None:
    """A pool is explained by its maximum, and by how much of that is gone."""
    if field.group != CURRENT or not is_number(value) or not (maximum := character.explain(PLAIN.field(field.name))):
        return None
    lost = value - total(maximum.terms)
    return Explanation(maximum.terms + [Term("lost", lost)] * bool(lost))


def _as_account(explanation: Explanation) -> Account:
    return Account(_merged([Reason(*term) for term in explanation.terms]), explanation.formula)


def _merged(reasons: list[Reason]) -> tuple[Reason, ...]:
    """Equal reasons are one row, which leads to the latest of their entries."""
    alike = defaultdict(list)
    for each in reasons:
        alike[each.label, each.amount, each.date, each.note, each.ruling].append(each)
    return tuple(
        last._replace(amount=last.amount and last.amount * (len(others) + 1), times=len(others) + 1) if others else last
        for *others, last in alike.values()
    )
