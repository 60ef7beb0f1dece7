"""Which entries the players cannot see."""

from bisect import bisect_left
from collections.abc import Container
from functools import cached_property
from operator import attrgetter
from typing import Any

from ledger.entry import Entry
from ledger.events import Arrival, Debut
from ledger.events.campaign import JOURNAL_STREAM, SETTING_STREAM, SiteApproved, SiteClosed
from ledger.events.character import EffectAdded, EffectEnded, Hidden, Revealed
from ledger.events.corrections import Correction
from ledger.timeline import POSITION, Timeline, original_of
from projections.basics.names import key_of
from projections.engine.campaign import Campaign
from projections.engine.setting import SettingHistory
from projections.engine.streams import foe_name, system_of
from projections.mechanics.secrecy import is_ever_hidden, is_hidden_after
from projections.story.journal import Journal
from projections.views.veil import veiled

ARRIVED = "arrived"


class Secrets(Container[Entry]):
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._of_stream: dict[str, _OwnSecrets] = {}
        self._is_secret_fight: dict[str, bool] = {}

    def __contains__(self, entry: Any) -> bool:
        """An entry that no longer stands, or a correction, is as secret as what it is about."""
        if entry.stream == JOURNAL_STREAM:
            return self._journal.is_secret(self._corrected_by(entry))
        if system_of(entry.stream) is None:
            entry = self._corrected_by(entry)
            return entry.event.is_secret or self._is_of_a_secret_site(entry) or self._is_of_a_secret_fight(entry)
        if not self._campaign.foldable(entry.stream).secretive:
            return False
        return self._own(entry.stream).holds(self._corrected_by(entry))

    def _own(self, stream: str) -> "_OwnSecrets":
        if stream not in self._of_stream:
            self._of_stream[stream] = _OwnSecrets(self._campaign.timeline(stream), self._campaign.setting_history)
        return self._of_stream[stream]

    def _corrected_by(self, entry: Entry) -> Entry:
        while isinstance(entry.event, Correction) and (
            target := self._campaign.timeline(entry.stream).get(entry.target or 0)
        ):
            entry = target
        return entry

    @cached_property
    def _journal(self) -> Journal:
        return Journal(self._campaign)

    def _is_of_a_secret_fight(self, entry: Entry) -> bool:
        """Whether the entry is of a fight that has, or had before it was voided, only foes and hidden characters."""
        if not (fight := getattr(entry.event, "fight", None)):
            return False
        if fight not in self._is_secret_fight:
            timeline = self._campaign.timeline
            counted = attrgetter("standing" if timeline(fight).standing else "entries")
            mustered = (getattr(each.event, "streams", ()) for each in counted(timeline(fight)))
            characters = [stream for streams in mustered for stream in streams if not foe_name(stream)]
            own = (each for stream in characters for each in counted(timeline(stream)))
            in_it = (each for each in own if getattr(each.event, "fight", None) == fight)
            self._is_secret_fight[fight] = bool(characters) and all(each in self for each in in_it)
        return self._is_secret_fight[fight]

    def _is_of_a_secret_site(self, entry: Entry) -> bool:
        """Whether the entry is about a site that only hidden characters have been to, approved as they arrived."""
        if not isinstance(entry.event, SiteApproved | SiteClosed):
            return False
        if arrivals := self._arrivals_with(entry):
            return all(arrival in self for arrival in arrivals)
        site = key_of(entry.event.name)
        first = self._first_approval(site, entry)
        return first is not None and first in self and not self._was_seen(site, entry)

    def _arrivals_with(self, entry: Entry) -> list[Entry]:
        """The arrivals of the command that approved a site. A version that has none takes those of the one before."""
        campaign = self._campaign
        line = campaign.timeline(SETTING_STREAM).line_of(entry) if entry.target else []
        for version in [entry, *(each for each in reversed(line) if each.seq < entry.seq)]:
            if arrivals := [each for each in campaign.log.command(version.command) if isinstance(each.event, Arrival)]:
                return [campaign.timeline(each.stream).standing_for(each) or each for each in arrivals]
        return []

    def _first_approval(self, site: str, entry: Entry) -> Entry | None:
        """The site's first approval, among those that stood when this entry was first recorded."""
        timeline, seq = self._campaign.timeline(SETTING_STREAM), original_of(entry)
        for each in self._approvals.get(site, ()):
            ender = timeline.voided.get(each.seq) or timeline.replaced.get(each.seq)
            if each.seq < seq and (not ender or ender.seq > seq):
                return each
        return None

    @cached_property
    def _approvals(self) -> dict[str, list[Entry]]:
        approvals: dict[str, list[Entry]] = {}
        for entry in self._campaign.timeline(SETTING_STREAM).entries:
            if isinstance(entry.event, SiteApproved):
                approvals.setdefault(key_of(entry.event.name), []).append(entry)
        return approvals

    def _was_seen(self, site: str, entry: Entry) -> bool:
        """Whether a character whom players see had arrived there before this entry."""
        return any(
            isinstance(each.event, Arrival) and key_of(each.event.site) == site and each not in self
            for each in Timeline(self._campaign.log.of_kinds([ARRIVED])).standing
            if each.position < entry.position
        )


class _OwnSecrets:
    """Which entries are secret, for a character who has or once had something to hide."""

    def __init__(self, timeline: Timeline, setting_history: SettingHistory) -> None:
        self._timeline, self._setting_history = timeline, setting_history
        self._could_be_hidden = is_ever_hidden(timeline)
        self._secret_effects = {
            key_of(each.event.name)
            for each in timeline.secretive
            if isinstance(each.event, EffectAdded) and timeline.stands(each.seq)
        }

    def holds(self, entry: Entry) -> bool:
        event = entry.event
        names_a_secret = isinstance(event, EffectAdded | EffectEnded) and key_of(event.name) in self._secret_effects
        if self._timeline.stands(entry.seq) and (self._could_be_hidden or names_a_secret):
            return entry.seq not in self._seen
        return event.is_secret or names_a_secret or (self._could_be_hidden and self._was_hidden(entry))

    @cached_property
    def _seen(self) -> set[int]:
        entries = self._timeline.standing
        return {entry.seq for entry in veiled(entries, self._setting_history, entries[-1].date)}

    def _was_hidden(self, entry: Entry) -> bool:
        """Whether the character is hidden at this entry's place, or is hidden now."""
        turns, first = self._turns, self._timeline.entries[:1]
        count = bisect_left(turns, entry.position, key=POSITION)
        return is_hidden_after(turns[count - 1 : count] or first) or is_hidden_after(turns[-1:] or first)

    @cached_property
    def _turns(self) -> list[Entry]:
        """The entries that decide how much of the character players know."""
        return [
            each
            for each in self._timeline.standing
            if isinstance(event := each.event, Debut) or (isinstance(event, Hidden | Revealed) and not event.effect)
        ]
