"""The frame that every game's sheet is drawn in. Each game's own part is in a module of its name."""

from collections.abc import Iterable, Mapping
from importlib import import_module

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from cli.terminal.tables import PIPE_WIDTH, screen_width, show
from projections.games.game import Sheet

WIDEST = 80
BAR = 20


def show_sheet(sheet: Sheet, as_of: str | None, *, full: bool) -> None:
    width = min(screen_width(WIDEST), WIDEST)
    tags = [
        sheet.description,
        "NPC" if sheet.npc else "",
        "dead" if sheet.dead else sheet.status,
        as_of and f"as of {as_of}",
    ]
    subtitle = " · ".join(tag for tag in tags if tag and tag != "active")
    show(Text.assemble((sheet.name, "bold cyan"), "  ", subtitle), screen_width(PIPE_WIDTH))
    body = import_module(f"cli.games.{sheet.system.replace('-', '_')}.sheet").body(sheet, width, full)
    show(Group(Rule(style="dim"), *body), width)


def bar(label: str, value: int, most: int | None, colour: str, width: int) -> Text:
    """Full only at the maximum, and empty only at 0."""
    length = max(5, min(BAR, width - 24))
    filled = length if not most or value >= most else max(value > 0, value * length // most)
    amount = f"{value:,}" + ("" if most is None else f" / {most:,}")
    filled = filled if value else 0
    return Text.assemble((f"{label} ", "bold"), ("█" * filled, colour), ("░" * (length - filled), "dim"), f" {amount}")


def health_colour(value: int, most: int) -> str:
    return "green" if value * 2 > most else "yellow" if value * 4 > most else "red"


def figure(label: str, value: object, aside: str = "") -> Text:
    text = f"{value:,}" if isinstance(value, int) else str(value)
    return Text.assemble((f"{label} ", "dim"), (text, "bold"), aside)


def flowing(items: Iterable[RenderableType], gap: int = 2) -> Columns:
    """Side by side, on as many lines as the width needs."""
    return Columns(items, padding=(0, gap))


def labelled(rows: Mapping[str, str | None]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", min_width=9)
    table.add_column(overflow="fold")
    for label, text in rows.items():
        if text:
            table.add_row(label, Text(text, style="bold yellow" if label == "Next" else ""))
    return table


def effects_text(effects: Iterable[Mapping[str, object]]) -> str:
    return " · ".join(
        f"{each['name']} ({each['details']})" if each["details"] else str(each["name"]) for each in effects
    )
