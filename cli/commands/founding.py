"""Making a campaign: an empty one, or the sample."""

import sys
from contextlib import redirect_stderr
from importlib.resources import as_file, files
from typing import Annotated

import typer

from cli.commands.notes import parser_of, read_notes
from cli.invocation import options
from cli.invocation.dispatch import REFUSED, dispatch
from cli.invocation.options import AsJson, named, option, path
from cli.invocation.workspace import Workspace
from cli.readers.notes import words_in
from cli.terminal.output import bold, emit_json, say, style
from cli.terminal.receipts import entry_json
from cli.terminal.spelling import quoted, spelled
from projections.application.founding import CALENDARS
from projections.application.locations import is_server
from projections.application.notes.lines import RunNotes
from projections.basics.names import pick
from projections.engine.commands import Found

TOUR = {
    "Zoë has the XP for a level, but she is still out in the marsh. The ledger knows the rule:": "level-up Zoë",
    "A sheet is worked out from the log every time:": "sheet Mira",
    "Every number has a history:": "history Mira --field xp",
    "And the whole campaign can be replayed to any date:": "replay 2026-01-17",
}
NEXT_STEPS = ("explain Tobin PR", "sheet Garrick", "award Mira --xp 500", "undo", "todo", "recap", "publish site")
AS_A_PLAYER = ("revise Mira --player Kim", "invite Kim --url http://127.0.0.1:8765", "serve --armory")


def init(
    workspace: Workspace,
    name: Annotated[str, options.name("[NAME]", "The campaign's name.")] = "Campaign",
    calendar: Annotated[
        str,
        option(
            "--calendar",
            "real|in-world",
            lambda text: pick(text, CALENDARS, "calendar"),
            "Date entries by real days of play, or by the game world's dates.",
        ),
    ] = "real",
    game: Annotated[str | None, named("--game", "GAME", "Your main game, which --all and hints assume.")] = None,
    as_json: AsJson = False,
) -> None:
    """Start a campaign. It never overwrites one.

    registrar init "Glass Marsh"
    """
    entry = workspace.application.found(workspace.gm, Found(name, calendar, game))
    with workspace.campaign() as campaign:
        first_step = campaign.setting_history.latest.games[0].joining
    if as_json:
        emit_json({"entries": [entry_json(entry, None)]})
    else:
        say(f"Started {name} in {workspace.database.label}. Next: {spelled([first_step])}, or registrar import FILE.")
        say("For a game of your own: registrar game template FILE.")


def demo(workspace: Workspace, location: Annotated[str | None, path("[PATH]", "Where to build it.")] = None) -> None:
    """Build a sample campaign and show a tour of it.

    registrar demo demo.db
    """
    workspace = workspace.at(location) if location else workspace
    with as_file(files("cli") / "samples" / "demo.txt") as sample:
        notes = read_notes(str(sample))
        play = RunNotes(notes.lines, parser_of(notes, workspace))
        workspace.application.found(workspace.gm, Found("The Glass Marsh (sample)"), then=play)
    say(f"Built a sample campaign in {workspace.database.label}.")
    for remark, command in TOUR.items():
        say(f"\n{style(remark, italic=True)}\n{bold(f'$ registrar {command}')}")
        # The refusal is part of the tour, so it belongs with the rest of it.
        with redirect_stderr(sys.stdout):
            if (status := dispatch(words_in(command), workspace)) > REFUSED:
                raise typer.Exit(status)
    place = (
        ""
        if workspace.location == Workspace().location
        else f" --db {'URL' if is_server(workspace.location) else quoted(workspace.location)}"
    )
    say("\n".join(["", "Type next:", *(f"  registrar{place} {step}" for step in NEXT_STEPS)]))
    say("\n".join(["", "Or be a player, in your browser:", *(f"  registrar{place} {step}" for step in AS_A_PLAYER)]))
