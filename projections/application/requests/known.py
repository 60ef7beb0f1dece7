"""The campaign as one player knows it, in memory. A command that is tried here cannot be refused for a secret."""

from collections.abc import Iterable, Sequence
from copy import copy
from datetime import datetime, time
from typing import Any

from ledger.entry import BEGINNING, Entry
from ledger.events.campaign import Defined
from ledger.log import Log
from projections.basics.names import key_of
from projections.engine.campaign import Campaign
from projections.engine.character import Character
from projections.engine.setting import SettingHistory
from projections.views.glimpses import Introduced, introduction
from projections.views.options import offers_in, public
from projections.views.own_characters import holdings_of
from projections.views.players import PlayersView


class _KnownLog(Log):
    """Each character is one entry, which brings them in as players now see them. Nothing is ever stored."""

    def __init__(self, view: PlayersView, head: int) -> None:
        self._view, self._codec, self.head = view, view.registry.codec, head

    def up_to(self, seq: int) -> Log:
        return _KnownLog(self._view, seq)

    def append(self, entries: Iterable[Entry]) -> None:
        pass

    def naming(self) -> list[Entry]:
        return [
            Entry(number, stream, BEGINNING, Introduced(self._view.name_of(stream), False, {}))
            for number, stream in enumerate(self._view.streams(), start=2)
        ]

    def stream(self, stream: str) -> list[Entry]:
        for debut in self.naming():
            if debut.stream == stream:
                seen = self._view.character(stream)
                event = introduction(_with_plain_pools(seen), seen)
                return [debut._replace(date=self._view.moment.date, event=event)]
        return sorted(each._replace(target=None) for each in self._view.story() if each.stream == stream)

    def foldable(self, stream: str) -> list[Entry]:
        return self.stream(stream)

    def _run(self, query: object, **values: object) -> Sequence[Any]:
        return []


def _with_plain_pools(seen: Character) -> Character:
    """Makes the players' count of each pool the true one, so that spending lowers it."""
    plain = copy(seen)
    if seen.seen_pools is None:
        return plain
    plain.losses = {pool: seen.maximum(pool) - seen.current(pool) for pool in seen.game.pools}
    plain.seen_pools, plain.deferred_losses = None, ()
    return plain


def known_campaign(view: PlayersView, true: Campaign, own: Iterable[Character] | None) -> Campaign:
    """If `own` lists a player's characters, the catalog has only the rulebook's things and those that they hold."""
    day = true.today if view.moment.date == BEGINNING else view.moment.date
    known = Campaign(_KnownLog(view, true.log.head), view.registry, "", datetime.combine(day, time(12)))
    known.setting_history = _with_known_catalog(view.setting_history, true, own)
    return known


def _with_known_catalog(seen: SettingHistory, true: Campaign, own: Iterable[Character] | None) -> SettingHistory:
    history = SettingHistory(seen.registry, seen.entries)
    held = None if own is None else {key_of(name) for each in own for name in holdings_of(each)}
    for game in seen.latest.games:
        offers = public(offers_in(game, seen.latest), true.setting_history.latest)
        kept = {(each.definition.table, key_of(each.definition.name)) for each in offers}
        for table in (each.table for each in game.tables):
            for key, changes in list(history.changes[table].items()):
                is_printed = game.is_printed and not isinstance(changes[0].entry.event, Defined)
                if (table, key) not in kept or not (held is None or is_printed or key in held):
                    del history.changes[table][key]
    return history
