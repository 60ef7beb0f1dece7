"""Two GMs type at a real campaign, and the ledger must do as the model's book says."""

import json
from collections import Counter

from tests.properties import comparisons
from tests.properties.kinds.act import flags
from tests.properties.model.book import UNWAIVABLE, Book, Version, Void
from tests.properties.numbering import number

AUTHORS = ("Sam", "Kim")


class Table:
    def __init__(self, gm, game):
        self.gm, self.game, self.book = gm, game, Book(game)
        self.typists = {"Sam": gm.colleague("Sam").in_a_shell(), "Kim": gm.colleague("Kim")}
        self.rows = gm.rows()
        self.transcript = []
        # What was played and how it went, so that a test can tell that the campaigns reached it.
        self.met = Counter()
        self.turn = self.author = None
        self.turn_of = {}

    def begin_turn(self, turn, author):
        self.turn, self.author = turn, author

    def attempt(self, line, marks, *, ruled=False, cascade=False, is_undo=False):
        """The ledger must accept or refuse as the model does, and for the same reasons. Returns whether it accepted."""
        if cascade:
            marks = self._with_cascade(marks)
        for mark in marks:
            if ruled and isinstance(mark, Version) and mark.act.only_passes_things_on:
                mark.act = mark.act.ruled(self.book.world_before(mark.slot, without=mark.deed))
        book = self.book.after(self.author, marks, is_undo)
        if ruled:
            self.met["a ruling"] += bool(book.unexcused())
            _excuse(book, marks)
        line += flags({"ruling": "Fiat" if ruled else None, "cascade": cascade})
        return self.expect(line, book, book.unexcused())

    def expect(self, line, book, objections):
        answer = self._type(line, 1 if objections else 0)
        if objections:
            self._compare_reasons(answer["refused"], objections)
            return False
        marks = book.commands[-1].marks
        number(book, answer["entries"])
        self.turn_of |= {mark: (self.turn, index) for index, mark in enumerate(marks)}
        self.book = book
        comparisons.rosters(self.gm, book)
        return True

    def expect_misunderstanding(self, line):
        self._type(line, 2)

    def write(self, name, lines):
        lines = list(map(str, lines))
        self.transcript.append(f"# {name}: {'; '.join(lines)}")
        self.gm.file(name, "\n".join(lines))

    def _type(self, line, code):
        answer = self.typists[self.author].type(f"{line} --json")
        before, self.rows = self.rows, self.gm.rows()
        numbers = " ".join(str(row.seq) for row in self.rows[len(before) :])
        self.transcript.append(f"{line}  # {self.author}: {numbers or f'exit {answer.code}'}")
        assert self.rows[: len(before)] == before, "a row changed"
        assert answer.code == code, f"the model expects exit {code}. {answer.err}"
        assert not code or self.rows == before, "a failed command recorded something"
        return json.loads(answer.out)

    def _compare_reasons(self, refused, objections):
        """Entries that the refused command would have made have no number to compare."""
        first_entry = {seq: mark.entries[0] for mark in self.book.marks for seq in mark.entries}
        given = {(first_entry.get(each["entry"]), each["rule"]) for each in refused}
        expected = {(min(version.entries, default=None), violation.rule) for version, violation in objections}
        assert given == expected, f"refused for {given}, and the model for {expected}"
        self.met.update(rule for _, rule in expected)

    def _with_cascade(self, voids):
        """The first deed that would break goes, with all its versions, and so on. What the void restores stays."""
        book = self.book.after(self.author, voids)
        first = next((version for version, _ in book.unexcused() if self.book.stands(version)), None)
        if not first:
            return voids
        versions = book.versions_of(first.deed)
        self.met["a cascade"] += 1
        return self._with_cascade([*voids, *(Void(each) for each in versions if each not in book.voided)])


def _excuse(book, marks):
    """A ruling belongs to the part of the command that concerns the character, or else to all of it."""
    for version, violation in book.unexcused():
        if violation.rule not in UNWAIVABLE and not version.act.only_passes_things_on:
            for mark in [mark for mark in marks if violation.who in _parties(mark)] or marks:
                mark.excuses[version.deed if mark is version else version, violation.who, violation.rule] = (
                    violation.size
                )


def _parties(mark):
    if isinstance(mark, Void):
        return _parties(mark.mark)
    return mark.act.parties if isinstance(mark, Version) else ()
