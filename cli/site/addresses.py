"""What each page is called. A player may have bookmarked any of these, so none is ever given up."""

import re
import unicodedata
from collections.abc import Iterable

from projections.engine.sessions import Session
from projections.views.careers import Career


def session_page(session: Session) -> str:
    return f"session-{session.number}.html"


def character_page(career: Career) -> str:
    return _page(career, career.present.sheet.name)


def former_pages(career: Career, published: Iterable[str]) -> list[str]:
    """Under each earlier name, and under any that was published and then taken back."""
    own = re.compile(rf"{re.escape(_stem(career))}[-.]")
    pages = {*(_page(career, name) for name in career.names), *filter(own.match, published)}
    return sorted(pages - {character_page(career)})


def _page(career: Career, name: str) -> str:
    return "-".join([_stem(career), *_words(name)]) + ".html"


def _stem(career: Career) -> str:
    """The number makes it unique on any file system, whatever the name."""
    return "-".join([*_words(career.noun), career.stream.rpartition(":")[2]])


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.findall("[a-z0-9]+", letters.lower().replace("'", "")[:40])
