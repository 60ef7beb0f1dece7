"""Which entries the players cannot see."""

from collections.abc import Iterable, Iterator

from ledger.entry import Entry
from ledger.events import Arrival
from ledger.events.campaign import SiteApproved, SiteClosed
from ledger.events.character import Hidden
from ledger.events.corrections import Correction
from projections.campaign.campaign import Campaign
from projections.characters.veil import is_hidden_after, veiled
from projections.games import system_of
from projections.views.lines import Line
from projections.words.names import key_of


class Secrets:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._of_stream: dict[str, set[int]] = {}

    def __contains__(self, entry: Entry) -> bool:
        """An entry that no longer stands, or a correction, is as secret as what it is about."""
        if system_of(entry.stream) is None:
            return entry.event.is_secret or self._is_of_a_secret_site(entry)
        timeline = self._campaign.timeline(entry.stream)
        while isinstance(entry.event, Correction) and (target := timeline.get(entry.target or 0)):
            entry = target
        if timeline.stands(entry.seq):
            return entry.seq in self.of_character(entry.stream)
        return entry.event.is_secret or is_hidden_after(timeline.standing or timeline.entries[:1])

    def marked(self, lines: Iterable[Line]) -> Iterator[Line]:
        return (line._replace(is_secret=True) if line.entry and line.entry in self else line for line in lines)

    def of_character(self, stream: str) -> set[int]:
        """Among the entries that stand."""
        if stream not in self._of_stream:
            entries, secret = self._campaign.timeline(stream).standing, set[int]()
            if any(entry.event.is_secret or isinstance(entry.event, Hidden) for entry in entries):
                seen = veiled(entries, self._campaign.setting_history, entries[-1].date)
                secret = {entry.seq for entry in entries}.difference(entry.seq for entry in seen)
            self._of_stream[stream] = secret
        return self._of_stream[stream]

    def _is_of_a_secret_site(self, entry: Entry) -> bool:
        """One that was approved for hidden characters alone, as they arrived."""
        if isinstance(entry.event, SiteClosed):
            versions = self._campaign.setting_history.versions["site"].get(key_of(entry.event.name), ())
            approvals = [each.entry for each in versions if not isinstance(each.entry.event, SiteClosed)]
            return bool(approvals) and all(approval in self for approval in approvals)
        if not isinstance(entry.event, SiteApproved):
            return False
        arrivals = [each for each in self._campaign.log.command(entry.command) if isinstance(each.event, Arrival)]
        standing = [self._campaign.timeline(each.stream).standing_for(each) or each for each in arrivals]
        return bool(arrivals) and all(arrival in self for arrival in standing)
