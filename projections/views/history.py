"""A character's history for the GM, and ways to shorten any history."""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter, itemgetter

from projections.basics.fields import Field
from projections.engine.rulings import Rulings
from projections.views.gm import GmView
from projections.views.lines import Change, Changes, Excuse, Line, dated, line_of, marked, plain_line
from projections.views.tale import fights_in
from projections.views.view import View
from projections.views.walk import Walk

SHORTEST_FOLDED_RUN = 2
ALSO_OF_FIGHTS = ("effect-added", "effect-ended", "item-used")


def history(view: GmView, stream: str, *, with_voided: bool = False) -> list[Line]:
    """The GM's history of a character, which also says what each ruling excused."""
    campaign = view.campaign
    timeline = campaign.timeline(stream)
    lines = with_notes(view, stream, Walk(view, stream).lines(view.entries(stream)))
    if with_voided:
        standing = {entry.seq for entry in timeline.standing}
        others = view.moment.of(timeline.corrected(entry) for entry in timeline.entries if entry.seq not in standing)
        lines += [line_of(entry, timeline, campaign)._replace(changes={}) for entry in others]
        lines.sort(key=attrgetter("position"))
    excuses: dict[int | None, list[Excuse]] = defaultdict(list)
    for (seq, rule), rulings in Rulings(campaign, stream).standing.items():
        excuses[seq] += [Excuse(rule, each.by, campaign.entry(each.by).ruling) for each in rulings]
    lines = [line._replace(excuses=tuple(excuses[line.seq])) if line.seq in excuses else line for line in lines]
    return dated(marked(lines, campaign.secrets), view.setting_history)


def unnumbered(view: View, stream: str) -> list[Line]:
    """The players' history. It has no numbers, authors or times, which would give away secrets and corrections."""
    lines = dated(with_notes(view, stream, Walk(view, stream).lines(view.entries(stream))), view.setting_history)
    return [
        line._replace(entry=line.entry and line.entry._replace(seq=0, target=None, author="", recorded_at=""))
        for line in lines
    ]


def with_notes(view: View, stream: str, lines: Iterable[Line]) -> list[Line]:
    """Adds the journal's notes about the character, each in its place."""
    told = list(lines)
    for entry in view.notes_about(stream):
        note = plain_line(view.setting_history, entry, view.name_of(stream), changes={})
        insort(told, note._replace(is_secret=entry.event.is_secret), key=attrgetter("position"))
    return told


def steps(view: GmView, streams: Iterable[str]) -> list[Line]:
    """Several characters' histories as one, where a note about several of them comes once."""
    lines = [line for stream in streams for line in history(view, stream)]
    told = {line.seq if line.kind == "noted" else -index: line for index, line in enumerate(lines)}
    return sorted(told.values(), key=attrgetter("position"))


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


def in_runs(lines: Iterable[Line]) -> Iterator[tuple[bool, list[Line]]]:
    """Cuts a history into runs, and says which to fold. Folding a fight keeps it from burying the rest."""
    for (is_routine, *_), group in groupby(_marked_for_folding(lines), itemgetter(0)):
        run = [line for _, line in group]
        yield bool(is_routine) and len(run) >= SHORTEST_FOLDED_RUN, run


def with_combat_folded(lines: Iterable[Line]) -> Iterator[Line | list[Line]]:
    for is_folded, run in in_runs(lines):
        yield from [run] if is_folded else run


def _marked_for_folding(lines: Iterable[Line]) -> Iterator[tuple[tuple[object, ...], Line]]:
    fight = None
    for line in lines:
        event = line.entry.event if line.entry else None
        fight = getattr(event, "fight", fight)
        is_routine = line.is_routine_combat or bool(fight and line.kind in ALSO_OF_FIGHTS and not _is_remarked_on(line))
        # The start or end of a turn gets a line only if it changed something.
        if line.changes or line.kind not in ("acted", "turn-ended") or not (event and event.is_implied):
            yield (is_routine, fight, line.date, line.session, line.story_date, line.is_secret and not fight), line
        fight = None if line.kind == "fight-left" else fight


def _is_remarked_on(line: Line) -> bool:
    return bool(line.entry and (line.entry.note or line.entry.gm_note or line.entry.ruling))


def run_title(run: list[Line]) -> str:
    events = [line.entry.event for line in run if line.entry]
    if fights_in(line.entry for line in run):
        title = next(filter(None, (getattr(each, "title", None) for each in events)), None)
        return f"Fight ({title})" if title else "Fight"
    return "Combat" if any(hasattr(each, "opponent") for each in events) else "Wounds and rest"
