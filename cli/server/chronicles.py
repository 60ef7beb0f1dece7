"""The published site's pages, kept current. Each is drawn when it is first asked for."""

from collections.abc import Callable
from functools import cache, partial
from threading import Lock

from cli.site.pages import page_makers
from cli.site.rendering import Templates
from projections.application.requests.lobby import Outlook
from projections.views.chronicle import Chronicle, chronicle
from projections.views.warm import WarmView, first_day_changed


class Chronicles:
    def __init__(self, templates: Templates, finish: Callable[[str], tuple[str, str]]) -> None:
        self._templates, self._finish = templates, finish
        self._lock = Lock()
        self._told: tuple[WarmView, Chronicle] | None = None
        self._pages: dict[str, Callable[[], tuple[str, str]]] = {}

    def page(self, outlook: Outlook, name: str) -> tuple[str, str] | None:
        with self._lock:
            if not self._told or self._told[0] is not outlook.view:
                self._retell(outlook)
            draw = self._pages.get(name)
        return draw() if draw else None

    def _retell(self, outlook: Outlook) -> None:
        view, earlier = outlook.view, []
        if self._told:
            day = first_day_changed(self._told[0], view)
            earlier = [each for each in self._told[1].recaps if each.session.date < day]
        self._told = view, chronicle(view, earlier)
        makers = page_makers(self._told[1], armory=outlook.armory(), templates=self._templates)
        self._pages = {name: cache(partial(self._drawn, make)) for name, make in makers}

    def _drawn(self, make: Callable[[], str]) -> tuple[str, str]:
        return self._finish(make())
