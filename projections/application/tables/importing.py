"""Recording a table's rows, and the receipt by which they are known next time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from ledger.entry import BEGINNING, Entry
from ledger.errors import InputError, Words
from ledger.events.tables import EDITION, TABLE_STREAM, RecordedRow, TableImported
from projections.application import corrections
from projections.application.tables.doubts import about_totals
from projections.application.tables.earlier import EarlierRow
from projections.application.tables.loot import award_row, hand_over
from projections.application.tables.plan import Plan, plan_for
from projections.application.tables.table import ImportTable, Table, TableRow
from projections.application.transaction import Transaction
from projections.basics.advice import joined
from projections.basics.violations import Objection, Refused
from projections.basics.wording import counted, listed
from projections.engine.circumstances import Circumstances
from projections.engine.deeds import deed
from projections.engine.registry import Subject

# The rows of one evening have equal circumstances, so one object serves them all.
_circumstances = lru_cache(maxsize=64)(Circumstances)


def import_table(transaction: Transaction, command: ImportTable, circumstances: Circumstances) -> None:
    try:
        notices = _record(transaction, command.table, circumstances, command)
    except InputError as error:
        raise InputError(*error.words, f"\nNothing was imported from {command.table.file}.") from None
    transaction.notices += [*command.report, *notices]


def _record(transaction: Transaction, table: Table, circumstances: Circumstances, command: ImportTable) -> list[Words]:
    """Records the rows and returns the notices. They are judged together, so every bad row is reported at once."""
    opening = transaction.begin(circumstances)
    plan = plan_for(transaction.campaign, table, opening.timing.given_date, command)
    may_be_totals = not (command.again or table.problems or plan.is_familiar)
    if questions := [*plan.questions, *(about_totals(opening, table, command.comparing) if may_be_totals else ())]:
        raise InputError(*joined(questions, "\n"))
    _void(transaction, plan.removed, circumstances.ruling)
    recorded, sources, problems, refused = [], {}, dict(table.problems), list[Objection]()
    for index in command.progress([index for index in range(len(table.rows)) if index not in plan.known]):
        row, old = table.rows[index], plan.edited.get(index)
        replaced = transaction.campaign.log.entry(old.seq) if old else None
        try:
            own = _circumstances_of(row, circumstances, replaced, plan.goes_before.get(index))
            (draft := transaction.begin(own)).decide(row.command)
        except InputError as error:
            problems[row.number] = error.words
            continue
        except Refused as refusal:
            refused += refusal.at(f"Row {row.number}").objections
            continue
        if draft.notices:
            draft.notices = [(f"Row {row.number}: ", *notice) for notice in draft.notices]
        transaction.stage(draft)
        recorded.append(RecordedRow(row.digest, draft.entries[0].date, row.date is not None, draft.first_seq))
        sources[draft.first_seq] = f"Row {row.number}"
    try:
        transaction.settle(circumstances.ruling, sources)
    except Refused as refusal:
        refused += refusal.objections
    if problems or refused:
        raise _failure(problems, list(without_knock_on_shortfalls(refused, table, problems)))
    if recorded or plan.removed or plan.changes_partial:
        with transaction.drafting(Circumstances()) as draft:
            draft.record([deed(TABLE_STREAM, _receipt(table, plan, command, recorded), on=BEGINNING)])
    return [*plan.notices, *((notice,) for notice in _updates(table, plan))]


def _void(transaction: Transaction, removed: Sequence[EarlierRow], ruling: str | None) -> None:
    campaign, draft = transaction.campaign, transaction.begin(Circumstances(ruling=ruling))
    entries = [entry for row in removed for entry in campaign.log.command(row.seq)]
    corrections.void_deeds(draft, campaign.deeds([entry.seq for entry in entries]).of(entries))
    transaction.stage(draft)


def _circumstances_of(
    row: TableRow, general: Circumstances, replaced: Entry | None, goes_before: int | None
) -> Circumstances:
    on, session = (row.date, None) if row.date else (general.on, general.session)
    # A replacement keeps the old notes unless it gives its own, so empty text is given to clear them.
    note, gm_note = (replaced.note and "", replaced.gm_note and "") if replaced else (None, None)
    return _circumstances(
        on,
        session,
        before=goes_before,
        replace=replaced.seq if replaced else None,
        note=row.note or general.note or (note if row.note is None else ""),
        gm_note=row.gm_note or general.gm_note or (gm_note if row.gm_note is None else ""),
        ruling=general.ruling,
    )


def _failure(problems: Mapping[int, Words], refused: Sequence[Objection]) -> InputError | Refused:
    if not problems:
        return Refused(refused)
    bad_rows = [(f"Row {number}: ", *problems[number]) for number in sorted(problems)]
    bad_rows += [(f"{each.where or 'A later entry'}: {each.violation.message}",) for each in refused]
    return InputError(*joined(bad_rows, "\n"))


def _receipt(table: Table, plan: Plan, command: ImportTable, recorded: Sequence[RecordedRow]) -> TableImported:
    return TableImported(
        table.file,
        table.contents,
        tuple(recorded),
        again=command.again or command.new_table,
        edition=EDITION,
        same_as=plan.same_as,
        owner=table.owner,
        dropped=tuple(row.seq for row in (*plan.edited.values(), *plan.removed)),
        is_partial=plan.is_partial,
        reading=table.reading,
    )


def _updates(table: Table, plan: Plan) -> list[str]:
    lists = {
        "Replaced, because their rows were edited": [
            f"entry {old.seq} (row {table.rows[index].number})" for index, old in sorted(plan.edited.items())
        ],
        "Voided, because their rows were removed": [f"entry {row.seq}" for row in plan.removed],
    }
    return [f"{heading}: {listed(entries)}." for heading, entries in lists.items() if entries]


def _table_imported(event: TableImported) -> str:
    return f"imported {counted(len(event.rows), 'row')} from {event.file}"


def without_knock_on_shortfalls(
    objections: list[Objection], table: Table, failed: Iterable[int]
) -> Iterator[Objection]:
    """Drops the shortfalls that another bad row may have caused.

    A character's shortfall is kept only if it is their first, and none of their other rows failed.
    """
    who: dict[str, set[str]] = {}
    for row in table.rows:
        who.setdefault(f"Row {row.number}", set()).update(row.who)
    in_doubt = {*table.in_doubt, *(stream for number in failed for stream in who.get(f"Row {number}", ()))}
    in_doubt.update(*(who.get(each.where, ()) for each in objections if not _is_shortfall(each)))
    first_short: dict[tuple[str, str], str] = {}
    for each in objections:
        streams = {each.recorded.stream} if each.recorded else who.get(each.where, set())
        firsts = [first_short.setdefault((stream, each.violation.rule), each.where) for stream in streams]
        is_knock_on = streams <= in_doubt or each.where not in firsts
        if not (streams and is_knock_on and _is_shortfall(each)):
            yield each


def _is_shortfall(objection: Objection) -> bool:
    return objection.violation.rule.startswith("not-enough-")


SUBJECT = Subject(
    events=[TableImported], handlers=[award_row, hand_over], procedures=[import_table], sentences=[_table_imported]
)
