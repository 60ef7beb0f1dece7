"""The whole campaign, ready to be published: every sheet at every session, every history and every recap."""

from collections import defaultdict, deque
from collections.abc import Iterator
from datetime import date
from itertools import pairwise
from typing import Any, NamedTuple

from projections.campaign.sessions import Session
from projections.characters.terms import Explanation, Term, total
from projections.games.game import Character, Sheet, game_of
from projections.views.explain import abridged, formula_for, is_number, term_from
from projections.views.history import Walk
from projections.views.lines import Line
from projections.views.recap import Recap, beats, setting_lines
from projections.views.vantage import Moment, Vantage

# How many entries a running total's explanation lists. The history has the rest.
RECENT_TERMS = 6


class Portrait(NamedTuple):
    # None for the present.
    session: Session | None
    sheet: Sheet
    explanations: dict[str, Explanation]


class Tour(NamedTuple):
    operation: str
    start: date
    end: date


class Career(NamedTuple):
    stream: str
    sheet: Sheet
    # Oldest first, and only for the sessions that the character took part in.
    portraits: list[Portrait]
    lines: list[Line]
    levels: list[tuple[date, int]]
    xp_earned: list[tuple[date, int]]
    tours: list[Tour]
    # Such as "ready for level 3".
    readiness: str | None


class Chronicle:
    def __init__(self, vantage: Vantage) -> None:
        self.vantage = vantage
        self.sessions = vantage.sessions
        self._lines: dict[int | None, list[Line]] = defaultdict(list)
        self._sheets: dict[int, dict[str, Sheet]] = defaultdict(dict)
        for line in setting_lines(vantage):
            self._lines[line.session].append(line)
        self.careers = [self._career(stream) for stream in vantage.streams()]
        # Charts end with the story, not with today.
        self.last_day = max((career.lines[-1].date for career in self.careers), default=vantage.moment.date)
        self.recaps = [
            Recap(session, beats(self._lines[session.number]), self._sheets[session.number])
            for session in self.sessions
        ]

    def _career(self, stream: str) -> Career:
        entries, walk = self.vantage.entries(stream), Walk(self.vantage, stream)
        lines = list(walk.lines(entries))
        for line in lines:
            if line.entry and line.entry.stream == stream:
                self._lines[line.session].append(line)
        attended = {entry.session for entry in entries}
        sessions = [session for session in self.sessions if session.number in attended]
        moments = [Moment(session.date, session.number) for session in sessions]
        ledger, portraits = RunningTotals(lines), []
        for session, moment, then in zip(
            sessions, moments, self.vantage.through(stream, entries, moments), strict=True
        ):
            if then.status:
                portraits.append(_portrait(session, then, ledger.recent(moment)))
                self._sheets[session.number][stream] = portraits[-1].sheet
        present = _portrait(None, walk.character, ledger.recent(self.vantage.moment))
        if portraits and portraits[-1].sheet == present.sheet:
            portraits.pop()
        tasks = game_of(stream).tasks(walk.character)
        return Career(
            stream=stream,
            sheet=present.sheet,
            portraits=[*portraits, present],
            lines=lines,
            levels=_moves(lines, "level"),
            xp_earned=list(_xp_earned(lines)),
            tours=list(_tours(lines, self.vantage.moment.date)),
            readiness=next((task.brief for task in tasks if task.kind.startswith("level-up")), None),
        )


class RunningTotals:
    """The latest terms of each running total, at moments that only move forward."""

    def __init__(self, lines: list[Line]) -> None:
        self._waiting = deque(lines)
        self._terms: dict[str, deque[Term]] = defaultdict(lambda: deque(maxlen=RECENT_TERMS))

    def recent(self, moment: Moment) -> dict[str, deque[Term]]:
        while self._waiting and moment.covers(self._waiting[0].date, self._waiting[0].session):
            line = self._waiting.popleft()
            for field, change in (line.changes or {}).items():
                if (is_number(change.before) or is_number(change.after)) and (term := term_from(line, field)):
                    self._terms[field].append(term)
        return self._terms


def _portrait(session: Session | None, character: Character, recent: dict[str, deque[Term]]) -> Portrait:
    game, explanations = game_of(character.stream), {}
    for field, value in game.fields(character).items():
        if formula := formula_for(character, field):
            explanations[field] = formula
        elif is_number(value):
            explanations[field] = Explanation(abridged(list(recent[field]), value))
        # A pool is best explained by its maximum, and how much of that is gone.
        if field.startswith("current.") and (maximum := formula_for(character, field.partition(".")[2])):
            lost = (value or 0) - total(maximum.terms)
            explanations[field] = Explanation([*maximum.terms, *([Term("lost", lost)] if lost else [])])
    return Portrait(session, game.sheet(character), explanations)


def _moves(lines: list[Line], field: str) -> list[tuple[date, Any]]:
    return [(line.date, line.changes[field].after) for line in lines if line.changes and field in line.changes]


def _xp_earned(lines: list[Line]) -> Iterator[tuple[date, int]]:
    """All that was ever gained, so that paying for a level does not read as a loss."""
    earned = 0
    for index, line in enumerate(lines):
        if line.changes and (change := line.changes.get("xp")):
            if not (index and "level" in line.changes):
                earned += change.after - (change.before or 0)
            yield line.date, earned


def _tours(lines: list[Line], today: date) -> Iterator[Tour]:
    for (start, operation), (end, _) in pairwise([*_moves(lines, "operation"), (today, None)]):
        if operation:
            yield Tour(operation, start, end)
