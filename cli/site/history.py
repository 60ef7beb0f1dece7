"""A character's history as a page indexes it: each line's anchor, and the kinds that a reader may ask for."""

from ledger.events import Combat, Debut
from ledger.events.campaign import SETTING_STREAM
from ledger.events.story import Noted
from projections.basics.layout import Measure
from projections.basics.wording import sentence
from projections.views.careers import Career
from projections.views.lines import Line

# By field or group of fields. A game's layout adds its own.
KINDS = {"level": "Levels", "inventory": "Gear", "equipped": "Gear", "effects": "Effects"}


class History:
    def __init__(self, career: Career) -> None:
        layout = career.present.sheet.layout()
        counters = {str(fact.field): fact.label for fact in layout.counters}
        progress = {str(gauge.field): gauge.label for gauge in layout.gauges if gauge.measure == Measure.PROGRESS}
        self._kinds = {**KINDS, **counters, **progress, **layout.kinds}
        # Not entries' numbers, whose gaps would show where the GM recorded a secret.
        self.anchors = {line.seq: f"line-{index}" for index, line in enumerate(career.lines, 1) if line.seq}
        self.kinds = sorted({kind for line in career.lines for kind in self.kinds_of(line)}, key=str.casefold)

    @staticmethod
    def summary_of(line: Line) -> str:
        """A line with no subject reads as the character's own doing."""
        is_the_gm_s = line.entry and line.entry.stream == SETTING_STREAM
        return sentence(f"The GM {line.phrase}") if is_the_gm_s else line.summary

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
