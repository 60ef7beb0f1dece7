"""What an operation returns: deeds, each the least that makes sense alone."""

from datetime import date
from typing import NamedTuple

from ledger.events import Event


class Part(NamedTuple):
    stream: str
    event: Event


class Deed(NamedTuple):
    """Its parts are recorded, corrected and dated together. The first is the one that a story tells."""

    parts: tuple[Part, ...]
    # For the few deeds that know their own date or game session, whatever the command's are.
    on: date | None = None
    session: int | None = None


def deed(stream: str, *events: Event, on: date | None = None, session: int | None = None) -> Deed:
    return Deed(tuple(Part(stream, event) for event in events), on, session)


def joint(*parts: tuple[str, Event]) -> Deed:
    """A deed with several sides, such as a gift."""
    return Deed(tuple(map(Part._make, parts)))
