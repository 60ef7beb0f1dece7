"""Events that are never stored. In the players' view they stand in for what the players were not told."""

from collections.abc import Mapping
from typing import Any

import attrs
from attrs import frozen

from ledger.events import Debut, Event
from projections.engine.character import Character
from projections.engine.registry import Subject
from projections.engine.values import running


class Glimpse(Event):
    __slots__ = ()


@frozen
class Introduced(Glimpse, Debut):
    """A hidden character comes into view as they are, with none of how they came to be so."""

    kind = "revealed"
    name: str
    npc: bool
    state: Mapping[str, Any]
    is_return: bool


@frozen
class PoolsSeen(Glimpse):
    """What the players' count of each pool is from here on."""

    kind = "pools-seen"
    current: Mapping[str, int]
    # Whether the cause is secret, so that no line of a history accounts for it.
    is_unexplained: bool


def introduction(character: Character, *, is_return: bool) -> Introduced:
    # What was worked out is left behind with the setting, since both were made knowing every secret.
    state = {each.name: getattr(character, each.name) for each in attrs.fields(type(character)) if each.eq}
    state["effects"] = tuple(each for each in running(character.effects, character.date) if not each.secret)
    return Introduced(character.name, character.npc, state | {"hidden": False}, is_return)


def _come_into_view(character: Character, event: Introduced, seq: int) -> None:
    for name, value in event.state.items():
        setattr(character, name, value)


def _count_again(character: Character, event: PoolsSeen, seq: int) -> None:
    character.seen_pools = event.current


def _introduced(event: Introduced) -> str:
    return "came back into the story" if event.is_return else "came into the story"


SUBJECT = Subject(
    applies=[_come_into_view, _count_again],
    sentences=[_introduced],
)
