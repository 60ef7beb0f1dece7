"""Points that are lost and regained. What is stored is the loss, so a change of maximum carries through."""

from collections.abc import Mapping

Losses = Mapping[str, int]


def remaining(losses: Losses, pool: str, maximum: int) -> int:
    return max(0, maximum - losses.get(pool, 0))


def drained(losses: Losses, pool: str, maximum: int, amount: int) -> Losses:
    """It stops at 0, and the excess is discarded."""
    return {**losses, pool: losses.get(pool, 0) + min(amount, remaining(losses, pool, maximum))}


def restored(losses: Losses, pool: str, maximum: int, amount: int) -> Losses:
    """It counts up from what the sheet shows, even if an effect has put the maximum below the loss."""
    return {**losses, pool: max(0, min(losses.get(pool, 0), maximum) - amount)} if amount else losses
