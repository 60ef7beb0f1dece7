"""One character's entries in order of effect, each with what it changed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import groupby
from operator import attrgetter

from ledger.entry import Entry
from projections.campaign.setting import Setting
from projections.characters.fields import Field, Fields
from projections.characters.fold import WoreOff, blank, fold, passing
from projections.recording.rulings import Rulings
from projections.views.lines import Change, Changes, Excuse, Line, changes_between, line_of, plain_line
from projections.views.vantage import Vantage

SHORTEST_FOLDED_RUN = 2


class Walk:
    """Folds an entry at a time and compares the fields after each."""

    def __init__(self, vantage: Vantage, stream: str) -> None:
        self._vantage = vantage
        self._name = vantage.name_of(stream)
        self._fields: Fields = {}
        self.character = blank(stream, vantage.setting_history)

    def lines(self, entries: list[Entry]) -> Iterator[Line]:
        setting_history = self._vantage.setting_history
        for setting, stretch in setting_history.stretches(entries):
            for entry in stretch:
                yield from self._time_passing(setting, entry.date)
                fold(self.character, [entry], setting_history)
                yield plain_line(entry, self._name, for_players=self._vantage.for_players, changes=self._changes())
        yield from self._time_passing(setting_history.latest, self._vantage.moment.date)

    def _time_passing(self, setting: Setting, day: date) -> Iterator[Line]:
        for stop in passing(self.character, self._vantage.setting_history, setting, day):
            changes = self._changes()
            if isinstance(stop, WoreOff):
                yield Line(
                    None,
                    stop.date,
                    "effect-expired",
                    self._name,
                    f"{' and '.join(stop.names)} wore off",
                    changes=changes,
                )
            elif changes:
                yield plain_line(stop, self._name, for_players=self._vantage.for_players, changes=changes)

    def _changes(self) -> Changes:
        if not self.character.status:
            return {}
        before, self._fields = self._fields, self.character.fields()
        return changes_between(before, self._fields)


def history(vantage: Vantage, stream: str, *, with_voided: bool = False) -> list[Line]:
    """The GM's, which also says what a ruling excused."""
    campaign = vantage.campaign
    timeline = campaign.timeline(stream)
    lines = list(Walk(vantage, stream).lines(vantage.entries(stream)))
    if with_voided:
        standing = {entry.seq for entry in timeline.standing}
        others = vantage.moment.of(timeline.corrected(entry) for entry in timeline.entries if entry.seq not in standing)
        lines += [line_of(entry, timeline, campaign.directory)._replace(changes={}) for entry in others]
        lines.sort(key=attrgetter("position"))
    excuses: dict[int | None, list[Excuse]] = defaultdict(list)
    for (seq, rule), rulings in Rulings(campaign, stream).standing.items():
        excuses[seq] += [Excuse(rule, each.by, campaign.entry(each.by).ruling) for each in rulings]
    return [line._replace(excuses=tuple(excuses[line.seq])) if line.seq in excuses else line for line in lines]


def steps(vantage: Vantage, streams: Iterable[str]) -> list[Line]:
    """Several characters' histories as one."""
    return sorted((line for stream in streams for line in history(vantage, stream)), key=attrgetter("position"))


def touching(lines: Iterable[Line], fields: list[Field]) -> Iterator[Line]:
    for line in lines:
        if changes := {key: change for key, change in (line.changes or {}).items() if key in fields}:
            yield line._replace(changes=changes)


def net_changes(lines: Iterable[Line]) -> Changes:
    net: Changes = {}
    for line in lines:
        for key, change in (line.changes or {}).items():
            net[key] = Change(net.get(key, change).before, change.after)
    return {key: change for key, change in net.items() if change.before != change.after}


def with_combat_folded(lines: Iterable[Line]) -> Iterator[Line | list[Line]]:
    """A night of attacks must not bury the rest, so a day's run of them comes as one list."""
    for (is_combat, *_), group in groupby(lines, lambda line: (line.is_routine_combat, line.date, line.session)):
        run = list(group)
        yield from [run] if is_combat and len(run) >= SHORTEST_FOLDED_RUN else run
