"""What a recording command answers: its entries, and how today's sheets changed."""

from collections.abc import Iterator
from datetime import date
from typing import TYPE_CHECKING, Any

from cli.terminal.changes import changes_json, phrases
from cli.terminal.documents import document
from cli.terminal.lines import SECRET
from cli.terminal.output import bold, dim, wrapped, wrapped_between
from cli.terminal.spelling import spelled
from ledger.advice import Words
from ledger.entry import BEGINNING, Entry
from ledger.events.corrections import Correction, Redated, Withdrawn
from ledger.timeline import is_remark
from projections.application.recorder import Recorder
from projections.application.steps import differences_of
from projections.basics.wording import sentence
from projections.engine.directory import foe_name
from projections.engine.fights import open_fight
from projections.views.lines import date_text, plain_line
from projections.views.overview import Difference, difference

if TYPE_CHECKING:
    from projections.views.board import Board

MOST_LISTED = 30


def _board(recorder: Recorder) -> "Board | None":
    if (fight := open_fight(recorder.campaign)) is None:
        return None
    from projections.fights.finding import fight_as_of
    from projections.views.board import board_of

    return board_of(fight_as_of(recorder.campaign, fight))


def _turn_json(recorder: Recorder) -> dict[str, Any]:
    if board := _board(recorder):
        return {"turn": board.turn}
    return {"turn": None} if any(entry.event.kind == "fight-ended" for entry in recorder.entries) else {}


def _turn_lines(recorder: Recorder, board: "Board", with_board: bool) -> list[str]:
    from cli.fights.board import board_lines, closing_lines

    has_newcomers = any(entry.event.kind in ("fight-started", "fight-joined") for entry in recorder.entries)
    return [*(board_lines(board, with_turn=False) if with_board and has_newcomers else ()), *closing_lines(board)]


def _is_told(recorder: Recorder, entry: Entry) -> bool:
    event = entry.event
    if is_remark(entry) and entry.target:
        timeline = recorder.campaign.bare_timeline(entry.stream)
        # What no longer stands moves with its session, and must not read as if it had come back.
        if isinstance(event, Redated) and not timeline.stands(entry.target):
            return False
        target = timeline.get(entry.target)
        while target:
            event = target.event
            target = timeline.get(target.target or 0) if isinstance(event, Correction) else None
    return not (isinstance(event, Withdrawn) or event.is_implied)


def _differences(recorder: Recorder, day: date | None = None) -> list[Difference]:
    return [each for before, after in recorder.changes(day) if (each := difference(before, after)).changes]


def _on_that_day(recorder: Recorder, today: list[Difference]) -> list[Difference]:
    """What a backdated entry changed on its own day, where that is not what it changes today."""
    if (day := recorder.backdated_to) is None:
        return []
    now = [(each.name, each.changes) for each in today]
    return [each for each in _differences(recorder, day) if (each.name, each.changes) not in now]


def _characters_json(differences: list[Difference]) -> list[dict[str, Any]]:
    return [{"name": each.name, "changes": changes_json(each.changes)} for each in differences]


def entry_json(entry: Entry, character: str | None) -> dict[str, Any]:
    corrects = {"target": entry.target} if entry.target else {}
    return {
        "seq": entry.seq,
        "date": date_text(entry.date),
        "kind": entry.event.kind,
        "character": character,
    } | corrects


def receipt_json(recorder: Recorder, dry_run: bool) -> dict[str, Any]:
    name_of, today = recorder.campaign.directory.name_of, _differences(recorder)
    then = _on_that_day(recorder, today)
    return {
        "entries": [
            entry_json(entry, name_of(entry.stream)) | {"secret": entry in recorder.campaign.secrets}
            for entry in recorder.entries
        ],
        **({"outcome": document(recorder.outcome)} if recorder.outcome else {}),
        "characters": _characters_json(today),
        **({"that_day": {"date": str(recorder.backdated_to), "characters": _characters_json(then)}} if then else {}),
        "notices": _notices(recorder),
        "dry_run": dry_run,
        **_turn_json(recorder),
    }


def receipt_text(recorder: Recorder, dry_run: bool, with_board: bool) -> str:
    entries, board = [entry for entry in recorder.entries if _is_told(recorder, entry)], _board(recorder)
    lines = list(_entry_lines(recorder, entries[:MOST_LISTED]))
    if len(entries) > MOST_LISTED:
        lines.append(dim(f"      and {len(entries) - MOST_LISTED:,} more: see registrar log"))
    for each in (today := _differences(recorder)):
        if each.is_new and foe_name(each.stream):
            continue
        news = [*phrases(each.changes), *(task.brief for task in each.tasks if not board or task.kind == "down")]
        first, *rest = wrapped_between([each.name, *news], "  ", rest="  ")
        lines += [first.replace(each.name, bold(each.name), 1), *rest]
    for each in _on_that_day(recorder, today):
        heading = f"{each.name} on {recorder.backdated_to}"
        lines += map(dim, wrapped_between([heading, *phrases(each.changes)], "  ", rest="  "))
    lines += [line for notice in _notices(recorder) for line in wrapped(notice)]
    lines.append(bold("A dry run: nothing was recorded.") if dry_run else dim(_footer(recorder.entries)))
    return "\n".join([*lines, *(_turn_lines(recorder, board, with_board) if board else ())])


def _notices(recorder: Recorder) -> list[str]:
    told: list[str | Words] = [*recorder.notices, *recorder.disclosures(), *recorder.advice, *differences_of(recorder)]
    return [each if isinstance(each, str) else spelled(each) for each in told]


def _first_told(recorder: Recorder, parts: list[Entry]) -> Entry:
    return next((entry for entry in parts if _is_told(recorder, entry)), parts[0])


def _phrase(recorder: Recorder, entry: Entry) -> str:
    return plain_line(entry._replace(event=recorder.as_it_went(entry)), None).phrase


def _entry_lines(recorder: Recorder, entries: list[Entry]) -> Iterator[str]:
    campaign, shown_working = recorder.campaign, None
    replaced = {
        _first_told(recorder, each.new).seq: _first_told(recorder, each.old) for each in recorder.replaced if each.old
    }
    for entry in entries:
        name = campaign.directory.subject_of(entry)
        line = plain_line(entry, name)._replace(phrase=_phrase(recorder, entry))
        text = sentence(f"{name} {line.phrase}") if name and line.phrase else sentence(line.phrase)
        if isinstance(entry.event, Correction) and entry.target:
            target = campaign.entry(entry.target)
            # It is the GM who corrects, and not the character.
            subject = None if isinstance(target.event, Correction) else campaign.directory.subject_of(target)
            text = sentence(f"{line.phrase}: {f'{subject} ' if subject else ''}{_phrase(recorder, target)}")
        elif old := replaced.get(entry.seq):
            # Saying what goes is what shows a GM that the number was mistyped.
            other = f"{campaign.directory.name_of(old.stream)} " if old.stream != entry.stream else ""
            text += f" This replaces entry {old.seq} ({other}{_phrase(recorder, old)})."
        text += SECRET * (not foe_name(entry.stream) and entry in campaign.secrets)
        yield from wrapped(text + (f" Ruling: {entry.ruling}" if entry.ruling else ""), f"{entry.seq:>4}  ")
        if line.working and (entry.command, line.working) != shown_working:
            shown_working = entry.command, line.working
            yield from wrapped(line.working, "      ")


def _footer(entries: list[Entry]) -> str:
    if not entries:
        return "Nothing new to record."
    first, last = entries[0].seq, entries[-1].seq
    numbers = f"entry {first}" if first == last else f"entries {first}–{last}"
    dated = [entry for entry in entries if entry.date != BEGINNING and not isinstance(entry.event, Correction)]
    dates, sessions = sorted({entry.date for entry in dated}), {entry.session for entry in dated}
    when = "" if not dates else f" on {dates[0]}" if len(dates) == 1 else f" from {dates[0]} to {dates[-1]}"
    session = f", session {dated[0].session}" if len(sessions) == 1 and dated[0].session else ""
    return f"Recorded {numbers}{when}{session}."
