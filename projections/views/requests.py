"""Players' requests, each with its answer."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from ledger.entry import Entry
from ledger.events.fights import EnteredFight, LeftFight, TurnEnded
from ledger.events.requests import (
    REQUEST_STREAM,
    Answered,
    RequestDeclined,
    RequestGranted,
    RequestSent,
    RequestWithdrawn,
)
from projections.basics.advice import Page
from projections.basics.names import key_of
from projections.basics.wording import counted
from projections.engine.campaign import Campaign
from projections.engine.game import Task


class Standing(StrEnum):
    WAITING = "waiting"
    GRANTED = "granted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    # A turn that went unanswered until it was too late.
    LAPSED = "lapsed"


STANDING_AFTER = {
    RequestGranted: Standing.GRANTED,
    RequestDeclined: Standing.DECLINED,
    RequestWithdrawn: Standing.WITHDRAWN,
}


class Request(NamedTuple):
    sent: RequestSent
    answer: Answered | None = None
    # Only for an unanswered turn: its character's stream, and the fight in which they are still owed that turn.
    actor: str | None = None
    fight: str | None = None

    @property
    def number(self) -> int:
        return self.sent.request

    @property
    def status(self) -> Standing:
        if self.answer:
            return STANDING_AFTER[type(self.answer)]
        return Standing.LAPSED if self.actor and not self.fight else Standing.WAITING

    @property
    def reason(self) -> str | None:
        return self.answer.reason if isinstance(self.answer, RequestDeclined) else None

    def is_from(self, player: str) -> bool:
        return key_of(self.sent.player) == key_of(player)


def requests_in(entries: Iterable[Entry]) -> dict[int, Request]:
    """The requests by number. If a correction has left one with two answers, the later answer counts."""
    events = [entry.event for entry in sorted(entries)]
    answers = {each.request: each for each in events if isinstance(each, Answered)}
    return {each.request: Request(each, answers.get(each.request)) for each in events if isinstance(each, RequestSent)}


def requests_from(entries_in: Callable[[str], list[Entry]]) -> dict[int, Request]:
    """The requests by number. An unanswered turn waits until its character has had a turn or has left the fight."""
    entries = entries_in(REQUEST_STREAM)
    requests = requests_in(entries)
    for entry in entries:
        if isinstance(sent := entry.event, RequestSent) and not requests[sent.request].answer:
            # A turn comes alone, and only a turn says whom it is by.
            actor = sent.characters.get(sent.commands[0].get("by", ""))
            requests[sent.request] = Request(sent, None, actor, actor and _fight_still_owed(entries_in(actor), entry))
    return requests


def _fight_still_owed(own: list[Entry], asking: Entry) -> str | None:
    for entry in reversed(own):
        if isinstance(event := entry.event, EnteredFight | TurnEnded | LeftFight):
            # A correction has a new number, but keeps its place.
            return None if isinstance(event, LeftFight) or entry.place[0] > asking.seq else event.fight
    return None


def requests_of(campaign: Campaign) -> dict[int, Request]:
    return requests_from(lambda stream: campaign.timeline(stream).standing)


def waiting(requests: dict[int, Request]) -> list[Request]:
    return [each for each in requests.values() if each.status is Standing.WAITING]


def turns_held_up(requests: Iterable[Request]) -> dict[str, int]:
    """By a character's stream, the request that can still be granted as their turn."""
    return {each.actor: each.number for each in requests if each.actor and each.fight}


def request_tasks(requests: dict[int, Request]) -> Iterator[tuple[str, Task]]:
    for player, count in Counter(each.sent.player for each in waiting(requests)).items():
        yield player, Task("request", f"{counted(count, 'request')} waiting", Page.REQUESTS)
