"""What a keeper's sheet shows, in the terminal and on the site."""

from cli.games.layout import Fact, Gauge, Layout, Measure, lay_out, tags_of
from tests.third_game.rules.keeper import KeeperSheet


@lay_out.register
def _keeper(sheet: KeeperSheet) -> Layout:
    return Layout(
        name=sheet.name,
        description=sheet.description,
        tags=tags_of(sheet),
        gauges=[Gauge("Nerve", sheet.current_nerve, sheet.nerve, "current.Nerve", Measure.HEALTH)],
        counters=[Fact("Oil", sheet.oil, "oil"), Fact("Lamps", sheet.level, "level")],
    )
