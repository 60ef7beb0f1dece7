"""The options shared by every command that reads a table."""

from collections.abc import Mapping
from typing import Annotated, Any

from attrs import field, frozen

from cli.invocation.option_groups import From
from cli.invocation.options import Encoding, named, option, pair
from projections.basics import limits
from projections.basics.names import pick


@frozen(kw_only=True)
class Hints:
    """What the GM has said about how to read a table."""

    sheet: str | None = None
    encoding: str = "utf-8"
    date_order: str | None = None
    # What each header means: a field, a grid's character, or "ignore".
    columns: Mapping[str, str] = field(factory=dict)
    # The same, as given to an earlier import. The file may no longer have these headers.
    earlier_columns: Mapping[str, str] = field(factory=dict)
    # The character for rows that name nobody.
    owner: str | None = None
    # The command has a date for the rows that lack one.
    has_date: bool = False

    def as_options(self) -> dict[str, object]:
        """The options that make another command read the table in the same way."""
        encoding = None if self.encoding == Hints().encoding else self.encoding
        return {"sheet": self.sheet, "encoding": encoding, "date_order": self.date_order, "column": self.columns}


def hints(
    sheet: Annotated[str | None, named("--sheet", "SHEET", "Which sheet of a workbook, or heading of a note.")] = None,
    encoding: Encoding = "utf-8",
    date_order: Annotated[
        str | None,
        option("--date-order", "dmy|mdy", lambda text: pick(text, ["dmy", "mdy"], "order"), "How to read 03/04/2026."),
    ] = None,
    columns: Annotated[
        list[Any] | None,
        option(
            "--column",
            "HEADER=FIELD",
            pair("Punkte=xp", limits.checked_name),
            "What a column is, or ignore. Repeatable.",
        ),
    ] = None,
) -> Hints:
    return Hints(sheet=sheet, encoding=encoding, date_order=date_order, columns=dict(columns or ()))


TableHints = Annotated[Hints, From(hints)]
