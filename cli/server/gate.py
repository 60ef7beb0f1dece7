"""What every request passes first: a valid link, a write from our own pages, and the limits."""

from collections import defaultdict, deque
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import NamedTuple

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from projections.application.application import Application
from projections.application.requests.lobby import Lobby, Outlook
from projections.basics import limits
from projections.basics.names import key_of

WRITES, WINDOW = 60, 60
COOKIE_SECONDS = 400 * 24 * 3600
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    # With no-referrer a browser would also blank the Origin of our own forms.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
NO_LINK = "Open the personal link that your GM gave you. If it has stopped working, ask for a new one."


class Visit(NamedTuple):
    request: Request
    token: str
    outlook: Outlook
    body: bytes


Endpoint = Callable[[Request], Awaitable[Response]]


class Gate:
    def __init__(self, application: Application, *, reads_catalog: bool) -> None:
        self._application, self.reads_catalog = application, reads_catalog
        self._writes: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=WRITES))

    def outlook(self, lobby: Lobby, token: str) -> Outlook | None:
        return lobby.admit(token, reads_catalog=self.reads_catalog)

    def guarding(self, answer: Callable[[Visit], Response]) -> Endpoint:
        async def endpoint(request: Request) -> Response:
            lobby = await run_in_threadpool(self._application.lobby)
            scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
            token = bearer.strip() if scheme.lower() == "bearer" else request.cookies.get(_cookie(request), "")
            if not (outlook := self.outlook(lobby, token)):
                raise _unknown()
            if request.method not in ("GET", "HEAD") and not _is_from_our_pages(request):
                raise HTTPException(403, "That came from another site, so it was not recorded.")
            response = await run_in_threadpool(answer, Visit(request, token, outlook, await _body_of(request)))
            response.headers.update(HEADERS)
            return response

        return endpoint

    async def join(self, request: Request) -> Response:
        """It moves on at once, so that the link is in no page's address and no Referer."""
        token = request.path_params["token"]
        if not self.outlook(await run_in_threadpool(self._application.lobby), token):
            raise _unknown()
        response = RedirectResponse("../mine.html", 303, HEADERS | {"Referrer-Policy": "no-referrer"})
        is_https = request.url.scheme == "https"
        # Strict would hold the cookie back when the link is opened from a chat.
        response.set_cookie(_cookie(request), token, COOKIE_SECONDS, secure=is_https, httponly=True, samesite="lax")
        return response

    def count_write(self, visit: Visit) -> None:
        times, now = self._writes[key_of(visit.outlook.player.name)], monotonic()
        if len(times) == WRITES and (wait := times[0] + WINDOW - now) > 0:
            message = f"That is over {WRITES} in a minute. Wait a little, and send it again."
            raise HTTPException(429, message, {"Retry-After": str(int(wait) + 1)})
        times.append(now)


def _cookie(request: Request) -> str:
    """A browser shares cookies between ports, and a GM may serve two campaigns."""
    return f"registrar-{(request.scope.get('server') or ('', ''))[1]}"


def _unknown() -> HTTPException:
    return HTTPException(401, NO_LINK, {"WWW-Authenticate": "Bearer"})


def _is_from_our_pages(request: Request) -> bool:
    """A browser sends at least one of these headers with a write. A bot sends neither."""
    if site := request.headers.get("sec-fetch-site"):
        return site in ("same-origin", "none")
    origin = request.headers.get("origin")
    return origin is None or origin.partition("://")[2] == request.headers.get("host")


async def _body_of(request: Request) -> bytes:
    body = b""
    async for piece in request.stream():
        if len(body := body + piece) > limits.REQUEST_BYTES:
            raise HTTPException(413, f"That is over {limits.REQUEST_BYTES // 2**10} KB. Send less at a time.")
    return body
