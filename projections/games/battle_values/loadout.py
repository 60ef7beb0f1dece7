"""The numbers on a battle card: a fighter's values with one weapon and one armor."""

from collections.abc import Sequence

from projections.basics.dice import Dice
from projections.basics.names import key_of
from projections.basics.terms import Term, total
from projections.games.battle_values.definitions import RESISTANCE_MARGIN, TABLE_FOR, Armor, Tech, Weapon
from projections.games.battle_values.fighter import Card, Fighter
from projections.mechanics.pools import remaining


class Loadout:
    """With no card, these are the fighter's own values."""

    def __init__(self, fighter: Fighter, card: Card | None, used: Sequence[Tech] = ()) -> None:
        self._values = fighter.values
        self._used = used
        self._conceals = fighter.conceals
        self.weapon = fighter.setting.find(Weapon, card and card.weapon)
        self.armor = fighter.setting.find(Armor, card and card.armor)
        self.weapon_type = self.weapon.type if self.weapon else None
        self.armor_points = remaining(fighter.wear, key_of(self.armor.name), self.armor.points) if self.armor else 0

    def terms(self, key: str) -> list[Term]:
        terms = self._values.table_terms(TABLE_FOR[key], self.weapon_type, self._used)
        if key == "attack" and self.weapon and self.weapon.attack and not self._conceals(self.weapon.name):
            terms.append(Term(self.weapon.name, self.weapon.attack))
        armor = self.armor
        if armor and key in armor.penalties and not (self._can_bear(armor) or self._conceals(armor.name)):
            terms.append(Term(f"{armor.name} penalty", armor.penalties[key]))
        return terms

    def __getitem__(self, key: str) -> int:
        return total(self.terms(key))

    def _can_bear(self, armor: Armor) -> bool:
        """Whether the armor's penalties are lifted. If it has no `needs`, they never are."""
        return bool(armor.needs) and all(self._values[key] >= score for key, score in armor.needs.items())

    @property
    def damage(self) -> Dice:
        return (Dice.read(self.weapon.damage) if self.weapon else self._values.bare_damage).raised(self["damage"])

    @property
    def critical_from(self) -> int:
        return self._values.critical_from(self.weapon_type, self._used)

    def rating(self, kind: str = "rating") -> int:
        """The armor's rating, MAR or SAR, as wear has left it."""
        if not self.armor or not self.armor_points:
            return 0
        whole: int = getattr(self.armor, kind)
        return whole // 2 if self.armor_points * 4 <= self.armor.points else whole

    def resistance_bands(self, against: str) -> tuple[int, int]:
        """The highest d20 that the armor absorbs, and the highest that is resisted."""
        absorbs = self.rating("MAR" if against == "magic" else "SAR")
        margin = self._values.setting[RESISTANCE_MARGIN]
        return absorbs, absorbs + max(0, self[f"{against}_resistance"] + margin)

    @property
    def weight_limit(self) -> int:
        return 2 * self._values["PS"]

    @property
    def is_too_heavy(self) -> bool:
        return self.weapon is not None and self.weapon.weight > self.weight_limit
