"""Operations and their objectives."""

from typing import Annotated, Any

from cli.commands.sites import SiteKind
from cli.invocation.amounts import amounts_for
from cli.invocation.option_groups import AmendedBy, From
from cli.invocation.options import AsJson, argument, name, named, prose, switch, whole
from cli.invocation.reading import Form, Reading
from cli.invocation.shorthand import number_in
from cli.story.journal import note_json, notes_text
from cli.terminal.output import bold, emit_json, say, wrapped
from cli.terminal.tables import answer
from ledger.entry import Entry
from projections.basics import wording
from projections.basics.names import pick
from projections.mechanics.amounts import by_unit_key
from projections.story.operations import CloseOperation, MarkObjective, OpenOperation, Operations, Outcome
from projections.views.gm import GmView
from projections.views.story import Dossier, gm_dossiers

Operation = Annotated[str, name("OPERATION", "The operation's name.")]
MARKS = {Outcome.OPEN: "[ ]", Outcome.DONE: "[done]", Outcome.FAILED: "[failed]"}


def operation_open(
    name: Annotated[Operation, AmendedBy("--name")],
    *,
    objectives: Annotated[list[str] | None, prose("--objective", "Something to achieve. Repeatable.")] = None,
    reward: Annotated[dict[str, int], From(amounts_for("award"))],
) -> OpenOperation:
    """Open an operation, which players see at once. Each character gains the amounts when it closes.

    registrar operation open "Sunken Bell" --objective "Find the bell" --xp 400
    """
    return OpenOperation(name, objectives or (), reward)


def _read_objective(text: str) -> int | str:
    return whole(1)(text) if number_in(text) else text


def operation_mark(
    operation: Operation,
    number: Annotated[Any, argument("NUMBER", _read_objective, "The objective's number, a word of it, or all.")],
    outcome: Annotated[
        Outcome,
        argument("done|failed", lambda text: pick(text, (Outcome.DONE, Outcome.FAILED), "mark"), "How it went."),
    ],
) -> MarkObjective:
    """Mark an objective as done or failed.

    registrar operation mark "Sunken Bell" 1 done
    """
    return MarkObjective(operation, number, outcome)


def operation_close(
    operation: Operation,
    site: Annotated[
        str | None, named("--at", "SITE", "The site where they arrive. Without it, they just return.")
    ] = None,
    failed: Annotated[bool, switch("--failed", "It failed, and pays nothing.")] = False,
    kind: SiteKind = None,
    *,
    amounts: Annotated[dict[str, int], From(amounts_for("award"))],
) -> CloseOperation:
    """Close an operation: pay those deployed on it, and bring them back. Each also gains any amounts given here.

    registrar operation close "Sunken Bell" --at "Mantodean Academy"
    """
    return CloseOperation(operation, site, failed, kind, amounts)


def operation_list(view: Reading, form: Form) -> None:
    """List the operations that were opened.

    registrar operation list
    """
    rows = [dossier_json(view, each) for each in gm_dossiers(view)]
    if form != "json":
        rows = [row | _in_brief(row) for row in rows]
    columns = {
        "name": "Operation",
        "status": "Status",
        "opened": "Opened",
        "objectives": "Objectives",
        "party": "Party",
    }
    answer(form, "operations", columns, rows, "No operations yet. Open one with registrar operation open.")


def _in_brief(row: dict[str, Any]) -> dict[str, str]:
    marks = [each["status"] for each in row["objectives"]]
    done = f"{marks.count(Outcome.DONE)} of {len(marks)} done"
    return {"objectives": done * bool(marks), "party": ", ".join(row["party"])}


def operation_show(view: Reading, title: Operation, as_json: AsJson = False) -> None:
    """Show an operation's objectives, reward, party and notes.

    registrar operation show "Sunken Bell"
    """
    operation = Operations(view.story()).called(title)
    dossier = next(each for each in gm_dossiers(view) if each.operation == operation)
    if as_json:
        emit_json(dossier_json(view, dossier) | {"notes": [note_json(each) for each in dossier.notes]})
        return
    facts = {
        "Opened": _when(operation.opening, dossier.began),
        "Closed": operation.closing and _when(operation.closing, dossier.ended),
        "Reward": (reward := wording.amounts(dossier.reward)) and f"{reward} each",
        "Party": wording.listed(map(view.name_of, dossier.party)),
    }
    lines = [f"{bold(operation.name)}  {operation.status}"]
    lines += [line for label, text in facts.items() if text for line in wrapped(text, f"{label:<8}")]
    lines += [line for n, text, status in operation.objectives for line in wrapped(text, f"{n:>3} {MARKS[status]:<9}")]
    say("\n".join([*lines, *notes_text(dossier.notes, view.campaign.sessions)]))


def _when(entry: Entry, story_date: str | None) -> str:
    return f"{entry.date}{f' · {story_date}' if story_date else ''} (entry {entry.seq})"


def dossier_json(view: GmView, dossier: Dossier) -> dict[str, Any]:
    operation = dossier.operation
    return {
        "name": operation.name,
        "status": operation.status,
        "entry": operation.opening.seq,
        "opened": operation.opening.date.isoformat(),
        "closed": operation.closing and operation.closing.date.isoformat(),
        "story_date": dossier.began,
        "objectives": [each._asdict() for each in operation.objectives],
        "reward": by_unit_key(operation.reward),
        "party": [view.name_of(stream) for stream in dossier.party],
    }
