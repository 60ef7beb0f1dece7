"""Fights in a GM's own game: rounds by rolled initiative, and attacks by the file's formulas."""

import re
from typing import cast

from attrs import evolve, frozen

from ledger.errors import InputError
from ledger.events.holdings import ItemUsed
from projections.basics import limits
from projections.basics.advice import Command, Input
from projections.basics.dice import D20
from projections.basics.formulas import formula, symbol_of
from projections.basics.violations import Violations
from projections.basics.wording import added
from projections.engine.deeds import Part
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.fights.commands import Hit
from projections.fights.fighting import Fighting
from projections.fights.rounds import Rounds
from projections.fights.weapons import UNARMED, must_wield, weapon_meant
from projections.games.own.character import OwnCharacter
from projections.games.own.definitions import Attacking, Item, tables_of
from projections.games.own.events import BlowDealt
from projections.games.own.foes import Foe
from projections.games.own.rulebook import FightRules, attack_with
from projections.mechanics.acts import Action, attempts_of, carry_out, roll_for, using, with_catalog_effect
from projections.mechanics.belongings import ammunition_for
from projections.mechanics.figures import Reckoning
from projections.mechanics.pools import must_be_standing
from projections.mechanics.status import must_be_active
from projections.mechanics.verbs import Choices, own_choices

# The die in a formula, except where it is only tested for one face, as in d20 == 20.
COUNTED_DIE = re.compile(r"(?<![\w.])(?<!== )(?<!==)(d20|die)\b(?!\s*[=!]=)", re.IGNORECASE)


@frozen
class OwnHit(Choices):
    # What the damage dice showed, without bonuses.
    roll: int | None = None


def _hit(situation: Situation, attacker: OwnCharacter, target: OwnCharacter, hit: Hit) -> Action:
    weapon = weapon_meant(attacker, weapons_of(attacker), hit.weapon)
    attack = attack_with(attacker.book.fight or FightRules(), attacker.kind if isinstance(attacker, Foe) else weapon)
    if not (attack.damage or attack.effect):
        raise InputError(f"{attacker.name} has no weapon, and {attacker.book.name} gives no damage for a hit without.")
    replaced, dice = situation.previous(BlowDealt), [] if hit.d20 is None else [hit.d20]
    given = own_choices(hit.choices, OwnHit).roll
    if dice and given is None and not attack.throws_a_die and hit.dice:
        # This attack throws no d20, so the first bare number is the damage roll.
        dice, given = [], hit.d20
    (attempt,) = attempts_of(
        situation, attacker, with_catalog_effect(_with_bonus(attack, hit.bonus), attacker), [target], dice
    )
    roll_for([attempt], given, replaced.blow.roll if replaced else None)
    action = carry_out(attempt)
    (stream, dealt), *rest = action.parts
    dealt = cast(BlowDealt, dealt)
    parts = [Part(stream, evolve(dealt, blow=evolve(dealt.blow, bonus=hit.bonus), is_attack=True)), *rest]
    if weapon and weapon.charges:
        parts.append(Part(stream, ItemUsed(weapon.name, is_used_up=False, charges=1)))
    return action._replace(parts=[*parts, *ammunition_for(attacker, weapon.ammunition if weapon else None)])


def weapons_of(character: OwnCharacter) -> list[Item]:
    worn = (character.setting.find(character.tables.item, each.name) for each in character.equipped.values())
    return [each for each in worn if each and each.is_weapon]


def _with_bonus(attack: Attacking, bonus: int) -> Attacking:
    if not limits.checked_number(bonus):
        return attack
    lands, count = COUNTED_DIE.subn(rf"(\1{added(bonus).replace(',', '')})", attack.lands or "")
    if not count:
        raise InputError(Input(Hit, "bonus"), f" is added to the die, and {attack.lands} counts none.")
    return evolve(attack, lands=lands)


def _initiative(character: OwnCharacter) -> int:
    figure = (character.book.fight or FightRules()).initiative or "0"
    reckoning = Reckoning(character, "The initiative", d20=D20.roll())
    reckoning.roll = reckoning.dice_in([figure]).roll()
    return reckoning.amount("initiative", figure)


def _pools(character: OwnCharacter) -> list[str]:
    if isinstance(character, Foe):
        return character.pools
    return [pool for pool in character.game.pools_by_rank if character.maximum(pool) or pool == character.game.health]


def _defenses(character: OwnCharacter) -> dict[str, int]:
    """The target's values that the game's attack formulas use."""
    attack, book = attack_with(character.book.fight or FightRules()), character.book
    read = {symbol for figure in attack.blow_figures.values() for symbol in formula(str(figure)).symbols}
    keys = (key for key in book.modifiable if f"target.{symbol_of(key)}" in read and key not in book.pools)
    return {key: character.values.number(key) or 0 for key in keys}


def fighting_of(system: str) -> Fighting:
    return Fighting(
        foe_table=tables_of(system).foe,
        order=Rounds,
        actions={"hit": _hit, "use": using},
        hit_choices=OwnHit,
        hit_dice=("roll",),
        pools=_pools,
        defenses=_defenses,
        initiative=_initiative,
    )


def _can_attack(attacker: OwnCharacter, event: BlowDealt) -> Violations:
    if event.is_attack:
        yield from must_be_active(attacker)
        yield from must_be_standing(attacker)
        yield from must_wield(attacker, event.blow.means) if event.blow.means else ()


def _command(event: BlowDealt, deed: Recalled) -> Command:
    blow = event.blow
    return Hit(deed.other, bonus=blow.bonus, weapon=blow.means or UNARMED)


SUBJECT = Subject(checks=[_can_attack], commands=[_command])
