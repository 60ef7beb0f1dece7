"""Fights in Battle Values: rounds, in order of initiative."""

from ledger.errors import InputError
from projections.basics.advice import Help, Input, see
from projections.engine.situation import Situation
from projections.fights.commands import Hit
from projections.fights.fighting import Fighting
from projections.fights.rounds import Rounds
from projections.games.battle_values.commands import FighterHit, Wield
from projections.games.battle_values.definitions import POOLS, FoeKind
from projections.games.battle_values.fighter import Fighter
from projections.games.battle_values.loadout import Loadout
from projections.games.battle_values.strikes import Rolls, strike_action
from projections.mechanics.acts import Action, using
from projections.mechanics.verbs import own_choices


def _hit(situation: Situation, fighter: Fighter, target: Fighter, hit: Hit) -> Action:
    if hit.weapon:
        raise InputError(Input(Hit, "weapon"), " does not apply to Battle Values.", *see(Help(Wield)))
    chosen = own_choices(hit.choices, FighterHit)
    rolls = Rolls(hit.d20, chosen.damage_roll, chosen.armor_roll)
    return strike_action(situation, fighter, target, rolls, chosen.techs, hit.bonus)


def _defenses(fighter: Fighter) -> dict[str, int]:
    loadout = Loadout(fighter, fighter.card)
    return {"evade": loadout["evasiveness"], **({"armor": loadout.armor_points} if loadout.armor else {})}


FIGHTING = Fighting(
    foe_table=FoeKind,
    order=lambda: Rounds(lambda fighter: Loadout(fighter, fighter.card)["initiative"]),
    actions={"hit": _hit, "use": using},
    hit_choices=FighterHit,
    hit_dice=("damage_roll", "armor_roll"),
    pools=lambda fighter: [pool for pool in POOLS if fighter.values.has(pool)],
    defenses=_defenses,
)
