"""Events that are never stored. In the players' view they stand in for what the players were not told."""

from collections.abc import Mapping

import attrs
from attrs import evolve, frozen

from ledger.events import Debut, Event
from projections.basics.names import key_of
from projections.engine.character import Character, Status
from projections.engine.registry import Subject
from projections.engine.values import running
from projections.views import acquaintances
from projections.views.acquaintances import descriptions_of


class Glimpse(Event):
    __slots__ = ()


@frozen
class Introduced(Glimpse, Debut):
    """A hidden character comes into view as they are, with none of how they came to be so."""

    kind = "revealed"
    name: str
    npc: bool
    state: Mapping[str, object]
    phrase: str = "came into the story"


@frozen
class Redescribed(Glimpse):
    """Somebody whom players know without a sheet has another name or other descriptions."""

    kind = "redescribed"
    # It is None if the name has not changed.
    name: str | None
    profile: Mapping[str, str]


@frozen
class Uncovered(Glimpse):
    """Players learn what a secret item or ability does."""

    kind = "uncovered"
    thing: str


@frozen
class PoolsSeen(Glimpse):
    """What the players' count of each pool is from here on."""

    kind = "pools-seen"
    current: Mapping[str, int]
    # Whether the cause is secret, so that no line of a history accounts for it.
    is_unexplained: bool


def introduction(character: Character, seen: Character) -> Introduced:
    """`seen` is all that players knew of them until now."""
    # The setting and the cached values are not copied, because both were made knowing every secret.
    state = {each.name: getattr(character, each.name) for each in attrs.fields(type(character)) if each.eq}
    state["effects"] = tuple(each for each in running(character.effects, character.date) if not each.secret)
    introduced = Introduced(character.name, character.npc, state | {"hidden": False})
    if seen.introduced and not character.introduced:
        return evolve(introduced, phrase="became better known")
    return evolve(introduced, phrase="came back into the story") if seen.status else introduced


def without_sheet(character: Character, nobody: Character) -> Character:
    """Fills in `nobody`, a blank character of the same stream, with only the name and the descriptions."""
    nobody.name, nobody.profile, nobody.date = character.name, descriptions_of(character), character.date
    nobody.role, nobody.status, nobody.npc, nobody.introduced = acquaintances.ROLE, Status.ACTIVE, True, True
    return nobody


def redescription(character: Character, seen: Character) -> Redescribed | None:
    name, profile = character.name if character.name != seen.name else None, descriptions_of(character)
    return Redescribed(name, profile) if name or profile != seen.profile else None


def _come_into_view(character: Character, event: Introduced, seq: int) -> None:
    for name, value in event.state.items():
        setattr(character, name, value)


def _count_again(character: Character, event: PoolsSeen, seq: int) -> None:
    character.seen_pools = event.current


def _describe_again(character: Character, event: Redescribed, seq: int) -> None:
    character.name, character.profile = event.name or character.name, event.profile


def _uncover(character: Character, event: Uncovered, seq: int) -> None:
    character.things_revealed |= {key_of(event.thing)}


def _uncovered(event: Uncovered) -> str:
    return f"found out what {event.thing} does"


def _introduced(event: Introduced) -> str:
    return event.phrase


def _redescribed(event: Redescribed) -> str:
    return f"became known as {event.name}" if event.name else "was described anew"


SUBJECT = Subject(
    applies=[_come_into_view, _count_again, _describe_again, _uncover],
    sentences=[_introduced, _redescribed, _uncovered],
)
