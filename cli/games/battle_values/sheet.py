"""A fighter's sheet, with each battle card drawn as a card."""

from collections.abc import Iterator
from typing import Any

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from cli.terminal.sheets import bar, effects_text, figure, flowing, health_colour, labelled
from projections.games.battle_values.sheet import FighterSheet, card_face

CARD_WIDTH = 39


def body(sheet: FighterSheet, width: int, full: bool) -> Iterator[RenderableType]:
    values = sheet.values
    pools = {pool: (points, values[pool] or 0) for pool, points in sheet.current.items() if points is not None}
    yield flowing(
        (
            bar(pool, *points, health_colour(*points) if pool == "HP" else "cyan", width)
            for pool, points in pools.items()
        ),
        4,
    )
    yield ""
    yield flowing(figure(key, score) for key, score in sheet.attributes.items())
    yield labelled(
        {
            "Values": f"attack {values['attack_bonus']:+} · damage {values['damage_bonus']:+} · "
            + " · ".join(f"{key} {values[key]}" for key in ("evasiveness", "initiative", "movement")),
            "Resistance": f"magic {values['magic_resistance']} · psionics {values['psionic_resistance']}",
            "Base attack": " · ".join(f"{weapon_type} {bonus:+}" for weapon_type, bonus in sheet.base_attack.items()),
            "Techs": ", ".join(f"{name} ({tp} TP)" if tp else name for name, tp in sheet.tech_costs.items()),
            "Effects": effects_text(sheet.effects),
            "Player": sheet.player,
            "Next": None if sheet.cards else "Write a battle card with registrar fighter card.",
        }
    )
    if sheet.cards:
        yield flowing((_card(card, card["name"] == sheet.card, min(width, CARD_WIDTH)) for card in sheet.cards), 1)


def _card(card: dict[str, Any], is_wielded: bool, width: int) -> Panel:
    rows = Table.grid(padding=(0, 2))
    rows.add_column(style="dim")
    rows.add_column(style="bold", overflow="fold")
    for label, (text, _) in card_face(card).items():
        rows.add_row(label, Text(text))
    gear = Text(" · ".join(filter(None, [card["weapon"] or "Bare hands", card["armor"]])), style="italic")
    return Panel(
        Group(gear, rows),
        title=Text(card["name"]),
        subtitle=Text("wielded") if is_wielded else None,
        border_style="cyan" if is_wielded else "dim",
        width=width,
    )
