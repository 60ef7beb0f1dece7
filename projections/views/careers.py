"""One character from joining until now: a sheet for each session, a history, and progress over time."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from datetime import date
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Any, NamedTuple, cast

from projections.basics.fields import LEVEL, NAME, OPERATION, XP, Field
from projections.engine.game import Game
from projections.engine.sessions import Session
from projections.engine.setting import SettingHistory
from projections.views import acquaintances
from projections.views.history import with_notes
from projections.views.lines import Line, dated
from projections.views.portraits import Portrait, Portraitist, Stage
from projections.views.view import Stop, View
from projections.views.walk import Walk


class Tour(NamedTuple):
    operation: str
    start: date
    # None while it lasts.
    end: date | None


class Career(NamedTuple):
    stream: str
    # What each edition of its game has called a character, the present one last.
    nouns: list[str]
    # What its game's abbreviations stand for.
    full_names: Mapping[str, str]
    names: list[str]
    present: Portrait
    # By number, for every session since joining, in the order played.
    after_session: dict[int, Portrait]
    # How many sessions had been played when it was worked out.
    sessions_played: int
    lines: list[Line]
    levels: list[tuple[date, int]]
    xp_earned: list[tuple[date, int]]
    tours: list[Tour]
    # Such as "ready for level 3".
    readiness: str | None
    # Whether readers know only who this is, and see no sheet.
    without_sheet: bool

    def brought_up_to(self, sessions: Sequence[Session]) -> "Career":
        """For a career that was kept while sessions were played without the character."""
        later = {session.number: self.present for session in sessions[self.sessions_played :]}
        return self._replace(after_session=self.after_session | later, sessions_played=len(sessions)) if later else self


def career(view: View, stream: str) -> Career:
    game, walk = view.game_of(stream), Walk(view, stream)
    lines, stages = list[Line](), list[Stage]()
    for _, run in groupby(view.entries(stream), attrgetter("date", "session")):
        lines += walk.lines(entries := list(run), to_the_end=False)
        stages.append(Stage(entries, copy(walk.character)))
    lines += walk.lines([])
    portrait = Portraitist(view, stream, lines, stages).portrait
    after_session = {number: then for number, stop in view.session_ends.items() if (then := portrait(stop))}
    return Career(
        stream=stream,
        nouns=[each.role_of(stream).noun for each in _editions(view.setting_history, game.system)],
        full_names=game.full_names,
        names=[name for _, name in _moves(lines, NAME)],
        present=cast(Portrait, portrait(Stop(view.moment, view.setting_history.latest, view.moment.end))),
        after_session=after_session,
        sessions_played=len(view.sessions),
        lines=dated(with_notes(view, stream, lines), view.setting_history),
        levels=[(day, level) for day, level in _moves(lines, LEVEL) if level is not None],
        xp_earned=list(_xp_earned(lines)),
        tours=list(_tours(lines)),
        readiness=next((task.brief for task in walk.character.tasks() if task.kind.startswith("level-up")), None),
        without_sheet=walk.character.role is acquaintances.ROLE,
    )


def _editions(history: SettingHistory, system: str) -> Iterator[Game[Any]]:
    return (history.after(change.entry).game(system) for change in history.changes["game"][system])


def _moves(lines: list[Line], field: Field) -> list[tuple[date, Any]]:
    return [(line.date, line.changes[field].after) for line in lines if line.changes and field in line.changes]


def _xp_earned(lines: list[Line]) -> Iterator[tuple[date, int]]:
    """The running total of XP gained, so that paying for a level does not read as a loss."""
    earned = 0
    for index, line in enumerate(lines):
        if line.changes and (change := line.changes.get(XP)) and change.after is not None:
            if not (index and LEVEL in line.changes):
                earned += change.after - (change.before or 0)
            yield line.date, earned


def _tours(lines: list[Line]) -> Iterator[Tour]:
    for (start, operation), (end, _) in pairwise([*_moves(lines, OPERATION), (date.max, None)]):
        if operation:
            yield Tour(operation, start, None if end == date.max else end)
