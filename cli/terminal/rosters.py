"""Everyone's sheet at once, as text, JSON or CSV."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from cli.terminal.documents import document
from cli.terminal.output import emit_csv, emit_json
from cli.terminal.tables import show_table
from projections.engine.game import Sheet
from projections.engine.streams import is_stash, system_of
from projections.views.holders import holders
from projections.views.view import View


def show_roster(view: View, streams: list[str], form: str, if_empty: str) -> None:
    streams = sorted(streams, key=is_stash)
    if form == "json":
        emit_json(roster_json(view, streams))
    elif form == "csv":
        rows = [_csv_row(view, stream) for stream in streams]
        emit_csv(dict.fromkeys(["name", "system", *(key for row in rows for key in row)]), rows)
    else:
        show_table(["Name", "Level", "Has", "Where"], [_text_row(view.sheet(stream)) for stream in streams], if_empty)


def show_holders(view: View, item: str, form: str) -> None:
    """JSON and CSV are the roster of just those who have it."""
    held = holders(view, item)
    if form == "text":
        rows = [[view.name_of(stream), each.item, each.quantity, "yes" * each.equipped] for stream, each in held]
        show_table(["Name", "Item", "Has", "Equipped"], rows, f'Nobody has "{item}".')
    else:
        show_roster(view, list(dict(held)), form, "")


def roster_json(view: View, streams: Sequence[str] | None = None) -> dict[str, object]:
    streams = view.streams() if streams is None else streams
    return {
        "characters": [document(view.sheet(stream)) for stream in streams if not is_stash(stream)],
        "stashes": [document(view.sheet(stream)) for stream in streams if is_stash(stream)],
    }


def _text_row(sheet: Sheet) -> list[str]:
    where = sheet.whereabouts if sheet.status == "active" else "Dead" if sheet.dead else sheet.status.title()
    return [sheet.name + (" (NPC)" if sheet.npc else ""), sheet.brief, sheet.tally, where]


def _csv_row(view: View, stream: str) -> dict[str, object]:
    """A column for each field that every character of the game has, and one for each group that is summed up."""
    fields = view.fields(stream)
    row: dict[str, object] = {"system": system_of(stream)} | {
        field: value for field, value in fields.items() if field.group.is_fixed
    }
    for group, own in groupby(fields, attrgetter("group")):
        if group.is_summed_up:
            row[group.key] = "; ".join(f"{field.name} {fields[field]}" for field in own)
    return row
