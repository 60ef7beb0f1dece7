"""The server's routes, and running it until Ctrl-C."""

import socket
from collections.abc import Callable
from functools import partial
from html import escape
from threading import Thread

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from cli.server import api
from cli.server.events import Watcher
from cli.server.gate import HEADERS, Gate, Visit
from cli.server.pages import LiveSite
from cli.terminal.output import warn
from cli.terminal.spelling import spelled
from ledger.errors import StorageError
from projections.application.application import Application

BARE_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"><title>{0}</title><main><h1>{0}</h1><p>{1}</p></main></html>
"""
TITLES = {401: "You need your link", 404: "There is no such page"}


def server_of(application: Application, *, reads_catalog: bool) -> Starlette:
    gate = Gate(application, reads_catalog=reads_catalog)
    site = LiveSite(application, gate)
    watcher = Watcher(application, gate, site)
    site.warm_up(application.lobby())
    answers: list[tuple[str, str, Callable[[Visit], Response]]] = [
        ("GET", "/api/characters", api.characters),
        ("GET", "/api/fight", api.fight),
        ("GET", "/api/events", watcher.for_bots),
        ("GET", "/api/requests", api.requests),
        ("POST", "/api/requests", partial(api.ask, application, gate)),
        ("GET", "/events", watcher.for_pages),
        ("GET", "/{name:path}", site.page),
        ("POST", "/{name:path}", site.form),
        ("PUT PATCH DELETE OPTIONS TRACE", "/{name:path}", _not_allowed),
    ]
    routes = [Route(path, gate.guarding(answer), methods=methods.split()) for methods, path, answer in answers]
    handlers = dict.fromkeys([HTTPException, StorageError, ClientDisconnect], _failed)
    return Starlette(routes=[Route("/join/{token}", gate.join), *routes], exception_handlers={**handlers})


def _not_allowed(visit: Visit) -> Response:
    raise HTTPException(405, "Only GET and POST are understood.")


def _failed(request: Request, error: Exception) -> Response:
    if isinstance(error, StorageError):
        warn(spelled(error.words))
    if not isinstance(error, HTTPException):
        error = HTTPException(503, "The campaign cannot be reached just now. Try again in a moment.")
    status = error.status_code
    if request.scope["path"].startswith("/api/"):
        response = api.as_json({"error": error.detail}, status)
    else:
        response = HTMLResponse(BARE_PAGE.format(TITLES.get(status, "That did not work"), escape(error.detail)), status)
    response.headers.update({**HEADERS, **(error.headers or {})})
    return response


def listening_on(host: str, port: int) -> socket.socket:
    return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)


def run(server: Starlette, listener: socket.socket) -> None:
    """It runs in its own thread, so that Ctrl-C waits for no stream or lock. An access log would leak links."""
    running = uvicorn.Server(uvicorn.Config(server, access_log=False, log_level="error", lifespan="off", ws="none"))
    thread = Thread(target=running.run, args=([listener],), daemon=True)
    thread.start()
    try:
        while thread.is_alive():
            thread.join(0.2)
    finally:
        running.should_exit = running.force_exit = True
