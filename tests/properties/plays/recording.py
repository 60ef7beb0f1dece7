"""New deeds, dated in each of the ways that there are."""

from tests.properties.kinds.act import date
from tests.properties.kinds.sessions import SessionAct, SessionEnd, SessionStart
from tests.properties.model.book import Slot, Version, own_place
from tests.properties.model.calendar import open_session, session_on, slot_of_session


def some_slot(table, luck):
    """Returns the options that put a new deed somewhere, and where that is."""
    book, way, day = table.book, luck.choice(["on", "on", "before", "session", "open", "open"]), luck.day()
    number = book.next_number
    if way == "before" and (anchor := some_anchor(book, luck)):
        table.met["--before"] += 1
        return f" --before {luck.entry(anchor)}", book.slots[anchor.deed].just_before(number)
    if way == "session" and (start := luck.mark(book.sessions.values())):
        return f" --session {start.slot.session}", book.slots[start.deed]._replace(place=own_place(number))
    if way == "open" and (own := open_session(book, table.author)):
        return "", slot_of_session(book, own)._replace(place=own_place(number))
    return f" --on {date(day)}", Slot(day, own_place(number), session_on(book, table.author, day))


def some_anchor(book, luck):
    return luck.mark(deed.version for deed in book.deeds if not isinstance(deed.version.act, SessionAct))


def some_deed(luck, book, slot, dated_by=None):
    """Mostly drawn until it breaks no rule, or little would be recorded that later deeds could depend on."""
    deed, world = book.next_number, book.world_before(slot)
    for _ in range(1 if luck.one_in(3) else 5):
        act = luck.act().settled(world)
        own = slot._replace(session=session_on(book, dated_by, slot.day, act)) if dated_by else slot
        version = Version(deed, act, own, group=deed)
        if not book.after(None, [version]).unexcused():
            break
    return version


def record(table, luck):
    when, slot = some_slot(table, luck)
    version = some_deed(luck, table.book, slot, table.author if when.startswith(" --on") else None)
    if accepted := table.attempt(version.act.line() + when, [version], ruled=luck.one_in(5)):
        table.met[version.act.command] += 1
    return accepted


def next_session(book):
    """None where a voided session would give its number back, since the model knows a session by its number."""
    last = max((slot.session or 0 for slot in book.slots.values()), default=0)
    return last + 1 if not last or last in book.sessions else None


def session_start(book, author, day):
    deed = book.next_number
    return Version(deed, SessionStart(author), Slot(day, own_place(deed), next_session(book)))


def session_end(book, author):
    slot = slot_of_session(book, open_session(book, author))._replace(place=own_place(book.next_number))
    return Version(book.next_number, SessionEnd(author), slot)


def start_a_session(table, luck):
    if not next_session(table.book):
        return None
    day = luck.day()
    return table.attempt(f"session start --on {date(day)}", [session_start(table.book, table.author, day)])


def end_a_session(table, luck):
    if not open_session(table.book, table.author):
        return table.expect_misunderstanding("session end")
    return table.attempt("session end", [session_end(table.book, table.author)])
