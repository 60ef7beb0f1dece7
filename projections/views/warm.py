"""The players' view, brought up to date from new entries. Only what those can have changed is worked out again."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from datetime import date
from itertools import zip_longest
from typing import NamedTuple

from attrs import evolve, fields, frozen

from ledger.entry import BEGINNING, Entry, Position, position
from ledger.events.campaign import (
    ATTENDANCE_STREAM,
    CLOCK_STREAM,
    JOURNAL_STREAM,
    OPERATION_STREAM,
    SESSION_STREAM,
    SETTING_STREAM,
)
from ledger.events.character import Hidden, Revealed
from ledger.events.requests import INVITATION_STREAM, REQUEST_STREAM
from ledger.events.story import ClockPassed
from ledger.log import Log
from ledger.queries import PAGE
from ledger.timeline import Timeline
from projections.engine.campaign import Campaign
from projections.engine.character import Character
from projections.engine.fights import recorded_fight
from projections.engine.game import Sheet
from projections.engine.moments import Moment, moment_of
from projections.engine.values import running
from projections.mechanics.secret_things import with_secret_modifiers
from projections.views.glimpses import Glimpse, PoolsSeen
from projections.views.gm import GmView
from projections.views.players import PlayersView, players_view
from projections.views.tale import Tale
from projections.views.view import View

FROM_THE_START = position(BEGINNING, (), 0)


@frozen(eq=False)
class WarmView(PlayersView):
    # Comparing whole views would be slow, so each is equal only to itself.
    __eq__, __hash__ = object.__eq__, object.__hash__

    def character(self, stream: str) -> Character:
        character = copy(self.kept(View.character, stream))
        character.date = self.moment.date
        return character

    def sheet(self, stream: str) -> Sheet:
        return self.kept(View.sheet, stream)

    @property
    def every_tale(self) -> Iterable[tuple[str, Tale | None]]:
        return self._tales.items()

    def take_over(self, earlier: "WarmView") -> None:
        """Takes what was kept of each character for whom nothing has changed."""
        is_same_time = _time_of(self) == _time_of(earlier)
        if not (is_same_time or self._has_only_moved_on_from(earlier)):
            return
        new_moves = self.setting_history.clock_entries()[len(earlier.setting_history.clock_entries()) :]
        same = {
            each
            for each in set(self.streams()).intersection(earlier.streams())
            if self.entries(each) is earlier.entries(each)
            and self.notes_about(each) == earlier.notes_about(each)
            and (is_same_time or earlier._is_untouched_by(new_moves, each))
        }
        self._kept.update({key: value for key, value in earlier._kept.copy().items() if key[1] in same})

    def _has_only_moved_on_from(self, earlier: "WarmView") -> bool:
        """Whether days, sessions and moves of the clock were added at the end, and all else is as it was."""
        (setting, moves), (old_setting, old_moves) = _setting_of(self), _setting_of(earlier)
        today, newest = earlier.moment.date, max(earlier.session_ends, default=None)
        # In a story's own calendar, the newest session's date moves on with the days.
        sessions, old_sessions = (
            [(each.number, min(each.date, today) if each.number == newest else each.date) for each in view.sessions]
            for view in (self, earlier)
        )
        return (
            (setting, moves[: len(old_moves)], sessions[: len(old_sessions)]) == (old_setting, old_moves, old_sessions)
            and all(isinstance(each.event, ClockPassed) for each in moves[len(old_moves) :])
            and all(number > (newest or 0) and day >= today for number, day in sessions[len(old_sessions) :])
            and self.moment.date >= today
        )

    def _is_untouched_by(self, moves: list[Entry], stream: str) -> bool:
        """Whether these moves come after the character's whole history, and time can end none of their effects."""
        effects = running(self.kept(View.character, stream).effects, self.moment.date)
        last = max(each.position for each in [self.entries(stream)[-1], *self.notes_about(stream)[-1:]])
        is_later = all(each.date >= self.moment.date and each.position > last for each in moves)
        return is_later and not any(each.days or each.until for each in effects)


def _time_of(view: View) -> object:
    return view.moment, [(each.number, each.date) for each in view.sessions], _setting_of(view)


def _setting_of(view: View) -> tuple[list[Entry], list[Entry]]:
    return view.setting_history.entries, view.setting_history.clock_entries()


class _KeptTale(NamedTuple):
    tale: Tale
    rests_on: Sequence[str]


class _Seen(NamedTuple):
    """A character's entries: as they stand, with the names in them looked up, and as players see them."""

    standing: list[Entry]
    looked_up: list[Entry]
    entries: list[Entry]


class _Remembering(GmView):
    """A GM's view that starts with what is still true of an earlier one, and adds what it works out to that."""

    def __init__(self, campaign: Campaign, moment: Moment, seen: dict[str, _Seen], tales: dict[str, _KeptTale]):
        super().__init__(campaign, moment)
        self._seen, self._ended = seen, tales

    def as_players_see(self, stream: str) -> list[Entry]:
        if stream not in self._seen:
            standing = self.campaign.timeline(stream).standing
            self._seen[stream] = _Seen(standing, self.entries_in(stream), super().as_players_see(stream))
        return self._seen[stream].entries

    def tale(self, fight: str, *, for_players: bool = False) -> Tale | None:
        if for_players and fight in self._ended:
            return self._ended[fight].tale
        tale = super().tale(fight, for_players=for_players)
        if for_players and tale and tale.end and (recorded := recorded_fight(self.campaign, fight)):
            self._ended[fight] = _KeptTale(tale, [fight, *recorded.streams, SETTING_STREAM, CLOCK_STREAM])
        return tale


class Warmth(NamedTuple):
    """A players' view, with what the next one needs to go on from it."""

    view: WarmView
    log: Log
    namings: list[list[Entry]]
    seen: Mapping[str, _Seen]
    tales: Mapping[str, _KeptTale]


def warmed(campaign: Campaign, earlier: Warmth | None) -> Warmth:
    moment = moment_of(campaign, None)
    namings = [each.namings for each in campaign.directory.listings.values()]
    if earlier and not _can_go_on_from(earlier, campaign, moment):
        earlier = None
    grown = (
        {each.stream for each in campaign.log.between(earlier.log.head + 1, campaign.log.head)} if earlier else set()
    )
    if earlier and grown <= {REQUEST_STREAM, INVITATION_STREAM} and moment == earlier.view.moment:
        return earlier._replace(log=campaign.log)
    seen, tales = _still_true(earlier, campaign, moment, grown) if earlier else ({}, {})
    if earlier and (namings != earlier.namings or grown & {OPERATION_STREAM, SETTING_STREAM}):
        # A corrected name also changes the entries of others who mention it.
        seen = {stream: each for stream, each in seen.items() if campaign.looked_up(each.standing) == each.looked_up}
    plain = players_view(_Remembering(campaign, moment, seen, tales))
    if earlier and _setting_of(plain) == _setting_of(earlier.view):
        # The earlier one has its definitions read and its dates written out already.
        plain = evolve(plain, setting_history=earlier.view.setting_history)
    view = WarmView(**{str(each.alias): getattr(plain, each.name) for each in fields(PlayersView)})
    if earlier:
        view.take_over(earlier.view)
    return Warmth(view, campaign.log, namings, seen, tales)


def _can_go_on_from(earlier: Warmth, campaign: Campaign, moment: Moment) -> bool:
    """A thing that is made secret counts as secret all along, so it changes everything."""
    log = campaign.log
    if with_secret_modifiers(campaign.setting_history.latest) != (
        earlier.view.setting_history.secret_now or frozenset()
    ):
        return False
    is_near = log.head - earlier.log.head <= PAGE and earlier.view.moment.date <= moment.date
    return is_near and log.continues(earlier.log)


def _still_true(
    earlier: Warmth, campaign: Campaign, moment: Moment, grown: Iterable[str]
) -> tuple[dict[str, _Seen], dict[str, _KeptTale]]:
    starts = {each: start for each in grown if (start := _first_change(campaign.timeline(each), earlier.log.head))}
    of_the_world = [starts[each] for each in (SETTING_STREAM, CLOCK_STREAM) if each in starts]
    has_time_passed = bool(of_the_world) or moment != earlier.view.moment

    def holds(stream: str, entries: list[Entry]) -> bool:
        """Whether the seen entries are still right. Time alone can add to them only under a secret effect."""
        if stream in starts or not has_time_passed:
            return stream not in starts
        is_before = all(entry.position < start for entry in entries[-1:] for start in of_the_world)
        return is_before and not any(isinstance(each.event, PoolsSeen) for each in entries)

    return (
        {stream: each for stream, each in earlier.seen.items() if holds(stream, each.entries)},
        {
            fight: kept
            for fight, kept in earlier.tales.items()
            if (end := kept.tale.end) and all(starts[each] > end.position for each in kept.rests_on if each in starts)
        },
    )


def _first_change(timeline: Timeline, head: int) -> Position | None:
    """Where a stream first differs since `head`. With any hiding or revealing in it, that is its very start."""
    start = Timeline([each for each in timeline.entries if each.seq <= head]).first_difference(timeline)
    return (
        FROM_THE_START
        if start and any(isinstance(each.event, Hidden | Revealed) for each in timeline.entries)
        else start
    )


def first_day_changed(old: WarmView, new: WarmView) -> date:
    """The first day whose story differs between two views."""
    streams, had = new.streams(), old.streams()
    if streams[: len(had)] != had:
        return BEGINNING
    pairs = [(old.entries(each) if each in had else [], new.entries(each)) for each in streams]
    pairs += [
        (old.entries_in(each), new.entries_in(each)) for each in (SESSION_STREAM, ATTENDANCE_STREAM, JOURNAL_STREAM)
    ]
    pairs += [(old.story(), new.story()), (old.news, new.news), *zip(_setting_of(old), _setting_of(new), strict=True)]
    days = [day for before, after in pairs if before is not after and (day := _first_day_apart(before, after))]
    retold = (tale for fight, tale in [*old.every_tale, *new.every_tale] if old.tale(fight) != new.tale(fight))
    return min([*days, *(tale.start[0] for tale in retold if tale)], default=date.max)


def _first_day_apart(before: list[Entry], after: list[Entry]) -> date | None:
    apart = (pair for pair in zip_longest(before, after) if pair[0] != pair[1])
    return min((each.date for each in next(apart, ()) if each), default=None)


def changes_seen(old: PlayersView, new: PlayersView) -> list[str]:
    """The parts in which a player could see a difference. Entries' numbers and stand-ins do not count."""
    are_same_characters = old.names == new.names and all(
        (old.entries(each) is new.entries(each) or _as_read(old.entries(each)) == _as_read(new.entries(each)))
        and old.sheet(each) == new.sheet(each)
        for each in set(old.streams()).intersection(new.streams())
    )
    are_same = {
        "fight": list(old.boards.values()) == list(new.boards.values()),
        "characters": are_same_characters and old.streams() == new.streams(),
        "story": _story_of(old) == _story_of(new),
    }
    return [part for part, is_same in are_same.items() if not is_same]


def _story_of(view: PlayersView) -> object:
    marks = (each for each in view.entries_in(ATTENDANCE_STREAM) if getattr(each.event, "names", None))
    return view.moment, view.sessions, _as_read([*view.story(), *view.news, *marks])


def _as_read(entries: Iterable[Entry]) -> list[object]:
    return [
        (each.date, each.session, each.note, each.ruling, isinstance(each.event, Glimpse) or each.event)
        for each in entries
        if not isinstance(each.event, PoolsSeen)
    ]
