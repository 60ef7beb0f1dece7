"""When a command's entries take effect: their date, their place in the day, and their game session."""

import datetime as dt
from collections.abc import Iterable
from functools import cached_property

from ledger.deeds import RecordedDeed
from ledger.entry import BEGINNING, Entry, Place
from ledger.errors import InputError
from projections.basics.advice import Input, unfilled
from projections.basics.violations import Violation, Violations
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Circumstances, Slot
from projections.engine.commands import Found, ResumeSession
from projections.engine.seating import session_on
from projections.engine.sessions import Session
from projections.engine.succession import correctable

ON_DATE = Input(Circumstances, "on", unfilled("DATE"))


class Timing:
    def __init__(
        self, campaign: Campaign, circumstances: Circumstances, slot: Slot | None, file_session: int | None
    ) -> None:
        self._campaign = campaign
        self._circumstances = circumstances
        self._slot = slot
        self._anchor = None if circumstances.before is None else self._anchor_at(circumstances.before)
        self.given_date = self._given_date()
        # A notes file carries on in its own session, whatever its author has opened since.
        own = campaign.sessions.by_number.get(file_session or 0)
        self._file_session = own and campaign.moved_on(own)
        self.open_session: Session | None = self._file_session or (None if slot else campaign.open_session)

    def _anchor_at(self, seq: int) -> Entry:
        anchor = correctable(
            self._campaign.registry, self._campaign.deeds([seq]), seq, "given as a place in the day"
        ).lead
        if anchor.date == BEGINNING:
            raise InputError(f"Entry {seq} holds from the very beginning, so nothing can come before it.")
        return anchor

    def _given_date(self) -> dt.date | None:
        circumstances, dates = self._circumstances, {}
        if circumstances.session is None and not self._anchor:
            return circumstances.on
        if circumstances.on:
            dates["the date given"] = circumstances.on
        if circumstances.session is not None:
            dates[f"session {circumstances.session}"] = self._date_in(circumstances.session)
        if self._anchor:
            dates[f"entry {circumstances.before}"] = self._anchor.date
        if len(set(dates.values())) > 1:
            clash = " but ".join(f"{source} is {day}" for source, day in dates.items())
            raise InputError(f"The dates disagree: {clash}. Give only one of them.")
        return next(iter(dates.values()), None)

    def _date_in(self, session: int) -> dt.date:
        on = self._circumstances.on
        return on if on and self._spans(session, on) else self._campaign.session(session).date

    def _spans(self, session: int, day: dt.date) -> bool:
        """In a story's own calendar, a session takes in any later day."""
        began = self._campaign.sessions.require(session).date
        return day == began or (day > began and self._campaign.is_in_world)

    @property
    def is_undated(self) -> bool:
        """Whether nothing gives a date. An edited line of a notes file keeps the session that it was recorded in."""
        was_in_session = self._slot and any(deed.lead.session for deed in self._slot.previous)
        return self.given_date is None and self.open_session is None and not was_in_session

    @cached_property
    def date(self) -> dt.date:
        session = self.open_session
        if self.given_date or session is None:
            return self.date_outside_sessions
        if session is not self._file_session and self._campaign.session_is_idle:
            raise InputError(
                f"Session {session.number} ({session.date}) has been idle for over 18 hours, so the date is "
                "unclear. Give ",
                ON_DATE,
                ", or run ",
                ResumeSession,
                ", or end it or start another.",
            )
        return session.date

    @property
    def date_outside_sessions(self) -> dt.date:
        day = self.given_date or (self._slot and self._slot.date) or self._campaign.present
        if day == BEGINNING:
            raise InputError("This campaign has an in-world calendar and no date yet. Give ", ON_DATE, ".")
        return day

    def date_for(self, replaced: Entry | None) -> dt.date:
        replaced = self._dating(replaced)
        return replaced.date if replaced and not self.given_date and replaced.date != BEGINNING else self.date

    def _dating(self, replaced: Entry | None) -> Entry | None:
        """The entry whose date a replacement takes. An edited line of a notes file takes the file's date instead."""
        return None if self._circumstances.replace is None else replaced

    def place_for(self, replaced: RecordedDeed | None, seq: int) -> Place:
        """Empty for an entry that simply takes effect in the order recorded."""
        if self._anchor:
            return (*self._anchor.place, seq)
        if replaced and self._dating(lead := replaced.lead):
            # If it was placed before another entry and now changes day, it loses that place.
            is_parted = len(lead.place) > 1 and self.given_date not in (None, lead.date)
            return (replaced.entries[0].seq,) if is_parted else lead.place
        if replaced and self._slot and self._slot.is_in_place:
            return replaced.lead.place
        if self._slot and self._slot.place:
            return self._slot.place if self._slot.is_in_place else (*self._slot.place, seq)
        return ()

    def session_for(self, replaced: Entry | None, day: dt.date, streams: Iterable[str] = ()) -> int | None:
        """The game session of a deed that is in these streams."""
        if day == BEGINNING:
            return None
        if self._circumstances.session is not None:
            return self._circumstances.session
        if (neighbour := self._anchor or self._dating(replaced)) and neighbour.date == day:
            return neighbour.session
        if self.open_session and self._spans(self.open_session.number, day):
            return self.open_session.number
        if self._slot and self._slot.date == day:
            return self._slot.session
        return session_on(self._campaign, day, self._campaign.author, streams)

    def violations(self) -> Violations:
        day, today = self._circumstances.on, self._campaign.today
        if day and (day - today).days > 1 and not self._campaign.is_in_world:
            yield Violation(
                "future-date",
                f"{day} is in the future: today is {today}.",
                (
                    "Check the year. A campaign with dates of its own starts with ",
                    Found(calendar="in-world"),
                    ".",
                ),
            )
