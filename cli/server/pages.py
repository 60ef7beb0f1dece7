"""The live site: the published pages, and each player's own with their forms."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from secrets import token_urlsafe
from threading import Thread
from typing import NamedTuple
from urllib.parse import parse_qsl

from attrs import evolve
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, RedirectResponse, Response

from cli.invocation.asked import commands_from, in_plain_words
from cli.server.chronicles import Chronicles
from cli.server.failures import failure_of
from cli.server.gate import Gate, Visit
from cli.server.styles import Stylesheets
from cli.site.addresses import asking_page
from cli.site.asking import Page, builder_pages, own_pages
from cli.site.forms import NOT_OURS, lines_at_first, lines_of_form
from cli.site.pages import LIVE_ASSETS, assets
from cli.site.party import hues_of
from cli.site.rendering import Cover, renderer_of_own_pages
from ledger.errors import InputError
from projections.application.application import ANY_PLAYER, Application
from projections.application.requests.commands import Answer, Ask, Foreseen, Withdraw
from projections.application.requests.lobby import Lobby, Outlook
from projections.basics.advice import Command
from projections.basics.violations import Refused
from projections.fights.commands import Turn
from projections.views import forms
from projections.views.fighting_lately import latest_in

MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
MOST_REQUESTS_SHOWN = 30
BOARDS = ("fight.html", "board.html")


class Reply(NamedTuple):
    """What a page says under the form that was sent."""

    form: str
    fields: Sequence[tuple[str, str]] = ()
    problems: Sequence[str] = ()
    # None if the request would wait unchecked.
    foreseen: Sequence[Foreseen] | None = None


class LiveSite:
    def __init__(self, application: Application, gate: Gate) -> None:
        self._application, self._gate = application, gate
        self._assets, self._stylesheets = dict(assets(LIVE_ASSETS)), Stylesheets()
        self._render = renderer_of_own_pages()
        self._boards: tuple[object, dict[object, tuple[str, str]]] = None, {}
        self._chronicles = Chronicles(self._stylesheets.taken_out_of)

    def warm_up(self, lobby: Lobby) -> None:
        outlook = lobby.outlook(evolve(ANY_PLAYER, reads_catalog=self._gate.reads_catalog))
        Thread(target=self._chronicles.page, args=(outlook, "index.html"), daemon=True).start()

    def page(self, visit: Visit) -> Response:
        if not (name := visit.request.path_params["name"]):
            return RedirectResponse("mine.html", 303)
        if (asset := self._assets.get(name) or self._stylesheets.get(name)) is not None:
            return Response(asset, media_type=MEDIA_TYPES[PurePosixPath(name).suffix])
        if name in BOARDS:
            return self._answered(*self.board(visit.outlook, name))
        if own := _own_page(visit.outlook, name):
            reply = None
            if own.template == "level_up.html":
                reply = self._tried(
                    visit, "level-up", (), commands_from(lines_at_first(own.values["form"]), visit.outlook.permits)
                )
            return self._drawn(visit, own, reply)
        if not (name.endswith(".html") and (drawn := self._chronicles.page(visit.outlook, name))):
            raise HTTPException(404, "It may have moved. Your own pages start at mine.html.")
        return self._answered(*drawn)

    def form(self, visit: Visit) -> Response:
        fields = parse_qsl(visit.body.decode(errors="replace"), keep_blank_values=True)
        said, outlook = dict(fields), visit.outlook
        form, is_check = said.get("form", ""), said.get("do") == "check"
        if not is_check:
            self._gate.count_write(visit)
        page = _own_page(outlook, visit.request.path_params["name"]) or _mine(outlook)
        try:
            if "withdraw" in said:
                answer = self._application.execute(outlook.player, Withdraw(_number(said["withdraw"])))
                return _onward(answer, is_turn=page.template == "fight.html")
            if not (lines := lines_of_form(fields)):
                raise InputError("Choose something first.")
            commands = commands_from(lines, outlook.permits)
            if is_check:
                return self._drawn(visit, page, self._tried(visit, form, fields, commands))
            # A page that Back brings up again has its old key, and may be used to ask for something else.
            key = ascii((said["key"], lines)) if said.get("key") else None
            answer = self._application.execute(outlook.player, Ask(commands, key))
            return _onward(answer, is_turn=any(isinstance(each, Turn) for each in commands))
        except (Refused, InputError) as error:
            failure = failure_of(error)
            return self._drawn(visit, page, Reply(form, fields, failure.messages), 200 if is_check else failure.status)

    def _tried(self, visit: Visit, form: str, fields: Sequence[tuple[str, str]], commands: list[Command]) -> Reply:
        try:
            answer = self._application.execute(visit.outlook.player, Ask(commands), dry_run=True)
        except (Refused, InputError) as error:
            return Reply(form, fields, failure_of(error).messages)
        return Reply(form, fields, foreseen=answer.foreseen)

    def board(self, outlook: Outlook, name: str) -> tuple[str, str]:
        """Everyone asks for the board after each turn, so the onlookers' version is drawn only once."""
        if outlook.due_to_act or outlook.turns_held_up:
            return self._rendered(outlook, _fight(outlook, is_shared=name == "board.html"), None)
        view, drawn = self._boards
        if view is not outlook.view:
            self._boards = _, drawn = outlook.view, {}
        if (key := (name, *outlook.fights)) not in drawn:
            drawn[key] = self._rendered(outlook, _fight(outlook, is_shared=name == "board.html"), None)
        return drawn[key]

    def _drawn(self, visit: Visit, page: Page, reply: Reply | None, status: int = 200) -> Response:
        return self._answered(*self._rendered(visit.outlook, page, reply), status)

    def _rendered(self, outlook: Outlook, page: Page, reply: Reply | None) -> tuple[str, str]:
        view = outlook.view
        shared = {
            "chronicle": Cover(view.setting_history.founding.name, view.moment.date),
            "outlook": outlook,
            "hues": hues_of(view.streams()),
            "reply": reply,
            "key": token_urlsafe(12),
        }
        return self._stylesheets.taken_out_of(self._render(page.template, **shared, **page.values))

    def _answered(self, page: str, stylesheet: str, status: int = 200) -> Response:
        self._stylesheets.keep(stylesheet)
        return HTMLResponse(page.encode(errors="replace"), status)


def _number(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise InputError(NOT_OURS)
    return int(text)


def _onward(answer: Answer, *, is_turn: bool) -> Response:
    return RedirectResponse("fight.html#content" if is_turn else f"mine.html#request-{answer.request}", 303)


def _own_page(outlook: Outlook, name: str) -> Page | None:
    if name == "mine.html":
        return _mine(outlook)
    if name in BOARDS:
        return _fight(outlook, is_shared=name == "board.html")
    if name.startswith("new-") and (builder := builder_pages(outlook.view, outlook.catalog).get(name)):
        return builder
    for character in filter(forms.can_ask, outlook.characters):
        if name == asking_page(character, "errands"):
            errands = forms.errands(outlook.view, character, outlook.catalog)
            return _with_what_waits(Page("errands.html", {"character": character, "errands": errands}), outlook)
        if name in (asking_page(character, "level-up"), asking_page(character, "basket")):
            page = dict(own_pages(character, outlook.catalog)).get(name)
            return _with_what_waits(page, outlook) if page else None
    return None


def _with_what_waits(page: Page, outlook: Outlook) -> Page:
    asked = outlook.waiting_for(page.values["character"])
    waiting = [(number, [*map(in_plain_words, commands)]) for number, commands in asked]
    return Page(page.template, page.values | {"waiting": waiting})


def _mine(outlook: Outlook) -> Page:
    values = {
        "pages": {each.stream: dict(own_pages(each, outlook.catalog)) for each in outlook.characters},
        "builders": builder_pages(outlook.view, outlook.catalog),
        "requests": [
            (each, [*map(in_plain_words, commands)])
            for each, commands in outlook.requests_with_commands(MOST_REQUESTS_SHOWN)
        ],
        "note": forms.journal_note(outlook.characters),
    }
    return Page("mine.html", values)


def _fight(outlook: Outlook, *, is_shared: bool) -> Page:
    free = (each for each in outlook.due_to_act if each.stream not in outlook.turns_held_up)
    view, actor = outlook.view, None if is_shared else next(free, None)
    fights = sorted(outlook.fights, key=lambda fight: not (actor and actor.fight == fight))
    values = {
        "is_shared": is_shared,
        "fights": [(view.boards[each], latest_in(view, each)) for each in fights],
        "streams": {name: stream for stream, name in view.names.items()},
        "actor": actor,
        "turns": [*forms.turns(actor, view.boards[fights[0]], outlook.catalog)] if actor else [],
        "held_up": [*outlook.turns_held_up.values()],
    }
    return Page("fight.html", values)
