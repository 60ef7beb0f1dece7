"""Making a campaign: an empty one, or the sample."""

import sys
from contextlib import redirect_stderr
from importlib.resources import as_file, files
from typing import Annotated

import typer

from cli.commands.notes import read_notes, running
from cli.desk import Desk
from cli.dispatch import REFUSED, dispatch
from cli.options import AsJson, name, option, path
from cli.readers.notes import words_in
from cli.terminal.output import bold, emit_json, say, style
from cli.terminal.receipts import entry_json
from projections.names import pick, quoted
from projections.recording.founding import CALENDARS, found
from projections.recording.recorder import Recorder

TOUR = {
    "Zoë has the XP for a level, but she is still out in the marsh. The ledger knows the rule:": "level-up Zoë",
    "A sheet is worked out from the log every time:": "sheet Mira",
    "Every number has a history:": "history Mira --field xp",
    "And the whole campaign can be replayed to any date:": "replay 2026-01-17",
}
NEXT_STEPS = ("explain Tobin PR", "sheet Garrick", "award Mira --xp 500", "undo", "todo", "recap", "publish site")


def init(
    desk: Desk,
    title: Annotated[str, name("[NAME]", "The campaign's name.")] = "Campaign",
    calendar: Annotated[
        str,
        option(
            "--calendar",
            "real|in-world",
            lambda text: pick(text, CALENDARS, "calendar"),
            "In-world dates may be in any year.",
        ),
    ] = "real",
    as_json: AsJson = False,
) -> None:
    """Start a campaign. It never overwrites one.

    registrar init "Glass Marsh"
    """
    with desk.database.creating() as log:
        entry = found(log, title, calendar, desk.author, desk.clock())
    if as_json:
        emit_json({"entries": [entry_json(entry, None)]})
    else:
        say(f"Started {title} in {desk.database.label}. Next: registrar enroll, or registrar import FILE.")


def demo(desk: Desk, location: Annotated[str | None, path("[PATH]", "Where to build it.")] = None) -> None:
    """Build a sample campaign and show a tour of it.

    registrar demo demo.db
    """
    desk = Desk(location, desk.clock) if location else desk
    with desk.database.creating() as log, as_file(files("cli") / "samples" / "demo.txt") as notes:
        found(log, "The Glass Marsh (sample)", "real", desk.author, desk.clock())
        running(desk, Recorder(log.grown(), desk.author, desk.clock()), read_notes(str(notes))).record_all()
    say(f"Built a sample campaign in {desk.database.label}.")
    for remark, command in TOUR.items():
        say(f"\n{style(remark, italic=True)}\n{bold(f'$ registrar {command}')}")
        # The refusal is part of the tour, so it belongs with the rest of it.
        with redirect_stderr(sys.stdout):
            if (status := dispatch(words_in(command), desk)) > REFUSED:
                raise typer.Exit(status)
    place = (
        ""
        if desk.location == Desk().location
        else f" --db {'URL' if '://' in desk.location else quoted(desk.location)}"
    )
    say("\n".join(["", "Type next:", *(f"  registrar{place} {step}" for step in NEXT_STEPS)]))
