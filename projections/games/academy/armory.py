"""Which gear a cadet's classes allow."""

from ledger.events.holdings import Bought, Equipped
from projections.basics.violations import Violation, Violations
from projections.engine.registry import Subject
from projections.games.academy.cadet import Cadet
from projections.games.academy.definitions import Item
from projections.games.academy.vocabulary import TIERED_KINDS


def _can_take_up(cadet: Cadet, event: Bought | Equipped) -> Violations:
    return must_be_permitted(cadet, event.item)


def must_be_permitted(cadet: Cadet, name: str) -> Violations:
    item = cadet.setting.find(Item, name)
    if item and item.kind in TIERED_KINDS:
        allowed = max((each.permissions.get(item.kind, 0) for each in cadet.values.classes), default=0)
        if item.tier > allowed:
            most = f"tier {allowed}" if allowed else "none of that kind"
            yield Violation(
                "gear-permission",
                f"{item.name} is tier {item.tier} {item.kind}, and {cadet.name}'s classes allow {most}.",
            )


SUBJECT = Subject(
    checks=[_can_take_up],
)
