"""What players send while a GM's shell is open."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from prompt_toolkit.application import run_in_terminal

from cli.invocation.asked import line_of
from cli.invocation.workspace import Workspace
from cli.terminal.direction import without_overrides
from cli.terminal.output import style, wrapped
from ledger.entry import Entry, Sender
from ledger.errors import StorageError
from ledger.events.requests import RequestSent, RequestWithdrawn, TurnSent
from projections.application.requests.allowed import Permits
from projections.basics.wording import counted, sentence
from projections.engine.campaign import Campaign
from projections.views.requests import requests_of, waiting

# Seconds between looks at the log.
POLL = 0.25
LONGEST_LINE, MOST_ENTRIES = 100, 500


class News:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._head: int | None = None

    def since_last_asked(self) -> list[str]:
        self._head, lines = self._look()
        return lines

    def _look(self) -> tuple[int | None, list[str]]:
        """The first time, it counts the requests that wait."""
        with suppress(StorageError), self._workspace.campaign() as campaign:
            head, last = campaign.log.head, self._head
            if last is None:
                count = len(waiting(requests_of(campaign)))
                told = [f"{counted(count, 'request')} waiting. See request list."] * bool(count)
            else:
                entries = campaign.log.between(max(last, head - MOST_ENTRIES) + 1, head) if head > last else []
                told = [line for entry in entries for line in _told(campaign, entry)]
            return head, [style(line, fg="yellow") for each in told for line in wrapped(without_overrides(each), "» ")]
        return self._head, []

    async def announce(self, tell: Callable[[list[str]], None]) -> None:
        """Above the prompt, which keeps what is being typed. It goes on until the line is entered."""
        while True:
            await asyncio.sleep(POLL)
            # In a thread, so that a campaign that is locked holds up no key. What is read too late is told next time.
            head, lines = await asyncio.to_thread(self._look)
            self._head = head
            if lines:
                await run_in_terminal(partial(tell, lines))


def _told(campaign: Campaign, entry: Entry) -> Iterator[str]:
    match entry.event:
        case RequestSent(number, player, stored) if entry.author == Sender(player).author:
            first, *more = [*map(line_of, Permits(campaign.setting_history.latest).recalled(stored))] or [""]
            brief = " ".join(first.split())
            asked = brief[:LONGEST_LINE] + "…" * (len(brief) > LONGEST_LINE) + f", and {len(more)} more" * bool(more)
            request = requests_of(campaign).get(number)
            answer = f", {request.status}" if request and request.answer else ""
            yield f"Request {number} from {player}{answer}: {asked}"
        case RequestWithdrawn(number, player):
            yield f"{player} withdrew request {number}."
        case TurnSent(player) if entry.author == campaign.author and entry.target is None:
            parts = [each for each in campaign.log.command(entry.command) if not each.event.is_implied]
            named = [(campaign.directory.name_of(each.stream), each.event) for each in parts]
            told = [sentence(f"{name} {campaign.registry.tell(event)}") for name, event in named if name]
            yield f"{player}'s turn, entry {entry.version}: {' '.join(told)}"
