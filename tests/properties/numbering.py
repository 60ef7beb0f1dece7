"""The model learns entry numbers from the ledger's answers, and only uses them to point at things."""

from tests.properties.model.book import Move, Run, Version, Void


def number(book, entries):
    """Gives each mark of the book's last command the entries that the answer lists for it."""
    marks = book.commands[-1].marks
    reworkings = {seq for mark in book.marks for seq in mark.reworkings}
    for entry in entries:
        if cause := entry.get("reworks") or (entry.get("target") in reworkings and entry["target"]):
            _note_a_reworking(book, entry, cause)
            reworkings.add(entry["seq"])
            continue
        mark = next((mark for mark in marks if _is_part_of(entry, mark, book)), None)
        assert mark or entry["kind"] != "entry-voided", f"entry {entry['target']} was voided, and the model keeps it"
        # The rest, such as the moves of a session's entries, go with what caused them.
        (mark or marks[0]).entries.append(entry["seq"])
    assert all(mark.entries for mark in marks), "the model records more than the ledger did"


def _note_a_reworking(book, entry, cause):
    """Or a correction of one."""
    next(mark for mark in book.marks if cause in mark.entries + mark.reworkings).reworkings.append(entry["seq"])


def _is_part_of(entry, mark, book):
    match entry["kind"], mark:
        case "entry-voided", Void():
            return entry["target"] in mark.mark.entries
        case "entry-withdrawn", Version():
            return any(entry["target"] in version.entries for version in book.versions_of(mark.deed))
        case ("entry-redated", Move()) | ("notes-run", Run()):
            return True
        case kind, Version() if not kind.startswith(("entry-", "notes-")):
            return entry["character"] in mark.act.parties[len(mark.entries) :][:1]
    return False
