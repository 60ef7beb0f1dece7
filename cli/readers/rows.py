"""What each kind of table row asks to be recorded."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from attrs import asdict, evolve, frozen

from cli.invocation.options import given, whole
from cli.readers.headers import AMOUNTS, AWARDS, CADETS, FIGHTERS, GRID
from cli.readers.numbers import read_number
from cli.readers.tables import Row, TableReader
from cli.terminal.spelling import spelled
from ledger.chain import digest
from ledger.errors import InputError
from projections.campaign.directory import Directory
from projections.games.academy import enrollment
from projections.games.academy.events import Awarded
from projections.games.academy.game import GAME as ACADEMY
from projections.games.academy.vocabulary import STATS, read_element, read_species
from projections.games.battle_values import recruitment
from projections.games.battle_values.definitions import ATTRIBUTES
from projections.games.battle_values.game import GAME as BATTLE_VALUES
from projections.recording.draft import Draft
from projections.recording.tables import Table, TableRow
from projections.rules import limits
from projections.words.names import key_of, pick

YES = ("yes", "y", "true", "1", "x", "npc")
NO = ("no", "n", "false", "0", "pc")


@frozen
class Choices:
    approve: bool
    scores_are_final: bool
    grid_unit: str


class RowReader:
    def __init__(self, table: TableReader, directory: Directory, choices: Choices) -> None:
        self._table = table
        self._directory = directory
        self._choices = choices
        self._stream_of = cache(self._find_cadet)

    def read(self, source: str) -> Table:
        kind, rows, problems = self._table.layout.kind, [], {}
        read_row = {CADETS: self._cadet, FIGHTERS: self._fighter, AWARDS: self._award, GRID: self._shares}[kind]
        for row in self._table.rows():
            try:
                self._table.require_aligned(row)
                if not (found := list(read_row(row))):
                    self._table.skip(row.number, "no amount")
                rows += found
            except InputError as error:
                problems[row.number] = spelled(error.words)
        return Table(source, AWARDS if kind == GRID else kind, rows, problems)

    def _find_cadet(self, text: str) -> str:
        fits = self._directory.ever_called(name := limits.checked_name(text))
        listing = fits[0] if len(fits) == 1 else self._directory.find(name)
        ACADEMY.require_own(listing.stream, listing.name)
        return listing.stream

    def _award(self, row: Row) -> Iterator[TableRow]:
        if amounts := given(**{unit: row.optional(unit, read_number) for unit in AMOUNTS}):
            yield _award_row(row, row.required("name", self._stream_of), Awarded(**amounts))

    def _shares(self, row: Row) -> Iterator[TableRow]:
        for column, name in self._table.layout.cadets.items():
            if (amount := row.cell(column, read_number)) is not None:
                yield _award_row(row, self._stream_of(name), Awarded(**{self._choices.grid_unit: amount}))

    def _cadet(self, row: Row) -> Iterator[TableRow]:
        profile = {key: row.optional(key, limits.checked_text) for key in ("traits", "background")}
        biography = row.optional("bio", lambda text: limits.checked_text(text, limits.BIOGRAPHY, "biography"))
        application = enrollment.Application(
            name=row.required("name", limits.checked_name),
            squad=key_of(row.required("squad", limits.checked_name)),
            scores={stat: row.required(stat, read_number) for stat in STATS},
            profile=given(player=row.optional("player", limits.checked_name), **profile, bio=biography),
            **given(
                species=row.optional("species", read_species),
                element=row.optional("element", read_element),
                npc=row.optional("npc", _read_yes),
                level=row.optional("level", whole(1, limits.LEVEL)),
                fame=row.optional("fame", read_number),
                classes=row.optional("classes", _read_classes),
                **{unit: row.optional(unit, whole(0)) for unit in ("xp", "jp", "credits")},
            ),
        )
        chosen = evolve(application, approved=self._choices.approve, scores_are_final=self._choices.scores_are_final)

        def decide(draft: Draft) -> None:
            draft.add(draft.debut_stream(ACADEMY, chosen.name), enrollment.enroll(chosen, draft.setting))

        yield _roster_row(row, application, decide)

    def _fighter(self, row: Row) -> Iterator[TableRow]:
        recruit = recruitment.Recruit(
            name=row.required("name", limits.checked_name),
            attributes={key: row.required(key, read_number) for key in ATTRIBUTES},
            pools=given(MP=row.optional("mp", whole(0)), SP=row.optional("sp", whole(0))),
            **given(
                level=row.optional("level", whole(1, limits.LEVEL)),
                hp_rolls=row.optional("hp-rolls", _read_rolls),
                tp_rolls=row.optional("tp-rolls", _read_rolls),
                npc=row.optional("npc", _read_yes),
                **{key: row.optional(key, limits.checked_name) for key in ("race", "job", "player")},
            ),
        )

        def decide(draft: Draft) -> None:
            draft.add(draft.debut_stream(BATTLE_VALUES, recruit.name), recruitment.add(recruit, draft.setting, None))

        yield _roster_row(row, recruit, decide)


def _award_row(row: Row, stream: str, award: Awarded) -> TableRow:
    notes = row.notes()
    content = digest((stream, award.xp, award.jp, award.credits, award.fame, *(key_of(note or "") for note in notes)))
    return TableRow(row.number, content[:20], row.date(), *notes, lambda command: command.add(stream, award))


def _roster_row(row: Row, candidate: Any, decide: Callable[[Draft], None]) -> TableRow:
    """Digests are stored, so only filled-in fields count: adding a field later must not change them."""
    filled = sorted((key, value) for key, value in asdict(candidate).items() if value)
    content = digest(tuple(key_of(f"{key} {value}") for key, value in filled))
    return TableRow(row.number, content[:20], row.date(), *row.notes(), decide)


def _read_yes(text: str) -> bool:
    return pick(text, YES + NO, "answer", "Write yes or no.") in YES


def _read_rolls(text: str) -> list[int]:
    return [read_number(face) for face in re.split(r"[\s,;/]+", text) if face]


def _read_classes(text: str) -> tuple[tuple[str, int], ...]:
    """Such as "Acolyte 3; Sage 1". A class with no number is one level."""
    parts = [part.strip() for part in re.split("[;,/\n]", limits.checked_text(text)) if part.strip()]
    split = [re.fullmatch(r"(.*?)[\s=:(]+([0-9]+)\)?", limits.checked_name(part)) for part in parts]
    return tuple(
        (found[1], whole(1, limits.LEVEL)(found[2])) if found else (part, 1)
        for part, found in zip(parts, split, strict=True)
    )
