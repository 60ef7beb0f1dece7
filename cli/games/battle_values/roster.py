"""A table of fighters to add."""

import re
from typing import Any

from cli.invocation.options import given, whole
from cli.readers.rosters import Choices, Newcomer, Roster, read_yes
from cli.readers.shapes import Shape
from cli.readers.tables import Row
from projections.basics import limits
from projections.basics.numbers import read_number
from projections.engine.game import Game
from projections.games.battle_values.commands import AddFighter
from projections.games.battle_values.definitions import ATTRIBUTES

SHAPE = Shape(
    contents="fighters",
    is_roster=True,
    required=("name", *ATTRIBUTES),
    optional=("level", "hp-rolls", "tp-rolls", "mp", "sp", "race", "job", "player", "npc"),
    telling=ATTRIBUTES,
    texts=("player",),
    synonyms={
        "name": "fighter, fighter name",
        "level": "battle level",
        "ME": "mental endurance",
        "PS": "physical strength",
        "PP": "physical prowess, prowess",
        "PE": "physical endurance, endurance",
        "Spd": "speed",
        "hp-rolls": "hp roll",
        "tp-rolls": "tp roll",
        "mp": "magic points",
        "sp": "special points",
        "job": "job class",
    },
    stand_ins={
        "PS": "str, strength",
        "IQ": "int, intellect, intelligence",
        "race": "species, subtype",
        "job": "class, classes, class levels",
    },
)


def roster(game: Game[Any]) -> Roster:
    return Roster(SHAPE, _fighter)


def _fighter(row: Row, choices: Choices) -> Newcomer:
    recruit = AddFighter(
        name=row.required("name", limits.checked_name),
        attributes={key: row.required(key, read_number) for key in ATTRIBUTES},
        pools=given(MP=row.optional("mp", whole(0)), SP=row.optional("sp", whole(0))),
        **given(
            level=row.optional("level", whole(1, limits.LEVEL)),
            hp_rolls=row.optional("hp-rolls", _read_rolls),
            tp_rolls=row.optional("tp-rolls", _read_rolls),
            npc=row.optional("npc", read_yes),
            **{key: row.optional(key, limits.checked_name) for key in ("race", "job", "player")},
        ),
    )
    return Newcomer(recruit, recruit)


def _read_rolls(text: str) -> list[int]:
    return [read_number(face) for face in re.split(r"[\s,;/]+", text) if face]
