"""Reading a file to import, with the options given now and those that its table was last imported with."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve

from cli.readers import importable
from cli.readers.hints import Hints
from cli.readers.rosters import Choices, roster_of
from cli.readers.rows import RowReader
from cli.readers.table_files import TableFile
from cli.readers.tables import read_table
from cli.terminal.spelling import option_text
from ledger.errors import InputError, Words
from ledger.events.tables import Reading
from projections.application.tables import readings
from projections.application.tables.table import Table
from projections.basics.names import pick
from projections.engine.campaign import Campaign
from projections.engine.game import Game


class Import(NamedTuple):
    table: Table
    report: list[Words]


class ImportReader:
    def __init__(self, path: Path, campaign: Campaign, hints: Hints, choices: Choices, given: Reading) -> None:
        self._file = TableFile(path, hints.sheet, hints.encoding)
        self._campaign, self._hints, self._choices, self._given = campaign, hints, choices, given

    def afresh(self) -> Import:
        return self._read(Reading())

    def as_before(self) -> Import:
        """Tries the options of each earlier import, since only the rows can tell which table a file is."""
        failures: dict[str, InputError] = {}
        for earlier in readings.of_earlier_tables(self._campaign):
            try:
                attempt = self._read(earlier.reading)
            except InputError as error:
                if earlier.was_called(self._file.path.name, self._hints.owner is not None):
                    failures.setdefault(earlier.contents, error)
                continue
            if readings.last_reading_of(self._campaign, attempt.table) == earlier.reading:
                return attempt
        try:
            plain = self.afresh()
        except InputError as error:
            raise next(iter(failures.values()), error) from None
        if plain.table.contents in failures:
            raise failures[plain.table.contents]
        return plain

    def _read(self, earlier: Reading) -> Import:
        campaign, kept = self._campaign, readings.not_overridden(earlier, self._given)
        reading = readings.joined(kept, self._given)
        games = _games_for(reading.game, campaign.setting_history.latest.games)
        rosters = {roster.shape.contents: roster for game in games if (roster := roster_of(game))}
        hints = evolve(self._hints, date_order=reading.date_order, earlier_columns=kept.columns)
        shapes = importable.shapes_of(games, list(rosters.values()), campaign.directory)
        reader = read_table(self._file, shapes, campaign, hints)
        importable.require_one_kind(reader)
        grid = importable.grid_amount(reading.grid, games)
        choices = evolve(self._choices, grid_amount=grid, split=bool(reading.split))
        rows = RowReader(reader, campaign.directory, rosters.get(reader.layout.shape.contents), hints.owner, choices)
        table = rows.read(reading)
        return Import(table, [*((line,) for line in [*reader.report(grid), *rows.notices]), *_reminder(kept)])


def _games_for(name: str | None, games: Sequence[Game[Any]]) -> Sequence[Game[Any]]:
    by_name = {each: game for game in games for each in (game.title, game.system)}
    choices = f"Choose from {', '.join(game.system for game in games)}."
    return [by_name[pick(name, by_name, "game", choices)]] if name else games


def _reminder(kept: Reading) -> list[Words]:
    values = {"column": kept.columns, "date_order": kept.date_order, "grid": kept.grid, "game": kept.game}
    options = [option_text(name, value) for name, value in {**values, "split": kept.split}.items() if value]
    return [("As last time:", *(word for option in options for word in (" ", option)), ".")] if options else []
