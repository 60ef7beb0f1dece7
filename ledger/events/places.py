"""Where a character of any game goes."""

from attrs import frozen

from ledger.events import Arrival, Departure, Movement, event


@event("deployed")
@frozen
class Deployed(Departure):
    operation: str


@event("arrived")
@frozen
class Arrived(Arrival):
    site: str
    stopover: bool = False


@event("returned")
@frozen
class Returned(Movement):
    # The operation closed and this NPC did not come home with the party, so nothing is said of a return.
    is_unsaid: bool = False

    @property
    def is_implied(self) -> bool:
        return self.is_unsaid
