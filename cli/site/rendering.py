"""What every template may use. All that they print is escaped, and isolated where it runs from right to left."""

import re
from collections.abc import Callable, Collection
from datetime import date
from functools import cache, partial
from itertools import count
from operator import methodcaller
from types import CodeType
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.bccache import Bucket, BytecodeCache
from markupsafe import escape

from cli.site.addresses import asking_page, character_page, own_page, session_page, slug, ware_anchors
from cli.site.chapters import chapters
from cli.site.charts import Chart, milestones
from cli.site.forms import flag_for, opening_of, pattern_of, role_of
from cli.site.party import LARGEST_TABLE, Party
from cli.terminal.changes import phrases
from cli.terminal.direction import Isolator, without_overrides
from ledger.entry import BEGINNING
from projections.basics.layout import Detail, Facts, Gauge, Measure, Prose
from projections.basics.wording import amounts, counted, listed, sentence
from projections.engine.game import Sheet
from projections.views.armory import Armory
from projections.views.chronicle import Chronicle
from projections.views.forms import can_ask
from projections.views.history import net_changes, run_title, with_combat_folded
from projections.views.lines import who_sent
from projections.views.options import sorted_out
from projections.views.portraits import Portrait


class Cover(NamedTuple):
    """As much of a chronicle as frames a page that tells none of it."""

    name: str
    date: date
    for_players: bool = True


class Templates(BytecodeCache):
    """Those of one site, compiled once however many chronicles they come to draw."""

    def __init__(self, *, is_live: bool) -> None:
        self.is_live = is_live
        self._compiled: dict[str, CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._compiled.get(bucket.key)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._compiled[bucket.key] = bucket.code


def renderer(
    site: Templates, chronicle: Chronicle, party: Party, armory: Armory | None, asking: Collection[str]
) -> Callable[..., str]:
    templates = _environment(site, Isolator(chronicle.typed_texts.union(armory.typed_texts if armory else ())))
    templates.globals |= {
        "chronicle": chronicle,
        "party": party,
        "hues": party.hues,
        "armory": armory,
        "asking": asking,
        "anchors": ware_anchors(armory) if armory else {},
        "sessions": {recap.session.number: recap.session for recap in chronicle.recaps},
    }
    return partial(_render, templates)


def renderer_of_own_pages(site: Templates) -> Callable[..., str]:
    """Each is given a `Cover` as its chronicle."""
    return partial(_render, _environment(site, Isolator()))


def _render(templates: Environment, name: str, /, **values: object) -> str:
    return templates.get_template(name).render(values)


def _environment(site: Templates, isolate: Isolator) -> Environment:
    templates = Environment(
        bytecode_cache=site,
        loader=PackageLoader("cli.site"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: isolate(value) if type(value) is str else value,
    )
    filters: list[Callable[..., Any]] = [amounts, counted, listed, sentence, phrases, net_changes, without_overrides]
    filters += [character_page, session_page, milestones, day, initials, capital, sorted_out]
    filters += [who_sent, own_page, asking_page, slug, unexplained, flag_for, role_of, opening_of, pattern_of]
    filters += [chapters, run_title, with_combat_folded]
    templates.filters |= {each.__name__: each for each in filters} | {
        "layout": methodcaller("layout"),
        "number": "{:,}".format,
        # For a field's name or value, which must come back without the marks that isolate it.
        "raw": escape,
    }
    templates.tests |= {kind.__name__.lower(): _is_a(kind) for kind in (Facts, Detail, Prose, list)}
    templates.tests["able_to_ask"] = can_ask
    templates.globals |= {
        "live": site.is_live,
        "Gauge": Gauge,
        "Measure": Measure,
        "Chart": Chart,
        "cache": cache,
        "count": count,
        "LARGEST_TABLE": LARGEST_TABLE,
    }
    return templates


def unexplained(sheet: Sheet) -> Portrait:
    return Portrait(sheet, {})


def day(when: date, month: str = "%B") -> str:
    return "the beginning" if when == BEGINNING else f"{when.day} {when:{month}} {when.year}"


def initials(name: str) -> str:
    return "".join(word[0] for word in re.findall(r"[^\W_][\w'’]*", name)[:2]).upper() or "?"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _is_a(kind: type) -> Callable[[object], bool]:
    return lambda value: isinstance(value, kind)
