"""Names and notes as people typed them, so that they can be told from our words in a sentence. Not those in ASCII."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import astuple, has

from projections.views.glimpses import Glimpse
from projections.views.lines import Line
from projections.views.tale import fights_in
from projections.views.view import View


def texts_of_lines(view: View, lines: Sequence[Line]) -> Iterator[str]:
    events = [line.entry.event for line in lines if line.entry]
    yield from texts_in([each for each in events if not isinstance(each, Glimpse) and not repr(each).isascii()])
    # A foe has no lines of its own.
    for tale in filter(None, map(view.tale, fights_in(line.entry for line in lines))):
        yield from texts_in([each.rpartition(" × ")[2] for each in tale.opponents])
        yield from texts_in([each.note for each in tale.asides])


def texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield from [] if value.isascii() else [value]
    elif has(type(value)):
        yield from texts_in(astuple(value, recurse=False))
    elif isinstance(value, Mapping | list | tuple):
        for each in value.items() if isinstance(value, Mapping) else value:
            yield from texts_in(each)
