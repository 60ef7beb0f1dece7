"""What can happen to a keeper, beyond what can happen to anyone."""

from attrs import frozen

from ledger.events import Debut, Event, event


@event("keeper-hired")
@frozen
class KeeperHired(Debut):
    name: str
    wits: int
    npc: bool = False


@event("lamp-lit")
@frozen
class LampLit(Event):
    # What it cost then, which a later house rule must not change.
    oil: int
