"""Players' requests, each with its answer."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from ledger.entry import Entry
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


STANDING_AFTER = {
    RequestGranted: Standing.GRANTED,
    RequestDeclined: Standing.DECLINED,
    RequestWithdrawn: Standing.WITHDRAWN,
}


class Request(NamedTuple):
    sent: RequestSent
    answer: Answered | None = None

    @property
    def number(self) -> int:
        return self.sent.request

    @property
    def status(self) -> Standing:
        return STANDING_AFTER[type(self.answer)] if self.answer else Standing.WAITING

    @property
    def reason(self) -> str | None:
        return self.answer.reason if isinstance(self.answer, RequestDeclined) else None

    def is_from(self, player: str) -> bool:
        return key_of(self.sent.player) == key_of(player)


def requests_in(entries: Iterable[Entry]) -> dict[int, Request]:
    """By number. Of two answers, which only a correction can bring about, the later counts."""
    events = [entry.event for entry in sorted(entries)]
    answers = {each.request: each for each in events if isinstance(each, Answered)}
    return {each.request: Request(each, answers.get(each.request)) for each in events if isinstance(each, RequestSent)}


def requests_of(campaign: Campaign) -> dict[int, Request]:
    return requests_in(campaign.timeline(REQUEST_STREAM).standing)


def waiting(requests: dict[int, Request]) -> list[Request]:
    return [each for each in requests.values() if not each.answer]


def request_tasks(entries: Iterable[Entry]) -> Iterator[tuple[str, Task]]:
    for player, count in Counter(each.sent.player for each in waiting(requests_in(entries))).items():
        yield player, Task("request", f"{counted(count, 'request')} waiting", Page.REQUESTS)
