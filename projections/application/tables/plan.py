"""What an import will do with each row, or why it must stop and ask. A file is taken to be its whole table."""

from collections.abc import Container, Iterator, Mapping, Sequence
from datetime import date

from attrs import field, frozen

from ledger.errors import InputError, Words
from ledger.events.tables import EDITION
from ledger.timeline import Timeline
from projections.application.tables import doubts, edits
from projections.application.tables.doubts import MOST_LISTED
from projections.application.tables.earlier import EarlierRow, earlier_rows
from projections.application.tables.matching import Matching
from projections.application.tables.table import AGAIN, NEW_TABLE, PARTIAL, UPDATE, WHOLE, ImportTable, Table
from projections.basics.wording import counted, first_few
from projections.engine.campaign import Campaign
from projections.engine.commands import Void
from projections.views.lines import line_of


@frozen
class Plan:
    # These three are keyed by the row's index in the file. A row that is neither known nor edited is new.
    known: Mapping[int, EarlierRow] = field(factory=dict)
    edited: Mapping[int, EarlierRow] = field(factory=dict)
    goes_before: Mapping[int, int] = field(factory=dict)
    removed: Sequence[EarlierRow] = ()
    # The table's previous file name, if that has changed.
    same_as: str | None = None
    # Whether the table is partial from now on, and whether this import changes that.
    is_partial: bool = False
    changes_partial: bool = False
    # Some of the table was imported before.
    is_familiar: bool = False
    # What the GM must settle first.
    questions: Sequence[Words] = ()
    notices: Sequence[Words] = ()


def plan_for(campaign: Campaign, table: Table, given_date: date | None, command: ImportTable) -> Plan:
    if command.again + command.update + command.new_table > 1:
        raise InputError("Give only one of ", AGAIN, ", ", UPDATE, " and ", NEW_TABLE, ".")
    if command.whole and command.partial:
        raise InputError("Give either ", WHOLE, " or ", PARTIAL, ".")
    if command.again or not (earlier := earlier_rows(campaign, table.contents)):
        return Plan(is_partial=command.partial)
    return _Planner(campaign, table, given_date, command, earlier).plan()


class _Planner:
    def __init__(
        self,
        campaign: Campaign,
        table: Table,
        given_date: date | None,
        command: ImportTable,
        earlier: Sequence[EarlierRow],
    ) -> None:
        self._campaign, self._table, self._command, self._earlier = campaign, table, command, earlier
        self._corrections = Timeline(campaign.log.corrections())
        matching = Matching(table, earlier, self._stands, given_date, command.new_table)
        self._known, self._own = matching.known, matching.same_tables
        self._given_date = None if all(row.date for row in table.rows) else given_date

    def _stands(self, row: EarlierRow) -> bool:
        corrected = self._corrections.get(row.seq)
        return corrected is None or self._corrections.standing_for(corrected) is not None

    def plan(self) -> Plan:
        campaign, table, command, known, own = self._campaign, self._table, self._command, self._known, self._own
        released = doubts.ReleasedRows(campaign, table, self._earlier, known, self._given_date, bool(own))
        claimed = set(known.values())
        unclaimed = [row for row in self._earlier if row not in claimed]
        missing = list(filter(self._stands, [*(row for row in unclaimed if row.table in own), *released.adopted]))
        edited = edits.edited_rows(campaign, table, known, missing, self._given_date)
        # A row that cannot be read would pass for one that was removed, so those are reported first.
        if table.problems:
            return Plan(known, edited)
        accounted_for = {*edited.values(), *released.misread}
        before, after = (
            [row for row in rows if row not in accounted_for]
            for rows in edits.outside_the_dates(table, known, missing, self._given_date)
        )
        was_partial = bool(own) and own[0].is_partial
        is_partial = command.partial or (was_partial and not command.whole)
        left = before if is_partial else []
        removed = sorted(set(missing).difference(edited.values(), left), key=lambda row: row.seq)
        outside = [] if command.whole or command.partial else after if is_partial else [*before, *after]
        changed = outside if command.updates else [*edited.values(), *removed] if own else []
        questions = [
            *self._about_missing(sorted(changed, key=lambda row: row.seq), outside, bool(before)),
            *released.questions(command.updates, asked_about=set(changed)),
            *self._doubts(edited, unclaimed, before, removed),
        ]
        goes_before = edits.goes_before(campaign, table, known | edited, self._given_date)
        moved = {index: known.pop(index) for index in goes_before if index in known and command.updates}
        same_as = max(own[0].files, key=own[0].files.__getitem__) if own and table.file not in own[0].files else None
        return Plan(
            known,
            edited | moved,
            goes_before,
            removed,
            same_as,
            is_partial,
            changes_partial=bool(own) and is_partial != was_partial,
            is_familiar=bool(own or known or missing),
            questions=questions,
            notices=list(self._notices(same_as, left)),
        )

    def _about_missing(
        self, rows: Sequence[EarlierRow], outside: Sequence[EarlierRow], has_earlier: bool
    ) -> Iterator[Words]:
        if not rows:
            return
        yield from (self._missing(row, may_be_right=bool(outside)) for row in rows[:MOST_LISTED])
        if len(rows) > MOST_LISTED:
            yield (f"The same goes for {len(rows) - MOST_LISTED:,} more.",)
        file = self._table.file
        if not outside:
            yield "Give ", UPDATE, " instead to bring all the entries into line with the file."
        else:
            entries = f"{'Entry' if len(outside) == 1 else 'Entries'} {first_few([row.seq for row in outside], 6)}"
            yield (
                f"{entries} {'is' if len(outside) == 1 else 'are'} outside this file's dates, so it may be an older "
                "download, or only the last months.",
            )
            yield "If it is the whole table, give ", UPDATE, " ", WHOLE, " to void all that it lacks."
            if has_earlier:
                yield "To keep what came before its first date, give ", UPDATE, " ", PARTIAL, "."
        other = f"is not {rows[0].file}" if file != rows[0].file else "is another table under the same name"
        yield f"If this {other}, give ", NEW_TABLE, "."

    def _missing(self, row: EarlierRow, may_be_right: bool) -> Words:
        entry, corrections = self._campaign.entry(row.seq), self._corrections
        line = line_of(entry, corrections, self._campaign)
        versions = [each.seq for each in corrections.line_of(entry) if each.seq not in corrections.voided] or [row.seq]
        fate = "has been edited or removed" + ", or is now read differently" * (row.edition < EDITION)
        return (
            f"The row that became entry {row.seq} ({entry.date}, {line.character} {line.phrase}) ",
            "is not in this file. If it was wrong, void" if may_be_right else f"{fate}. Void",
            " it with ",
            Void(versions),
            ", then import again.",
        )

    def _doubts(
        self,
        edited: Container[int],
        unclaimed: Sequence[EarlierRow],
        left: Sequence[EarlierRow],
        removed: Sequence[EarlierRow],
    ) -> Iterator[Words]:
        campaign, table, command, known = self._campaign, self._table, self._command, self._known
        if command.new_table or table.is_roster:
            return
        new = [row for index, row in enumerate(table.rows) if index not in known and index not in edited]
        if not self._own:
            overlapping = {row.table for row in known.values()}
            standing = list(filter(self._stands, unclaimed))
            yield from doubts.about_other_tables(campaign, new, standing, overlapping, self._given_date)
        if known and not command.whole:
            yield from doubts.about_changed_dates(new, left, max(row.date for row in known.values()))
        if not self._given_date:
            others = [row for row in self._earlier if row.file != table.file and row.table not in self._own]
            yield from doubts.about_undated_copies(new, others)
            yield from doubts.about_lost_dates(campaign, new, removed if command.updates else ())

    def _notices(self, same_as: str | None, left: Sequence[EarlierRow]) -> Iterator[Words]:
        if same_as:
            yield f"Took it for the same table as {same_as}. ", NEW_TABLE, " says that it is another."
        if self._known:
            skipped = counted(len(self._known), "row")
            yield f"Skipped {skipped} imported before. ", AGAIN, " would repeat them."
        if left:
            kept = f"Kept {counted(len(left), 'row')} from before the file's first date, as the table is "
            yield kept, PARTIAL, ". ", WHOLE, " would void what the file lacks."
        if voided := [str(row.seq) for row in self._known.values() if not self._stands(row)]:
            yield (f"Rows whose entries were voided stay voided: {', '.join(voided)}.",)
