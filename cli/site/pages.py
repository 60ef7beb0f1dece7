"""The site's files, rendered from a chronicle that is already filtered."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date
from importlib.resources import files
from itertools import groupby

from jinja2 import Environment, PackageLoader, StrictUndefined

from cli.games.layout import layout_of
from cli.site.charts import Chart
from cli.terminal.changes import phrases, value_text
from projections.games.game import all_games, game_of
from projections.views.chronicle import Career, Chronicle
from projections.views.history import net_changes, with_combat_folded
from projections.views.lines import Line
from projections.words.wording import listed, sentence

HUES = (205, 20, 150, 285, 340, 50, 245, 100, 180, 0)


def page_of(career: Career) -> str:
    """The number makes it unique on any file system, whatever the name."""
    letters = unicodedata.normalize("NFKD", career.sheet.name).encode("ascii", "ignore").decode()
    words = re.findall("[a-z0-9]+", letters.lower().replace("'", "")[:40])
    return "-".join([game_of(career.stream).noun, career.stream.partition(":")[2], *words]) + ".html"


def pages(chronicle: Chronicle) -> Iterator[tuple[str, str]]:
    templates = _environment(chronicle)
    for asset in ("style.css", "stepper.js"):
        yield asset, (files("cli.site") / "templates" / asset).read_text("utf-8")
    yield "index.html", templates.get_template("index.html").render()
    for career in chronicle.careers:
        yield page_of(career), templates.get_template("character.html").render(career=career)
    neighbours = [None, *chronicle.sessions, None]
    for index, recap in enumerate(chronicle.recaps):
        page = templates.get_template("session.html").render(
            recap=recap, earlier=neighbours[index], later=neighbours[index + 2]
        )
        yield f"session-{recap.session.number}.html", page


def _environment(chronicle: Chronicle) -> Environment:
    templates = Environment(
        loader=PackageLoader("cli.site"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"number": value_text, "day": _day, "sentence": sentence, "listed": listed, "phrases": phrases}
    templates.filters |= {"page": page_of, "initials": _initials, "chapters": _chapters, "net_changes": net_changes}
    templates.filters["layout"] = layout_of
    templates.globals |= {
        "chronicle": chronicle,
        "campaign": chronicle.vantage.setting_history.founding.name,
        "for_gm": not chronicle.vantage.for_players,
        "sessions": {session.number: session for session in chronicle.sessions},
        "hues": {career.stream: HUES[index % len(HUES)] for index, career in enumerate(chronicle.careers)},
        "careers": {career.stream: career for career in chronicle.careers},
        "titles": {field: name for game in all_games() for field, name in game.full_names.items()},
        "Chart": Chart,
    }
    return templates


def _day(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"


def _initials(name: str) -> str:
    return "".join(word[0] for word in re.findall(r"[^\W_][\w'’]*", name)[:2]).upper() or "?"


def _chapters(lines: list[Line]) -> list[tuple[tuple[date, int | None], list[Line | list[Line]]]]:
    """A history by date and session, newest first."""
    grouped = groupby(lines, lambda line: (line.date, line.session))
    return [(when, list(with_combat_folded(chapter))) for when, chapter in grouped][::-1]
