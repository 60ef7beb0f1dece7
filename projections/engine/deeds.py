"""What a handler decides: deeds, each the least that makes sense alone, and what to tell the GM."""

from collections.abc import Generator, Iterable
from datetime import date
from typing import Any, NamedTuple, TypeVar, cast

from attrs import evolve

from ledger.errors import Word
from ledger.events import Event


class Part(NamedTuple):
    stream: str
    event: Event

    def with_switch_on(self) -> "Part":
        if self.event.is_secret:
            return self
        return self._replace(event=evolve(cast(Any, self.event), **{self.event.secret_if: True}))


class Deed(NamedTuple):
    """Its parts are recorded, corrected and dated together. The first is the one that a story tells."""

    parts: tuple[Part, ...]
    # For the few deeds that know their own date or game session, whatever the command's are.
    on: date | None = None
    session: int | None = None
    # For a reworked deed that takes its note and GM note from its sources.
    notes: tuple[str | None, str | None] | None = None

    def as_secret_as(self, replaced: Iterable[Event]) -> "Deed":
        """Keeps the deed secret if what it replaces was, so that forgetting a switch publishes nothing."""
        switches = {event.secret_if for event in replaced if event.is_secret and event.secret_if}
        return self._replace(
            parts=tuple(part.with_switch_on() if part.event.secret_if in switches else part for part in self.parts)
        )


def deed(stream: str, *events: Event, on: date | None = None, session: int | None = None) -> Deed:
    return Deed(tuple([Part(stream, event) for event in events]), on, session)


def joint(*parts: tuple[str, Event]) -> Deed:
    """A deed with several sides, such as a gift."""
    return Deed(tuple(map(Part._make, parts)))


class Notice:
    """Something worth knowing."""

    def __init__(self, *words: Word) -> None:
        self.words = words


class Advice(Notice):
    """What could be done next. It comes after the notices, and only once however many lines of a file give it."""


class Result(NamedTuple):
    """What the dice or the clock came to, for a script to read."""

    value: object


Decided = Deed | Notice | Result
Decision = Iterable[Decided]

T = TypeVar("T")
# A step of a handler that decides some things and also returns a value: `party = yield from gather(...)`.
Deciding = Generator[Decided, None, T]
