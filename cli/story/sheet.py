"""A stash's sheet."""

from cli.games.layout import Fact, Layout, gear_row, lay_out
from projections.basics.fields import counter_field
from projections.story.stashes import StashSheet


@lay_out.register
def _stash(sheet: StashSheet) -> Layout:
    return Layout(
        name=sheet.name,
        description=sheet.description,
        counters=[
            Fact(unit[:1].upper() + unit[1:], amount, counter_field(unit)) for unit, amount in sheet.counters.items()
        ],
        rows=[gear_row(sheet.inventory)._replace(label="Items")],
    )
