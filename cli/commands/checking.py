"""Checking the players' own sheets against the ledger."""

import os
from datetime import date
from typing import Annotated, Any

from attrs import evolve

from cli.invocation.option_groups import From
from cli.invocation.options import argument, character, named, option, pair, switch, whole
from cli.invocation.reading import AsOf
from cli.invocation.recording import Transaction, full_circumstances
from cli.invocation.workspace import Workspace
from cli.readers.hints import TableHints
from cli.terminal.differences import differences_json, differences_text
from cli.terminal.verdicts import Verdict
from ledger.errors import InputError
from ledger.events.campaign import CLOCK_STREAM
from projections.application.checks import checking
from projections.application.checks.checking import Disagreement, Paper
from projections.basics import limits
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Circumstances
from projections.views.gm import StoryDay, moment_of


def check(
    workspace: Workspace,
    recorder: Transaction,
    name: Annotated[str | None, character("[NAME]", "Whose sheet it is.")] = None,
    numbers: Annotated[
        list[Any] | None, argument("[FIELD=N...]", pair("xp=900", whole()), "What the paper says, as explain names it.")
    ] = None,
    file: Annotated[
        str | None, option("--from", "FILE", os.path.expanduser, "A table with a row for each character.")
    ] = None,
    adjust: Annotated[bool, switch("--adjust", "Take the paper's word for a running total.")] = False,
    grid: Annotated[str | None, named("--grid", "AMOUNT", "What a grid holds. XP if not given.")] = None,
    as_of: AsOf = None,
    *,
    hints: TableHints,
    circumstances: Annotated[Circumstances, From(full_circumstances)],
) -> None:
    """Compare a paper sheet with what its player may know, and record that they agree.

    registrar check Mira xp=900 credits=4,480 AGI=20
    registrar check --from sheets.csv --adjust
    """
    circumstances, report = _dated(circumstances, as_of, recorder.campaign), list[str]()
    if file is not None and not numbers:
        from cli.readers.paper_sheets import PaperSheets

        hints = evolve(
            hints, owner=name, has_date=bool(circumstances.on or circumstances.session or circumstances.before)
        )
        sheets = PaperSheets(workspace.resolve(file), recorder.campaign, hints, grid)
        papers = sheets.read()
        report = [limits.UNPRINTABLE.sub("\ufffd", line) for line in sheets.report()]
    elif name and numbers and file is None:
        papers = [Paper(name, numbers)]
    else:
        raise InputError("Give either a name and numbers, as in Mira xp=900 level=2, or --from FILE.")
    try:
        with recorder.command(circumstances, recorder.slot) as draft:
            draft.record(checking.check(draft, papers, adjust))
            draft.notices += report
    except Disagreement as found:
        document = {"differences": differences_json(found.differences)} | ({"notices": report} if report else {})
        raise Verdict("\n".join([*report, differences_text(found.differences)]), document) from None


def _dated(circumstances: Circumstances, as_of: date | int | StoryDay | None, campaign: Campaign) -> Circumstances:
    """A check both reads and records, so a GM may date it either way."""
    if as_of is None:
        return circumstances
    if circumstances.on or circumstances.session or circumstances.before:
        raise InputError("--as-of says when already. Leave out --on, --session and --before.")
    moment = moment_of(campaign, as_of)
    if moment.before:
        moves = campaign.timeline(CLOCK_STREAM).standing
        return evolve(circumstances, before=next(move.seq for move in moves if not moment.holds(move)))
    return evolve(circumstances, on=moment.date, session=moment.session)
