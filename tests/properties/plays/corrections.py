"""Corrections, pointed at any entry: standing, superseded, voided or itself a correction."""

import dataclasses

from tests.properties.kinds.act import date, flags
from tests.properties.kinds.sessions import SessionAct
from tests.properties.model.book import Move, Slot, Version, Void, own_place
from tests.properties.model.calendar import session_on
from tests.properties.plays.recording import some_anchor


def some_target(table, luck):
    """Mostly a correction, or a deed that has had one, since that is where the faults are."""
    book = table.book
    troubled = [
        mark
        for mark in book.marks
        if not isinstance(mark, Version) or not book.stands(mark) or len(book.versions_of(mark.deed)) > 1
    ]
    mark = luck.mark(luck.choice([book.marks, troubled, troubled[-3:]]) or book.marks)
    if mark:
        state = "voided" if mark in book.voided else "standing" if book.stands(mark) else "superseded"
        table.met[f"pointed at a {state} {type(mark).__name__}"] += 1
    return mark


def is_correctable(mark):
    return isinstance(mark, Version) and not isinstance(mark.act, SessionAct)


def some_way_through(luck):
    return luck.choice([{}, {}, {"cascade": True}, {"cascade": True}, {"ruled": True}])


def void(table, luck):
    if not (mark := some_target(table, luck)):
        return None
    line = f"void {luck.entry(mark)}"
    if mark in table.book.voided:
        return table.expect_misunderstanding(line)
    return table.attempt(line, [Void(mark)], **some_way_through(luck))


def void_what_is_needed(table, luck):
    """Chance alone seldom picks an entry that later ones depend on."""
    book = table.book
    needed = [mark for mark in book.marks if book.stands(mark) and book.after(None, [Void(mark)]).unexcused()]
    if not (mark := luck.mark(needed)):
        return None
    return table.attempt(f"void {luck.entry(mark)}", [Void(mark)], **some_way_through(luck))


def undo(table, luck):
    for command in reversed(table.book.commands):
        if command.author == table.author and not command.is_undo and any(map(table.book.stands, command.marks)):
            # What is voided already is voided again, so that it stays out whatever becomes of its first void.
            return table.attempt("undo", [Void(mark) for mark in command.marks], is_undo=True, **some_way_through(luck))
    return table.expect_misunderstanding("undo")


def next_version(book, deed, act, slot=None):
    """It is decided where it lands, as if the deed were not there. A ruling on what it does to others is kept."""
    old, where = book.latest(deed), slot or book.slots[deed]
    act = act.settled(book.world_before(where, without=deed))
    left_out = set(old.act.parties) - set(act.parties)
    excuses = {
        violation: size
        for violation, size in old.excuses.items()
        if violation[0] != deed and violation[1] not in left_out
    }
    return Version(deed, act, where, None if slot else old.dated_by or old, old.group, excuses=excuses)


def amended_version(book, deed, act):
    """All else stays, its ruling too."""
    old = book.latest(deed)
    return dataclasses.replace(next_version(book, deed, act), is_split=old.is_split, excuses=dict(old.excuses))


def shares_of(book, mark):
    """The deed of each character in its group, voided or not."""
    latest = (book.latest(deed) for deed in book.slots)
    return {each.act.who: each.deed for each in latest if each.group == mark.group}


def slot_on(table, deed, day):
    return Slot(day, own_place(deed), session_on(table.book, table.author, day, table.book.latest(deed).act))


def replace(table, luck):
    book, mark, act = table.book, some_target(table, luck), luck.act()
    if not mark or (isinstance(mark, Version) and not is_correctable(mark)):
        return None
    if is_correctable(mark) and not luck.one_in(10):
        act = mark.act.draw(luck, table.game)
    if not is_correctable(mark) or act.command != mark.act.command:
        return table.expect_misunderstanding(f"{act.line()} --replace {luck.entry(mark)}")
    deed = shares_of(book, mark).get(act.who, mark.deed) if act.command == "award" else mark.deed
    typed = act
    if act.dice and deed in book.versions and luck.one_in(2):
        # Dice that are not given stay as they were rolled.
        typed = dataclasses.replace(act, **dict.fromkeys(act.dice))
        act = dataclasses.replace(act, **{die: getattr(book.versions[deed].act, die) for die in act.dice})
    line = f"{typed.line()} --replace {luck.entry(mark)}"
    slot = slot_on(table, deed, luck.day()) if luck.one_in(5) else None
    if slot and slot.day == book.slots[deed].day:
        slot = None
    line += flags({"on": slot and date(slot.day)})
    return table.attempt(line, [next_version(book, deed, act, slot)], ruled=luck.one_in(6))


def amend(table, luck):
    book, mark = table.book, some_target(table, luck)
    if not mark:
        return None
    if not is_correctable(mark) or not (old := book.versions.get(mark.deed)):
        return table.expect_misunderstanding(f"amend {luck.entry(mark)} --{table.game.money} 5")
    if old.act.command == "award" and len(shares_of(book, mark)) > 1:
        return None
    if not (act := old.act.amended(luck, table.game)):
        return None
    line = f"amend {luck.entry(mark)}{flags(dict(act.options().items() - old.act.options().items()))}"
    return table.attempt(line, [amended_version(book, mark.deed, act)], ruled=luck.one_in(6))


def redate(table, luck):
    book, mark, day = table.book, some_target(table, luck), luck.day()
    if not mark:
        return None
    line = f"redate {luck.entry(mark)}"
    if not is_correctable(mark) or mark.deed not in book.versions:
        return table.expect_misunderstanding(f"{line} --on {date(day)}")
    anchor = some_anchor(book, luck)
    if luck.one_in(3) and anchor.deed != mark.deed:
        line, slot = f"{line} --before {luck.entry(anchor)}", book.slots[anchor.deed].just_before(book.next_number)
    elif day != book.slots[mark.deed].day:
        line, slot = f"{line} --on {date(day)}", slot_on(table, mark.deed, day)
    else:
        return None
    return table.attempt(line, [Move(moves={mark.deed: slot})], ruled=luck.one_in(6))


def session_moved(book, session, day):
    return {deed: slot._replace(day=day) for deed, slot in book.slots.items() if slot.session == session}


def move_a_session(table, luck):
    book, day = table.book, luck.day()
    if not (start := luck.mark(start for start in book.sessions.values() if book.slots[start.deed].day != day)):
        return None
    line = f"redate --session {start.slot.session} --on {date(day)}"
    return table.attempt(line, [Move(moves=session_moved(book, start.slot.session, day))], ruled=luck.one_in(6))
