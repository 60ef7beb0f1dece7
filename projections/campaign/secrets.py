"""Which entries the players cannot see."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ledger.entry import Entry
from ledger.events import Arrival, Debut
from ledger.events.campaign import JOURNAL_STREAM, SiteApproved, SiteClosed
from ledger.events.character import EffectAdded, EffectEnded, Hidden, Revealed
from ledger.events.corrections import Correction
from ledger.timeline import Timeline, TimelineOf
from projections.campaign.directory import foe_name
from projections.games import system_of
from projections.words.names import key_of

if TYPE_CHECKING:
    from projections.campaign.campaign import Campaign
    from projections.story.journal import Journal


class Secrets:
    def __init__(self, campaign: "Campaign") -> None:
        self._campaign = campaign
        self._of_stream: dict[str, set[int]] = {}
        self._is_secret_fight: dict[str, bool] = {}

    def __contains__(self, entry: Entry) -> bool:
        """An entry that no longer stands, or a correction, is as secret as what it is about."""
        if entry.stream == JOURNAL_STREAM:
            return self._journal.is_secret(self._corrected_by(entry))
        if system_of(entry.stream) is None:
            return entry.event.is_secret or self._is_of_a_secret_site(entry) or self._is_of_a_secret_fight(entry)
        if not self._campaign.bare_timeline(entry.stream).secretive:
            return False
        timeline = self._campaign.timeline(entry.stream)
        entry = self._corrected_by(entry)
        could_be_hidden = is_ever_hidden(timeline)
        if timeline.stands(entry.seq) and (could_be_hidden or isinstance(entry.event, EffectAdded | EffectEnded)):
            return entry.seq in self.of_character(entry.stream)
        return (
            entry.event.is_secret
            or _is_of_a_secret_effect(timeline, entry)
            or (could_be_hidden and _was_hidden(timeline, entry))
        )

    def _corrected_by(self, entry: Entry) -> Entry:
        while isinstance(entry.event, Correction) and (
            target := self._campaign.timeline(entry.stream).get(entry.target or 0)
        ):
            entry = target
        return entry

    @cached_property
    def _journal(self) -> "Journal":
        from projections.story.journal import Journal

        return Journal(self._campaign)

    def of_character(self, stream: str) -> set[int]:
        """Among the entries that stand."""
        if stream not in self._of_stream:
            entries, secret = self._campaign.timeline(stream).standing, set[int]()
            if entries and self._campaign.timeline(stream).secretive:
                # It loads the subjects, which load the campaign.
                from projections.characters.veil import veiled

                seen = veiled(entries, self._campaign.setting_history, entries[-1].date)
                secret = {entry.seq for entry in entries}.difference(entry.seq for entry in seen)
            self._of_stream[stream] = secret
        return self._of_stream[stream]

    def _is_of_a_secret_fight(self, entry: Entry) -> bool:
        """One that only foes and hidden characters are in."""
        if not (fight := getattr(entry.event, "fight", None)):
            return False
        if fight not in self._is_secret_fight:
            mustered = (getattr(each.event, "streams", ()) for each in self._campaign.timeline(fight).standing)
            characters = [stream for streams in mustered for stream in streams if not foe_name(stream)]
            own = (each for stream in characters for each in self._campaign.timeline(stream).standing)
            in_it = (each for each in own if getattr(each.event, "fight", None) == fight)
            self._is_secret_fight[fight] = bool(characters) and all(each in self for each in in_it)
        return self._is_secret_fight[fight]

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


def is_ever_hidden(timeline: TimelineOf[Any]) -> bool:
    """Whether it has, or once had, more to hide than secret effects."""
    return not all(isinstance(each.event, EffectAdded) for each in timeline.secretive)


def is_hidden_after(entries: Sequence[Entry]) -> bool:
    for entry in reversed(entries):
        if isinstance(event := entry.event, Debut):
            return event.npc
        if isinstance(event, Revealed | Hidden) and not event.effect:
            return isinstance(event, Hidden)
    return True


def _was_hidden(timeline: Timeline, entry: Entry) -> bool:
    earlier = [each for each in timeline.standing if each.position < entry.position]
    return any(is_hidden_after(entries or timeline.entries[:1]) for entries in (earlier, timeline.standing))


def _is_of_a_secret_effect(timeline: Timeline, entry: Entry) -> bool:
    names = {
        key_of(each.event.name)
        for each in timeline.secretive
        if isinstance(each.event, EffectAdded) and timeline.stands(each.seq)
    }
    return isinstance(entry.event, EffectAdded | EffectEnded) and key_of(entry.event.name) in names
