"""The gear and abilities that a cadet's classes allow, and what goes when a class is lost."""

from copy import copy

from ledger.events import Event
from ledger.events.holdings import Bought, Equipped
from projections.basics.violations import Violation, Violations
from projections.basics.wording import listed
from projections.engine.registry import Subject
from projections.games.academy.cadet import Cadet
from projections.games.academy.commands import Retrain
from projections.games.academy.definitions import Ability, Item
from projections.games.academy.vocabulary import TIERED_KINDS
from projections.mechanics.belongings import take_off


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


def must_keep_abilities(before: Cadet, after: Cadet) -> Violations:
    for learned in after.learned:
        ability = after.setting.find(Ability, learned.name)
        if ability and ability.class_name:
            had, has = (each.build.levels_in(ability.class_name) for each in (before, after))
            if has < ability.class_level <= had:
                yield Violation(
                    "class-eligibility",
                    f"{before.name} knows {ability.name}, which needs {ability.class_name} {ability.class_level}.",
                    ("Give it up first: ", Retrain(before.name, abilities=[ability.name])),
                )


def gear_lost(before: Cadet, after: Cadet) -> list[str]:
    """The equipped items that the cadet's classes no longer allow. Those worn by a ruling stay on."""
    worn = [each.name for each in before.equipped.values()]
    return [name for name in worn if any(must_be_permitted(after, name)) and not any(must_be_permitted(before, name))]


def put_gear_away(before: Cadet, after: Cadet) -> None:
    for name in gear_lost(before, after):
        take_off(after, name)


def notices_of_lost_gear(cadet: Cadet, event: Event) -> list[str]:
    lost = gear_lost(cadet, copy(cadet).enact(event))
    return [f"{cadet.name} may no longer use {listed(lost)}, so that is unequipped."] if lost else []


SUBJECT = Subject(checks=[_can_take_up])
