"""A table of characters to add, whose columns are the game's stats and counters."""

import re
from functools import partial

from attrs import evolve

from cli.invocation.options import given, whole
from cli.readers.class_levels import read_class_levels
from cli.readers.rosters import Choices, Newcomer, Roster, read_yes
from cli.readers.shapes import Shape
from cli.readers.tables import Row
from projections.basics import limits
from projections.basics.names import key_of
from projections.basics.numbers import read_number
from projections.games.own.character import OwnGame
from projections.games.own.joining import AddCharacter

USUAL_STATS = (
    "str, strength",
    "dex, dexterity",
    "con, constitution",
    "int, intelligence, intellect",
    "wis, wisdom",
    "cha, charisma",
    "agi, agility",
)


def _units(game: OwnGame) -> list[str]:
    return list(dict.fromkeys([*game.book.counters, *game.coins]))


def _origin_columns(game: OwnGame) -> list[str]:
    """One for each kind, and one for any."""
    kinds = [key_of(each.get("kind", "origin")) for each in game.definitions.get("origin", ())]
    return [*dict.fromkeys([*kinds, "origin"])] if kinds else []


def roster(game: OwnGame) -> Roster:
    stats = list(game.book.stats)
    usual = {stat: names for stat in stats for names in USUAL_STATS if stat.lower() in names.split(", ")}
    shape = Shape(
        contents=f"characters of {game.title}",
        is_roster=True,
        required=("name", *stats),
        optional=("level", "player", "npc", *["classes"] * ("class" in game.definitions), *_origin_columns(game)),
        # With no stats, only these tell a roster from a table of awards.
        telling=stats or ("name", "level"),
        amounts=[unit.lower() for unit in _units(game)],
        money=next((each.key for each in game.counters if each.name == game.money), None),
        coins={coin.lower(): worth for coin, worth in game.coins.items()},
        texts=("player",),
        synonyms={"classes": "class", "name": f"{game.noun}, {game.noun} name", **usual},
    )
    return Roster(shape, partial(_character, game))


def _character(game: OwnGame, row: Row, choices: Choices) -> Newcomer:
    stats = [(stat, row.required(stat, read_number)) for stat in game.book.stats]
    counters = [(unit, amount) for unit in _units(game) if (amount := row.amount(unit.lower(), least=0)) is not None]
    joiner = AddCharacter(
        name=row.required("name", limits.checked_name),
        numbers=(*stats, *counters),
        **given(
            level=row.optional("level", whole(1, limits.LEVEL)),
            player=row.optional("player", limits.checked_name),
            npc=row.optional("npc", read_yes),
            classes=row.optional("classes", _read_classes),
            origins=tuple(name for column in _origin_columns(game) for name in row.optional(column, _read_names) or ())
            or None,
        ),
    )
    joiner = (
        evolve(joiner, level=max(joiner.level, len(joiner.classes))) if row.optional("level", str) is None else joiner
    )
    return Newcomer(joiner, evolve(joiner, game=game.system))


def _read_names(text: str) -> list[str]:
    return [limits.checked_name(part) for part in re.split("[;,/\n]", text) if part.strip()]


def _read_classes(text: str) -> tuple[str, ...]:
    return tuple(name for name, levels in read_class_levels(text) for _ in range(levels))
