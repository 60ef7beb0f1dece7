"""A fighter's bonuses with one type of weapon."""

from ledger.errors import InputError
from projections.basics import limits
from projections.basics.advice import Command, Input, unfilled
from projections.basics.names import key_of, match, suggestion
from projections.basics.violations import Violations
from projections.engine.deeds import Decision, Notice, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.games.battle_values.commands import SetMastery
from projections.games.battle_values.definitions import Weapon
from projections.games.battle_values.events import MasterySet
from projections.games.battle_values.fighter import Fighter, fighter_called
from projections.games.battle_values.values import Mastery
from projections.mechanics.status import must_be_active


def set_mastery(situation: Situation, command: SetMastery) -> Decision:
    """A bonus that is not given stays as it was."""
    fighter = fighter_called(situation, command.character)
    if command.attack is None and command.damage is None:
        attack, damage = (Input(SetMastery, each, unfilled("N")) for each in ("attack", "damage"))
        raise InputError("Give the mastery's ", attack, ", ", damage, ", or both.")
    types = [weapon.type for weapon in fighter.setting.all(Weapon)]
    old = fighter.build.masteries.get(
        key_of(command.weapon_type), Mastery(limits.checked_name(command.weapon_type), 0, 0, 0)
    )
    if not (known := match(command.weapon_type, types)):
        yield Notice(
            f'No weapon in the catalog has the type "{old.weapon_type}".{suggestion(command.weapon_type, types)}'
        )
    event = MasterySet(
        known or old.weapon_type,
        old.attack if command.attack is None else limits.checked_number(command.attack, "bonus"),
        old.damage if command.damage is None else limits.checked_number(command.damage, "bonus"),
    )
    yield deed(fighter.stream, event)


def _is_active(fighter: Fighter, event: MasterySet) -> Violations:
    return must_be_active(fighter)


def _set_mastery(fighter: Fighter, event: MasterySet, seq: int) -> None:
    mastery = {key_of(event.weapon_type): Mastery(event.weapon_type, event.attack, event.damage, seq)}
    fighter.build = fighter.build._replace(masteries={**fighter.build.masteries, **mastery})


def _mastery_set(event: MasterySet) -> str:
    return f"set {event.weapon_type} mastery to attack {event.attack:+}, damage {event.damage:+}"


def _command(event: MasterySet, deed: Recalled) -> Command:
    return SetMastery(deed.name, event.weapon_type, event.attack, event.damage)


SUBJECT = Subject(
    events=[MasterySet],
    handlers=[set_mastery],
    checks=[_is_active],
    applies=[_set_mastery],
    sentences=[_mastery_set],
    commands=[_command],
)
