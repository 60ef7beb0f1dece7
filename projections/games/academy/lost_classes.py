"""What goes with a class: the gear that only it allowed, and the abilities that need it."""

from copy import copy

from ledger.events import Event
from projections.basics.violations import Violation, Violations
from projections.basics.wording import listed
from projections.games.academy.armory import must_be_permitted
from projections.games.academy.cadet import Cadet
from projections.games.academy.commands import Retrain
from projections.games.academy.definitions import Ability
from projections.mechanics.belongings import take_off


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
    """What a ruling let the cadet wear stays on."""
    worn = [each.name for each in before.equipped.values()]
    return [name for name in worn if any(must_be_permitted(after, name)) and not any(must_be_permitted(before, name))]


def put_gear_away(before: Cadet, after: Cadet) -> None:
    for name in gear_lost(before, after):
        take_off(after, name)


def news_of_gear(cadet: Cadet, event: Event) -> list[str]:
    lost = gear_lost(cadet, copy(cadet).enact(event))
    return [f"{cadet.name} may no longer use {listed(lost)}, so that is unequipped."] if lost else []
