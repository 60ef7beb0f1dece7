"""What each page is called. A player may have bookmarked any of these, so none is ever given up."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from urllib.parse import quote

from projections.engine.character import Character
from projections.engine.sessions import Session
from projections.views.armory import Armory
from projections.views.careers import Career

# Pages with a number that were never a character's.
OTHER_PAGE = re.compile(r"(session|ask-[a-z-]+)-\d+\.html")


def session_page(session: Session) -> str:
    return f"session-{session.number}.html"


def character_page(career: Career) -> str:
    return _page(career.nouns[-1], career.stream, career.present.sheet.name)


def own_page(character: Character) -> str:
    return _page(character.game.role_of(character.stream).noun, character.stream, character.name)


def asking_page(whose: Character | Career, which: str) -> str:
    """One of the pages on which a character's player asks."""
    return f"ask-{which}-{_number(whose.stream)}.html"


def builder_page(system: str) -> str:
    return f"new-{slug(system) or system.encode().hex()[:40]}.html"


def former_pages(careers: Collection[Career], published: Iterable[str]) -> dict[str, Career]:
    """The addresses that a character had under an earlier noun or name, even one that was later voided."""
    by_number = {_number(career.stream): career for career in careers}
    pages = {page: owner for page in published if (owner := _owner(page, by_number))}
    pages |= {_page(noun, each.stream, name): each for each in careers for noun in each.nouns for name in each.names}
    return {page: career for page, career in sorted(pages.items()) if page != character_page(career)}


def ware_anchors(armory: Armory) -> dict[tuple[str, str, str], str]:
    """Each ware's anchor, by game, heading and name. If two would be the same, the later one gets a number."""
    anchors, taken = {}, Counter[str]()
    for game, headings in armory.games.items():
        for heading, wares in headings.items():
            for ware in wares:
                taken[plain := quote(f"{game}-{ware.shelf}-{ware.name}".replace(" ", "-"))] += 1
                anchors[game, heading, ware.name] = plain if taken[plain] == 1 else f"{plain}:{taken[plain]}"
    return anchors


def _owner(page: str, by_number: Mapping[str, Career]) -> Career | None:
    """Whose page this was. A name may hold a number too, so it takes the number beside a known noun or name."""
    words = page.removesuffix(".html").split("-")
    places = [index for index, word in enumerate(words) if word in by_number and not OTHER_PAGE.fullmatch(page)]

    def fit(index: int) -> int:
        career, noun, name = by_number[words[index]], "-".join(words[:index]), "-".join(words[index + 1 :])
        return (noun in map(slug, career.nouns)) + (name in map(slug, career.names))

    return by_number[words[max(places, key=fit)]] if places else None


def _page(noun: str, stream: str, name: str) -> str:
    return "-".join(filter(None, [slug(noun), _number(stream), slug(name)])) + ".html"


def _number(stream: str) -> str:
    """The number keeps an address unique on any file system, whatever the character's name."""
    return stream.rpartition(":")[2]


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters.lower().replace("'", "")[:40]))
