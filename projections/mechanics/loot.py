"""What a foe leaves: money, and items."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ledger.errors import InputError
from projections.basics import limits
from projections.basics.coins import amounts_written
from projections.basics.formulas import DICE
from projections.basics.names import match, nearest, suggestion
from projections.engine.game import Game
from projections.mechanics.amounts import amounts_in_text
from projections.mechanics.trade import COUNTED, NEAR


class Loot(NamedTuple):
    amounts: Counter[str]
    items: Counter[str]


def loot_in(texts: Iterable[str], game: Game[Any], catalog: Sequence[str]) -> Loot:
    """Reads texts that are each an item, a count and an item, or money. `catalog` has the names of the game's goods."""
    loot, units = Loot(Counter(), Counter()), [*game.coins, *(each.name for each in game.counters)]
    for text in texts:
        written = [] if match(text, catalog) else amounts_written(text)
        if written and all(match(unit, units) for unit, _ in written):
            loot.amounts.update(amounts_in_text(text, game))
            continue
        counted = None if match(text, catalog) else COUNTED.fullmatch(text)
        name, count = (counted["name"], int(counted["count"])) if counted else (text, 1)
        if len(written) == 1 and match(written[0][0], catalog) and written[0][1].denominator == 1:
            name, count = written[0][0], int(written[0][1])
        loot.items[match(name, catalog) or name] += count
    return loot


def require_plain_loot(texts: Sequence[str], game: Game[Any], catalog: Sequence[str]) -> None:
    """Refuses loot with dice, or with a name that looks like a typo. Other items need not be in the catalog."""
    limits.checked_number(len(texts), "number of things under loot", 0, limits.LOOT)
    for name, count in loot_in(texts, game, catalog).items.items():
        limits.checked_number(count, f"number of {name}", 1)
        if not match(name, catalog) and DICE.match(name):
            raise InputError(f'loot: "{name}" has dice, and loot is fixed. Write an amount, or roll and award it.')
        if not match(name, catalog) and (name[0].isdigit() or nearest(name, catalog, NEAR)):
            near = suggestion(
                name.lstrip("0123456789 "), [*catalog, *game.coins, *(each.name for each in game.counters)]
            )
            raise InputError(f'loot: "{name}" is neither an amount of money nor an item in the catalog.{near}')
