"""From a fight's record to its tale: as much of the other side as a reader may know."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from operator import attrgetter
from typing import Any, cast

from attrs import astuple

from ledger.entry import Entry
from ledger.events.fights import EnteredFight, FightJoined, FightStarted, LeftFight, Muster, OfFight, TurnEnded
from projections.basics.wording import listed
from projections.engine.campaign import Campaign
from projections.engine.character import Character
from projections.engine.cursors import Cursors, split
from projections.engine.fights import RecordedFight, recorded_fight
from projections.engine.fold import fold
from projections.engine.moments import Moment
from projections.engine.registry import Registry
from projections.engine.streams import foe_name
from projections.fights.subjects import foes_text
from projections.views.tale import Aside, Fate, FoeAct, Tale, TurnEnd

# By stream, each combatant's entries while a fight was on.
Parts = Mapping[str, list[Entry]]


class Tales:
    """It keeps its folds from one fight to the next, so an old rival's past is not folded again for each."""

    def __init__(self, campaign: Campaign, moment: Moment) -> None:
        self._campaign = campaign
        self._moment = moment
        self._cursors = Cursors()

    def of(self, stream: str, *, for_players: bool) -> Tale | None:
        campaign, recorded = self._campaign, recorded_fight(self._campaign, stream)
        if recorded is None or not (entries := self._moment.of(recorded.entries)):
            return None
        recorded = recorded._replace(entries=campaign.with_names_mended(entries))
        parts = dict(self._parts(recorded))
        is_secret: Callable[[Entry], bool] = campaign.secrets.__contains__ if for_players else lambda entry: False
        lurking = _lurking(parts, is_secret) if for_players else set()
        against = {each: own for each, own in parts.items() if each not in lurking and _is_against(each, own, stream)}
        opponents = {each: self._cursors.character_at(campaign, each, recorded.start.position) for each in against}
        asides = [aside for each, own in against.items() for aside in self._followed(opponents[each], own, stream)]
        fates = Counter("down" if each.is_down else "standing" if each.fight else "gone" for each in opponents.values())
        unknown = {name for each in lurking for name in campaign.directory.listings[each].names}
        musters = [each.event for each in recorded.entries if isinstance(each.event, Muster)]
        blows, uses = _acts_of_foes(parts, is_secret, campaign.registry)
        return Tale(
            title=cast(FightStarted, recorded.start.event).title,
            start=recorded.start.position,
            end=recorded.end and recorded.end._replace(gm_note=None),
            streams=frozenset(parts.keys() - lurking),
            against=frozenset(against),
            opponents=[
                *dict.fromkeys(name for each in musters for name in each.against if name not in unknown),
                *foes_text(sum((Counter(each.foes) for each in musters), Counter[str]())),
            ],
            is_sparring=bool(opponents) and not any(each.npc or each.hidden for each in opponents.values()),
            asides=sorted([*asides, *_reinforcements(recorded)], key=attrgetter("position")),
            down=fates["down"],
            gone=fates["gone"],
            standing=fates["standing"],
            turn_ends=[
                TurnEnd(each.position, each.session, each.version, each.event.round)
                for own in against.values()
                for each in own
                if isinstance(each.event, TurnEnded)
            ],
            blows=blows,
            uses=uses,
        )

    def _parts(self, recorded: RecordedFight) -> Iterator[tuple[str, list[Entry]]]:
        start, end = recorded.start, recorded.end
        for stream in recorded.streams:
            standing = self._campaign.timeline(stream).standing
            own = standing[split(standing, start.position) : split(standing, end.position) if end else None]
            yield stream, self._campaign.with_names_mended(self._moment.of(own))

    def _followed(self, opponent: Character, own: list[Entry], fight: str) -> Iterator[Aside]:
        """Folds an opponent through the fight. One who is down and is taken off the board has not fled."""
        for entry in own:
            was_down, event = opponent.is_down, entry.event
            if fold(opponent, [entry], self._campaign.setting_history).is_down and not was_down:
                yield _aside(Fate.FELL, opponent.name, None, entry)
            if isinstance(event, LeftFight) and event.fight == fight and not (event.at_its_end or was_down):
                yield _aside(Fate.FLED, opponent.name, entry.note if foe_name(entry.stream) else None, entry)


def _aside(fate: Fate, name: str, note: str | None, entry: Entry) -> Aside:
    return Aside(fate, name, note, entry.position, entry.session, entry.version)


def _is_against(stream: str, own: list[Entry], fight: str) -> bool:
    entered = (each.event for each in own if isinstance(each.event, EnteredFight) and each.event.fight == fight)
    return bool(foe_name(stream)) or any(each.is_against for each in entered)


def _reinforcements(recorded: RecordedFight) -> Iterator[Aside]:
    """The note of a join that also brought a character may be about one who is hidden."""
    for entry in recorded.entries:
        if isinstance(event := entry.event, FightJoined) and event.foes:
            note = entry.note if all(map(foe_name, event.streams)) else None
            yield _aside(Fate.JOINED, listed(foes_text(event.foes)), note, entry)


def _dealings(parts: Parts) -> list[Entry]:
    """What the characters did or underwent, apart from taking turns."""
    own = (each for stream, entries in parts.items() if not foe_name(stream) for each in entries)
    return [each for each in own if not isinstance(each.event, OfFight)]


def _lurking(parts: Parts, is_secret: Callable[[Entry], bool]) -> set[str]:
    """The hidden characters who have had no part in any deed that players saw."""
    dealings = _dealings(parts)
    seen = {each.version for each in dealings if not is_secret(each)}
    met = {each.stream for each in dealings if each.version in seen}
    return {
        stream for stream, own in parts.items() if not (foe_name(stream) or stream in met) and all(map(is_secret, own))
    }


def _acts_of_foes(
    parts: Parts, is_secret: Callable[[Entry], bool], registry: Registry
) -> tuple[dict[int, FoeAct], dict[int, FoeAct]]:
    """Only what they did to somebody whom the reader sees."""
    seen = {each.seq: each for each in _dealings(parts) if not is_secret(each)}
    versions, blows, uses = {each.version for each in seen.values()}, {}, {}
    for stream, own in parts.items():
        for entry in own if (name := foe_name(stream)) else ():
            # A blow's two sides are recorded one after the other, the striker's first.
            taken = seen.get(entry.seq + 1)
            if taken and taken.version == entry.version and _are_two_sides(entry, taken):
                blows[taken.seq] = FoeAct(stream, str(name), registry.tell(entry.event))
            elif entry.version in versions and hasattr(entry.event, "targets"):
                # Its first field names the ability. Its own words would also give the cost.
                uses[entry.version] = FoeAct(stream, str(name), astuple(cast(Any, entry.event), recurse=False)[0])
    return blows, uses


def _are_two_sides(made: Entry, taken: Entry) -> bool:
    return hasattr(made.event, "opponent") and getattr(taken.event, "opponent", None) == foe_name(made.stream)
