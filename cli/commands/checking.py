"""Checking the players' own sheets against the ledger."""

import os
from datetime import date
from typing import Annotated

from attrs import evolve

from cli.invocation import options
from cli.invocation.circumstances import AllCircumstances
from cli.invocation.options import Pair, argument, named, option, pair, switch, whole
from cli.invocation.reading import AsOf
from cli.invocation.workspace import Workspace
from cli.readers.hints import TableHints
from cli.readers.paper_sheets import PaperSheets
from ledger.errors import InputError
from ledger.events.campaign import CLOCK_STREAM
from projections.application.checks.checking import CheckPapers
from projections.application.checks.known import Check
from projections.basics import limits
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Circumstances, Instruction
from projections.engine.moments import StoryDay, moment_of


def check(
    workspace: Workspace,
    campaign: Campaign,
    character: Annotated[str | None, options.character("[NAME]", "Whose sheet it is.")] = None,
    numbers: Annotated[
        list[Pair] | None,
        argument("[FIELD=N...]", pair("xp=900", whole()), "What the paper says, as explain names it."),
    ] = None,
    file: Annotated[
        str | None, option("--from", "FILE", os.path.expanduser, "A table with a row for each character.")
    ] = None,
    adjust: Annotated[bool, switch("--adjust", "Change the ledger's XP or money to match the paper.")] = False,
    grid: Annotated[
        str | None, named("--grid", "AMOUNT", "The amount in a table with a column for each character. Default: XP.")
    ] = None,
    as_of: AsOf = None,
    *,
    hints: TableHints,
    circumstances: AllCircumstances,
) -> Instruction:
    """Compare a player's paper sheet with the ledger. If they agree, record that.

    registrar check Mira xp=900 credits=4,480 AGI=20
    registrar check --from sheets.csv --adjust
    """
    circumstances = _dated(circumstances, as_of, campaign)
    if character and numbers and file is None:
        return Instruction(Check(character, numbers, adjust), circumstances)
    if file is None or numbers:
        raise InputError("Give either a name and numbers, as in Mira xp=900 level=2, or --from FILE.")
    has_date = bool(circumstances.on or circumstances.session or circumstances.before)
    sheets = PaperSheets(workspace.resolve(file), campaign, evolve(hints, owner=character, has_date=has_date), grid)
    papers = sheets.read()
    report = [limits.UNPRINTABLE.sub("\ufffd", line) for line in sheets.report()]
    return Instruction(CheckPapers(papers, adjust, report), circumstances)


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
