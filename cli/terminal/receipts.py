"""A receipt as JSON, and as text."""

from collections.abc import Iterator, Sequence

from cli.fights.board import board_lines, closing_lines
from cli.terminal.brevity import Said, briefly
from cli.terminal.changes import changes_json, phrases
from cli.terminal.documents import document
from cli.terminal.lines import SECRET
from cli.terminal.output import bold, dim, wrapped, wrapped_between
from cli.terminal.spelling import spelled
from ledger.entry import BEGINNING, Entry
from ledger.events.corrections import Correction
from ledger.events.fights import FightEnded, Muster
from projections.application.receipts import Receipt
from projections.basics import limits
from projections.engine.streams import foe_name
from projections.views.lines import date_text
from projections.views.overview import Difference

# The fields that name the other side of a blow or a gift.
OTHER_SIDE = ("opponent", "receiver", "giver")


def entry_json(entry: Entry, character: str | None) -> dict[str, object]:
    corrects = {"target": entry.target} if entry.target else {}
    corrects |= {"reworks": entry.marks.reworks} if entry.marks.reworks else {}
    return {
        "seq": entry.seq,
        "date": date_text(entry.date),
        "kind": entry.event.kind,
        "character": character,
        **corrects,
    }


def _characters_json(differences: Sequence[Difference]) -> list[dict[str, object]]:
    return [{"name": each.name, "changes": changes_json(each.changes)} for each in differences]


def receipt_json(receipt: Receipt) -> dict[str, object]:
    answer: dict[str, object] = {
        "entries": [entry_json(entry, name) | {"secret": is_secret} for entry, name, is_secret in receipt.recorded]
    }
    if receipt.outcome:
        answer["outcome"] = document(receipt.outcome)
    answer["characters"] = _characters_json(receipt.characters)
    if then := receipt.that_day:
        answer["that_day"] = {"date": str(then.date), "characters": _characters_json(then.characters)}
    answer |= {"notices": _notices(receipt), "dry_run": receipt.is_dry_run}
    if receipt.board or any(
        isinstance(entry.event, FightEnded) and not entry.marks.reworks for entry in receipt.entries
    ):
        answer["turn"] = receipt.board and receipt.board.turn
    return answer


def receipt_text(receipt: Receipt, with_board: bool) -> str:
    board = receipt.board
    news = {
        each.name: [*phrases(each.changes), *(task.brief for task in each.tasks if not board or task.kind == "down")]
        for each in receipt.characters
        if not (each.is_new and foe_name(each.stream))
    }
    lines, changes = briefly(list(_said(receipt)), news)
    if receipt.untold:
        lines.append(dim(f"      and {receipt.untold:,} more: see registrar log"))
    lines += changes
    if then := receipt.that_day:
        for each in then.characters:
            lines += map(dim, wrapped_between([f"{each.name} on {then.date}", *phrases(each.changes)], "  ", rest="  "))
    lines += [line for notice in _notices(receipt) for line in wrapped(notice)]
    lines.append(bold("A dry run: nothing was recorded.") if receipt.is_dry_run else dim(_footer(receipt.entries)))
    if board and with_board and any(isinstance(entry.event, Muster) for entry in receipt.entries):
        lines += board_lines(board, with_turn=False)
    return "\n".join([*lines, *(closing_lines(board, with_turn=with_board) if board else ())])


def _notices(receipt: Receipt) -> list[str]:
    """One may quote a cell of a table."""
    return [limits.UNPRINTABLE.sub("\ufffd", spelled(each)) for each in receipt.notices]


def _said(receipt: Receipt) -> Iterator[Said]:
    names = {each.entry.seq: each.character for each in receipt.recorded}
    striker, shown_working = None, None
    for entry, text, working, is_secret in receipt.told:
        name = name if (name := names[entry.seq]) and text.startswith(f"{name} ") else ""
        rest = text.removeprefix(name) + SECRET * is_secret + (f" Ruling: {entry.ruling}" if entry.ruling else "")
        opponent = next(filter(None, (getattr(entry.event, each, None) for each in OTHER_SIDE)), None)
        is_echo = striker == (entry.version, opponent, name)
        striker = None if is_echo else (entry.version, name, opponent)
        is_shown = (entry.command, working) == shown_working and (is_echo or not opponent)
        shown_working = (entry.command, working) if working else shown_working
        yield Said([entry.seq], entry.version, [name] if name else [], rest, None if is_shown else working, is_echo)


def _footer(entries: list[Entry]) -> str:
    if not entries:
        return "Nothing new to record."
    first, last = entries[0].seq, entries[-1].seq
    numbers = f"entry {first}" if first == last else f"entries {first}–{last}"
    typed = (entry for entry in entries if not entry.marks.reworks)
    dated = [entry for entry in typed if entry.date != BEGINNING and not isinstance(entry.event, Correction)]
    dates, sessions = sorted({entry.date for entry in dated}), {entry.session for entry in dated}
    when = "" if not dates else f" on {dates[0]}" if len(dates) == 1 else f" from {dates[0]} to {dates[-1]}"
    session = f", session {dated[0].session}" if len(sessions) == 1 and dated[0].session else ""
    return f"Recorded {numbers}{when}{session}."
