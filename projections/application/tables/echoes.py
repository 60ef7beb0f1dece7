"""Refusals that may be only the echo of another bad row, and would go when that one is mended."""

from collections.abc import Iterable, Iterator

from projections.application.tables.table import Table
from projections.basics.violations import Objection


def without_echoes(objections: list[Objection], table: Table, failed: Iterable[int]) -> Iterator[Objection]:
    """A character's shortfall is believed only if it is their first, and no row of theirs was left out."""
    who: dict[str, set[str]] = {}
    for row in table.rows:
        who.setdefault(f"Row {row.number}", set()).update(row.who)
    in_doubt = {*table.in_doubt, *(stream for number in failed for stream in who.get(f"Row {number}", ()))}
    in_doubt.update(*(who.get(each.where, ()) for each in objections if not _is_shortfall(each)))
    first_short: dict[tuple[str, str], str] = {}
    for each in objections:
        streams = {each.recorded.stream} if each.recorded else who.get(each.where, set())
        firsts = [first_short.setdefault((stream, each.violation.rule), each.where) for stream in streams]
        is_echo = streams <= in_doubt or each.where not in firsts
        if not (streams and is_echo and _is_shortfall(each)):
            yield each


def _is_shortfall(objection: Objection) -> bool:
    return objection.violation.rule.startswith("not-enough-")
