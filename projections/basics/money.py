"""Money that is counted in its smallest coin, and shown in several."""

from collections.abc import Mapping
from typing import Any, Self

import attrs
from attrs import evolve

# What each coin is worth in the smallest.
Coins = Mapping[str, int]


MONEY_FIELDS = frozenset({"amounts", "paid", "received", "reward", "gift"})


class Money(int):
    """It counts as the number of its smallest coins, and reads as coins, the largest first."""

    coins: Coins

    def __new__(cls, amount: int, coins: Coins) -> Self:
        money = super().__new__(cls, amount)
        money.coins = coins
        return money

    def __getnewargs__(self) -> tuple[int, Coins]:
        return int(self), self.coins

    def __sub__(self, other: int) -> "Money":
        return Money(int(self) - int(other), self.coins)

    def __rsub__(self, other: int) -> "Money":
        return Money(int(other) - int(self), self.coins)

    def __neg__(self) -> "Money":
        return Money(-int(self), self.coins)

    def __str__(self) -> str:
        rest, parts = abs(self), []
        for coin, worth in sorted(self.coins.items(), key=lambda each: -each[1]):
            count, rest = divmod(rest, worth)
            parts += [f"{count:,} {coin}"] * bool(count)
        return "-" * (self < 0) + (" ".join(parts) or f"0 {coin}")

    def __format__(self, how: str) -> str:
        return "+" * (how.startswith("+") and self >= 0) + str(self)


def in_coins(amounts: Mapping[str, int], purses: Mapping[str, Coins]) -> dict[str, int]:
    """The purses are the coins of each counter that has any."""
    return {unit: Money(amount, purses[unit]) if unit in purses else amount for unit, amount in amounts.items()}


def told_in_coins(record: Any, purses: Mapping[str, Coins]) -> Any:
    """An event with its money made to read as coins. It holds that by counter, or beside a field called `money`."""
    changes: dict[str, Any] = {}
    for name in MONEY_FIELDS.intersection(attrs.fields_dict(type(record)) if attrs.has(type(record)) else ()):
        if isinstance(value := getattr(record, name), int):
            changes[name] = in_coins({record.money: value}, purses)[record.money]
        else:
            changes[name] = (in_coins if isinstance(value, Mapping) else told_in_coins)(value, purses)
    return evolve(record, **changes) if changes else record
