"""Days, and the game session that a new deed falls in."""

from tests.properties.kinds.sessions import SessionAct

DAYS = range(1, 7)


def slot_of_session(book, number):
    return book.slots[book.sessions[number].deed]


def open_session(book, author):
    number = None
    for _, version in sorted(book.versions.items()):
        if isinstance(version.act, SessionAct) and version.act.author == author:
            number = version.slot.session if version.act.starts_a_session else None
    return number


def session_on(book, author, day):
    """The author's open session if it is on that day, and otherwise the day's last."""
    that_day = [number for number in book.sessions if slot_of_session(book, number).day == day]
    own = open_session(book, author)
    return own if own in that_day else max(that_day, default=None)
