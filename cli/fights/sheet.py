"""What a foe's sheet shows."""

import re

from cli.games.layout import Detail, Fact, Gauge, Layout, Measure, effects_row, lay_out
from projections.fights.foes import FoeSheet


@lay_out.register
def _foe(sheet: FoeSheet) -> Layout:
    values = {key: value for key, value in sheet.values.items() if key not in sheet.current}
    return Layout(
        name=sheet.name,
        description=sheet.description,
        tags=["down"] * sheet.down,
        gauges=[
            Gauge(
                pool, points, sheet.values[pool], f"current.{pool}", Measure.HEALTH if pool == "HP" else Measure.RESERVE
            )
            for pool, points in sheet.current.items()
        ],
        tiles=[[Fact(re.sub("[_.]", " ", key), value, key) for key, value in values.items()]],
        rows=[
            *(Detail(label, text) for label, text in sheet.particulars.items()),
            effects_row(sheet.effects),
            Detail("Worth", f"{sheet.xp:,} XP" if sheet.xp else None),
        ],
    )
