"""Everything that was recorded, in the order recorded."""

from collections.abc import Iterator
from datetime import date
from itertools import islice

from attrs import frozen

from ledger.entry import BEGINNING, Entry
from ledger.timeline import Timeline
from projections.basics.search import Search
from projections.engine.campaign import Campaign
from projections.engine.cursors import Cursors
from projections.engine.moments import Moment
from projections.views.lines import Line, dated, line_of, marked


@frozen(kw_only=True)
class Filter:
    as_of: Moment | None = None
    first_day: date | None = None
    last_day: date | None = None
    session: int | None = None
    search: Search | None = None
    has_note: bool = False
    limit: int | None = None

    def passes(self, entry: Entry) -> bool:
        return (
            (self.first_day or BEGINNING) <= entry.date <= (self.last_day or date.max)
            and self.session in (None, entry.session)
            and (not self.has_note or bool(entry.note or entry.gm_note))
            and (self.as_of is None or self.as_of.holds(entry))
        )


def log(campaign: Campaign, wanted: Filter) -> list[Line]:
    """With a limit, it returns the newest lines."""
    if wanted.session is not None:
        campaign.sessions.require(wanted.session)
    lines = marked(islice(_newest_first(campaign, wanted), wanted.limit), campaign.secrets)
    return dated(_as_they_went(campaign, list(lines)[::-1]), campaign.setting_history)


def _as_they_went(campaign: Campaign, lines: list[Line]) -> Iterator[Line]:
    """Gives each line the amounts that really moved. An entry that no longer stands reads as it was typed."""
    cursors = Cursors()
    for line in lines:
        if line.entry and not line.voided_by and campaign.registry.may_be_cut_short(line.entry.event):
            phrase = campaign.setting_history.tell(cursors.event_as_it_went(campaign, line.entry))
            yield line if phrase == line.phrase else line._replace(phrase=phrase, as_typed=line.phrase)
        else:
            yield line


def _newest_first(campaign: Campaign, wanted: Filter) -> Iterator[Line]:
    corrections = Timeline(campaign.log.corrections())
    for entry in campaign.log.newest_first():
        if wanted.passes(corrected := corrections.corrected(entry)):
            line = line_of(entry, corrections, campaign)
            if corrected is not entry:
                line = line._replace(as_recorded=entry)
            remarks = corrected.note, corrected.gm_note, corrected.ruling
            if not wanted.search or wanted.search.finds([line.character, line.summary, *remarks]):
                yield line
