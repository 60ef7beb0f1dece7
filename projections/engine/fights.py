"""Finding a GM's fight, and a foe in it. Every command asks, so this reads only one fight."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger.entry import Entry, Position
from ledger.events import Combat, Event
from ledger.events.character import EffectAdded, EffectEnded
from ledger.events.fights import FightEnded, FightStarted
from ledger.events.holdings import ItemUsed
from projections.basics.names import key_of, only_one, words_of
from projections.engine.campaign import Campaign
from projections.engine.directory import Listing
from projections.engine.streams import foe_name, stream_of_gm


class RecordedFight(NamedTuple):
    stream: str
    # Those of its own stream that stand, from its start on.
    entries: list[Entry]

    @property
    def start(self) -> Entry:
        return self.entries[0]

    @property
    def end(self) -> Entry | None:
        return next((entry for entry in self.entries if isinstance(entry.event, FightEnded)), None)

    @property
    def streams(self) -> list[str]:
        """Of all who are ever in it, in the order of joining."""
        return list(dict.fromkeys(each for entry in self.entries for each in getattr(entry.event, "streams", ())))

    def is_on_at(self, position: Position) -> bool:
        return self.start.position < position and not (self.end and self.end.position < position)


def is_fighting(event: Event) -> bool:
    """Whether this event counts as part of a fight, if a combatant does it while the fight is on."""
    return isinstance(event, Combat | EffectAdded | EffectEnded | ItemUsed)


def rest_of_fight(campaign: Campaign, start: Entry) -> list[Entry]:
    """What followed on the same day, if this entry starts a fight."""
    if not isinstance(start.event, FightStarted) or not (fight := recorded_fight(campaign, start.stream)):
        return []
    own = (entry for stream in fight.streams for entry in campaign.timeline(stream).standing)
    blows = [entry for entry in own if fight.is_on_at(entry.position) and is_fighting(entry.event)]
    return [entry for entry in [*fight.entries, *blows] if entry.date == start.date]


def recorded_fight(campaign: Campaign, stream: str) -> RecordedFight | None:
    entries = campaign.timeline(stream).standing
    start = next((index for index, entry in enumerate(entries) if isinstance(entry.event, FightStarted)), None)
    return None if start is None else RecordedFight(stream, entries[start:])


def fights_of(campaign: Campaign, gm: str | None = None) -> Iterator[RecordedFight]:
    """The fights of a GM, by default the campaign's author, with the last recorded first."""
    for opening in campaign.timelines.originals_in(stream_of_gm(gm or campaign.author)):
        if fight := recorded_fight(campaign, getattr(opening.event, "fight", "")):
            yield fight


def latest_fights(campaign: Campaign, gm: str | None = None) -> Iterator[RecordedFight]:
    """The fights that could be open: the last recorded and, if it was placed before another, that one too."""
    for fight in fights_of(campaign, gm):
        yield fight
        if not campaign.timeline(fight.stream).entries[0].marks.place:
            return


def open_fight(campaign: Campaign) -> RecordedFight | None:
    return next((fight for fight in latest_fights(campaign) if not fight.end), None)


def fight_at(campaign: Campaign, position: Position, *, is_past: bool) -> RecordedFight | None:
    """The fight that is on at this position. Older fights are searched only for a backdated command."""
    fights = fights_of(campaign) if is_past else latest_fights(campaign)
    return next((fight for fight in fights if fight.is_on_at(position)), None)


def fitting(text: str, names: Iterable[str]) -> list[str]:
    """The combatants that this text could mean. hound2 fits Ash Hound 2, and hound1 fits Ash Hound."""
    names, words = list(names), set(words_of(re.sub(r"(?<=\D)\d+$", r" \g<0>", text)))
    if exact := [name for name in names if key_of(name).replace(" ", "") == key_of(text).replace(" ", "")]:
        return exact
    if all(map(str.isdigit, words)):
        return []
    return [name for name in names if words <= {*words_of(name), *([] if name[-1].isdigit() else ["1"])}]


def character_or_foe(campaign: Campaign, text: str, position: Position, *, is_past: bool) -> Listing:
    """A foe is known only in its fight. An exact name wins, whoever has it."""
    characters = campaign.directory.fitting(text, position)
    if not any(key_of(text) in map(key_of, each.names) for each in characters) and (
        fight := fight_at(campaign, position, is_past=is_past and not characters)
    ):
        foes = {name: stream for stream in fight.streams if (name := foe_name(stream))}
        if fits := fitting(text, foes):
            name = only_one(text, fits + [each.name for each in characters if key_of(fits[0]) != key_of(text)])
            return Listing(foes[name], True, [])
    return campaign.directory.find(text, position)
