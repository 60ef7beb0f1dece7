"""A character's history as a page tells it: in chapters, with each line under the kinds that a reader may ask for."""

from datetime import date
from itertools import groupby
from typing import NamedTuple

from cli.games.layout import Measure, layout_of
from ledger.events import Combat, Debut
from ledger.events.story import Noted
from projections.views.careers import Career
from projections.views.history import run_title, with_combat_folded
from projections.views.lines import Line

# By field or group of fields. A game's layout adds its own.
KINDS = {"level": "Levels", "inventory": "Gear", "equipped": "Gear", "effects": "Effects"}


class Chapter(NamedTuple):
    date: date
    session: int | None
    story_date: str | None
    # A list is a run of combat.
    items: list[Line | list[Line]]


class History:
    def __init__(self, career: Career) -> None:
        layout = layout_of(career.present.sheet)
        counters = {str(fact.field): fact.label for fact in layout.counters}
        progress = {str(gauge.field): gauge.label for gauge in layout.gauges if gauge.measure == Measure.PROGRESS}
        self._kinds = {**KINDS, **counters, **progress, **layout.kinds}
        # Not entries' numbers, whose gaps would show where the GM recorded a secret.
        self.anchors = {line.seq: f"line-{index}" for index, line in enumerate(career.lines, 1) if line.seq}
        self.kinds = sorted({kind for line in career.lines for kind in self.kinds_of(line)}, key=str.casefold)
        days = groupby(career.lines, lambda line: (line.date, line.session, line.story_date))
        self.chapters = [Chapter(*when, list(with_combat_folded(lines))) for when, lines in days][::-1]

    title_of = staticmethod(run_title)

    def kinds_of(self, line: Line) -> list[str]:
        entry = line.entry
        if entry and isinstance(entry.event, Debut):
            changed = ["Gear"] if any(str(field).startswith("inventory.") for field in line.changes or ()) else []
        else:
            changed = [self._kinds.get(str(field).partition(".")[0], "") for field in line.changes or ()]
        combat = ["Combat"] if entry and isinstance(entry.event, Combat) else []
        remarked = (
            ["Notes and rulings"]
            if entry and (entry.note or entry.ruling or entry.gm_note or isinstance(entry.event, Noted))
            else []
        )
        return list(dict.fromkeys(filter(None, [*changed, *combat, *remarked]))) or ["Other"]
