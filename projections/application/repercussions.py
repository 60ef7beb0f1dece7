"""What a change does that its own entries do not show: to the rest of a group, to ruled costs, and by omission."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import attrs

from ledger.deeds import RecordedDeed
from ledger.errors import Words
from ledger.events.holdings import Awarded
from projections.basics.advice import Input, given_in, joined
from projections.basics.wording import amounts, first_few, listed
from projections.engine.campaign import Campaign
from projections.engine.cursors import Cursors, split
from projections.engine.recall import Recalled
from projections.engine.rulings import Rulings
from projections.engine.streams import system_of
from projections.engine.succession import Replaced, Succession

MOST_NAMED = 10


def shares_left(campaign: Campaign, seqs: Collection[int], renewed: Collection[int]) -> Iterator[str]:
    """Tells of the shares that a replacement left standing. `renewed` holds the numbers of the new versions."""
    told = set[int]()
    for seq in seqs:
        if seq not in told:
            succession = Succession.of_entry(campaign, seq)
            kind = succession.kind_of(succession.candidates[0])
            group = [each for each in succession.candidates if succession.kind_of(each) is kind]
            told.update(entry.seq for each in group for entry in each.entries)
            if sentences := list(_told(campaign, [each for each in group if each.standing], renewed)):
                yield " ".join(sentences)


def _told(campaign: Campaign, shares: list[RecordedDeed], renewed: Collection[int]) -> Iterator[str]:
    kept = sorted((each for each in shares if each.lead.seq not in renewed), key=lambda each: each.lead)
    if names := [
        f"{campaign.directory.name_of(each.lead.stream)}'s share ({_entries(campaign, each)})" for each in kept
    ]:
        yield f"Still standing, unless you void it: {first_few(names, MOST_NAMED)}."
    awards = [each.lead.event for each in shares if isinstance(each.lead.event, Awarded)]
    was_split = any(isinstance(part.event, Awarded) and part.event.split_of for each in shares for part in each.parts)
    if was_split and len(awards) > 1 and (kept or not all(each.split_of for each in awards)):
        total = Counter[str]()
        for award in awards:
            total.update(award.amounts)
        yield f"The shares of the split now total {amounts(total) or 'nothing'}."


def _entries(campaign: Campaign, share: RecordedDeed) -> str:
    """The numbers of all its versions, since voiding only the last would bring back the one before."""
    voided = campaign.foldable(share.lead.stream).voided
    seqs = [str(version[0].seq) for version in share.versions if version[0].seq not in voided]
    return f"{'entries' if seqs[1:] else 'entry'} {listed(seqs)}"


def costs_moved(before: Campaign, after: Campaign) -> Iterator[str]:
    """Tells of each cost that now takes another amount. A cost that a ruling allowed takes whatever is left."""
    then, now = Cursors(), Cursors()
    for stream in filter(system_of, after.changed_since(before)):
        old, new = before.foldable(stream), after.foldable(stream)
        start = old.first_difference(new)
        if start is None or not (
            later := [each for each in new.standing[split(new.standing, start) :] if old.get(each.seq)]
        ):
            continue
        ruled = {seq for seq, _ in Rulings(after, stream).standing if old.stands(seq)}
        for entry in later:
            if entry.seq in ruled and (earlier := old.get(entry.seq)):
                tell = after.registry.tell
                was, has_become = tell(then.event_as_it_went(before, earlier)), tell(now.event_as_it_went(after, entry))
                if was != has_become:
                    name = after.directory.name_of(stream)
                    yield f"By its ruling, entry {entry.seq} takes what there is: {name} now {has_become} (was: {was})."


def left_out_by(campaign: Campaign, replaced: Sequence[Replaced]) -> Iterator[Words]:
    """What replacements have dropped, and whom they have brought in."""
    told = set()
    for old, new in (each[:2] for each in replaced if each.old and not each.is_amendment):
        was, now = (Recalled(campaign.registry, [each.event for each in parts]).command() for parts in (old, new))
        if was and (lacking := [(each,) for each in _lacking(type(was), was, now)]) and repr(lacking) not in told:
            told.add(repr(lacking))
            yield f"Entry {old[0].seq} had ", *joined(lacking, ", "), ", which its replacement lacks."
    had = {(each.new[0].command, entry.stream) for each in replaced if each.old_stood for entry in each.old}
    added = [entry for each in replaced for entry in each.new if (entry.command, entry.stream) not in had]
    if names := dict.fromkeys(filter(None, (campaign.directory.name_of(each.stream) for each in added))):
        yield (f"The replacement adds {listed(names)}.",)


def _lacking(command: type, old: Any, new: Any) -> Iterator[Input]:
    """The inputs that the old command has and the new one lacks. It also looks inside their records."""
    kept = given_in(new) if type(new) is type(old) else {}
    for name, value in given_in(old).items():
        if name == "choices" or attrs.has(type(value)):
            pairs = zip(value, new.choices, strict=False) if name == "choices" else [(value, getattr(new, name))]
            yield from (each for pair in pairs for each in _lacking(command, *pair))
        elif lost := _lost(value, kept.get(name)):
            yield Input(command, name, lost)


def _lost(old: Any, new: Any) -> Any:
    if new is None:
        return old
    if not isinstance(old, list | tuple | Mapping):
        return None
    if isinstance(old, Mapping) or isinstance(old[0], tuple):
        return {key: each for key, each in dict(old).items() if key not in dict(new)}
    # A die that is given again has changed, and is not lacking.
    return old[len(new) :] if isinstance(old[0], int) else [*(Counter(old) - Counter(new)).elements()]
