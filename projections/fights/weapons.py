"""Which weapon an attack is made with."""

from collections.abc import Sequence
from typing import TypeVar, cast

from ledger.errors import InputError
from projections.basics.advice import Input, unfilled
from projections.basics.names import match, quoted
from projections.basics.violations import Violations
from projections.basics.wording import listed
from projections.engine.character import Character
from projections.fights.commands import Hit
from projections.mechanics.belongings import defined, known_item
from projections.mechanics.definitions import Goods
from projections.mechanics.equipment import Equip, must_have_equipped

W = TypeVar("W", bound=Goods)
UNARMED = "unarmed"


def weapon_meant(attacker: Character, equipped: Sequence[W], name: str | None) -> W | None:
    """None for bare hands. That one which is named is not equipped is for the rules to say."""
    if name is None:
        if len(equipped) > 1:
            names = listed([*(quoted(weapon.name) for weapon in equipped), UNARMED], "or")
            raise InputError(
                f"{attacker.name} has more than one weapon equipped. Give ", Input(Hit, "weapon"), f" {names}."
            )
        return next(iter(equipped), None)
    if match(name, [UNARMED]):
        return None
    weapon = defined(attacker, name := known_item(attacker, name))
    if not getattr(weapon, "is_weapon", False):
        raise InputError(
            f"{name} is not a weapon in the catalog. Attack without it, and add ",
            Input(Hit, "bonus", unfilled("N")),
            ".",
        )
    return cast(W, weapon)


def must_wield(attacker: Character, weapon: str) -> Violations:
    return must_have_equipped(attacker, weapon, ("Equip it first: ", Equip(attacker.name, weapon)))
