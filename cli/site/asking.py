"""The pages on which a player asks: a builder, a level-up and a basket. Both sites have them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from cli.site.addresses import asking_page, builder_page
from projections.engine.character import Character
from projections.views import forms
from projections.views.forms import Catalog
from projections.views.view import View


class Page(NamedTuple):
    template: str
    values: dict[str, Any]


def builder_pages(view: View, catalog: Catalog) -> dict[str, Page]:
    return {
        builder_page(game.system): Page("builder.html", {"game": game, "form": form})
        for game, form in forms.builders(view.setting_history.latest, catalog)
    }


def own_pages(character: Character, catalog: Catalog) -> Iterator[tuple[str, Page]]:
    if not forms.can_ask(character):
        return
    if form := forms.level_up(character, catalog):
        yield asking_page(character, "level-up"), Page("level_up.html", {"character": character, "form": form})
    if catalog.is_open and (basket := forms.basket(character, catalog)).shelves:
        yield asking_page(character, "basket"), Page("basket.html", {"character": character, "basket": basket})


def asking_pages(view: View, catalog: Catalog) -> dict[str, Page]:
    """Every character's pages, because a published site cannot tell one reader from another."""
    players = (each for each in map(view.character, view.streams()) if not each.npc)
    return builder_pages(view, catalog) | dict(page for each in players for page in own_pages(each, catalog))
