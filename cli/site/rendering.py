"""What every template may use. All that they print is escaped, and isolated where it runs from right to left."""

import re
from collections.abc import Callable
from datetime import date
from functools import cache
from itertools import count
from operator import methodcaller
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from cli.site.addresses import character_page, session_page, ware_anchors
from cli.site.chapters import chapters
from cli.site.charts import Chart, milestones
from cli.site.party import LARGEST_TABLE, Party
from cli.terminal.changes import phrases
from cli.terminal.direction import Isolator, without_overrides
from ledger.entry import BEGINNING
from projections.basics.layout import Detail, Facts, Prose
from projections.basics.wording import amounts, counted, listed, sentence
from projections.views.armory import Armory
from projections.views.chronicle import Chronicle
from projections.views.history import net_changes, run_title, with_combat_folded
from projections.views.options import sorted_out


def renderer(chronicle: Chronicle, party: Party, armory: Armory | None) -> Callable[..., str]:
    isolate = Isolator(chronicle.typed_texts.union(armory.typed_texts if armory else ()))
    templates = Environment(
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
    filters += [chapters, run_title, with_combat_folded]
    templates.filters |= {each.__name__: each for each in filters} | {
        "layout": methodcaller("layout"),
        "number": "{:,}".format,
    }
    templates.tests |= {kind.__name__.lower(): _is_a(kind) for kind in (Facts, Detail, Prose, list)}
    templates.globals |= {
        "chronicle": chronicle,
        "party": party,
        "armory": armory,
        "anchors": ware_anchors(armory) if armory else {},
        "sessions": {recap.session.number: recap.session for recap in chronicle.recaps},
        "Chart": Chart,
        "cache": cache,
        "count": count,
        "LARGEST_TABLE": LARGEST_TABLE,
    }
    return lambda name, **values: templates.get_template(name).render(values)


def day(when: date, month: str = "%B") -> str:
    return "the beginning" if when == BEGINNING else f"{when.day} {when:{month}} {when.year}"


def initials(name: str) -> str:
    return "".join(word[0] for word in re.findall(r"[^\W_][\w'’]*", name)[:2]).upper() or "?"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _is_a(kind: type) -> Callable[[object], bool]:
    return lambda value: isinstance(value, kind)
