"""A cadet's sheet on one screen."""

import textwrap
from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table

from cli.terminal.sheets import bar, effects_text, figure, flowing, health_colour, labelled
from projections.games.academy.sheet import CadetSheet
from projections.games.academy.vocabulary import POOLS


def body(sheet: CadetSheet, width: int, full: bool) -> Iterator[RenderableType]:
    current, derived = sheet.current, sheet.derived
    bars = [
        bar("XP", sheet.xp, sheet.xp_for_next_level, "cyan", width),
        bar("HP", current["HP"], derived["HP"], health_colour(current["HP"], derived["HP"]), width),
    ]
    figures = [
        [figure("JP", sheet.jp), figure("Credits", sheet.credits)],
        [figure(pool, f"{current[pool]:,} / {derived[pool]:,}") for pool in ("KI", "AR")],
    ]
    if width < 72:
        yield from bars
        yield flowing([*figures[0], *figures[1]])
    else:
        gauges = Table.grid(padding=(0, 4))
        for gauge, beside in zip(bars, figures, strict=True):
            gauges.add_row(gauge, *beside)
        yield gauges
    yield ""
    yield flowing(figure(stat, score, f" ({sheet.modifiers[stat]:+})") for stat, score in sheet.stats.items())
    yield flowing(figure(key, value) for key, value in derived.items() if key not in POOLS)
    yield ""
    texts = {"Traits": sheet.traits, "Background": sheet.background, "Biography": sheet.bio}
    yield labelled(
        {
            "Where": sheet.whereabouts,
            "Classes": ", ".join(f"{name} {levels}" for name, levels in sheet.classes.items()),
            "Element": sheet.element and sheet.element.title(),
            "Attack": " · ".join(_attacks(sheet)),
            "Defense": " · ".join(f"{mode} {total:,}" for mode, total in sheet.defense.items()),
            "Gear": " · ".join(map(_holding, sheet.inventory)),
            "Abilities": ", ".join(sheet.abilities),
            "Effects": effects_text(sheet.effects),
            "Player": sheet.player,
            **{label: text if full or not text else _shortened(text) for label, text in texts.items()},
            "Next": sheet.next,
        }
    )


def _attacks(sheet: CadetSheet) -> Iterator[str]:
    for attack in sheet.attacks[::-1]:
        yield f"{attack['weapon']} {attack['total']:,}" + (
            " (magical)" if attack["weapon"] in sheet.magical_weapons else ""
        )
    yield from (f"magic {sheet.unarmed_magical_attack:,}", f"BRK {sheet.brk_attack:,}")


def _holding(holding: dict[str, object]) -> str:
    quantity = f" ×{holding['quantity']:,}" if holding["quantity"] != 1 else ""
    return f"{holding['item']}{quantity}{' (equipped)' if holding['equipped'] else ''}"


def _shortened(text: str) -> str:
    return textwrap.shorten(text, 130, placeholder="… (--full)")
