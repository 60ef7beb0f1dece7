"""Starting, ending and resuming game sessions."""

from datetime import date

from ledger.advice import Blank, Step, see
from ledger.errors import InputError
from ledger.events.campaign import SESSION_STREAM, SessionEnded, SessionResumed, SessionStarted
from projections.basics import limits
from projections.engine.deeds import Deed, deed
from projections.engine.draft import Draft
from projections.engine.fights import open_fight


def start_session(draft: Draft, title: str | None) -> list[Deed]:
    previous = draft.previous(SessionStarted)
    number = previous.number if previous else _next_session_number(draft)
    day = draft.timing.date_outside_sessions
    if previous and draft.circumstances.replace is not None:
        day = draft.position()[0]
    if (last := draft.campaign.sessions.by_number.get(number - 1)) and day < last.date:
        mend = Step("redate", session=number, on=Blank("DATE"))
        draft.advice.append((f"That is before session {last.number}, on {last.date}. If the date is a slip: ", mend))
    _mention_an_open_fight(draft)
    return [
        deed(
            SESSION_STREAM,
            SessionStarted(number, None if title is None else limits.checked_name(title)),
            on=day,
            session=number,
        )
    ]


def _next_session_number(draft: Draft) -> int:
    """A session that was undone gives its number back, unless entries still stand in it."""
    campaign = draft.campaign
    timeline = campaign.timeline(SESSION_STREAM)
    last = max(campaign.sessions.by_number, default=0)
    for seq, void in timeline.voided.items():
        start = timeline.get(seq)
        if start and isinstance(start.event, SessionStarted) and start.event.number > last:
            members = campaign.log.session(start.event.number)
            if void.batch == draft.batch or any(campaign.stands(each) for each in members):
                last = start.event.number
    return last + 1


def end_session(draft: Draft) -> list[Deed]:
    if (session := draft.timing.open_session) is None:
        raise InputError(f"{draft.campaign.author} has no session open.", *see("session list"))
    if (given := draft.circumstances.session) not in (None, session.number):
        raise InputError(f"{draft.campaign.author} has session {session.number} open, not session {given}.")
    _mention_an_open_fight(draft)
    return _on_its_own_date(draft, SessionEnded(session.number), session.date)


def _mention_an_open_fight(draft: Draft) -> None:
    if fight := open_fight(draft.campaign):
        still_open, numbers = draft.timing.open_session, draft.campaign.sessions.by_number
        way_out = Step("fight end", award=True, session=still_open.number if still_open else max(numbers, default=None))
        draft.advice.append((f"The fight of entry {fight.start.seq} is still open. If it is over: ", way_out))


def resume_session(draft: Draft, number: int | None) -> list[Deed]:
    sessions, given = draft.campaign.sessions, draft.circumstances.session
    if number is not None and given and number != given:
        raise InputError(f"That names both session {number} and session {given}. Give only one of them.")
    if (number := given if number is None else number) is None:
        own = [each.number for each in sessions.by_number.values() if each.author == draft.campaign.author]
        still_open = draft.timing.open_session
        number = still_open.number if still_open else max(own or sessions.by_number, default=None)
    if number is None:
        raise InputError("There is no session to resume. Start one with ", Step("session start"), ".")
    return _on_its_own_date(draft, SessionResumed(number), sessions.require(number).date)


def _on_its_own_date(draft: Draft, event: SessionEnded | SessionResumed, day: date) -> list[Deed]:
    """A night that ran past midnight is still one session, so another date is no reason to refuse."""
    if (given := draft.circumstances.on) and given != day:
        move = Step("redate", session=event.number, on=str(given))
        draft.advice.append((f"Session {event.number} keeps its date, {day}. To move all of it: ", move))
    return [deed(SESSION_STREAM, event, on=day, session=event.number)]
