"""The kinds of table that a campaign can import, which follow from its games."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from cli.readers.headers import ANY_COLUMN, IGNORE, column_as
from cli.readers.rosters import Roster
from cli.readers.shapes import AWARDS, GRID, LOOT, Shape, plain
from cli.readers.tables import TableReader
from ledger.advice import Option
from ledger.errors import InputError
from projections.games.game import Game
from projections.words.names import pick

LOOT_LIST = Shape(
    contents=LOOT,
    required=("name", "item"),
    optional=("quantity",),
    telling=("item",),
    synonyms={"item": "item name, items, loot, treasure", "quantity": "qty, count"},
    stand_ins={"name": "holder, owner, held by, carried by, recipient, to, player", "quantity": "amount, number"},
)


def _counters_of(games: Sequence[Game[Any]]) -> list[str]:
    return list(dict.fromkeys(counter.key for game in games for counter in game.counters))


def shapes_of(games: Sequence[Game[Any]], rosters: Sequence[Roster]) -> list[Shape]:
    counters = _counters_of(games)
    synonyms = {name: ",".join(roster.shape.synonyms.get(name, "") for roster in rosters) for name in counters}
    names = {"name": ",".join(roster.shape.synonyms.get("name", "") for roster in rosters)}
    by_player = {"name": "player, played by, player name"}
    awards = Shape(
        contents=AWARDS,
        required=("name",),
        telling=counters,
        amounts=counters,
        synonyms=synonyms | names,
        stand_ins=by_player,
    )
    loot = evolve(LOOT_LIST, synonyms={**LOOT_LIST.synonyms, **names})
    own = [evolve(roster.shape, synonyms={**roster.shape.synonyms, **names}) for roster in rosters]
    return [*own, awards, loot, Shape(contents=GRID)]


def grid_amount(wanted: str | None, games: Sequence[Game[Any]]) -> str:
    counters = _counters_of(games)
    if wanted:
        return pick(wanted, counters, "amount")
    return counters[0] if counters and "xp" not in counters else "xp"


def require_one_kind(table: TableReader) -> None:
    """Money beside an item and its quantity may be what the item is worth, or what was paid for it."""
    layout = table.layout
    if layout.shape.contents != AWARDS:
        return
    amounts = [table.header[each] for name in layout.shape.amounts for each in layout.fields.get(name, ())]
    if not amounts:
        raise InputError("This table of awards has no column of amounts. Add one, or give ", ANY_COLUMN, ".")
    loot = {LOOT_LIST.field_of.get(plain(header)): header for header in table.unknown_headers}
    if "item" in loot and "quantity" in loot:
        raise InputError(
            "It could be a list of loot or a table of awards. For the loot, give ",
            Option("column", dict.fromkeys(amounts, IGNORE)),
            ". For the awards, give ",
            column_as(loot["item"], IGNORE),
            ". Import it once each way for both.",
        )
