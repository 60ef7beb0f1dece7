"""What every reading command shares: the view that it reads from, and the form of its answer."""

import os
import re
from collections.abc import Iterator
from datetime import date, datetime
from typing import Annotated, Any, Literal

from cli.invocation.option_groups import From
from cli.invocation.options import AsJson, option, switch, whole
from cli.invocation.today import dated
from cli.invocation.workspace import Workspace
from cli.readers.dates import read_date, read_time
from cli.terminal.output import emit_json, say
from cli.terminal.saving import STANDARD_OUTPUT, printing_to
from ledger.errors import InputError
from projections.engine.campaign import Campaign
from projections.engine.moments import StoryDay, moment_of
from projections.views.gm import GmView
from projections.views.players import players_view
from projections.views.view import View


def _read_when(text: str, today: date | None) -> date | int | StoryDay:
    """A date, the number of a game session, or a day of the story."""
    if story := re.fullmatch(r"story[: ]\s*(.*)", text.strip(), re.IGNORECASE):
        return StoryDay(story[1])
    session = re.fullmatch(r"session[: ]\s*(.*)", text.strip(), re.IGNORECASE)
    return whole(1)(session[1]) if session else read_date(text, today)


read_when = dated(_read_when)


def _read_known_at(text: str, today: date | None) -> int | datetime:
    return whole(1)(text) if re.fullmatch(r"\+?\d+([, ]\d{3})*", text.strip()) else read_time(text, today)


# Typer takes no union of types, so these two are Any.
AsOf = Annotated[
    Any, option("--as-of", "WHEN", read_when, "As things stood at the end of a DATE, of session:N or of story:DATE.")
]
KnownAt = Annotated[
    Any,
    option(
        "--known-at",
        "N|TIME",
        dated(_read_known_at, by_the_clock=True),
        "As the log stood at entry N, or at a time of recording.",
    ),
]


def known(workspace: Workspace, known_at: KnownAt = None) -> Iterator[Campaign]:
    with workspace.campaign() as campaign:
        yield campaign if known_at is None else campaign.as_known_at(known_at)


Known = Annotated[Campaign, From(known)]


def reading(campaign: Known, as_of: AsOf = None) -> Iterator[GmView]:
    yield GmView(campaign, moment_of(campaign, as_of))


Reading = Annotated[GmView, From(reading)]
ForPlayers = Annotated[bool, switch("--players", "Only what players may know, to show or paste to them.")]


def view_of_one(view: GmView, name: str, *, for_players: bool) -> tuple[View, str]:
    """A view that has this character, and their stream."""
    if not for_players:
        return view, view.find(name)
    stream = players_view(view, []).find(name)
    return players_view(view, [stream], with_story=True), stream


def form(
    workspace: Workspace,
    as_json: AsJson = False,
    as_csv: Annotated[bool, switch("--csv", "Answer with a table for a spreadsheet.")] = False,
    output: Annotated[
        str | None, option("--output", "FILE", os.path.expanduser, "Write the CSV, or the JSON, to this new file.")
    ] = None,
) -> Iterator[str]:
    if as_json and as_csv:
        raise InputError("Give --json or --csv, not both.")
    chosen = "json" if as_json else "csv" if as_csv or output is not None else "text"
    if output is None or output == STANDARD_OUTPUT:
        yield chosen
        return
    # A table may hold GM notes.
    with printing_to(output, workspace.database.access):
        yield chosen
    if as_json:
        emit_json({"file": output})
    else:
        say(f"Wrote {output}.")


Form = Annotated[Literal["text", "json", "csv"], From(form)]
