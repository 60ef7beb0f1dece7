"""Names and notes as people typed them, so that they can be told from our words in a sentence. Not those in ASCII."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import fields, has

from ledger.entry import Entry
from projections.views.glimpses import Glimpse
from projections.views.lines import Line
from projections.views.tale import fights_in
from projections.views.view import View


def texts_of_lines(view: View, lines: Sequence[Line]) -> Iterator[str]:
    return texts_of_entries(view, [line.entry for line in lines if line.entry])


def texts_of_entries(view: View, entries: Sequence[Entry]) -> Iterator[str]:
    events = [entry.event for entry in entries]
    yield from texts_in([each for each in events if not isinstance(each, Glimpse) and not repr(each).isascii()])
    # Notes count too, because a recap puts an errand's notes inside a sentence.
    yield from texts_in(
        [(entry.note, entry.ruling, entry.gm_note) for entry in entries if entry.note or entry.ruling or entry.gm_note]
    )
    # A foe has no history, so its texts come from the fight's tale.
    for tale in filter(None, map(view.tale, fights_in(entries))):
        yield from texts_in([each.rpartition(" × ")[2] for each in tale.opponents])
        yield from texts_in(
            [tale.title, *(each.note for each in tale.asides), *(each.text for each in tale.uses.values())]
        )


def texts_in(value: object) -> Iterator[str]:
    return (text for text in strings_in(value) if not text.isascii())


def strings_in(value: object) -> Iterator[str]:
    """Every string in an event or a collection, at any depth."""
    if isinstance(value, str):
        yield value
    elif has(cls := type(value)):
        yield from strings_in([getattr(value, each.name) for each in fields(cls)])
    elif isinstance(value, Mapping | list | tuple):
        for each in value.items() if isinstance(value, Mapping) else value:
            yield from strings_in(each)
