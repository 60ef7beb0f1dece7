"""A sheet on one screen."""

import textwrap
from collections.abc import Iterable, Iterator

from attrs import evolve
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from cli.terminal.spelling import spelled
from cli.terminal.tables import PIPE_WIDTH, screen_width, show
from projections.basics.layout import CardLayout, Fact, Gauge, Layout, Measure, Prose
from projections.engine.game import Sheet

WIDEST = 80
BAR = 20
CARD_WIDTH = 39
# From this width on, two figures fit beside each bar.
ROOMY = 72
SHORTENED_PROSE = 130


def show_sheet(sheet: Sheet, as_of: str | None, *, full: bool, with_advice: bool = True) -> None:
    layout, width = sheet.layout(), min(screen_width(WIDEST), WIDEST)
    layout = layout if with_advice else evolve(layout, advice=())
    subtitle = " · ".join(filter(None, [layout.description, *layout.tags, as_of and f"as of {as_of}"]))
    show(Text.assemble((layout.name, "bold cyan"), "  ", subtitle), screen_width(PIPE_WIDTH))
    show(Group(Rule(style="dim"), *_body(layout, width, full)), width)


def _body(layout: Layout, width: int, full: bool) -> Iterator[RenderableType]:
    if gauges := list(_gauges(layout, width)):
        yield from (*gauges, "")
    yield from (_flowing(map(_figure, run)) for run in layout.tiles)
    # Cards need every line of the screen.
    if layout.tiles and not layout.cards:
        yield ""
    yield _rows(layout, full)
    if layout.cards:
        yield _flowing((_card(card, min(width, CARD_WIDTH)) for card in layout.cards), 1)


def _gauges(layout: Layout, width: int) -> Iterator[RenderableType]:
    bars = [_bar(gauge, width) for gauge in layout.gauges if not gauge.is_minor]
    minor = [Fact(gauge.label, gauge.figure) for gauge in layout.gauges if gauge.is_minor]
    figures = [_figure(fact) for fact in (*layout.counters, *minor)]
    if not figures:
        yield from [_flowing(bars, 4)] if bars else []
    elif width < ROOMY or len(figures) > 2 * len(bars):
        yield Group(*bars, _flowing(figures))
    else:
        grid = Table.grid(padding=(0, 4))
        for index, bar in enumerate(bars):
            grid.add_row(bar, *figures[2 * index : 2 * index + 2])
        yield grid


def _bar(gauge: Gauge, width: int) -> Text:
    length = max(5, min(BAR, width - 24))
    filled = gauge.filled(length)
    return Text.assemble(
        (f"{gauge.label} ", "bold"),
        ("█" * filled, _colour(gauge)),
        ("░" * (length - filled), "dim"),
        f" {gauge.figure}",
    )


def _colour(gauge: Gauge) -> str:
    if gauge.measure != Measure.HEALTH:
        return "cyan"
    most = gauge.most or 0
    return "green" if gauge.value * 2 > most else "yellow" if gauge.value * 4 > most else "red"


def _figure(fact: Fact) -> Text:
    return Text.assemble((f"{fact.label} ", "dim"), (fact.figure, "bold"), f" ({fact.aside})" if fact.aside else "")


def _flowing(items: Iterable[RenderableType], gap: int = 2) -> Columns:
    """Side by side, on as many lines as the width needs."""
    return Columns(items, padding=(0, gap))


def _rows(layout: Layout, full: bool) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", min_width=9)
    table.add_column(overflow="fold")
    for row in layout.rows:
        if text := row.text:
            if isinstance(row, Prose) and not full:
                text = textwrap.shorten(text, SHORTENED_PROSE, placeholder="… (--full)")
            table.add_row(Text(row.label), Text(text))
    if what_next := " ".join(filter(None, [layout.next, spelled(layout.advice)])):
        table.add_row("Next", Text(what_next, style="bold yellow"))
    return table


def _card(card: CardLayout, width: int) -> Panel:
    rows = Table.grid(padding=(0, 2))
    rows.add_column(style="dim")
    rows.add_column(style="bold", overflow="fold")
    for fact in card.facts:
        rows.add_row(Text(fact.label), Text(str(fact._replace(label=""))))
    return Panel(
        Group(Text(card.subtitle, style="italic"), rows),
        title=Text(card.title),
        subtitle=Text(card.mark) if card.mark else None,
        border_style="cyan" if card.mark else "dim",
        width=width,
    )
