"""A table of what the players' own sheets say, with a row for each character."""

import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from attrs import evolve

from cli.readers import importable
from cli.readers.header_words import plain
from cli.readers.hints import Hints
from cli.readers.recipients import recipients
from cli.readers.rosters import roster_of
from cli.readers.shapes import AWARDS, GRID, Shape
from cli.readers.table_files import TableFile
from cli.readers.tables import Row, read_table
from ledger.errors import InputError, Words
from projections.application.checks.checking import Paper
from projections.basics.advice import joined
from projections.basics.fields import Field
from projections.engine.campaign import Campaign
from projections.engine.moments import moment_of
from projections.views.explain import is_number
from projections.views.gm import GmView

# These headers date a character's joining, not the numbers in the row.
NOT_DATES = ("joined", "enrolled", "enrolled on", "enrollment date")
WHAT_IS_LEFT = re.compile(r"(.*)[(\[] *(?:current|now|left|remaining) *[)\]]", re.IGNORECASE)


class PaperSheets:
    def __init__(self, path: Path, campaign: Campaign, hints: Hints, grid: str | None) -> None:
        self._directory, self._owner = campaign.directory, hints.owner
        self._grid = importable.grid_amount(grid, campaign.setting_history.latest.games)
        file = TableFile(path, hints.sheet, hints.encoding)
        self._table = read_table(file, [_shape_in(campaign), Shape(contents=GRID)], campaign, hints)

    def report(self) -> list[str]:
        return self._table.report(self._grid)

    def read(self) -> list[Paper]:
        papers, problems = list[Paper](), list[Words]()
        for row in self._table.rows:
            try:
                row.require_aligned()
                if not (own := list(self._papers(row))):
                    self._table.skip(row.number, "no number")
                papers += own
            except InputError as error:
                problems.append(error.at(f"Row {row.number}").words)
        if problems:
            raise InputError(*joined(problems, "\n"))
        if not papers:
            raise InputError(f"{self._table.source} has no numbers to check.")
        return papers

    def _papers(self, row: Row) -> Iterator[Paper]:
        for names, numbers in self._filled_in(row):
            moment = row.moment()
            day: date | None = moment.day if moment else None
            for listing in recipients(names, self._directory):
                yield Paper(listing.name, numbers, day, f"Row {row.number}")

    def _filled_in(self, row: Row) -> Iterator[tuple[str, list[tuple[str, int]]]]:
        layout = self._table.layout
        for column, name in layout.characters.items():
            if (number := row.change(column)) is not None:
                yield name, [(self._grid, number)]
        fields = [field for field in layout.fields if field in layout.shape.telling]
        if numbers := [(field, number) for field in fields if (number := row.amount(field)) is not None]:
            yield (row.optional("name", str) or self._owner) if self._owner else row.required("name", str), numbers


def _shape_in(campaign: Campaign) -> Shape:
    """It accepts every header that a table of awards does, since `import` sends a table of totals here."""
    games = campaign.setting_history.latest.games
    rosters = [roster for game in games if (roster := roster_of(game))]
    awards = next(
        shape for shape in importable.shapes_of(games, rosters, campaign.directory) if shape.contents == AWARDS
    )
    fields = _numbers_in(campaign)
    keys = {plain(key): key for key in [*fields, *awards.amounts]}
    others = {keys[plain(key)]: [f"total {key}", f"{key} total", f"current {key}"] for key in awards.amounts}
    for field in fields:
        names = [field.label, f"max {field}", f"maximum {field}", f"current {field}"]
        others.setdefault(keys[plain(field)], []).extend(name.replace(",", "") for name in names)
    for source in [*(game.full_names for game in games), *(each.shape.synonyms for each in rosters), awards.synonyms]:
        for name, synonyms in source.items():
            others.setdefault(keys.get(plain(name), name), []).append(synonyms)
    return evolve(
        awards,
        contents="paper sheets",
        telling=list(keys.values()),
        optional=NOT_DATES,
        synonyms={key: ",".join(names) for key, names in others.items()},
        needs=("It needs a Name column, and one for each number, such as XP or Level",),
        reworded=lambda header: WHAT_IS_LEFT.sub(r"current \1", header),
    )


def _numbers_in(campaign: Campaign) -> list[Field]:
    view = GmView(campaign, moment_of(campaign, None))
    sheets = (view.fields(stream) for stream in view.streams())
    return list({field: None for fields in sheets for field, value in fields.items() if is_number(value)})
