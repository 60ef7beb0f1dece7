"""A table of characters to add, whose columns are the game's stats and counters."""

from functools import partial

from attrs import evolve

from cli.invocation.options import given, whole
from cli.readers.rosters import Choices, Newcomer, Roster, read_yes
from cli.readers.shapes import Shape
from cli.readers.tables import Row
from projections.basics import limits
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


def roster(game: OwnGame) -> Roster:
    stats = list(game.book.stats)
    usual = {stat: names for stat in stats for names in USUAL_STATS if stat.lower() in names.split(", ")}
    shape = Shape(
        contents=f"characters of {game.title}",
        is_roster=True,
        required=("name", *stats),
        optional=("level", "player", "npc"),
        # With no stats, only these tell a roster from a table of awards.
        telling=stats or ("name", "level"),
        amounts=[counter.key for counter in game.counters],
        money=next((each.key for each in game.counters if each.name == game.money), None),
        texts=("player",),
        synonyms={"name": f"{game.noun}, {game.noun} name", **usual},
    )
    return Roster(shape, partial(_character, game))


def _character(game: OwnGame, row: Row, choices: Choices) -> Newcomer:
    stats = [(stat, row.required(stat, read_number)) for stat in game.book.stats]
    counters = [(each.name, amount) for each in game.counters if (amount := row.amount(each.key, least=0)) is not None]
    joiner = AddCharacter(
        name=row.required("name", limits.checked_name),
        numbers=(*stats, *counters),
        **given(
            level=row.optional("level", whole(1, limits.LEVEL)),
            player=row.optional("player", limits.checked_name),
            npc=row.optional("npc", read_yes),
        ),
    )
    return Newcomer(joiner, evolve(joiner, game=game.system))
