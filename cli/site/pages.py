"""The site's files, made from a chronicle alone. A new kind of page is one more step of `pages`, and a template."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from importlib.resources import files
from typing import TypeVar

from cli.site.addresses import character_page, former_pages, session_page
from cli.site.asking import Page
from cli.site.history import History
from cli.site.party import Party
from cli.site.rendering import renderer
from ledger.events import EMPTY
from projections.basics.names import key_of
from projections.views.armory import Armory
from projections.views.careers import Career
from projections.views.chronicle import Chronicle

# Each asset is joined from these files. Every site has them, and the live site adds its own below.
ASSETS = {
    "style.css": (
        "styles",
        ["frame.css", "party.css", "sheet.css", "story.css", "armory.css", "asking.css", "print.css"],
    ),
    "site.js": (
        "scripts",
        [
            "explanations.js",
            "stepper.js",
            "finding.js",
            "search.js",
            "returning.js",
            "charts.js",
            "printing.js",
            "asking.js",
        ],
    ),
}
LIVE_ASSETS = ASSETS | {
    "live.css": ("styles", ["live.css"]),
    "live.js": ("scripts", ["live.js"]),
    "icon.svg": ("styles", ["icon.svg"]),
}

T = TypeVar("T")


def assets(wanted: Mapping[str, tuple[str, list[str]]]) -> Iterator[tuple[str, str]]:
    for name, (folder, parts) in wanted.items():
        yield name, "\n".join((files("cli.site") / folder / part).read_text("utf-8") for part in parts)


def pages(
    chronicle: Chronicle,
    published: Collection[str] = (),
    armory: Armory | None = None,
    asking: Mapping[str, Page] = EMPTY,
) -> Iterator[tuple[str, str]]:
    front, *others = page_makers(chronicle, published, armory, asking)
    yield front[0], front[1]()
    yield from assets(ASSETS)
    yield from ((name, make()) for name, make in others)


def page_makers(
    chronicle: Chronicle,
    published: Collection[str] = (),
    armory: Armory | None = None,
    asking: Mapping[str, Page] = EMPTY,
    *,
    is_live: bool = False,
) -> Iterator[tuple[str, Callable[[], str]]]:
    """Each page's address, and a function that draws it. The addresses in `published` keep working."""
    party = Party(chronicle.careers, chronicle.stashes)
    render = renderer(chronicle, party, armory, asking, is_live=is_live)

    def character(earlier: Career | None, career: Career, later: Career | None) -> str:
        return render("character.html", career=career, history=History(career), earlier=earlier, later=later)

    def journal() -> str:
        names = {name for note in (*chronicle.journal, *chronicle.entry_notes) for name in note.names}
        return render("journal.html", subjects=sorted(names, key=key_of))

    yield "index.html", partial(render, "index.html")
    for earlier, career, later in (*_with_neighbours(party.everyone), *_with_neighbours(party.stashes)):
        yield character_page(career), partial(character, earlier, career, later)
    for address, career in former_pages(party.by_stream.values(), set(published) - set(asking)).items():
        yield address, partial(render, "moved.html", career=career)
    if armory:
        yield "armory.html", partial(render, "armory.html")
    for address, (template, values) in asking.items():
        yield address, partial(render, template, **values)
    if chronicle.journal:
        yield "journal.html", journal
    if chronicle.operations:
        yield "operations.html", partial(render, "operations.html")
    for before, recap, after in _with_neighbours(chronicle.recaps):
        yield session_page(recap.session), partial(render, "session.html", recap=recap, earlier=before, later=after)


def _with_neighbours(items: Sequence[T]) -> Iterator[tuple[T | None, T, T | None]]:
    return zip([None, *items], items, [*items[1:], None], strict=False)
