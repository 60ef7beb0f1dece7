"""Which earlier tables a file is, and which of its rows were imported before."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date

from projections.application.tables.earlier import EarlierRow, EarlierTable, download_name
from projections.application.tables.table import Key, Table

# A file is an earlier table if it has at least this many of that table's rows, and at least half of them.
LEAST_SHARED = 3


class Matching:
    def __init__(
        self,
        table: Table,
        earlier: Sequence[EarlierRow],
        stands: Callable[[EarlierRow], bool],
        given_date: date | None,
        is_new: bool,
    ) -> None:
        self._table = table
        self._given_date = given_date
        # The earlier tables that this file is, the likeliest first.
        self.same_tables = [] if is_new or not earlier else self._same_tables(earlier)
        # The earlier row that each row of the file is, by its index in the file.
        self.known = self._known(sorted(earlier, key=lambda row: (row.table not in self.same_tables, not stands(row))))

    def _same_tables(self, earlier: Sequence[EarlierRow]) -> list[EarlierTable]:
        file, owner = self._table.file, self._table.owner
        tables = dict.fromkeys(row.table for row in reversed(earlier))
        shared = self._shared([row for row in earlier if file not in row.table.files or row.table.owner != owner])
        alike = [
            each
            for each in tables
            if each.files
            and (
                (each.owner == owner and download_name(file) in map(download_name, each.files))
                or shared[each] >= (1 if self._is_in_the_same_note(each) else max(LEAST_SHARED, each.size / 2))
            )
        ]
        alike.sort(key=lambda each: (file not in each.files or each.owner != owner, -shared[each]))
        return alike[:1] if alike and alike[0].is_declared_new else [each for each in alike if not each.is_declared_new]

    def _is_in_the_same_note(self, earlier: EarlierTable) -> bool:
        """Whether both are in one Markdown note. A table's name has its heading only while the note has several."""
        file = self._table.file
        names = (sorted([file, each]) for each in earlier.files)
        return any(long.startswith(f"{short}, table ") for short, long in names) and all(
            row.date for row in self._table.rows
        )

    def _shared(self, earlier: Sequence[EarlierRow]) -> Counter[EarlierTable]:
        rows = self._table.rows if earlier else ()
        held = Counter((row.digest, row.date or self._given_date) for row in rows)
        held.update((row.digest, day) for row in rows for day in row.dates_elsewhere)
        shared, used = Counter[EarlierTable](), Counter[tuple[EarlierTable, Key]]()
        for row in earlier:
            for key in self._filed_under(row, is_own=True):
                if used[row.table, key] < held[key]:
                    used[row.table, key] += 1
                    shared[row.table] += 1
                    break
        return shared

    def _filed_under(self, row: EarlierRow, is_own: bool) -> Iterable[Key]:
        """The keys by which an earlier row is found.

        An undated award is found only in its own table, since next week's may well be the same.
        """
        yield row.digest, row.date
        if self._table.is_roster or (is_own and not row.had_date):
            yield row.digest, None

    def _known(self, by_preference: Sequence[EarlierRow]) -> dict[int, EarlierRow]:
        pools: dict[Key, list[EarlierRow]] = defaultdict(list)
        for row in reversed(by_preference):
            for key in self._filed_under(row, row.table in self.same_tables):
                pools[key].append(row)
        known, claimed, rows = dict[int, EarlierRow](), set[EarlierRow](), self._table.rows
        # Dated rows are matched first, since each has fewer candidates.
        for index in sorted(range(len(rows)), key=lambda index: not rows[index].date) if pools else ():
            digest, day = rows[index].digest, rows[index].date
            for key in [(digest, day), (digest, day or self._given_date)]:
                pool = pools.get(key, [])
                while pool and pool[-1] in claimed:
                    pool.pop()
                if pool:
                    known[index] = pool[-1]
                    claimed.add(pool[-1])
                    break
        return known
