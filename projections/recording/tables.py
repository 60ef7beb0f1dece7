"""Importing a table's rows so that none is doubled and none is dropped."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from ledger.advice import Words, joined
from ledger.entry import BEGINNING
from ledger.errors import InputError
from ledger.events.tables import TABLE_STREAM, RecordedRow, TableImported
from ledger.timeline import Timeline
from projections.campaign.campaign import Campaign
from projections.recording.circumstances import Circumstances
from projections.recording.draft import Draft
from projections.recording.recorder import Recorder
from projections.rules.findings import Refused
from projections.views.lines import line_of
from projections.words.wording import counted

AWARDS = "awards"


class TableRow(NamedTuple):
    number: int
    # Of what the row says, apart from its date.
    digest: str
    date: date | None
    note: str | None
    gm_note: str | None
    decide: Callable[[Draft], None]


class Table(NamedTuple):
    file: str
    contents: str
    rows: Sequence[TableRow]
    # By row number: why it could not be read.
    problems: Mapping[int, str]


class Seen(NamedTuple):
    row: RecordedRow
    file: str
    # Whether the table being imported should still hold this row.
    is_expected: bool
    stands: bool


def record(
    recorder: Recorder,
    table: Table,
    circumstances: Circumstances,
    *,
    again: bool,
    file_session: int | None,
    progress: Callable[[Sequence[TableRow]], Iterable[TableRow]],
) -> None:
    """Rows are weighed together, so their order does not matter and every bad one is reported at once."""
    rows = table.rows if again else _unseen(recorder, table, recorder.begin(circumstances).timing.given_date)
    problems: dict[int, Words]
    recorded, sources, problems = [], {}, {number: (text,) for number, text in table.problems.items()}
    for row in progress(rows):
        on, session = (row.date, None) if row.date else (circumstances.on, circumstances.session)
        own = Circumstances(
            on,
            session,
            note=row.note or circumstances.note,
            gm_note=row.gm_note or circumstances.gm_note,
            ruling=circumstances.ruling,
        )
        try:
            draft = recorder.begin(own, None, file_session)
            row.decide(draft)
        except InputError as error:
            problems[row.number] = error.words
            continue
        recorder.stage(draft)
        recorded.append(RecordedRow(row.digest, draft.entries[0].date, row.date is not None, draft.first_seq))
        sources[draft.first_seq] = f"Row {row.number}"
    bad_rows = [(f"Row {number}: ", *problem) for number, problem in sorted(problems.items())]
    try:
        recorder.settle(circumstances.ruling, sources)
    except Refused as refusal:
        if not bad_rows:
            raise
        bad_rows += [(f"{each.where or 'A later entry'}: {each.breach.message}",) for each in refusal.objections]
    if bad_rows:
        raise InputError(*joined(bad_rows, "\n"))
    if recorded:
        with recorder.command(Circumstances()) as draft:
            draft.add(TABLE_STREAM, TableImported(table.file, table.contents, tuple(recorded), again), on=BEGINNING)


def _seen_before(campaign: Campaign, corrections: Timeline, table: Table) -> list[Seen]:
    """Those that this file should hold come first, so that they are the first to be matched."""
    seen, superseded = [], False
    for entry in reversed(campaign.timeline(TABLE_STREAM).standing):
        receipt = entry.event
        if isinstance(receipt, TableImported) and receipt.contents == table.contents:
            is_expected = receipt.file == table.file and not superseded
            superseded |= is_expected and receipt.again
            for row in receipt.rows:
                corrected = corrections.get(row.seq)
                stands = corrected is None or corrections.standing_for(corrected) is not None
                seen.append(Seen(row, receipt.file, is_expected, stands))
    return sorted(seen, key=lambda each: (not each.is_expected, not each.stands))


def _unseen(recorder: Recorder, table: Table, given_date: date | None) -> list[TableRow]:
    campaign = recorder.campaign
    corrections = Timeline(campaign.log.corrections())
    seen = _seen_before(campaign, corrections, table)
    # A row is looked for under its date, or under None if it has none in this file.
    pools: dict[tuple[str, date | None], list[Seen]] = defaultdict(list)
    elsewhere = {each.row.digest: each for each in seen if each.file != table.file}
    for each in reversed(seen):
        pools[each.row.digest, each.row.date].append(each)
        if table.contents != AWARDS or (each.is_expected and not each.row.had_date):
            pools[each.row.digest, None].append(each)
    claimed: dict[int, Seen] = {}

    def claim(digest: str, day: date | None) -> bool:
        pool = pools.get((digest, day), [])
        while pool and pool[-1].row.seq in claimed:
            pool.pop()
        if pool:
            claimed[pool[-1].row.seq] = pool[-1]
        return bool(pool)

    left = [row for row in table.rows if not (row.date and claim(row.digest, row.date))]
    left = [row for row in left if row.date or not (claim(row.digest, None) or claim(row.digest, given_date))]
    problems = [
        _gone(campaign, corrections, each.row.seq)
        for each in seen
        if each.is_expected and each.stands and each.row.seq not in claimed
    ]
    problems += [
        f"Row {row.number} has no date and equals entry {twin.row.seq}, imported from {twin.file}. "
        f"Say when it happened with --on DATE: {twin.row.date} if it is that same award."
        for row in left
        if not (row.date or given_date) and (twin := elsewhere.get(row.digest))
    ]
    # A row that cannot be read would pass for one that was removed, so those are reported first.
    if problems and not table.problems:
        raise InputError("\n".join(problems))
    if claimed:
        recorder.notices.append(f"Skipped {counted(len(claimed), 'row')} imported before. --again would repeat them.")
    if voided := [str(seq) for seq, each in claimed.items() if not each.stands]:
        recorder.notices.append(f"Rows whose entries were voided stay voided: {', '.join(voided)}.")
    return left


def _gone(campaign: Campaign, corrections: Timeline, seq: int) -> str:
    entry = campaign.entry(seq)
    line = line_of(entry, corrections, campaign.directory)
    versions = [each.seq for each in corrections.line_of(entry) if each.seq not in corrections.voided] or [seq]
    return (
        f"The row that became entry {seq} ({entry.date}, {line.character} {line.phrase}) has been edited or removed. "
        f"Void it with registrar void {' '.join(map(str, versions))}, then import again."
    )
