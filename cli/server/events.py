"""Streams that speak when what a player can see has changed, and only then."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.responses import Response, StreamingResponse

from cli.server.gate import Gate, Visit
from cli.server.pages import BOARDS, LiveSite
from ledger.errors import StorageError
from projections.application.application import Application
from projections.application.requests.lobby import Lobby, Outlook

# Seconds between looks at the log, which GMs write to from other processes.
POLL = 0.03
# Seconds after a change until the campaign's pages are made ready. The boards come first.
LULL = 0.8
# Seconds between signs of life to a page, by which it knows that it is still in touch.
HEARTBEAT = 10
# How many streams one player may have open. Each uses up one of the server's file descriptors.
MOST_STREAMS = 20


class Watcher:
    """One look at the log serves every stream, and none is taken while no stream is open."""

    def __init__(self, application: Application, gate: Gate, site: LiveSite) -> None:
        self._application, self._gate, self._site = application, gate, site
        # Each open stream's queue, with its player's token.
        self._listeners: dict[asyncio.Queue[Lobby], str] = {}
        self._watching: asyncio.Task[None] | None = None

    def for_bots(self, visit: Visit) -> Response:
        return self._stream(visit, None)

    def for_pages(self, visit: Visit) -> Response:
        """A board is sent along with its change, which saves every phone a trip."""
        page = visit.request.query_params.get("page")
        return self._stream(visit, HEARTBEAT, page if page in BOARDS else None)

    def _stream(self, visit: Visit, heartbeat: float | None, board: str | None = None) -> Response:
        if [*self._listeners.values()].count(visit.token) >= MOST_STREAMS:
            raise HTTPException(429, f"You have {MOST_STREAMS} pages or streams open, which is the limit. Close some.")
        events = self._changes(visit, heartbeat, board)
        return StreamingResponse(events, media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})

    async def _changes(self, visit: Visit, heartbeat: float | None, board: str | None) -> AsyncIterator[str]:
        known, queue = visit.outlook, asyncio.Queue[Lobby]()
        self._listeners[queue] = visit.token
        if not self._watching or self._watching.done():
            self._watching = asyncio.create_task(self._watch())
        try:
            if heartbeat:
                yield "retry: 1000\n" + _event([], known)
            # This catches anything that was recorded since the visit was let in.
            lobby: Lobby | None = await self._look()
            while True:
                if lobby:
                    if not (outlook := self._gate.outlook(lobby, visit.token)):
                        return
                    changed, known = outlook.changes_since(known), outlook
                    if changed:
                        yield _event(changed, known, **({"page": self._site.board(known, board)[0]} if board else {}))
                try:
                    lobby = await asyncio.wait_for(queue.get(), heartbeat)
                except TimeoutError:
                    lobby = None
                    yield _event([], known)
        finally:
            del self._listeners[queue]

    async def _watch(self) -> None:
        told, lull, loop = None, None, asyncio.get_running_loop()
        while self._listeners:
            if (lobby := await self._look()) and lobby is not told:
                told = lobby
                for queue in self._listeners:
                    queue.put_nowait(lobby)
                if lull:
                    lull.cancel()
                lull = loop.call_later(LULL, self._site.warm_up, lobby)
            await asyncio.sleep(POLL)

    async def _look(self) -> Lobby | None:
        """A campaign that is locked or out of reach is tried again."""
        with suppress(StorageError):
            return await run_in_threadpool(self._application.lobby)
        return None


def _event(changed: list[str], outlook: Outlook, **more: str) -> str:
    your_turn = next((each.name for each in outlook.due_to_act), None)
    return f"data: {json.dumps({'changed': changed, 'your_turn': your_turn, **more})}\n\n"
