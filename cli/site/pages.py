"""The site's files, made from a chronicle alone. A new kind of page is one more step of `pages`, and a template."""

from collections.abc import Collection, Iterator, Sequence
from importlib.resources import files
from typing import TypeVar

from cli.site.addresses import character_page, former_pages, session_page
from cli.site.history import History
from cli.site.party import Party
from cli.site.rendering import renderer
from projections.basics.names import key_of
from projections.views.armory import Armory
from projections.views.chronicle import Chronicle

# Each is put together from the files of one folder.
ASSETS = {
    "style.css": ("styles", ["frame.css", "party.css", "sheet.css", "story.css", "armory.css", "print.css"]),
    "site.js": (
        "scripts",
        ["explanations.js", "stepper.js", "finding.js", "search.js", "returning.js", "charts.js", "printing.js"],
    ),
}

T = TypeVar("T")


def pages(
    chronicle: Chronicle, published: Collection[str] = (), armory: Armory | None = None
) -> Iterator[tuple[str, str]]:
    """Given the pages that readers have had so far, it keeps their addresses alive."""
    party = Party(chronicle.careers, chronicle.stashes)
    render = renderer(chronicle, party, armory)
    yield "index.html", render("index.html")
    for name, (folder, parts) in ASSETS.items():
        yield name, "\n".join((files("cli.site") / folder / part).read_text("utf-8") for part in parts)
    for earlier, career, later in (*_with_neighbours(party.everyone), *_with_neighbours(party.stashes)):
        page = render("character.html", career=career, history=History(career), earlier=earlier, later=later)
        yield character_page(career), page
    for address, career in former_pages(party.by_stream.values(), published).items():
        yield address, render("moved.html", career=career)
    if armory:
        yield "armory.html", render("armory.html")
    if chronicle.journal:
        subjects = sorted(
            {name for note in (*chronicle.journal, *chronicle.entry_notes) for name in note.names}, key=key_of
        )
        yield "journal.html", render("journal.html", subjects=subjects)
    if chronicle.operations:
        yield "operations.html", render("operations.html")
    for before, recap, after in _with_neighbours(chronicle.recaps):
        yield session_page(recap.session), render("session.html", recap=recap, earlier=before, later=after)


def _with_neighbours(items: Sequence[T]) -> Iterator[tuple[T | None, T, T | None]]:
    return zip([None, *items], items, [*items[1:], None], strict=False)
