"""How things stand: sheets, the roster, a replay, and what waits."""

from typing import Annotated, Any

from cli.invocation.menu import VERB_OF
from cli.invocation.options import AnyCharacters, AsJson, Character, argument, named, switch
from cli.invocation.reading import AsOf, Form, ForPlayers, Known, Reading, read_when, view_of_one
from cli.terminal.documents import document
from cli.terminal.lines import emit_lines_csv, line_json, lines_text
from cli.terminal.output import bold, emit_json, say
from cli.terminal.rosters import roster_json, show_holders, show_roster
from cli.terminal.spelling import spelled
from cli.terminal.tables import answer
from projections.basics.wording import listed
from projections.engine.moments import moment_of
from projections.views import history, overview
from projections.views.gm import GmView
from projections.views.players import players_view


def sheet(
    campaign: Known,
    character: Character,
    full: Annotated[bool, switch("--full", "Show traits, background and biography whole.")] = False,
    players: ForPlayers = False,
    as_of: AsOf = None,
    as_json: AsJson = False,
) -> None:
    """Show a character's sheet.

    registrar sheet Mira
    registrar sheet Mira --as-of session:2
    """
    view, stream = view_of_one(GmView(campaign, moment_of(campaign, as_of)), character, for_players=players)
    found = view.sheet(stream)
    if as_json:
        emit_json(document(found))
    else:
        from cli.terminal.sheets import show_sheet

        show_sheet(found, str(view.moment) if as_of else None, full=full, with_advice=not players)


def roster(
    view: Reading,
    players: ForPlayers = False,
    item: Annotated[str | None, named("--has", "ITEM", "Only those who have it, and how many.")] = None,
    *,
    form: Form,
) -> None:
    """Show everyone, a line each.

    registrar roster
    registrar roster --has "Ox Charm"
    """
    seen = players_view(view, view.streams()) if players else view
    if item:
        show_holders(seen, item, form)
        return
    if players:
        show_roster(seen, seen.streams(), form, "Nobody yet.")
        return
    games = [] if view.listings else view.setting_history.latest.games
    ways_in = listed([*dict.fromkeys(VERB_OF[game.joining] for game in games), "import"], "or")
    show_roster(view, view.streams(), form, f"Nobody yet. Add someone with registrar {ways_in}.")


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
        emit_json(roster_json(view, streams) | {"steps": [*map(line_json, lines)]})
    elif steps and form == "csv":
        emit_lines_csv(lines, with_changes=True)
    else:
        if form == "text":
            told = [*lines_text(lines, campaign.sessions, named=True), ""][1:]
            say("\n".join([*told, bold(f"{campaign.setting_history.founding.name} as of {view.moment}")]))
        show_roster(view, streams, form, "Nobody had joined yet.")


def todo(view: Reading, form: Form) -> None:
    """List what waits for the GM: approvals, level-ups, unspent points, and open fights and operations.

    registrar todo
    """
    rows = [
        {"character": name, "kind": task.kind, "what": task.brief, "command": spelled([task.how])}
        for name, task in overview.todo(view, map(view.character, view.streams()))
    ]
    kind = {"kind": ""} if form == "csv" else {}
    answer(form, "todo", {"character": "Who", **kind, "what": "What", "command": "How"}, rows, "Nothing is waiting.")
