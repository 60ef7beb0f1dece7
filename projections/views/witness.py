"""What the players have witnessed of one fight."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from ledger.entry import Entry
from ledger.events import Combat
from projections.engine.campaign import Campaign
from projections.engine.cursors import split
from projections.engine.fights import RecordedFight, recorded_fight
from projections.engine.streams import foe_name, system_of
from projections.fights.sightings import Sightings, deeds_in, is_dealing
from projections.mechanics.exposure import Exposure, Exposures

# By stream, each combatant's entries while a fight was on.
Parts = Mapping[str, list[Entry]]


class Witnessed(NamedTuple):
    # Only the entries during which their combatant was in sight. One who never was is left out.
    parts: Parts
    # Those who are out of sight in the end.
    unseen: Collection[str]
    # By stream, what was dealt in plain sight.
    damage: Mapping[str, int]


def parts_in(campaign: Campaign, recorded: RecordedFight) -> Iterator[tuple[str, list[Entry]]]:
    start, end = recorded.start, recorded.end
    for stream in recorded.streams:
        standing = campaign.timeline(stream).standing
        yield stream, standing[split(standing, start.position) : split(standing, end.position) if end else None]


class Witness:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._exposures = Exposures(campaign)

    def of(self, fight: str, parts: Parts) -> Witnessed:
        """`parts` is the fight up to some moment. Whoever is hidden now counts as hidden then too."""
        characters = (each for each in parts if not foe_name(each) and self._exposures.now(each) is Exposure.HIDDEN)
        return self._follow(parts, {*characters, *self._foes_hidden_now(fight)})

    def _foes_hidden_now(self, fight: str) -> list[str]:
        campaign = self._campaign.hindsight or self._campaign
        whole = dict(parts_in(campaign, recorded)) if (recorded := recorded_fight(campaign, fight)) else {}
        return [each for each in self._follow(whole, ()).unseen if foe_name(each)]

    def _follow(self, parts: Parts, hidden_now: Collection[str]) -> Witnessed:
        sightings, seen, damage = Sightings(hidden_now), dict[str, list[Entry]](), Counter[str]()
        for deed in deeds_in(parts.values()):
            sightings.follow(deed, self._knows_name, self._reads_entry)
            is_by_stealth = any(each.stream in sightings.unseen and is_dealing(each.event) for each in deed)
            for entry in (each for each in deed if each.stream not in sightings.unseen):
                seen.setdefault(entry.stream, []).append(entry)
                event = entry.event
                if isinstance(event, Combat) and not (event.is_secret or (is_by_stealth and is_dealing(event))):
                    damage[entry.stream] += event.damage_to(self._health_of(entry))
        return Witnessed({each: seen[each] for each in parts if each in seen}, sightings.unseen, damage)

    def _health_of(self, entry: Entry) -> str:
        return self._campaign.setting_history.latest.game(system_of(entry.stream) or "").health or ""

    def _knows_name(self, entry: Entry) -> bool:
        return self._exposures.at(entry.stream, entry.position) is not Exposure.HIDDEN

    def _reads_entry(self, entry: Entry) -> bool:
        return self._exposures.now(entry.stream) is Exposure.SHOWN and entry not in self._campaign.secrets
