"""Folds that are kept between the commands of one transaction."""

from bisect import bisect_left
from copy import copy
from typing import NamedTuple

from ledger.entry import Entry, Position
from ledger.timeline import POSITION
from projections.campaign import Campaign
from projections.fold import blank, bring_to, fold
from projections.game import Character


class Cursor(NamedTuple):
    character: Character
    position: Position
    folded: int


def split(entries: list[Entry], position: Position) -> int:
    return bisect_left(entries, position, key=POSITION)


class Cursors:
    """A stream is folded from its start again only when something lands behind its cursor."""

    def __init__(self) -> None:
        self._cursors: dict[str, Cursor] = {}

    def character_at(self, campaign: Campaign, stream: str, position: Position) -> Character:
        """A copy of the character just before this position."""
        self.rewind(stream, position)
        character, _, folded = self._cursors.get(stream) or Cursor(blank(stream, campaign.settings), position, 0)
        standing = campaign.timeline(stream).standing
        end = split(standing, position)
        fold(character, standing[folded:end], campaign.settings)
        self._cursors[stream] = Cursor(character, position, end)
        return bring_to(copy(character), campaign.settings, position)

    def rewind(self, stream: str, position: Position) -> None:
        if stream in self._cursors and position < self._cursors[stream].position:
            del self._cursors[stream]

    def clear(self) -> None:
        self._cursors.clear()
