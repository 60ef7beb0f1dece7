"""The published site's pages, kept current. Each is drawn when it is first asked for."""

from collections.abc import Callable
from threading import Lock
from typing import NamedTuple

from cli.site.addresses import character_page
from cli.site.pages import page_makers
from cli.site.party import Party
from projections.application.requests.lobby import Outlook
from projections.views.chronicle import Chronicle
from projections.views.warm import WarmView, first_day_changed

# A page and its stylesheet.
Drawn = tuple[str, str]


class _Told(NamedTuple):
    view: WarmView
    chronicle: Chronicle
    # What a character's page shows of the rest of the campaign. If this changes, every page is drawn again.
    frame: object
    makers: dict[str, Callable[[], str]]
    drawn: dict[str, Drawn]


class Chronicles:
    def __init__(self, finish: Callable[[str], Drawn]) -> None:
        self._finish = finish
        self._lock = Lock()
        self._told: _Told | None = None

    def addresses(self, outlook: Outlook) -> list[str]:
        return list(self._current(outlook).makers)

    def page(self, outlook: Outlook, name: str) -> Drawn | None:
        told = self._current(outlook)
        if name in told.makers and name not in told.drawn:
            told.drawn[name] = self._finish(told.makers[name]())
        return told.drawn.get(name)

    def _current(self, outlook: Outlook) -> _Told:
        with self._lock:
            if not self._told or self._told.view is not outlook.view:
                self._told = self._retold(outlook, self._told)
            return self._told

    def _retold(self, outlook: Outlook, old: _Told | None) -> _Told:
        view = outlook.view
        day = first_day_changed(old.view, view) if old else None
        new = Chronicle(view, [each for each in old.chronicle.recaps if each.session.date < day] if old and day else [])
        party = Party(new.careers, new.stashes)
        order = [(character_page(each), each.present.sheet.name) for each in (*party.everyone, *party.stashes)]
        menu = bool(new.journal), bool(new.operations)
        frame = order, party.hues, menu, new.date, new.sessions, new.last_day, new.typed_texts, outlook.catalog.shown
        drawn = {}
        if old and old.frame == frame:
            same = {id(each.lines) for each in old.chronicle.careers}
            pages = (character_page(each) for each in new.careers if id(each.lines) in same)
            drawn = {name: old.drawn[name] for name in pages if name in old.drawn}
        return _Told(view, new, frame, dict(page_makers(new, armory=outlook.armory(), is_live=True)), drawn)
