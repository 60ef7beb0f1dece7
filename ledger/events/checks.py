"""Checks of a paper sheet against the ledger."""

from collections.abc import Mapping

from attrs import field, frozen

from ledger.events import Event, event


@event("sheet-checked")
@frozen
class SheetChecked(Event):
    """What the paper said, by field. Once this entry had taken effect, the ledger said the same."""

    numbers: Mapping[str, int]
    # The paper shows the end of the entry's session, so later sessions of that day are left out.
    at_session_end: bool = field(default=False, kw_only=True)


@event("sheet-adjusted")
@frozen
class SheetAdjusted(SheetChecked):
    """A check that agreed only by adding these amounts to the character's counters."""

    amounts: Mapping[str, int]
