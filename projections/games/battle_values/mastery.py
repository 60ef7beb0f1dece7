"""A fighter's bonuses with one type of weapon."""

from ledger.errors import InputError
from projections.characters import status
from projections.games.battle_values.definitions import Weapon
from projections.games.battle_values.events import MasterySet
from projections.games.battle_values.fighter import RULES, Fighter
from projections.games.battle_values.values import Mastery
from projections.rules.findings import Breaches
from projections.words.names import key_of, match, suggestion
from projections.words.sentences import tell


def set_mastery(fighter: Fighter, weapon_type: str, attack: int | None, damage: int | None) -> MasterySet:
    """A bonus that is not given stays as it was."""
    if attack is None and damage is None:
        raise InputError("Give the mastery's --attack N, --damage N, or both.")
    old = fighter.build.masteries.get(key_of(weapon_type), Mastery(weapon_type, 0, 0, 0))
    return MasterySet(
        match(weapon_type, _weapon_types(fighter)) or old.weapon_type,
        old.attack if attack is None else attack,
        old.damage if damage is None else damage,
    )


def doubts_about(fighter: Fighter, event: MasterySet) -> list[str]:
    types = _weapon_types(fighter)
    if event.weapon_type in types:
        return []
    return [f'No weapon in the catalog has the type "{event.weapon_type}".{suggestion(event.weapon_type, types)}']


def _weapon_types(fighter: Fighter) -> list[str]:
    return [weapon.type for weapon in fighter.setting.all(Weapon)]


@RULES.check
def _is_active(fighter: Fighter, event: MasterySet) -> Breaches:
    return status.must_be_active(fighter)


@RULES.apply
def _set_mastery(fighter: Fighter, event: MasterySet, seq: int) -> None:
    mastery = {key_of(event.weapon_type): Mastery(event.weapon_type, event.attack, event.damage, seq)}
    fighter.build = fighter.build._replace(masteries={**fighter.build.masteries, **mastery})


@tell.register
def _mastery_set(event: MasterySet) -> str:
    return f"set {event.weapon_type} mastery to attack {event.attack:+}, damage {event.damage:+}"
