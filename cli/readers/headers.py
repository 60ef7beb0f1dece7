"""Telling what a table holds from its header."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from cli.readers.cells import HEADER_DEPTH, Rows
from ledger.errors import InputError
from projections.campaign.directory import Directory
from projections.games.academy.vocabulary import STAT_NAMES, STATS
from projections.games.battle_values.definitions import ATTRIBUTES
from projections.rules import limits
from projections.words.names import key_of, pick
from projections.words.wording import listed

CADETS, FIGHTERS, AWARDS, GRID = "cadets", "fighters", "awards", "grid"
IGNORE = "ignore"
AMOUNTS = ("xp", "jp", "credits", "fame")

# Each field, and the other names that it usually goes by.
SYNONYMS = {
    "name": "cadet, character, fighter, student, pc, who, character name, cadet name, fighter name, full name",
    "date": "day, when, on, enrolled, enrolled on, enrollment date, joined, session date, award date",
    "note": "notes, reason, comment, comments, description, why, for, memo",
    "gm-note": "gm notes, secret, secret note, secret notes",
    "xp": "exp, experience, experience points",
    "jp": "job points",
    "credits": "credit, cr, money",
    "fame": "reputation",
    "player": "played by, player name",
    "squad": "base squad, starting squad",
    "species": "subtype",
    "element": "affinity, elemental affinity",
    "level": "lvl, lv, battle level",
    "classes": "class, class levels",
    "traits": "visible traits",
    "background": "",
    "bio": "biography",
    "npc": "",
    **STAT_NAMES,
    "INT": "intellect, intelligence",
    "IQ": "",
    "ME": "mental endurance",
    "PS": "physical strength",
    "PP": "physical prowess, prowess",
    "PE": "physical endurance, endurance",
    "Spd": "speed",
    "Awareness": "",
    "hp-rolls": "hp roll",
    "tp-rolls": "tp roll",
    "mp": "magic points",
    "sp": "special points",
    "race": "",
    "job": "job class",
}

COMMON = ("date", "note", "gm-note")
REQUIRED = {CADETS: ("name", "squad", *STATS), FIGHTERS: ("name", *ATTRIBUTES), AWARDS: ("name",), GRID: ()}
OPTIONAL = {
    CADETS: (
        *COMMON,
        *AMOUNTS,
        "species",
        "element",
        "player",
        "level",
        "classes",
        "traits",
        "background",
        "bio",
        "npc",
    ),
    FIGHTERS: (*COMMON, "level", "hp-rolls", "tp-rolls", "mp", "sp", "race", "job", "player", "npc"),
    AWARDS: (*COMMON, *AMOUNTS),
    GRID: COMMON,
}
# When a table of this kind lacks the first field, a column headed like the second stands for it.
STAND_INS = {
    CADETS: {"species": "race", "squad": "classes"},
    FIGHTERS: {"PS": "STR", "IQ": "INT", "race": "species", "job": "classes"},
    AWARDS: {"name": "player"},
    GRID: {},
}


def plain(header: str) -> str:
    """Without case, punctuation, a unit in brackets, or the word in "XP earned"."""
    words = re.sub(r"\(.*\)|\[.*\]|\b(gained|earned|awarded)\b", "", key_of(header).replace("_", " "))
    return re.sub(r"[\W_]+", "", words)


FIELD_OF = {plain(name): field for field, others in SYNONYMS.items() for name in [field, *others.split(", ")] if name}


class Layout(NamedTuple):
    kind: str
    # Counted from 0.
    header_row: int
    # Each field's columns. More than one is a mistake to report.
    fields: dict[str, list[int]]
    # In a grid: each column's cadet, as the header or --column names them.
    cadets: dict[int, str]

    @property
    def score(self) -> int:
        return len(self.fields) + len(self.cadets)


class HeaderReader:
    def __init__(self, directory: Directory, overrides: Mapping[str, str]) -> None:
        self._directory = directory
        self._overrides = {key_of(header): self._meaning(field) for header, field in overrides.items()}

    def _meaning(self, text: str) -> str:
        """A field, or the name of a grid column's cadet."""
        if field := FIELD_OF.get(plain(text)):
            return field
        return text if len(self._directory.ever_called(text)) == 1 else pick(text, [*SYNONYMS, IGNORE], "field")

    def is_ignored(self, header: str) -> bool:
        return self._overrides.get(key_of(header)) == IGNORE

    def score(self, rows: Rows) -> int:
        return max((layout.score for layout in self._candidates(rows)), default=0)

    def layout(self, rows: Rows) -> Layout:
        layout = max(self._candidates(rows), key=lambda each: each.score, default=None)
        if layout is None:
            raise InputError(
                "No header was recognised. Awards need columns such as Cadet and XP; a roster needs Name, Squad and "
                "the stats; a grid needs cadets who are already enrolled. Divide columns with commas, semicolons or "
                "tabs, and name any column with --column HEADER=FIELD."
            )
        header = rows[layout.header_row]
        if unknown := self._overrides.keys() - map(key_of, header):
            raise InputError(f"--column names {listed(sorted(unknown))}, but the header is: {', '.join(header)}.")
        for field, columns in layout.fields.items():
            if len(columns) > 1:
                twins = listed(f'"{header[column]}"' for column in columns)
                raise InputError(f"{twins} could each be {field}. Rename one, or give --column HEADER={IGNORE}.")
        if missing := [field for field in REQUIRED[layout.kind] if field not in layout.fields]:
            raise InputError(
                f"This table of {layout.kind} has no column for {listed(missing)}. "
                "Add it, or give --column HEADER=FIELD."
            )
        return layout

    def _candidates(self, rows: Rows) -> list[Layout]:
        return [layout for index, row in enumerate(rows[:HEADER_DEPTH]) if (layout := self._read(index, row))]

    def _read(self, index: int, header: list[str]) -> Layout | None:
        fields: dict[str, list[int]] = {}
        cadets = {}
        for column, cell in enumerate(header):
            meaning = self._overrides.get(key_of(cell)) or FIELD_OF.get(plain(cell[: limits.NAME])) or cell
            if meaning in SYNONYMS:
                fields.setdefault(meaning, []).append(column)
            elif meaning != IGNORE and self._directory.ever_called(meaning):
                cadets[column] = meaning
        if (kind := _kind_of(fields, cadets, header)) is None:
            return None
        for field, stand_in in STAND_INS[kind].items():
            if field not in fields and stand_in in fields:
                fields[field] = fields.pop(stand_in)
        used = {field: columns for field, columns in fields.items() if field in REQUIRED[kind] + OPTIONAL[kind]}
        return Layout(kind, index, used, cadets if kind == GRID else {})


def _kind_of(fields: Mapping[str, list[int]], cadets: Mapping[int, str], header: list[str]) -> str | None:
    stats, attributes = len(fields.keys() & STATS), len(fields.keys() & ATTRIBUTES)
    if max(stats, attributes) > 1:
        return CADETS if stats >= attributes else FIGHTERS
    if fields.keys() & AMOUNTS and fields.keys() & {"name", "player"}:
        return AWARDS
    # A row of awards names a cadet too, but it has a number or a date in it.
    is_data = any(
        re.fullmatch(r"[\W\d]*\d[\W\d]*", cell[:40]) for column, cell in enumerate(header) if column not in cadets
    )
    return GRID if cadets and not is_data else None
