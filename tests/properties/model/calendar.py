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


def session_on(book, author, day, act=None):
    """The author's open session if it is on that day, and otherwise their last of the day.

    Failing that it is the last at which the character sat. Everyone sits at all, so only one GM's will do."""
    that_day = {n: start.act.author for n, start in book.sessions.items() if slot_of_session(book, n).day == day}
    if (own := open_session(book, author)) in that_day:
        return own
    if author in that_day.values():
        return max(number for number, gm in that_day.items() if gm == author)
    has_a_character = not act or any(act.parties)
    return max(that_day) if has_a_character and len(set(that_day.values())) == 1 else None
