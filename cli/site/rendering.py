"""What every template may use. All that they print is escaped, and isolated where it runs from right to left."""

import re
from collections.abc import Callable, Collection, Iterable
from datetime import date
from functools import cache, lru_cache, partial
from itertools import count
from operator import methodcaller
from types import CodeType
from typing import NamedTuple, TypeVar

from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.bccache import Bucket, BytecodeCache
from markupsafe import Markup, escape

from cli.site.addresses import asking_page, character_page, own_page, session_page, slug, ware_anchors
from cli.site.chapters import chapters
from cli.site.charts import Chart, milestones
from cli.site.facts import DrawnFacts
from cli.site.forms import flag_for, opening_of, pattern_of, role_of
from cli.site.history import as_kinds
from cli.site.party import LARGEST_TABLE, Party
from cli.terminal.changes import phrases
from cli.terminal.direction import OVERRIDES, RIGHT_TO_LEFT, Isolator, without_overrides
from ledger.entry import BEGINNING
from projections.basics.layout import Detail, Facts, Gauge, Measure, Prose
from projections.basics.wording import amounts, counted, listed, sentence
from projections.engine.game import Sheet
from projections.views.armory import Armory
from projections.views.chronicle import Chronicle
from projections.views.forms import can_ask
from projections.views.lines import who_sent
from projections.views.options import sorted_out
from projections.views.portraits import Portrait

T = TypeVar("T")
HAS_DIRECTION = re.compile(f"{RIGHT_TO_LEFT.pattern}|{OVERRIDES.pattern}")


class Cover(NamedTuple):
    """It stands in for a chronicle on a page that needs only the header and the footer."""

    name: str
    date: date
    for_players: bool = True


class _Compiled(BytecodeCache):
    def __init__(self) -> None:
        self._by_key: dict[str, CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._by_key.get(bucket.key)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._by_key[bucket.key] = bucket.code


@cache
def _compiled() -> BytecodeCache:
    """Each chronicle has an environment of its own, but a process compiles a template only once."""
    return _Compiled()


def renderer(
    chronicle: Chronicle, party: Party, armory: Armory | None, asking: Collection[str], *, is_live: bool
) -> Callable[..., str]:
    templates = _environment(lambda: [*chronicle.typed_texts, *(armory.typed_texts if armory else ())], is_live=is_live)
    templates.globals |= {
        "chronicle": chronicle,
        "party": party,
        "hues": party.hues,
        "armory": armory,
        "asking": asking,
        "anchors": ware_anchors(armory) if armory else {},
        "sessions": {session.number: session for session in chronicle.sessions},
    }
    return partial(_render, templates)


def renderer_of_own_pages() -> Callable[..., str]:
    """Draws a player's own pages, which get a `Cover` in place of a chronicle."""
    return partial(_render, _environment(list, is_live=True))


def _render(templates: Environment, name: str, /, **values: object) -> str:
    return templates.get_template(name).render(values)


def _environment(typed_texts: Callable[[], list[str]], *, is_live: bool) -> Environment:
    """Gathering the typed texts is slow, so it waits until something on a page runs from right to left."""
    isolator = cache(lambda: Isolator(typed_texts()))

    def isolated(value: object) -> object:
        return (
            isolator()(value) if type(value) is str and not value.isascii() and HAS_DIRECTION.search(value) else value
        )

    templates = Environment(
        bytecode_cache=_compiled(),
        loader=PackageLoader("cli.site"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=isolated,
    )
    filters: list[Callable[..., object]] = [amounts, counted, listed, sentence, phrases, written, without_overrides]
    filters += [character_page, session_page, milestones, day, initials, capital, sorted_out]
    filters += [who_sent, own_page, asking_page, slug, unexplained, flag_for, role_of, opening_of, pattern_of]
    filters += [drawn_with, chapters, as_kinds]
    templates.filters |= {each.__name__: each for each in filters} | {
        "layout": methodcaller("layout"),
        "number": "{:,}".format,
        "signed": "{:+,}".format,
        # For a field's name or value, which must come back without the marks that isolate it.
        "raw": escape,
    }
    templates.tests |= {kind.__name__.lower(): _is_a(kind) for kind in (Facts, Detail, Prose, list)}
    templates.tests["able_to_ask"] = can_ask
    templates.globals |= {
        "live": is_live,
        "Gauge": Gauge,
        "Measure": Measure,
        "Chart": Chart,
        "cache": cache,
        "count": count,
        "DrawnFacts": DrawnFacts,
        "LARGEST_TABLE": LARGEST_TABLE,
    }
    return templates


@lru_cache(maxsize=4096)
def written(text: str) -> Markup:
    """What somebody wrote as a whole. Each of its paragraphs finds its own direction."""
    return Markup(f'<bdi class="written">{escape(without_overrides(text))}</bdi>')


def drawn_with(items: Iterable[T], macro: Callable[[T], Markup], between: str = "") -> Markup:
    """Draws each item with a macro. With a cached macro, this is several times as quick as a template's loop."""
    return Markup(between.join(map(macro, items)))


def unexplained(sheet: Sheet) -> Portrait:
    return Portrait(sheet, {})


@cache
def day(when: date, month: str = "%B") -> str:
    return "the beginning" if when == BEGINNING else f"{when.day} {when:{month}} {when.year}"


def initials(name: str) -> str:
    return "".join(word[0] for word in re.findall(r"[^\W_][\w'’]*", name)[:2]).upper() or "?"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _is_a(kind: type) -> Callable[[object], bool]:
    return lambda value: isinstance(value, kind)
