"""Game sessions: which there are, and which each author has open."""

from datetime import date
from typing import NamedTuple

from ledger.entry import Entry
from ledger.errors import InputError
from ledger.events.campaign import SessionEnded, SessionResumed, SessionStarted
from projections.basics.advice import Page, see
from projections.basics.violations import Finding, Violation


class Session(NamedTuple):
    number: int
    title: str | None
    date: date
    author: str

    def __str__(self) -> str:
        return f"Session {self.number}" + (f": {self.title}" if self.title else "")


class Opening(NamedTuple):
    session: Session
    seq: int


class Sessions:
    def __init__(self, entries: list[Entry]) -> None:
        self.by_number: dict[int, Session] = {}
        self.open: dict[str, Opening] = {}
        self.findings: list[Finding] = []
        # By number: the other GMs' sessions of its date that were open at the same time.
        self.beside: dict[int, tuple[int, ...]] = {}
        self._on: dict[date, tuple[int, ...]] = {}
        # By author and date: the last session that they started or resumed.
        self._run: dict[tuple[str, date], int] = {}
        # Opening and closing go by the order of recording, whatever dates the sessions have.
        for entry in sorted(entries, key=lambda entry: entry.position[1:]):
            self._apply(entry)

    def extended(self, entries: list[Entry]) -> "Sessions":
        """With entries that come after all the others."""
        later = Sessions([])
        later.by_number, later.open = self.by_number.copy(), self.open.copy()
        later.findings, later.beside = self.findings.copy(), self.beside.copy()
        later._on, later._run = self._on.copy(), self._run.copy()
        for entry in entries:
            later._apply(entry)
        return later

    def _apply(self, entry: Entry) -> None:
        event = entry.event
        if isinstance(event, SessionEnded):
            opening = self.open.get(entry.author)
            if opening and opening.session.number == event.number:
                del self.open[entry.author]
        elif isinstance(event, SessionStarted):
            if event.number in self.by_number:
                violation = Violation("session-taken", f"There would be two sessions numbered {event.number}.")
                self.findings.append(Finding(entry, violation))
            self.by_number[event.number] = session = Session(event.number, event.title, entry.date, entry.author)
            self._on[entry.date] = (*self._on.get(entry.date, ()), event.number)
            for other in self.open_beside(entry.author, entry.date):
                self.beside[other.number] = (*self.beside.get(other.number, ()), event.number)
                self.beside[event.number] = (*self.beside.get(event.number, ()), other.number)
            self._open(session, entry)
        elif isinstance(event, SessionResumed) and event.number in self.by_number:
            self._open(self.by_number[event.number], entry)

    def _open(self, session: Session, entry: Entry) -> None:
        self.open[entry.author] = Opening(session, entry.seq)
        key = entry.author, session.date
        self._run[key] = max(session.number, self._run.get(key, 0))

    def open_beside(self, author: str, day: date) -> list[Session]:
        """The sessions of this day that other GMs have open."""
        return [each.session for gm, each in self.open.items() if gm != author and each.session.date == day]

    def require(self, number: int) -> Session:
        if number not in self.by_number:
            raise InputError(f"There is no session {number}.", *see(Page.SESSIONS))
        return self.by_number[number]

    def on(self, day: date) -> list[Session]:
        return [self.by_number[number] for number in self._on.get(day, ())]

    def run_by(self, author: str, day: date) -> int | None:
        return self._run.get((author, day))

    def in_order_played(self) -> list[Session]:
        return sorted(self.by_number.values(), key=lambda session: (session.date, session.number))
