"""How things came to be: histories, the log, explanations and differences."""

from datetime import date
from typing import Annotated, Any

from cli.invocation.options import (
    AnyCharacters,
    Character,
    FirstDay,
    LastDay,
    argument,
    name,
    named,
    number,
    prose,
    switch,
)
from cli.invocation.reading import AsOf, Form, ForPlayers, Known, Reading, read_when, view_of_one
from cli.terminal.changes import changes_json, phrases, value_text
from cli.terminal.lines import emit_lines_csv, line_json, lines_text
from cli.terminal.output import bold, emit_csv, emit_json, say, wrapped_between
from cli.terminal.tables import show_table
from projections.basics.search import Search
from projections.engine.moments import moment_of
from projections.views import explain as explanations
from projections.views import history as histories
from projections.views import log as logs
from projections.views import overview
from projections.views.gm import GmView


def history(
    view: Reading,
    character: Character,
    field: Annotated[
        str | None, named("--field", "FIELD", "Only what moved this, such as xp, AGI or current.HP.")
    ] = None,
    first_day: FirstDay = None,
    last_day: LastDay = None,
    everything: Annotated[bool, switch("--all", "Also voided entries, corrections and every blow.")] = False,
    limit: Annotated[int | None, number("--limit", "Only the newest N.", 1)] = None,
    players: ForPlayers = False,
    *,
    form: Form,
) -> None:
    """Tell a character's story, with before and after.

    registrar history Mira
    registrar history Mira --field xp --from 2026-01-01
    """
    shown, stream = view_of_one(view, character, for_players=players)
    lines = histories.unnumbered(shown, stream) if players else histories.history(view, stream, with_voided=everything)
    if field:
        known = [*shown.fields(stream), *(key for line in lines for key in line.changes or ())]
        lines = list(histories.touching(lines, explanations.fields_named(field, shown.game_of(stream), known)))
    lines = [line for line in lines if (first_day or date.min) <= line.date <= (last_day or date.max)][-(limit or 0) :]
    if form == "json":
        emit_json({"entries": [line_json(line) for line in lines]})
    elif form == "csv":
        emit_lines_csv(lines, with_changes=True)
    else:
        items = lines if everything else histories.with_combat_folded(lines)
        told = list(lines_text(items, view.campaign.sessions)) or ["Nothing matches."]
        say("\n".join([bold(shown.name_of(stream)), *told]))


def log(
    campaign: Known,
    first_day: FirstDay = None,
    last_day: LastDay = None,
    session: Annotated[int | None, number("--session", "Only this game session.", 1)] = None,
    search: Annotated[str | None, prose("--search", "Only entries with these words, or notes with them.")] = None,
    limit: Annotated[int | None, number("--limit", "Only the newest N.", 0)] = None,
    as_of: AsOf = None,
    *,
    form: Form,
) -> None:
    """List every entry in the order recorded, voided ones too.

    registrar log --limit 10
    registrar log --search relay
    """
    moment = moment_of(campaign, as_of) if as_of else None
    words = Search(search) if search else None
    wanted = logs.Filter(
        as_of=moment, first_day=first_day, last_day=last_day, session=session, search=words, limit=limit
    )
    lines = logs.log(campaign, wanted)
    if form == "json":
        emit_json({"entries": [line_json(line) for line in lines]})
    elif form == "csv":
        emit_lines_csv(lines, with_changes=False)
    else:
        say(
            "\n".join(lines_text(lines, campaign.sessions, named=True, search=words)).lstrip("\n") or "Nothing matches."
        )


def explain(
    view: Reading,
    character: Character,
    field: Annotated[str, name("FIELD", "Such as HP, AGI, credits or current.HP.")],
    players: ForPlayers = False,
    *,
    form: Form,
) -> None:
    """Show where a number comes from.

    registrar explain Mira HP
    registrar explain Mira credits
    """
    shown, stream = view_of_one(view, character, for_players=players)
    if form == "text":
        known = shown.fields(stream)
        is_a_group = field not in known and any(each.startswith(f"{field.lower()}s.") for each in known)
        for each in explanations.fields_named(field + "s" * is_a_group, shown.game_of(stream), known):
            _show_explained(explanations.explain(shown, stream, each))
        return
    explained = explanations.explain(shown, stream, field)
    terms = [term._asdict() for term in explained.terms]
    if form == "json":
        emit_json(explained._asdict() | {"terms": terms})
    else:
        emit_csv(["label", "amount", "entry"], terms)


def _show_explained(explained: explanations.Explained) -> None:
    formula = f" = {explained.formula}" if explained.formula else ""
    say(bold(f"{explained.character}: {explained.field.label} {value_text(explained.value)}") + formula)
    rows = [[f"{term.amount:+,}".rjust(7), term.label, term.entry and str(term.entry)] for term in explained.terms]
    headings = ["", "From", "Entry" if any(term.entry for term in explained.terms) else ""]
    is_sum = explanations.is_number(explained.value) or explained.formula
    show_table(headings[not is_sum :], [row[not is_sum :] for row in rows], "No entry has changed it.")


def diff(
    campaign: Known,
    start: Annotated[Any, argument("FROM-DATE", read_when, "A date, session:N or story:DATE.")],
    end: Annotated[Any, argument("TO-DATE", read_when, "A date, session:N or story:DATE.")],
    names: AnyCharacters = None,
    *,
    form: Form,
) -> None:
    """Show what changed between two dates or sessions.

    registrar diff session:1 session:3
    """
    before, after = (GmView(campaign, moment_of(campaign, when)) for when in (start, end))
    differences = overview.diff(before, after, names or ())
    if form == "json":
        emit_json({"characters": [{"name": each.name, "changes": changes_json(each.changes)} for each in differences]})
    elif form == "csv":
        changed = [
            (each.name, field, change) for each in differences for field, change in changes_json(each.changes).items()
        ]
        emit_csv(
            ["name", "field", "from", "to"], [{"name": who, "field": field} | change for who, field, change in changed]
        )
    else:
        say(f"From {before.moment} to {after.moment}" + ("" if differences else ": nothing changed."))
        for each in differences:
            told = wrapped_between(["joined"] * each.is_new + phrases(each.changes), ", ", "  ")
            say("\n".join([bold(each.name), *told]))
