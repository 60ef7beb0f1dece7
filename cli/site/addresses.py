"""What each page is called. A player may have bookmarked any of these, so none is ever given up."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from urllib.parse import quote

from projections.engine.sessions import Session
from projections.views.armory import Armory
from projections.views.careers import Career

SESSION_PAGE = re.compile(r"session-\d+\.html")


def session_page(session: Session) -> str:
    return f"session-{session.number}.html"


def character_page(career: Career) -> str:
    return _page(career.nouns[-1], career, career.present.sheet.name)


def former_pages(careers: Collection[Career], published: Iterable[str]) -> dict[str, Career]:
    """Under each earlier noun and name, and under any that was published and then taken back."""
    by_number = {_number(career): career for career in careers}
    pages = {page: owner for page in published if (owner := _owner(page, by_number))}
    pages |= {_page(noun, each, name): each for each in careers for noun in each.nouns for name in each.names}
    return {page: career for page, career in sorted(pages.items()) if page != character_page(career)}


def ware_anchors(armory: Armory) -> dict[tuple[str, str, str], str]:
    """By game, heading and name. Of those that would share one, the later are numbered."""
    anchors, taken = {}, Counter[str]()
    for game, headings in armory.games.items():
        for heading, wares in headings.items():
            for ware in wares:
                taken[plain := quote(f"{game}-{ware.shelf}-{ware.name}".replace(" ", "-"))] += 1
                anchors[game, heading, ware.name] = plain if taken[plain] == 1 else f"{plain}:{taken[plain]}"
    return anchors


def _owner(page: str, by_number: Mapping[str, Career]) -> Career | None:
    """A noun or a name may hold a number too. The character's is the one beside their noun or their name."""
    words = page.removesuffix(".html").split("-")
    places = [index for index, word in enumerate(words) if word in by_number and not SESSION_PAGE.fullmatch(page)]

    def fit(index: int) -> int:
        career, noun, name = by_number[words[index]], "-".join(words[:index]), "-".join(words[index + 1 :])
        return (noun in map(_hyphenated, career.nouns)) + (name in map(_hyphenated, career.names))

    return by_number[words[max(places, key=fit)]] if places else None


def _page(noun: str, career: Career, name: str) -> str:
    return "-".join(filter(None, [_hyphenated(noun), _number(career), _hyphenated(name)])) + ".html"


def _number(career: Career) -> str:
    """It makes an address unique on any file system, whatever the name."""
    return career.stream.rpartition(":")[2]


def _hyphenated(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters.lower().replace("'", "")[:40]))
