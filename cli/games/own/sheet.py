"""What the sheet of a GM's own game shows."""

from cli.games.layout import Detail, Fact, Gauge, Layout, Measure, effects_row, gear_row, lay_out, tags_of
from projections.games.own.sheet import OwnSheet


@lay_out.register
def _character(sheet: OwnSheet) -> Layout:
    gauges = _gauges(sheet)
    gauged = [gauge.label for gauge in gauges]
    tiles = [
        [Fact(key, figure, key) for key, figure in run.items() if key not in gauged]
        for run in (sheet.stats, sheet.values)
    ]
    return Layout(
        name=sheet.name,
        description=f"{sheet.description} of {sheet.game}",
        tags=tags_of(sheet),
        gauges=gauges,
        counters=[Fact(name, amount, name.lower()) for name, amount in sheet.counters.items() if name not in gauged],
        tiles=[run for run in tiles if run],
        rows=[gear_row(sheet.inventory), effects_row(sheet.effects), Detail("Player", sheet.player)],
    )


def _gauges(sheet: OwnSheet) -> list[Gauge]:
    """The first pool is taken for health. One with no value has no bar."""
    pools = [
        Gauge(pool, points, int(sheet.maximum(pool)), f"current.{pool}", Measure.RESERVE if index else Measure.HEALTH)
        for index, (pool, points) in enumerate(sheet.current.items())
        if isinstance(points, int)
    ]
    if sheet.progress is None:
        return pools
    counter, needs = sheet.progress
    return [Gauge(counter, sheet.counters[counter], needs, counter.lower(), Measure.PROGRESS), *pools]
