"""The kinds of table that a campaign can import, which follow from its games."""

import re
from collections.abc import Sequence
from typing import Any

from attrs import evolve

from cli.readers.header_words import says
from cli.readers.headers import ANY_COLUMN, IGNORE, column_as
from cli.readers.rosters import Roster
from cli.readers.shapes import AWARDS, GRID, LOOT, Shape
from cli.readers.tables import TableReader
from cli.readers.unread_columns import is_number
from cli.terminal.spelling import option_text
from ledger.errors import InputError
from projections.application.tables.loot import MONEY
from projections.basics.advice import Blank
from projections.basics.names import pick
from projections.engine.directory import Directory
from projections.engine.game import Game
from projections.engine.streams import system_of

WORTH = re.compile("value|worth|price|cost|each")
LOOT_LIST = Shape(
    contents=LOOT,
    required=("name", "item"),
    optional=("quantity",),
    telling=("item",),
    synonyms={"item": "item name, items, loot, treasure", "quantity": "qty, count"},
    stand_ins={"name": "holder, owner, held by, carried by, recipient, to, player", "quantity": "amount, number"},
)


def _counters_of(games: Sequence[Game[Any]]) -> list[str]:
    return list(
        dict.fromkeys(unit.lower() for game in games for unit in (*(each.name for each in game.counters), *game.coins))
    )


def shapes_of(games: Sequence[Game[Any]], rosters: Sequence[Roster], directory: Directory) -> list[Shape]:
    counters = _counters_of(games)
    synonyms = {name: ",".join(roster.shape.synonyms.get(name, "") for roster in rosters) for name in counters}
    names = {"name": ",".join(roster.shape.synonyms.get("name", "") for roster in rosters)}
    by_player = {"name": "player, played by, player name"}
    systems = set(map(system_of, directory.listings))
    played = [game for game in games if game.system in systems] or games
    awards = Shape(
        contents=AWARDS,
        required=("name",),
        telling=counters,
        amounts=counters,
        coins=next(({coin.lower(): worth for coin, worth in game.coins.items()} for game in played if game.coins), {}),
        money=next((each.key for game in played for each in game.counters if each.name == game.money), None),
        unplayed=[each for each in counters if each not in _counters_of(played)],
        synonyms=synonyms | names,
        stand_ins=by_player | _gp_among(_counters_of(played)),
    )
    loot = evolve(LOOT_LIST, synonyms={**LOOT_LIST.synonyms, **names})
    own = [
        evolve(shape, synonyms={**shape.synonyms, **names}, stand_ins={**shape.stand_ins, **_gp_among(shape.amounts)})
        for shape in (roster.shape for roster in rosters)
    ]
    return [*own, awards, loot, Shape(contents=GRID)]


def _gp_among(counters: Sequence[str]) -> dict[str, str]:
    return {"gold": "gp, gold pieces"} if "gold" in counters and "gp" not in counters else {}


def grid_amount(wanted: str | None, games: Sequence[Game[Any]]) -> str:
    counters = _counters_of(games)
    if wanted:
        return pick(wanted, counters, "amount")
    return counters[0] if counters and "xp" not in counters else "xp"


def require_one_kind(table: TableReader) -> None:
    """Refuses a table that could be loot or awards: money beside an item may be a gain, or the item's price."""
    layout = table.layout
    if layout.shape.contents == LOOT:
        _require_no_coins(table)
    if layout.shape.contents != AWARDS:
        return
    amounts = [table.header[each] for name in layout.shape.amounts for each in layout.fields.get(name, ())]
    if not amounts:
        raise InputError("This table of awards has no column of amounts. Add one, or give ", ANY_COLUMN, ".")
    loot = {LOOT_LIST.field_of.get(LOOT_LIST.heading(header).name): header for header in table.unknown_headers}
    if "item" in loot and "quantity" in loot:
        raise InputError(
            "It could be a list of loot or a table of awards. For the loot, give ",
            option_text("column", dict.fromkeys(amounts, IGNORE)),
            ". For the awards, give ",
            column_as(loot["item"], IGNORE),
            ". Import it once each way for both.",
        )


def _require_no_coins(table: TableReader) -> None:
    for header in table.unknown_headers:
        is_coins = says(header, MONEY) and not says(header, WORTH)
        if is_coins and any(is_number(row.cells[table.header.index(header)]) for row in table.rows):
            raise InputError(
                f'The column "{header}" could be what the loot is worth, or money that was found. For the loot, give ',
                column_as(header, IGNORE),
                ". For the money, give ",
                option_text("column", {header: Blank("AMOUNT"), table.header[table.layout.fields["item"][0]]: IGNORE}),
                ". Import it once each way for both.",
            )
