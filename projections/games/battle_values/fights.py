"""Fights in Battle Values: rounds, in order of initiative."""

from collections.abc import Sequence
from typing import cast

from projections.engine.situation import Situation
from projections.fights.commands import Hit
from projections.fights.fighting import Combatant, Fighting, Order
from projections.games.battle_values.commands import FighterHit
from projections.games.battle_values.definitions import POOLS, FoeKind
from projections.games.battle_values.fighter import Fighter
from projections.games.battle_values.loadout import Loadout
from projections.games.battle_values.strikes import Rolls, striking
from projections.mechanics.acts import Action, using
from projections.mechanics.verbs import own_choices


class Rounds(Order):
    """One who is down keeps their place in the round, in case they are healed before it comes."""

    heading = "initiative"
    round = 0
    _waiting: tuple[Combatant, ...] = ()

    def _begin_round(self, combatants: Sequence[Combatant]) -> None:
        self.round += 1
        self._waiting = tuple(sorted(combatants, key=lambda each: (-self.figure(each), each.is_against)))

    def move_on(self, combatants: Sequence[Combatant]) -> Combatant:
        while not (self._waiting and self._waiting[0].can_act and self._waiting[0] in combatants):
            if self._waiting:
                self._waiting = self._waiting[1:]
            else:
                self._begin_round(combatants)
        return self._waiting[0]

    def end_turn(self, combatant: Combatant, combatants: Sequence[Combatant], cost: int | None) -> None:
        if combatant not in self._waiting:
            self._begin_round(combatants)
        self._waiting = tuple(each for each in self._waiting if each is not combatant)

    def drop(self, combatant: Combatant) -> None:
        """They are skipped when their place comes."""

    def figure(self, combatant: Combatant) -> int:
        fighter = cast(Fighter, combatant.character)
        return Loadout(fighter, fighter.card)["initiative"]


def _hit(situation: Situation, fighter: Fighter, target: Fighter, hit: Hit) -> Action:
    chosen = own_choices(hit.choices, FighterHit)
    rolls = Rolls(hit.d20, chosen.damage_roll, chosen.armor_roll)
    return striking(situation, fighter, target, rolls, chosen.techs, hit.bonus)


def _defenses(fighter: Fighter) -> dict[str, int]:
    loadout = Loadout(fighter, fighter.card)
    return {"evade": loadout["evasiveness"], **({"armor": loadout.armor_points} if loadout.armor else {})}


FIGHTING = Fighting(
    foe_table=FoeKind,
    order=Rounds,
    actions={"hit": _hit, "use": using},
    hit_choices=FighterHit,
    hit_dice=("damage_roll", "armor_roll"),
    pools=lambda fighter: [pool for pool in POOLS if fighter.values.has(pool)],
    defenses=_defenses,
)
