"""A cost that a ruling cut short takes what there is, so an earlier entry can change what it takes."""

from collections.abc import Iterator

from projections.engine.campaign import Campaign
from projections.engine.cursors import Cursors, split
from projections.engine.rulings import Rulings
from projections.engine.sentences import tell
from projections.games import system_of


def costs_moved(before: Campaign, after: Campaign) -> Iterator[str]:
    then, now = Cursors(), Cursors()
    for stream in filter(system_of, after.changed_since(before)):
        old, new = before.bare_timeline(stream), after.bare_timeline(stream)
        start = old.first_difference(new)
        if start is None or not (
            later := [each for each in new.standing[split(new.standing, start) :] if old.get(each.seq)]
        ):
            continue
        ruled = {seq for seq, _ in Rulings(after, stream).standing if old.stands(seq)}
        for entry in later:
            if entry.seq in ruled and (earlier := old.get(entry.seq)):
                was, has_become = tell(then.event_as_it_went(before, earlier)), tell(now.event_as_it_went(after, entry))
                if was != has_become:
                    name = after.directory.name_of(stream)
                    yield f"By its ruling, entry {entry.seq} takes what there is: {name} now {has_become} (was: {was})."
