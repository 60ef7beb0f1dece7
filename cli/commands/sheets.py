"""How things stand: sheets, the roster, a replay, and what waits."""

from itertools import groupby
from operator import attrgetter
from typing import Annotated, Any

from cli.invocation.menu import VERB_OF
from cli.invocation.options import AnyCharacters, AsJson, Character, argument, switch
from cli.invocation.reading import AsOf, Form, Known, Reading, read_when
from cli.terminal.documents import document
from cli.terminal.lines import emit_lines_csv, line_json, lines_text
from cli.terminal.output import bold, emit_csv, emit_json, say
from cli.terminal.spelling import spelled
from cli.terminal.tables import answer, show_table
from projections.basics.wording import listed
from projections.engine.game import Sheet
from projections.engine.moments import moment_of
from projections.engine.streams import is_stash, system_of
from projections.views import history, overview
from projections.views.gm import GmView


def sheet(
    campaign: Known,
    character: Character,
    full: Annotated[bool, switch("--full", "Show traits, background and biography whole.")] = False,
    as_of: AsOf = None,
    as_json: AsJson = False,
) -> None:
    """Show a character's sheet.

    registrar sheet Mira
    registrar sheet Mira --as-of session:2
    """
    view = GmView(campaign, moment_of(campaign, as_of))
    found = view.sheet(view.find(character))
    if as_json:
        emit_json(document(found))
    else:
        from cli.terminal.sheets import show_sheet

        show_sheet(found, str(view.moment) if as_of else None, full=full)


def roster(view: Reading, form: Form) -> None:
    """Show everyone, a line each.

    registrar roster
    """
    ways_in = (
        dict.fromkeys(VERB_OF[game.joining] for game in view.setting_history.latest.games) if not view.listings else {}
    )
    _show_roster(
        view,
        view.streams(),
        form,
        f"Nobody yet. Add someone with registrar {listed([*ways_in, 'import'], 'or')}.",
    )


def _show_roster(view: GmView, streams: list[str], form: str, if_empty: str) -> None:
    streams = sorted(streams, key=is_stash)
    if form == "json":
        emit_json(_roster_json(view, streams))
    elif form == "csv":
        rows = [_csv_row(view, stream) for stream in streams]
        emit_csv(dict.fromkeys(["name", "system", *(key for row in rows for key in row)]), rows)
    else:
        show_table(["Name", "Level", "Has", "Where"], [_text_row(view.sheet(stream)) for stream in streams], if_empty)


def _roster_json(view: GmView, streams: list[str]) -> dict[str, Any]:
    return {
        "characters": [document(view.sheet(stream)) for stream in streams if not is_stash(stream)],
        "stashes": [document(view.sheet(stream)) for stream in streams if is_stash(stream)],
    }


def _text_row(sheet: Sheet) -> list[str]:
    where = sheet.whereabouts if sheet.status == "active" else "Dead" if sheet.dead else sheet.status.title()
    return [sheet.name + (" (NPC)" if sheet.npc else ""), sheet.brief, sheet.tally, where]


def _csv_row(view: GmView, stream: str) -> dict[str, Any]:
    """A column for each field that every character of the game has, and one for each group that is summed up."""
    fields = view.fields(stream)
    row: dict[str, Any] = {"system": system_of(stream)} | {
        field: value for field, value in fields.items() if field.group.is_fixed
    }
    for group, own in groupby(fields, attrgetter("group")):
        if group.is_summed_up:
            row[group.key] = "; ".join(f"{field.name} {fields[field]}" for field in own)
    return row


def replay(
    campaign: Known,
    when: Annotated[Any, argument("DATE", read_when, "A date, session:N or story:DATE.")],
    names: AnyCharacters = None,
    steps: Annotated[bool, switch("--steps", "Tell it entry by entry.")] = False,
    *,
    form: Form,
) -> None:
    """Show the campaign as it stood on a date.

    registrar replay 2026-01-17
    registrar replay session:2 Mira --steps
    """
    view = GmView(campaign, moment_of(campaign, when))
    streams = view.streams(names or ())
    lines = history.steps(view, streams) if steps else []
    if steps and form == "json":
        emit_json(_roster_json(view, streams) | {"steps": [*map(line_json, lines)]})
    elif steps and form == "csv":
        emit_lines_csv(lines, with_changes=True)
    else:
        if form == "text":
            told = [*lines_text(lines, campaign.sessions, named=True), ""][1:]
            say("\n".join([*told, bold(f"{campaign.setting_history.founding.name} as of {view.moment}")]))
        _show_roster(view, streams, form, "Nobody had joined yet.")


def todo(view: Reading, form: Form) -> None:
    """List what waits for the GM: approvals, level-ups and unspent credits.

    registrar todo
    """
    rows = [
        {"character": name, "kind": task.kind, "what": task.brief, "command": spelled([task.how])}
        for name, task in overview.todo(view)
    ]
    kind = {"kind": ""} if form == "csv" else {}
    answer(form, "todo", {"character": "Who", **kind, "what": "What", "command": "How"}, rows, "Nothing is waiting.")
