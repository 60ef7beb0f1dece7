"""A fighter's bonuses with one type of weapon."""

from ledger.advice import Blank, Option, Step
from ledger.errors import InputError
from projections.basics import limits
from projections.basics.names import key_of, match, suggestion
from projections.basics.violations import Violations
from projections.engine.deeds import Deed, deed
from projections.engine.draft import Draft
from projections.engine.sentences import step_of, tell
from projections.games.battle_values.definitions import Weapon
from projections.games.battle_values.events import MasterySet
from projections.games.battle_values.fighter import RULES, Fighter, fighter_called
from projections.games.battle_values.values import Mastery
from projections.mechanics.status import must_be_active


def set_mastery(
    draft: Draft, name: str, weapon_type: str, attack: int | None = None, damage: int | None = None
) -> list[Deed]:
    """A bonus that is not given stays as it was."""
    fighter = fighter_called(draft, name)
    if attack is None and damage is None:
        raise InputError(
            "Give the mastery's ", Option("attack", Blank("N")), ", ", Option("damage", Blank("N")), ", or both."
        )
    types = [weapon.type for weapon in fighter.setting.all(Weapon)]
    old = fighter.build.masteries.get(key_of(weapon_type), Mastery(limits.checked_name(weapon_type), 0, 0, 0))
    if not (known := match(weapon_type, types)):
        draft.notices.append(
            f'No weapon in the catalog has the type "{old.weapon_type}".{suggestion(weapon_type, types)}'
        )
    event = MasterySet(
        known or old.weapon_type,
        old.attack if attack is None else limits.checked_number(attack, "bonus"),
        old.damage if damage is None else limits.checked_number(damage, "bonus"),
    )
    return [deed(fighter.stream, event)]


@RULES.check
def _is_active(fighter: Fighter, event: MasterySet) -> Violations:
    return must_be_active(fighter)


@RULES.apply
def _set_mastery(fighter: Fighter, event: MasterySet, seq: int) -> None:
    mastery = {key_of(event.weapon_type): Mastery(event.weapon_type, event.attack, event.damage, seq)}
    fighter.build = fighter.build._replace(masteries={**fighter.build.masteries, **mastery})


@tell.register
def _mastery_set(event: MasterySet) -> str:
    return f"set {event.weapon_type} mastery to attack {event.attack:+}, damage {event.damage:+}"


@step_of.register
def _step(event: MasterySet) -> Step:
    return Step("fighter mastery", event.weapon_type, attack=event.attack, damage=event.damage)
