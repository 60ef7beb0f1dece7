"""Checks of a paper sheet against the ledger."""

from collections.abc import Mapping

from attrs import field, frozen

from ledger.events import Event, event


@event("sheet-checked")
@frozen
class SheetChecked(Event):
    """What the paper said, by field. Once this entry had taken effect, the ledger said the same."""

    numbers: Mapping[str, int]
    # It is the sheet as the entry's game session ended, without any later session of the same day.
    at_session_end: bool = field(default=False, kw_only=True)


@event("sheet-adjusted")
@frozen
class SheetAdjusted(SheetChecked):
    """A check that agreed only by adding these amounts to the character's counters."""

    amounts: Mapping[str, int]
