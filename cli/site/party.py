"""Everyone in the campaign, in the order and the colours in which the pages show them."""

from collections import defaultdict
from collections.abc import Container, Iterable

from projections.basics.names import key_of
from projections.engine.character import Status
from projections.engine.streams import is_stash
from projections.views.careers import Career

# The stylesheet gives every hue the same lightness, so any of them is readable.
HUES = (250, 45, 155, 315, 10, 85, 285, 200, 125, 345)
# With more characters than this, the pages list names closely and readers pick out a chart's lines by name.
LARGEST_TABLE = 8


def hues_of(streams: Iterable[str]) -> dict[str, int]:
    return {stream: HUES[index % len(HUES)] for index, stream in enumerate(sorted(streams, key=is_stash))}


class Party:
    def __init__(self, careers: list[Career], stashes: list[Career]) -> None:
        self.hues = hues_of(career.stream for career in [*careers, *stashes])
        self.by_stream = {career.stream: career for career in [*careers, *stashes]}
        self.stashes = stashes
        by_name = sorted(careers, key=lambda career: key_of(career.present.sheet.name))
        self.acquaintances = [career for career in by_name if career.without_sheet]
        by_name = [career for career in by_name if not career.without_sheet]
        self.active = [career for career in by_name if career.present.sheet.status == Status.ACTIVE]
        self.former = [career for career in by_name if career.present.sheet.status == Status.RETIRED]
        self.waiting = [
            career for career in by_name if career.present.sheet.status not in (Status.ACTIVE, Status.RETIRED)
        ]
        self.everyone = [*self.active, *self.waiting, *self.former, *self.acquaintances]

    def among(self, streams: Container[str]) -> list[Career]:
        return [each for each in (*self.everyone, *self.stashes) if each.stream in streams]

    @property
    def places(self) -> dict[str, list[Career]]:
        there = defaultdict(list)
        for career in self.active:
            if place := career.present.sheet.layout().place:
                there[place].append(career)
        return dict(sorted(there.items(), key=lambda pair: -len(pair[1])))
