"""From one character's entries to those that players may see. It folds the true character beside the seen one."""

import sys
from collections.abc import Sequence, Set
from copy import copy
from datetime import date

from ledger.entry import Entry, Marks, Position, end_of, position
from ledger.events import Debut, Event
from ledger.events.character import EffectAdded, EffectEnded, Hidden, Revealed
from ledger.events.fights import EffectActed, TurnSkipped
from projections.basics.names import key_of
from projections.engine.character import Character
from projections.engine.fold import WoreOff, blank, days_left, fold, pass_time, passing, start_countdowns
from projections.engine.setting import Setting, SettingHistory
from projections.engine.values import running
from projections.mechanics.effects import made_public
from projections.mechanics.exposure import Exposure, exposure_after
from projections.views.glimpses import (
    Introduced,
    PoolsSeen,
    Redescribed,
    Uncovered,
    introduction,
    redescription,
    without_sheet,
)
from projections.views.walk import is_up_to_date


def veiled(
    entries: Sequence[Entry], setting_history: SettingHistory, last_day: date, withheld: Set[int] = frozenset()
) -> list[Entry]:
    """The entries that players see, with the amounts that really moved. A character who is hidden now has none.

    `withheld` numbers the entries that gave an effect which is hidden only after the last of `entries`."""
    if (exposure := exposure_after(entries)) is Exposure.HIDDEN:
        return []
    seen = _drawn(entries, setting_history, last_day, withheld).entries
    if exposure is Exposure.INTRODUCED:
        # Any sheet that they had shown before is hidden now.
        return seen[max(index for index, entry in enumerate(seen) if isinstance(entry.event, Introduced)) :]
    return seen


def withheld_among(entries: Sequence[Entry], setting_history: SettingHistory) -> Set[int]:
    """The numbers of the entries that gave an effect which a later entry hides."""
    return _drawn(entries, setting_history, entries[-1].date, frozenset()).withheld


def _drawn(entries: Sequence[Entry], setting_history: SettingHistory, last_day: date, withheld: Set[int]) -> "_Veil":
    counts_pools = bool(withheld) or any(map(_keeps_an_effect_secret, entries))
    while True:
        veil = _Veil(entries[0].stream, setting_history, withheld, counts_pools)
        veil.draw(entries, last_day)
        if veil.to_withhold <= withheld and not veil.has_secret_modifiers:
            return veil
        withheld, counts_pools = withheld | veil.to_withhold, counts_pools or veil.has_secret_modifiers


def _keeps_an_effect_secret(entry: Entry) -> bool:
    event = entry.event
    return (isinstance(event, EffectAdded) and event.secret) or (isinstance(event, Hidden) and bool(event.effect))


def _just_after(entry: Entry) -> Position:
    return position(entry.date, entry.place, sys.maxsize)


def _unsaid(entry: Entry) -> Entry:
    """A stand-in at the same place, with no number, author or notes."""
    return Entry(0, entry.stream, entry.date, entry.event, marks=Marks(entry.place), session=entry.session)


class _Veil:
    def __init__(self, stream: str, setting_history: SettingHistory, withheld: Set[int], counts_pools: bool) -> None:
        self.entries: list[Entry] = []
        # Hiding an effect takes back the entries that gave it, which needs another pass.
        self.to_withhold: set[int] = set()
        self.withheld = withheld
        self._counts_pools = counts_pools
        self._setting_history = setting_history
        self._true, self._seen = blank(stream, setting_history), blank(stream, setting_history)
        self._true.secret_now = None
        # A secret thing's modifiers can make a maximum secret, which also needs another pass.
        self.has_secret_modifiers = False
        # For each effect that players know of, the entries that told them.
        self._told_by: dict[str, list[int]] = {}

    def draw(self, entries: Sequence[Entry], last_day: date) -> None:
        true, seen, history = self._true, self._seen, self._setting_history
        for setting, stretch in history.stretches(entries):
            for entry in stretch:
                if not (is_up_to_date(true, setting, entry.date) and is_up_to_date(seen, setting, entry.date)):
                    self._pass_time(setting, entry.position)
                event, was_hidden = self._as_heard(entry) if true.status else entry.event, true.hidden
                if isinstance(entry.event, EffectAdded) and not true.effect_called(entry.event.name):
                    self._told_by.pop(key_of(entry.event.name), None)
                fold(true, [entry], history)
                if entry.seq in self.withheld and isinstance(event, EffectAdded):
                    true.enact(Hidden(event.name))
                self._show(entry, self._as_seen(event, entry, was_hidden))
        self._pass_time(history.latest, end_of(last_day))

    def _as_heard(self, entry: Entry) -> Event:
        """The event with the amounts that moved. Under a secret maximum, a gain is what the players' count gained."""
        true, seen, registry = self._true, self._seen, self._setting_history.registry
        if not registry.may_be_cut_short(entry.event):
            return entry.event
        pools = true.game.pools if self._counts_pools and seen.status and not true.hidden else ()
        if secret := [pool for pool in pools if true.maximum(pool) != seen.maximum(pool)]:
            true, after = copy(true), fold(copy(true), [entry], self._setting_history)
            true.seen_gains = {pool: max(0, self._count(after, pool) - self._count(true, pool)) for pool in secret}
        return registry.as_it_went(entry.event, true)

    def _as_seen(self, event: Event, entry: Entry, was_hidden: bool) -> Event | None:
        true, seq = self._true, entry.seq
        if isinstance(event, Hidden) and event.effect:
            self.to_withhold.update(self._told_by.pop(key_of(event.effect), ()))
        if isinstance(event, Revealed) and event.without_sheet:
            return introduction(without_sheet(true, blank(true.stream, self._setting_history)), self._seen)
        if true.introduced and self._seen.introduced:
            return redescription(true, self._seen)
        if true.hidden or not true.status or isinstance(event, Hidden):
            return None
        if was_hidden:
            self._told_by |= {key_of(effect.name): [effect.entry] for effect in true.effects if not effect.secret}
            return introduction(true, self._seen)
        match event:
            case Revealed(str(name), is_of_a_thing=True):
                return Uncovered(name)
            case EffectAdded(name) | Revealed(str(name)):
                if not (effect := true.effect_called(name)) or effect.secret:
                    return None
                self._told_by.setdefault(key_of(name), []).append(seq)
                days = days_left(effect, self._setting_history, entry.position)
                return None if seq in self.withheld else made_public(effect, days)
            case EffectEnded(name) | EffectActed(name=name) | TurnSkipped(name=name) if not self._seen.effect_called(
                name
            ):
                return None
        return None if event.is_secret else event

    def _pass_time(self, setting: Setting, to: Position) -> None:
        for stop in passing(self._true, self._setting_history, setting, to):
            cause = stop.move if isinstance(stop, WoreOff) else stop
            unsaid = Entry(0, self._true.stream, stop.date, Event(), marks=Marks(cause.place if cause else (0,)))
            known = self._seen.effects
            pass_time(self._seen, self._setting_history, self._true.setting, _just_after(unsaid))
            is_by_the_clock = cause is not None and cause is not stop
            self._show(unsaid, None, is_explained=not is_by_the_clock or self._seen.effects != known)
        pass_time(self._seen, self._setting_history, setting, to)

    def _show(self, entry: Entry, event: Event | None, *, is_explained: bool = False) -> None:
        """Adds what players see of an entry.

        It also ends any effect that they know of and that has secretly run out."""
        true, seen = self._true, self._seen
        if isinstance(event, EffectActed | TurnSkipped):
            # The notes belong to the turn before, which may have been a foe's or a hidden character's.
            entry = entry._replace(note=None, ruling=None)
        shown = []
        if event:
            told = _unsaid(entry) if isinstance(event, Redescribed) else entry
            is_as_recorded = event is told.event and told.gm_note is None
            shown.append(told if is_as_recorded else told._replace(event=event, gm_note=None))
            effects = seen.effects
            seen.enact(event, entry.seq).settle()
            if seen.effects is not effects:
                start_countdowns(seen, self._setting_history, entry.position)
        if seen.secret_now and seen.status and not (self._counts_pools or self.has_secret_modifiers):
            self.has_secret_modifiers = any(map(seen.conceals, seen.things_in_use))
        if true.hidden or not self._counts_pools:
            self.entries += shown
            return
        in_force = {key_of(each.name) for each in running(true.effects, true.date)}
        for effect in running(seen.effects, seen.date):
            if key_of(effect.name) not in in_force:
                shown.append(_unsaid(entry)._replace(event=EffectEnded(effect.name)))
                seen.enact(shown[-1].event)
        if seen.status and (current := {pool: self._count(true, pool) for pool in true.game.pools}) != seen.seen_pools:
            seen.seen_pools = current
            # The new count goes before the entry, so that the entry's line shows the change. Only a debut goes first.
            reading = _unsaid(entry)._replace(event=PoolsSeen(current, not (shown or is_explained)))
            shown.insert(isinstance(event, Debut), reading)
        self.entries += shown

    def _count(self, true: Character, pool: str) -> int:
        """The players' count of a pool: the maximum that they know, less the true loss.

        It is 0 only when the pool is really empty."""
        if not true.current(pool):
            return 0
        known = self._seen.maximum(pool)
        return min(known, max(1, known - true.losses.get(pool, 0)))
