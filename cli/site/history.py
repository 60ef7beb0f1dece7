"""A character's history as a page shows it: each line's anchor and words, and the kinds that a reader can pick."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from cli.site.chapters import chapters
from cli.terminal.changes import phrases
from ledger.entry import Entry
from ledger.events import Combat, Debut, Event
from ledger.events.campaign import SETTING_STREAM
from ledger.events.story import Noted
from projections.basics.fields import INVENTORY, Field
from projections.basics.layout import Measure
from projections.basics.wording import counted, sentence
from projections.views.careers import Career
from projections.views.history import in_runs, net_changes, run_title
from projections.views.lines import Line

# The kind of history that each field or group of fields belongs to. A game's layout adds its own.
KINDS = {"level": "Levels", "inventory": "Gear", "equipped": "Gear", "effects": "Effects"}


class Row(NamedTuple):
    anchor: str | None
    # The line's kinds, with a bar between them.
    kinds: str
    # None for a note of the journal, which is shown as it was written.
    summary: str | None
    changes: list[str]
    # The line's entry, if it has notes or a ruling or was sent by a player.
    remarked: Entry | None
    line: Line


class Run(NamedTuple):
    """Rows that follow each other. Those with a title are folded under it."""

    title: str | None
    net_changes: list[str]
    rows: list[Row]


class History:
    def __init__(self, career: Career) -> None:
        layout = career.present.sheet.layout()
        counters = {str(fact.field): fact.label for fact in layout.counters}
        progress = {str(gauge.field): gauge.label for gauge in layout.gauges if gauge.measure == Measure.PROGRESS}
        self._by_field = {**KINDS, **counters, **progress, **layout.kinds}
        self._kinds_of: Callable[..., str] = cache(self._joined_kinds)
        self._seen: set[str] = set()
        # Entries' numbers would not do, because their gaps show where the GM recorded a secret.
        self.anchors = {seq: f"line-{index}" for index, line in enumerate(career.lines, 1) if (seq := line.seq)}
        self.chapters = chapters(career.lines, self._runs)
        self.kinds = sorted(self._seen, key=str.casefold)

    def _runs(self, day: Iterable[Line]) -> list[Run]:
        return [
            Run(f"{run_title(run)}: {counted(len(run), 'event')}", phrases(net_changes(run)), [*map(self._row, run)])
            if is_folded
            else Run(None, [], [*map(self._row, run)])
            for is_folded, run in in_runs(day)
        ]

    def _row(self, line: Line) -> Row:
        entry, changes = line.entry, line.changes or {}
        has_notes = bool(entry and (entry.note or entry.ruling or entry.gm_note))
        return Row(
            self.anchors.get(entry.seq) if entry else None,
            self._kinds_of(type(entry.event) if entry else Event, has_notes, *changes),
            None if line.kind == Noted.kind else _summary_of(line),
            phrases(changes) if changes else [],
            entry if entry and (has_notes or entry.marks.sender) else None,
            line,
        )

    def _joined_kinds(self, event: type[Event], has_notes: bool, *fields: Field) -> str:
        if issubclass(event, Debut):
            kinds = ["Gear"] * any(field.group == INVENTORY for field in fields)
        else:
            kinds = [self._by_field.get(field.partition(".")[0], "") for field in fields]
        kinds += ["Combat"] * issubclass(event, Combat) + ["Notes and rulings"] * (has_notes or event is Noted)
        self._seen.update(kinds := [*dict.fromkeys(filter(None, kinds))] or ["Other"])
        return as_kinds(kinds)


def as_kinds(kinds: Iterable[str]) -> str:
    """Joins kinds in the form that the page's search reads from `data-kinds`."""
    return "|".join([each.replace("|", " ") for each in kinds])


def _summary_of(line: Line) -> str:
    """The GM's own changes say so, or they would read as the character's doing."""
    is_the_gm_s = line.entry and line.entry.stream == SETTING_STREAM
    return sentence(f"The GM {line.phrase}") if is_the_gm_s else line.summary
