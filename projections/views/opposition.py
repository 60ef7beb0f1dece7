"""From a fight's record to its tale: as much of the other side as a reader may know."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import Any, cast

from attrs import astuple

from ledger.entry import Entry
from ledger.events.fights import (
    ChangedSides,
    EnteredFight,
    FightJoined,
    FightStarted,
    FoeAppeared,
    LeftFight,
    OfFight,
    TurnEnded,
)
from projections.basics.wording import listed
from projections.engine.campaign import Campaign
from projections.engine.character import Character
from projections.engine.cursors import Cursors
from projections.engine.fights import RecordedFight, recorded_fight
from projections.engine.fold import fold
from projections.engine.moments import Moment
from projections.engine.setting import SettingHistory
from projections.engine.streams import foe_name
from projections.fights.subjects import foes_text
from projections.views.tale import Aside, Fate, FoeAct, Tale, TurnEnd
from projections.views.witness import Parts, Witness, Witnessed, parts_in


class Tales:
    """Tells fights. It keeps its folds from one to the next, so that an old rival's past is folded only once."""

    def __init__(self, campaign: Campaign, moment: Moment) -> None:
        self._campaign = campaign
        self._moment = moment
        self._cursors = Cursors()
        self._witness = Witness(campaign)

    def of(self, stream: str, *, for_players: bool) -> Tale | None:
        campaign, recorded = self._campaign, recorded_fight(self._campaign, stream)
        if recorded is None or not (entries := self._moment.of(recorded.entries)):
            return None
        recorded = recorded._replace(entries=entries)
        parts = {each: campaign.looked_up(self._moment.of(own)) for each, own in parts_in(campaign, recorded)}
        in_sight, unseen, _ = self._witness.of(stream, parts) if for_players else Witnessed(parts, (), {})
        against = {each: own for each, own in in_sight.items() if foe_name(each) or _is_opponent(parts[each], stream)}
        opponents = {each: self._cursors.character_at(campaign, each, recorded.start.position) for each in against}
        asides = [aside for each in against for aside in self._followed(opponents[each], parts[each], stream)]
        witnessed = {entry.position for own in against.values() for entry in own}
        fates = Counter(
            _fate(opponent, parts[each], stream) for each, opponent in opponents.items() if each not in unseen
        )
        is_secret: Callable[[Entry], bool] = campaign.secrets.__contains__ if for_players else lambda entry: False
        blows, uses = _acts_of_foes(parts, is_secret, campaign.setting_history)
        return Tale(
            title=cast(FightStarted, recorded.start.event).title,
            start=recorded.start.position,
            end=recorded.end and recorded.end._replace(gm_note=None),
            streams=frozenset(in_sight),
            against=frozenset(against),
            opponents=[*self._names_when_met(against), *_foes_among(against, parts)],
            is_sparring=bool(opponents) and not any(each.npc or each.hidden for each in opponents.values()),
            asides=sorted(
                [*(each for each in asides if each.position in witnessed), *_reinforcements(recorded, against)],
                key=attrgetter("position"),
            ),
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

    def _names_when_met(self, against: Parts) -> list[str]:
        listings = self._campaign.directory.listings
        return [listings[each].name_at(own[0].position) for each, own in against.items() if each in listings]

    def _followed(self, opponent: Character, own: list[Entry], fight: str) -> Iterator[Aside]:
        """Folds an opponent through the fight. One who is down and is taken off the board has not fled."""
        for entry in own:
            was_down, event = opponent.is_down, entry.event
            if fold(opponent, [entry], self._campaign.setting_history).is_down and not was_down:
                yield _aside(Fate.FELL, opponent.name, None, entry)
            if isinstance(event, ChangedSides) and event.fight == fight and foe_name(entry.stream):
                yield _aside(Fate.TURNED, opponent.name, None, entry)
            if isinstance(event, LeftFight) and event.fight == fight and not (event.at_its_end or was_down):
                yield _aside(Fate.FLED, opponent.name, entry.note if foe_name(entry.stream) else None, entry)


def _aside(fate: Fate, name: str, note: str | None, entry: Entry) -> Aside:
    return Aside(fate, name, note, entry.position, entry.session, entry.version)


def _sides(own: list[Entry], fight: str) -> list[bool]:
    """Whether a combatant was against the party: on joining, and after each change."""
    events = (each.event for each in own if isinstance(each.event, OfFight) and each.event.fight == fight)
    sides = (each for each in events if isinstance(each, FoeAppeared | EnteredFight | ChangedSides))
    return [isinstance(each, FoeAppeared) or each.is_against for each in sides] or [False]


def _is_opponent(own: list[Entry], fight: str) -> bool:
    """A member of the party who changed sides and changed back is not an opponent."""
    sides = _sides(own, fight)
    return sides[0] or sides[-1]


def _fate(opponent: Character, own: list[Entry], fight: str) -> str:
    if not _sides(own, fight)[-1]:
        return "gone"
    return "down" if opponent.is_down else "standing" if opponent.fight else "gone"


def _foes_among(streams: Iterable[str], parts: Parts) -> list[str]:
    """Such as "2 × Ash Hound"."""
    debuts = (entry.event for each in streams for entry in parts[each][:1])
    return foes_text(Counter(each.definition["name"] for each in debuts if isinstance(each, FoeAppeared)))


def _reinforcements(recorded: RecordedFight, against: Parts) -> Iterator[Aside]:
    """The foes who were seen to join. The note is dropped if anyone else joined too, since it may be about them."""
    for entry in recorded.entries:
        if isinstance(event := entry.event, FightJoined):
            came = [each for each in event.streams if each in against and against[each][0].version == entry.version]
            if foes := _foes_among(came, against):
                is_all = len(came) == len(event.streams) and all(map(foe_name, came))
                yield _aside(Fate.JOINED, listed(foes), entry.note if is_all else None, entry)


def _dealings(parts: Parts) -> list[Entry]:
    """What the characters did or underwent, apart from taking turns."""
    own = (each for stream, entries in parts.items() if not foe_name(stream) for each in entries)
    return [each for each in own if not isinstance(each.event, OfFight)]


def _acts_of_foes(
    parts: Parts, is_secret: Callable[[Entry], bool], history: SettingHistory
) -> tuple[dict[int, FoeAct], dict[int, FoeAct]]:
    """The foes' blows and uses of abilities, if they touched somebody whom the reader sees."""
    seen = {each.seq: each for each in _dealings(parts) if not is_secret(each)}
    versions, blows, uses = {each.version for each in seen.values()}, {}, {}
    for stream, own in parts.items():
        for entry in own if (name := foe_name(stream)) else ():
            # A blow's two sides are recorded one after the other, the striker's first.
            taken = seen.get(entry.seq + 1)
            if taken and taken.version == entry.version and _are_two_sides(entry, taken):
                blows[taken.seq] = FoeAct(stream, str(name), history.tell(entry.event))
            elif entry.version in versions and hasattr(entry.event, "targets"):
                # The event's first field names the ability. Its sentence would give away the cost too.
                uses[entry.version] = FoeAct(stream, str(name), astuple(cast(Any, entry.event), recurse=False)[0])
    return blows, uses


def _are_two_sides(made: Entry, taken: Entry) -> bool:
    return hasattr(made.event, "opponent") and getattr(taken.event, "opponent", None) == foe_name(made.stream)
