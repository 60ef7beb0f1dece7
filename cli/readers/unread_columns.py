"""Checks on columns whose header is not fully understood. A column is ignored only if no date or amount is lost."""

import re

from cli.readers.dates import looks_like_date
from cli.readers.header_words import OUTGOING, plain, says
from cli.readers.headers import IGNORE, Columns, column_as
from cli.readers.shapes import Shape
from ledger.errors import InputError
from projections.basics.names import suggestion
from projections.basics.numbers import read_number
from projections.basics.wording import listed
from projections.engine.directory import Directory

BLANKS = frozenset({"", "-", "–", "—", "−", "n/a", "N/A", "NA"})
# Headers in a grid that hold numbers but are plainly not characters.
NOT_SHARES = re.compile(r".*(total|sum|session|week|row|number).*|id|no|nr|#|")


def is_number(text: str) -> bool:
    try:
        read_number(text)
    except InputError:
        return False
    return True


def require_nothing_lost(header: str, cells: list[str], layout: Columns, has_dates: bool, directory: Directory) -> None:
    if not has_dates and 2 * sum(map(looks_like_date, cells)) > len(cells):
        if not header:
            raise InputError(f'A column with no header holds dates, such as "{cells[0][:40]}". Head it Date.')
        raise _unsettled(header, "holds dates, and no column is known as the date.", "date")
    if layout.characters:
        if not NOT_SHARES.fullmatch(plain(header)) and any(map(is_number, cells)):
            near = suggestion(header, [listing.name for listing in directory.listings.values()])
            raise _unsettled(header, f"holds numbers, but nobody is called that.{near}", "NAME")
    elif (units := layout.shape.units_in(header)) and any(re.match(r"\W*\d", cell) for cell in cells):
        amount, *others = sorted(units)
        if others or amount not in layout.shape.amounts or amount in layout.shape.unplayed:
            doubt = f"is about both {listed(sorted(units))}" if others else f"holds {amount}, which no character counts"
            raise InputError(
                f'The column "{header}" {doubt}. Convert it in the file, or give ', column_as(header, IGNORE), "."
            )
        require_a_sign(header, cells, amount)
        raise InputError(
            f'The column "{header}" holds numbers that may be {amount}. If they are a running total, give ',
            column_as(header, IGNORE),
            f". If each row's is a change in {amount}, give ",
            column_as(header, amount),
            ".",
        )


def require_understood(header: str, cells: list[str], field: str, shape: Shape) -> None:
    """Refuses a filled column whose header says more than a field's name. It may be another thing, or private."""
    if cells and shape.is_public_text(field):
        raise InputError(
            f'The column "{header}" may not be meant for players. To keep it from them, give ',
            column_as(header, "gm-note"),
            ". To let them read it, give ",
            column_as(header, field),
            ". Or give ",
            column_as(header, IGNORE),
            ".",
        )
    if cells:
        raise _unsettled(header, f"may be {field}, but its header says more than that.", field)


def require_a_sign(header: str, cells: list[str], amount: str) -> None:
    """Refuses positive numbers under a header such as "Silver spent", until the GM says whether to subtract them."""
    is_outgoing = says(header, OUTGOING) and plain(header) != plain(amount)
    if is_outgoing and any(is_number(cell) and read_number(cell) > 0 for cell in cells):
        raise InputError(
            f'The column "{header}" holds numbers that may be {amount} going out. To subtract them, give ',
            column_as(header, f"-{amount}"),
            ". To add them as they are written, give ",
            column_as(header, f"+{amount}"),
            ". Or give ",
            column_as(header, IGNORE),
            ".",
        )


def _unsettled(header: str, doubt: str, meaning: str) -> InputError:
    return InputError(
        f'The column "{header}" {doubt} Give ', column_as(header, meaning), ", or ", column_as(header, IGNORE), "."
    )
