"""Amounts that a GM names by their unit: 600 XP, 40 gold, 4 HP."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from ledger.errors import InputError, Words
from projections.basics import limits
from projections.basics.advice import Amount, joined, unfilled
from projections.basics.coins import read_amounts
from projections.basics.names import key_of, nearest
from projections.basics.wording import one
from projections.engine.character import Character
from projections.engine.game import Game

Amounts = Mapping[str, int]
# The key of a number that was given alone.
NO_UNIT = ""


def in_own_units(
    character: Character, amounts: Amounts, units: Sequence[str], usual: str | None = None
) -> dict[str, int]:
    """An amount with no unit is in the usual one, unless that is money of several coins."""
    if usual and usual in units and not (usual == character.game.money and character.game.coins):
        amounts = _in_unit(amounts, usual)
    return in_units_of(
        f"{character.name}, {one(character.role.noun)}",
        in_smallest(amounts, character.game),
        with_coins(units, character.game),
    )


def with_coins(units: Sequence[str], game: Game[Any]) -> Sequence[str]:
    """All that can be typed."""
    return [*dict.fromkeys([*units, *game.coins])] if game.coins and game.money in units else units


def in_smallest(amounts: Amounts, game: Game[Any]) -> Amounts:
    """Coins are added up as the game's money."""
    if not game.coins:
        return amounts
    worth = {_key(coin): each for coin, each in game.coins.items()}
    coins = [
        limits.checked_number(amount, "amount") * worth[_key(unit)]
        for unit, amount in amounts.items()
        if _key(unit) in worth
    ]
    if not (coins and game.money):
        return amounts
    return {unit: amount for unit, amount in amounts.items() if _key(unit) not in worth} | {
        _key(game.money): sum(coins)
    }


def _in_unit(amounts: Amounts, unit: str) -> Amounts:
    return {key or _key(unit): amount for key, amount in amounts.items()}


def in_units_of(whom: str, amounts: Amounts, units: Sequence[str], least: int = 0) -> dict[str, int]:
    """Under the names that the game gives them, in its order."""
    if NO_UNIT in amounts and units[1:]:
        choices = joined([(Amount(_key(unit), amounts[NO_UNIT]),) for unit in units], ", ")
        raise InputError("Say of what: ", *choices, ".")
    amounts = _in_unit(amounts, units[0]) if units and NO_UNIT in amounts else amounts
    given = {_key(unit): limits.checked_number(amount, "amount", least) for unit, amount in amounts.items()}
    by_key = _by_key(tuple(units))
    if not units:
        raise InputError(f"That does not apply to {whom}.")
    if not given:
        raise InputError("Give an amount: ", *_choices(units), ".")
    for key in given.keys() - by_key.keys():
        near = nearest(key, by_key)
        advice = ("Did you mean ", Amount(near), "?") if near else ("Give ", *_choices(units), ".")
        raise InputError(Amount(key), f" does not apply to {whom}. ", *advice)
    return {unit: given[key] for key, unit in by_key.items() if key in given}


@lru_cache(maxsize=256)
def _by_key(units: tuple[str, ...]) -> Mapping[str, str]:
    return {_key(unit): unit for unit in units}


@lru_cache(maxsize=256)
def _key(unit: str) -> str:
    return key_of(unit).replace("-", "_").replace(" ", "_")


def _choices(units: Sequence[str]) -> Words:
    return joined([(Amount(_key(unit), unfilled("N")),) for unit in units], ", ")


def by_unit_key(amounts: Amounts) -> dict[str, int]:
    return {_key(unit): amount for unit, amount in amounts.items()}


def amounts_in_text(text: str, game: Game[Any]) -> dict[str, int]:
    return read_amounts(text, [each.name for each in game.counters], game.coins, game.money)


def price_of(written: int | str, game: Game[Any]) -> int:
    """A bare number counts the smallest coin."""
    if not isinstance(written, str):
        return limits.checked_number(written, "price", 0)
    if [*(amounts := amounts_in_text(written, game))] != [game.money]:
        raise InputError(f'"{written}" is not money in {game.title}.')
    return amounts[game.money or ""]
