"""An evening typed as a notes file, and the file edited and run again."""

from dataclasses import replace
from typing import NamedTuple

from tests.properties.kinds.act import date
from tests.properties.kinds.sessions import SessionAct
from tests.properties.model.book import Mark, Run, Slot, Version, Void, own_place
from tests.properties.plays.corrections import next_version, session_moved, slot_on
from tests.properties.plays.recording import next_session, session_end, session_start, some_deed


class Line(NamedTuple):
    words: str
    mark: Mark
    # A note tells the line from every other, so that it is clear which one an edit touched.
    note: int

    def __str__(self):
        return f"{self.words} --note n{self.note}".replace("'", '"')


def _line(luck, words, mark):
    return Line(words, mark, luck.randrange(10**6))


def _words(act, day):
    return act.line() + (f" --on {date(day)}" if day else "")


def run(table, luck):
    author, day, has_session = table.author, luck.day(), luck.one_in(2) and next_session(table.book)
    lines, objections, book = [], [], table.book

    def add(words, mark):
        """Each line is judged as it comes, and the first that fails stops the run."""
        nonlocal book
        lines.append(_line(luck, words, mark))
        book = book.after(author, [mark])
        objections[:] = objections or book.unexcused()

    if has_session:
        add(f"session start --on {date(day)}", session_start(book, author, day))
    for _ in range(luck.randint(2, 3)):
        version = some_deed(luck, book, Slot(day, own_place(book.next_number), None), author)
        add(_words(version.act, None if has_session else day), version)
    if luck.one_in(5):
        its_entry = len(table.rows) + 1 + sum(len(line.mark.act.parties) for line in lines[:-2])
        add(f"void {its_entry}", Void(lines[-2].mark))
    if has_session:
        add("session end", session_end(book, author))
    file = Run(f"night-{luck.randrange(10**6)}.txt", lines, None if has_session else day)
    table.write(file.name, lines)
    marks = [*(line.mark for line in lines), file]
    return table.expect(f"run {file.name}", table.book.after(author, marks), objections)


def redo(table, luck):
    """Only the edited line is recorded again. The others keep their deeds, and what was corrected by hand."""
    book = table.book
    files = {mark.name: mark for mark in book.marks if isinstance(mark, Run) and book.stands(mark)}
    if not (old := luck.mark(files.values())):
        return None
    file = Run(old.name, list(old.lines), old.day)
    editable = [
        index
        for index, line in enumerate(file.lines)
        if isinstance(line.mark, Version) and not isinstance(line.mark.act, SessionAct)
    ]
    edit = luck.choice([change_a_line, change_a_line, insert_a_line, remove_a_line, change_the_date])
    if not (marks := edit(table, luck, file, luck.choice(editable))):
        return None
    table.write(file.name, file.lines)
    if accepted := table.attempt(f"run {file.name} --redo", [*marks, file]):
        table.met[edit.__name__] += 1
    return accepted


def change_a_line(table, luck, file, index):
    """It is a new version of its deed, on the date that the file gives it."""
    book, line = table.book, file.lines[index]
    act, deed = line.mark.act.draw(luck, table.game), line.mark.deed
    if file.day:
        slot = slot_on(table, deed, file.day)
    elif (start := file.lines[0].mark.deed) in book.versions:
        slot = book.slots[start]._replace(place=own_place(deed))
    else:
        return None
    version = next_version(book, deed, act, slot if slot.day != book.slots[deed].day else None)
    file.lines[index] = Line(_words(act, file.day), version, line.note)
    return [file.lines[index].mark] if file.lines[index].words != line.words else None


def insert_a_line(table, luck, file, index):
    """It takes effect just before the line below it, unless that was corrected by hand."""
    book, below = table.book, file.lines[index].mark
    slot = book.slots[below.deed]
    if not book.stands(below) or slot != below.slot:
        return None
    version = some_deed(luck, book, slot.just_before(book.next_number))
    file.lines.insert(index, _line(luck, _words(version.act, file.day), version))
    return [version]


def remove_a_line(table, luck, file, index):
    if sum(not line.words.startswith(("session", "void")) for line in file.lines) < 2:
        return None
    deed = file.lines.pop(index).mark.deed
    return [Void(version) for version in table.book.versions_of(deed) if version not in table.book.voided]


def change_the_date(table, luck, file, index):
    """The session takes along what was added to it by hand."""
    book, line, day = table.book, file.lines[0], luck.day()
    start = line.mark
    if file.day or start.deed not in book.versions or day in (start.slot.day, book.slots[start.deed].day):
        return None
    moves = session_moved(book, start.slot.session, day)
    version = replace(next_version(book, start.deed, start.act, moves[start.deed]), moves=moves)
    file.lines[0] = line._replace(words=f"session start --on {date(day)}", mark=version)
    return [version]
