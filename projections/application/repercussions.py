"""What a change does to entries that it did not touch: the other shares of a group, and costs under a ruling."""

from collections import Counter
from collections.abc import Collection, Iterator

from ledger.deeds import RecordedDeed
from ledger.events.holdings import Awarded
from projections.basics.wording import amounts, first_few
from projections.engine.campaign import Campaign
from projections.engine.cursors import Cursors, split
from projections.engine.rulings import Rulings
from projections.engine.sentences import step_of, tell
from projections.engine.succession import Succession
from projections.games import system_of

MOST_NAMED = 10


def shares_left(campaign: Campaign, seqs: Collection[int], renewed: Collection[int]) -> Iterator[str]:
    """Of the groups that these entries are in. `renewed` holds the new versions."""
    told = set[int]()
    for seq in seqs:
        if seq not in told:
            named, *others = Succession.of_entry(campaign, seq).candidates
            verb = step_of(named.lead.event).verb
            group = [each for each in (named, *others) if step_of(each.lead.event).verb == verb]
            told.update(entry.seq for each in group for entry in each.entries)
            if sentences := list(_told(campaign, [each for each in group if each.standing], renewed)):
                yield " ".join(sentences)


def _told(campaign: Campaign, shares: list[RecordedDeed], renewed: Collection[int]) -> Iterator[str]:
    kept = sorted(each.lead for each in shares if each.lead.seq not in renewed)
    if names := [f"{campaign.directory.name_of(each.stream)}'s share (entry {each.seq})" for each in kept]:
        yield f"Still standing, unless you void it: {first_few(names, MOST_NAMED)}."
    awards = [each.lead.event for each in shares if isinstance(each.lead.event, Awarded)]
    was_split = any(isinstance(part.event, Awarded) and part.event.split_of for each in shares for part in each.parts)
    if was_split and len(awards) > 1 and (kept or not all(each.split_of for each in awards)):
        total = Counter[str]()
        for award in awards:
            total.update(award.amounts)
        yield f"The shares of the split now total {amounts(total) or 'nothing'}."


def costs_moved(before: Campaign, after: Campaign) -> Iterator[str]:
    """A cost that a ruling cut short takes what there is, so an earlier entry can change what it takes."""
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
