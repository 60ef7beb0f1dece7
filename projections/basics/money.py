"""Money that is counted in its smallest coin, and shown in several."""

from collections.abc import Mapping
from typing import Any, Self

import attrs
from attrs import evolve

# What each coin is worth in the smallest.
Coins = Mapping[str, int]


MONEY_FIELDS = frozenset({"amounts", "paid", "received", "reward", "gift"})


class Money(int):
    """An integer count of the smallest coin, which prints as coins, such as "3 gp 5 sp"."""

    coins: Coins

    def __new__(cls, amount: int, coins: Coins) -> Self:
        money = super().__new__(cls, amount)
        money.coins = coins
        return money

    def __getnewargs__(self) -> tuple[Any, ...]:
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
    """Turns the amounts that are money into `Money`. `purses` has the coins of each such counter."""
    return {unit: Money(amount, purses[unit]) if unit in purses else amount for unit, amount in amounts.items()}


def told_in_coins(record: Any, purses: Mapping[str, Coins]) -> Any:
    """A copy of an event with its money as `Money`.

    An event holds money in a mapping by counter, or as a number whose counter is in its `money` field.
    """
    changes: dict[str, Any] = {}
    for name in MONEY_FIELDS.intersection(attrs.fields_dict(type(record)) if attrs.has(type(record)) else ()):
        if isinstance(value := getattr(record, name), int):
            changes[name] = in_coins({record.money: value}, purses)[record.money]
        else:
            changes[name] = (in_coins if isinstance(value, Mapping) else told_in_coins)(value, purses)
    return evolve(record, **changes) if changes else record
