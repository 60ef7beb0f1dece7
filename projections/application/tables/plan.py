"""What an import will do with each row, or why it must stop and ask."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from attrs import field, frozen

from ledger.errors import InputError, Words
from ledger.timeline import Timeline
from projections.application.tables import released
from projections.application.tables.earlier import EarlierRow, earlier_rows
from projections.application.tables.edits import edits_of
from projections.application.tables.matching import Matching
from projections.application.tables.table import ImportTable, Table
from projections.basics.advice import Input, joined, unfilled
from projections.basics.wording import counted
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Circumstances
from projections.engine.commands import Void
from projections.views.lines import line_of

MOST_LISTED = 30


@frozen
class Plan:
    # These two go by the index of the row in the file. Any other row is new.
    known: Mapping[int, EarlierRow] = field(factory=dict)
    edited: Mapping[int, EarlierRow] = field(factory=dict)
    removed: Sequence[EarlierRow] = ()
    outside: Sequence[EarlierRow] = ()
    # The name that the table was last imported under, if this is another.
    same_as: str | None = None
    # Some of its rows are the same as another table's undated ones, so they are awards.
    has_twins: bool = False
    notices: Sequence[Words] = ()


def plan_for(campaign: Campaign, table: Table, given_date: date | None, intent: ImportTable) -> Plan:
    if intent.again + intent.update + intent.new_table > 1:
        raise InputError(
            "Give only one of ",
            Input(ImportTable, "again"),
            ", ",
            Input(ImportTable, "update"),
            " and ",
            Input(ImportTable, "new_table"),
            ".",
        )
    if intent.again or not (earlier := earlier_rows(campaign, table.contents)):
        return Plan()
    corrections = Timeline(campaign.log.corrections())

    def stands(row: EarlierRow) -> bool:
        corrected = corrections.get(row.seq)
        return corrected is None or corrections.standing_for(corrected) is not None

    matching = Matching(table, earlier, stands, given_date, intent.new_table)
    known, own = matching.known, matching.same_tables
    claimed = set(known.values())
    missing = [row for row in earlier if row.table in own and row not in claimed and stands(row)]
    suspects = released.suspects_of(campaign, table, earlier, known, given_date, bool(own))
    misread = list(dict.fromkeys(old for each in suspects.values() for old in each if old not in claimed))
    files = list({old.table: old.file for old in misread}.values())
    if not own and len(files) == 1:
        missing = list(filter(stands, misread))
    edited, removed, outside = edits_of(campaign, table, known, missing, given_date)
    removed += [row for row in outside if row in misread]
    outside = [row for row in outside if not (row in misread or row.is_outside or _came_later(row, table.file))]
    same_as = max(own[0].files, key=own[0].files.__getitem__) if own and table.file not in own[0].files else None
    twins = dict(_twins(table, matching, earlier, edited))
    stops: list[Words] = []
    if (
        own
        and not intent.update
        and (changed := sorted([*edited.values(), *removed, *outside], key=lambda row: row.seq))
    ):
        stops += [_changed(campaign, corrections, row, row in outside) for row in changed[:MOST_LISTED]]
        stops += [(f"So have {len(changed) - MOST_LISTED:,} more.",)] if len(changed) > MOST_LISTED else []
        stops.append(_ways_on(table.file, changed[0].file))
    if suspects and not stops and not (intent.update and (own or len(files) < 2)):
        stops += [released.suspicion(table.rows[index].number, each[0]) for index, each in suspects.items()]
        stops.append(released.ways_on(files, bool(own)))
    if not (given_date or intent.new_table):
        stops += [_undated_twin(table.rows[index].number, twin) for index, twin in twins.items()]
    # A row that cannot be read would pass for one that was removed, so those are reported first.
    if table.problems:
        return Plan(known, edited)
    if stops:
        raise InputError(*joined(stops, "\n"))
    notices = list(_notices(known, same_as, [row for row in known.values() if not stands(row)]))
    return Plan(known, edited, removed, outside, same_as, bool(twins), notices)


def _came_later(row: EarlierRow, file: str) -> bool:
    """An older download of a table cannot be expected to hold what a newer one added."""
    return row.file != file and row.seq > row.table.files.get(file, row.seq)


def _twins(
    table: Table, matching: Matching, earlier: Sequence[EarlierRow], edited: Mapping[int, EarlierRow]
) -> Iterator[tuple[int, EarlierRow]]:
    others = {row.digest: row for row in earlier if row.file != table.file and row.table not in matching.same_tables}
    for index, row in enumerate(table.rows):
        if not (row.date or index in matching.known or index in edited) and row.digest in others:
            yield index, others[row.digest]


def _changed(campaign: Campaign, corrections: Timeline, row: EarlierRow, is_outside: bool) -> Words:
    entry = campaign.entry(row.seq)
    line = line_of(entry, corrections, campaign)
    versions = [each.seq for each in corrections.line_of(entry) if each.seq not in corrections.voided] or [row.seq]
    return (
        f"The row that became entry {row.seq} ({entry.date}, {line.character} {line.phrase}) has been edited or "
        "removed. ",
        "It lies outside this file's dates, so an update would keep it. If it was wrong, void"
        if is_outside
        else "Void",
        " it with ",
        Void(versions),
        ", then import again.",
    )


def _ways_on(file: str, earlier_file: str) -> Words:
    other = f"is not {earlier_file}" if file != earlier_file else "is another table under the same name"
    return (
        "Give ",
        Input(ImportTable, "update"),
        f" instead to bring all the entries into line with the file. If this {other}, give ",
        Input(ImportTable, "new_table"),
        ".",
    )


def _undated_twin(number: int, twin: EarlierRow) -> Words:
    return (
        f"Row {number} has no date and equals entry {twin.seq}, imported from {twin.file}. Say when it happened with ",
        Input(Circumstances, "on", unfilled("DATE")),
        f": {twin.date} if it is that same award.",
    )


def _notices(known: Mapping[int, EarlierRow], same_as: str | None, voided: Sequence[EarlierRow]) -> Iterator[Words]:
    if same_as:
        yield f"Took it for the same table as {same_as}. ", Input(ImportTable, "new_table"), " says that it is another."
    if known:
        yield (
            f"Skipped {counted(len(known), 'row')} imported before. ",
            Input(ImportTable, "again"),
            " would repeat them.",
        )
    if voided:
        yield (f"Rows whose entries were voided stay voided: {', '.join(str(row.seq) for row in voided)}.",)
