"""The order in which a table's rows happened."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise

from cli.readers.times import Moment


def runs_newest_first(moments: Sequence[Moment | None]) -> bool:
    """By most of its steps, since a real log has the odd row out of place."""
    forward = 0
    for earlier, later in pairwise(filter(None, moments)):
        if earlier.day != later.day:
            forward += 1 if earlier.day < later.day else -1
        elif earlier.instant and later.instant and earlier.instant != later.instant:
            forward += 1 if earlier.instant < later.instant else -1
    return forward < 0


def in_order(moments: Sequence[Moment | None], from_the_bottom: bool) -> list[int]:
    """Indexes of the rows. One with no time stays behind the row of its day that it follows."""
    indexes = list(range(len(moments)))[:: -1 if from_the_bottom else 1]
    if not any(moment and moment.instant for moment in moments):
        return indexes
    keys, latest = {}, dict[date, float]()
    for index in indexes:
        day = moment.day if (moment := moments[index]) else date.max
        if moment and moment.instant:
            latest[day] = moment.instant.timestamp()
        keys[index] = day, latest.get(day, float("-inf"))
    return sorted(indexes, key=keys.__getitem__)
