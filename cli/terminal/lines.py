"""Histories and logs, as text, JSON or CSV."""

from collections.abc import Iterable, Iterator
from datetime import date

from cli.terminal.changes import changes_json, phrases
from cli.terminal.hits import wrapped_with_hits
from cli.terminal.output import bold, dim, emit_csv, style, wrapped, wrapped_between
from ledger.entry import Entry
from ledger.events.corrections import Correction
from projections.basics.search import Search
from projections.basics.wording import sentence
from projections.engine.sessions import Session, Sessions
from projections.engine.streams import system_of
from projections.views.history import net_changes, run_title
from projections.views.lines import Line, date_text, who_sent

COLUMNS = (
    "seq",
    "date",
    "recorded_at",
    "author",
    "session",
    "kind",
    "character",
    "summary",
    "note",
    "ruling",
    "voided_by",
)
SECRET = " [secret]"
INDENT = " " * 7


def line_json(line: Line) -> dict[str, object]:
    entry = line.entry
    sender = entry and entry.marks.sender
    document = {
        "seq": line.seq,
        "date": date_text(line.date),
        "recorded_at": (entry and entry.recorded_at) or None,
        "author": (entry and entry.author) or None,
        "session": line.session,
        "kind": line.kind,
        "character": line.character,
        "summary": line.summary,
        "note": entry and entry.note,
        "gm_note": entry and entry.gm_note,
        "ruling": entry and entry.ruling,
        "voided_by": line.voided_by,
        "target": entry and entry.target,
        "secret": line.is_secret,
        "story_date": line.story_date,
    }
    extras = {
        "player": sender and sender.player,
        "request": sender and sender.request,
        "changes": None if line.changes is None else changes_json(line.changes),
        "excused": [excuse._asdict() for excuse in line.excuses] or None,
        "as_recorded": line.as_recorded and _as_recorded(line.as_recorded),
    }
    return document | {key: value for key, value in extras.items() if value is not None}


def _as_recorded(entry: Entry) -> dict[str, object]:
    return {"date": date_text(entry.date), "note": entry.note, "gm_note": entry.gm_note}


def emit_lines_csv(lines: Iterable[Line], *, with_changes: bool) -> None:
    rows = (line_json(line) | {"changes": "; ".join(phrases(line.changes or {}))} for line in lines)
    emit_csv([*COLUMNS, "gm_note", *(["changes"] if with_changes else []), "secret", "story_date"], rows)


def lines_text(
    items: Iterable[Line | list[Line]], sessions: Sessions, *, named: bool = False, search: Search | None = None
) -> Iterator[str]:
    """Under a heading for each date and session. A list is a run of combat, told as one."""
    heading = None
    for item in items:
        first = item[0] if isinstance(item, list) else item
        if (current := _heading(first, sessions)) != heading:
            heading = current
            yield from ("", bold(heading))
        yield from _run_text(item) if isinstance(item, list) else _line_text(item, named, search)


def _heading(line: Line, sessions: Sessions) -> str:
    entry = line.entry
    if entry and isinstance(entry.event, Correction):
        return f"Corrected by {entry.author}, {entry.recorded_at[:10]}"
    return heading_text(line.date, sessions.by_number.get(line.session or 0), line.story_date)


def heading_text(day: date, session: Session | None, story_date: str | None) -> str:
    played = f"{date_text(day) or 'From the beginning'}{f'  {session}' if session else ''}"
    return f"{played} · {story_date}" if story_date else played


def _run_text(run: list[Line]) -> Iterator[str]:
    # Players' lines have no numbers, and players type no options.
    more = f": {len(run):,} entries, up to {run[-1].seq}. --all lists them." if run[-1].seq else "."
    yield from wrapped(
        run_title(run) + more + SECRET * all(line.is_secret for line in run),
        f"{run[0].seq or '':>5}  ",
    )
    yield from _changes_text(phrases(net_changes(run)))


def _changes_text(changed: list[str]) -> Iterator[str]:
    return (style(text, fg="cyan") for text in (wrapped_between(changed, ", ", INDENT) if changed else ()))


def _line_text(line: Line, named: bool, search: Search | None) -> Iterator[str]:
    text, entry = sentence(line.phrase), line.entry
    if named and (name := line.subject or line.character):
        is_deed = entry and not isinstance(entry.event, Correction) and system_of(entry.stream)
        text = f"{name} {text[0].lower()}{text[1:]}" if is_deed else f"{name}: {text}"
    tags = SECRET * line.is_secret
    if line.voided_by:
        tags += f" [{'replaced' if line.is_replaced else 'voided'} by entry {line.voided_by}]"
    told = wrapped_with_hits(text, search, f"{line.seq or '':>5}  ", after=tags)
    yield from map(dim, told) if line.voided_by else told
    if line.working:
        yield from map(dim, wrapped_with_hits(line.working, search, INDENT))
    yield from _changes_text(phrases(line.changes or {}))
    for label, remark in _remarks(line):
        yield from (
            style(text, fg="yellow" if label.startswith("Ruling") else None, italic=True)
            for text in wrapped_with_hits(remark, search, INDENT, before=label)
        )


def _remarks(line: Line) -> Iterator[tuple[str, str]]:
    """Each as our label and its text."""
    if line.as_typed:
        yield "As typed: ", line.as_typed
    if entry := line.entry:
        labelled = {"": who_sent(entry), "Note: ": entry.note, "GM note: ": entry.gm_note, "Ruling: ": entry.ruling}
        yield from ((label, text) for label, text in labelled.items() if text)
    for excuse in line.excuses:
        if excuse.entry != line.seq:
            yield f"Ruling in entry {excuse.entry} excuses {excuse.rule}: ", str(excuse.ruling)
    if (old := line.as_recorded) and old.date != line.date:
        yield sentence(f"first recorded as {date_text(old.date) or 'from the beginning'}"), ""
    if old and entry and old.note and old.note != entry.note:
        yield "First note: ", old.note
