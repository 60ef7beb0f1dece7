"""The likely causes of a difference between a paper sheet and the ledger."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from ledger.entry import Entry
from ledger.events.holdings import Awarded
from ledger.events.tables import TABLE_STREAM
from projections.application.checks.known import KnownSheet
from projections.basics.fields import Field
from projections.basics.wording import listed
from projections.engine.streams import system_of
from projections.views.explain import term_from


class Slip(Enum):
    MISSED = auto()
    COUNTED_TWICE = auto()
    LEFT_OUT = auto()


class Suspect(NamedTuple):
    slip: Slip
    # None where an effect wore off, which no entry records.
    seq: int | None
    date: date
    phrase: str
    note: str | None


def suspects(known: KnownSheet, field: Field, excess: int) -> list[Suspect]:
    """The entries that could explain a difference, oldest first. `excess` is how much more the paper has."""
    found = [*_own_entries(known, field, excess), *_awards_to_others(known, field, excess)]
    return sorted(found, key=lambda each: (each.date, each.seq or 0))


def _own_entries(known: KnownSheet, field: Field, excess: int) -> Iterator[Suspect]:
    for line in known.lines:
        if (term := term_from(line, field)) and abs(term.amount) == abs(excess):
            slip = Slip.COUNTED_TWICE if term.amount == excess else Slip.MISSED
            yield Suspect(slip, line.seq, line.date, line.phrase, line.entry.note if line.entry else None)


def _awards_to_others(known: KnownSheet, field: Field, excess: int) -> Iterator[Suspect]:
    if not (counter := known.counter(field)):
        return
    view, campaign = known.view, known.view.campaign
    imports = {entry.batch for entry in campaign.timeline(TABLE_STREAM).entries}

    def awards_of(stream: str) -> Iterator[tuple[Entry, list[Entry]]]:
        timeline = campaign.timeline(stream)
        return ((each, timeline.line_of(each)) for each in view.entries(stream) if isinstance(each.event, Awarded))

    def occasion(entry: Entry) -> object:
        """What the shares of one award have in common. In an import, each share is a command of its own."""
        return (entry.batch, entry.date, entry.note) if entry.batch in imports else entry.command

    own = {occasion(version) for _, versions in awards_of(known.stream) for version in versions}
    groups, shared = defaultdict[object, list[Entry]](list), set()
    for stream in view.streams():
        for entry, versions in awards_of(stream) if system_of(stream) == known.character.system else ():
            is_that_much = isinstance(entry.event, Awarded) and entry.event.amounts.get(counter.name) == excess
            if is_that_much and own.isdisjoint(map(occasion, versions)) and entry not in campaign.secrets:
                groups[first := occasion(versions[0])].append(entry)
                shared |= {first} if any(map(_is_a_share, versions)) else set()
    for key, shares in groups.items():
        names = dict.fromkeys(view.name_of(each.stream) for each in shares)
        if key in shared or len(names) > 1:
            lead = min(shares)
            phrase = f"{listed(names)} {view.setting_history.tell(lead.event)}"
            yield Suspect(Slip.LEFT_OUT, lead.seq, lead.date, phrase, lead.note)


def _is_a_share(entry: Entry) -> bool:
    return isinstance(entry.event, Awarded) and (entry.event.each or bool(entry.event.split_of))
