"""Strikes and resistance rolls."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from ledger.errors import InputError
from projections.basics import limits
from projections.basics.advice import Command, Input
from projections.basics.dice import D20, Dice
from projections.basics.violations import Violations
from projections.basics.wording import added, listed
from projections.engine.deeds import Decision, Deed, Notice, Part, Result, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.games.battle_values.cards import must_be_able_to_lift, no_card, wear_down
from projections.games.battle_values.commands import MakeStrike, Resist
from projections.games.battle_values.definitions import Tech, keys_that_act, techs_called
from projections.games.battle_values.events import ResistanceRolled, Strike, StrikeMade, StrikeTaken, Wound
from projections.games.battle_values.fighter import Fighter, battle_values, fighter_called
from projections.games.battle_values.loadout import Loadout
from projections.games.battle_values.values import suits
from projections.mechanics.abilities import must_be_able_to_use
from projections.mechanics.acts import Action
from projections.mechanics.belongings import ammunition_for
from projections.mechanics.charges import spend_from_ability
from projections.mechanics.figures import value_for
from projections.mechanics.paying import must_pay, pay
from projections.mechanics.pools import hurt, must_be_standing
from projections.mechanics.status import must_be_active
from projections.mechanics.verbs import Use


class Rolls(NamedTuple):
    d20: int | None = None
    damage: int | None = None
    armor: int | None = None


class StrikeOutcome(NamedTuple):
    d20: int
    total: int
    evasiveness: int
    hit: bool
    critical: bool
    damage: int
    to_armor: int
    to_hp: int


class ResistanceOutcome(NamedTuple):
    d20: int
    result: str
    to_armor: int
    to_hp: int


def strike(situation: Situation, command: MakeStrike) -> Decision:
    fighter, target = situation.characters([command.character, command.target], battle_values(situation))
    rolls = Rolls(command.d20, command.damage_roll, command.armor_roll)
    action = strike_action(situation, fighter, target, rolls, command.techs, command.bonus)
    return [Deed(tuple(action.parts)), *action.remarks]


def strike_action(
    situation: Situation, fighter: Fighter, target: Fighter, given: Rolls, tech_names: Sequence[str], bonus: int
) -> Action:
    replaced, notices = situation.previous(StrikeMade), list[str]()
    techs = techs_called(fighter.setting, tech_names)
    for tech in filter(keys_that_act, techs):
        if not tech.helps_a_strike:
            raise InputError(f"{tech.name} does nothing for a strike. It acts with ", Use, ".")
        notices.append(f"A strike leaves out {tech.name}'s {listed(keys_that_act(tech))}, which only using it gives.")
    offence, defence = Loadout(fighter, fighter.card, techs), Loadout(target, target.card)
    old = replaced and replaced.strike
    kept = Rolls(old.d20, old.damage_roll, old.armor_roll) if old else Rolls()
    dice = offence.damage
    if given.damage is not None and fighter.card and not dice.count:
        raise InputError(f"{fighter.name}'s card has no damage dice. Leave out ", Input(MakeStrike, "damage_roll"), ".")
    # All three dice are thrown even for a miss, so a replacement that hits has nothing to roll.
    d20, armor_roll = D20.roll(given.d20, kept.d20), D20.roll(given.armor, kept.armor)
    damage_roll = dice.roll(given.damage, kept.damage) if dice.count else None
    attack = offence["attack"] + limits.checked_number(bonus)
    hit = d20 == 20 or d20 + attack >= defence["evasiveness"]
    critical = hit and d20 >= offence.critical_from
    damage = _damage(dice, damage_roll, critical) if hit else 0
    result = Strike(
        d20=d20,
        attack=attack,
        evasiveness=defence["evasiveness"],
        hit=hit,
        critical=critical,
        damage=damage,
        wound=_on_armor(defence, damage) if armor_roll <= defence.rating() else Wound(to_hp=damage),
        damage_roll=damage_roll,
        damage_bonus=dice.plus,
        damage_times=dice.worth(1) or 1,
        armor_roll=armor_roll,
        armor_rating=defence.rating(),
        bonus=bonus,
    )
    for tech in (each for each in techs if not suits(each, offence.weapon_type)):
        notices.append(f"{tech.name} is for the weapon type {tech.weapon_type}, so it did not help this strike.")
    wound = result.wound
    outcome = StrikeOutcome(
        d20, d20 + result.attack, result.evasiveness, hit, critical, damage, wound.to_armor, wound.to_hp
    )
    cost = sum(value_for(fighter, tech.tp or 0) for tech in techs) * fighter.pays_in("TP")
    made = StrikeMade(target.name, result, tuple(tech.name for tech in techs), cost)
    parts = [Part(fighter.stream, made), Part(target.stream, StrikeTaken(fighter.name, result))]
    parts += ammunition_for(fighter, offence.weapon.ammunition if offence.weapon else None)
    return Action(parts, remarks=[*map(Notice, notices), Result(outcome)])


def _damage(dice: Dice, roll: int | None, critical: bool) -> int:
    return max(1, dice.worth(roll or 0) + dice.plus) * (2 if critical else 1)


def _on_armor(loadout: Loadout, damage: int) -> Wound:
    """What the armor's points cannot take goes to HP."""
    taken = min(damage, loadout.armor_points)
    return Wound(damage - taken, taken, loadout.armor.name if loadout.armor else None)


def resist(situation: Situation, command: Resist) -> Decision:
    if command.magic == command.psionic:
        raise InputError("Give either ", Input(Resist, "magic"), " or ", Input(Resist, "psionic"), ".")
    fighter, replaced = fighter_called(situation, command.character), situation.previous(ResistanceRolled)
    against, damage = "magic" if command.magic else "psionic", limits.checked_number(command.damage, "damage", 0)
    d20 = D20.roll(command.d20, replaced.d20 if replaced else None)
    event = resistance(fighter, against, damage, d20)
    yield deed(fighter.stream, event)
    yield Result(ResistanceOutcome(event.d20, event.result, event.wound.to_armor, event.wound.to_hp))


def resistance(fighter: Fighter, against: str, damage: int, d20: int) -> ResistanceRolled:
    loadout = Loadout(fighter, fighter.card)
    event = ResistanceRolled(against, damage, d20, *loadout.resistance_bands(against), "failed", Wound(damage))
    if d20 <= event.absorbs_up_to:
        return evolve(event, result="absorbed", wound=_on_armor(loadout, damage))
    if d20 <= event.resists_up_to:
        return evolve(event, result="resisted", wound=Wound(damage // 2))
    return event


def _can_fight(fighter: Fighter, event: StrikeMade | StrikeTaken | ResistanceRolled) -> Violations:
    yield from must_be_active(fighter)
    if isinstance(event, StrikeMade):
        yield from must_be_standing(fighter)
        for tech in event.techs:
            yield from must_be_able_to_use(fighter, Tech, tech)
        yield from must_pay(fighter, {"TP": event.tp})
        yield from (
            must_be_able_to_lift(fighter, fighter.card) if fighter.card else [no_card(fighter, " to strike with.")]
        )


def _strike(fighter: Fighter, event: StrikeMade, seq: int) -> None:
    for tech in filter(None, (fighter.setting.find(Tech, name) for name in event.techs)):
        spend_from_ability(fighter, tech)
    pay(fighter, {"TP": event.tp})


def _take_wound(fighter: Fighter, event: StrikeTaken | ResistanceRolled, seq: int) -> None:
    wound = event.strike.wound if isinstance(event, StrikeTaken) else event.wound
    hurt(fighter, "HP", wound.to_hp)
    wear_down(fighter, wound.armor, wound.to_armor)


def _where(wound: Wound) -> str:
    parts = {"armor": wound.to_armor, "HP": wound.to_hp}
    return listed(f"{amount:,} to {place}" for place, amount in parts.items() if amount) or "no damage"


def _made(event: StrikeMade) -> str:
    tech = f" using {listed(event.techs)}" if event.techs else ""
    if not event.strike.hit:
        return f"missed {event.opponent}{tech}"
    return f"struck {event.opponent}{tech} for {event.strike.damage:,} damage"


def _taken(event: StrikeTaken) -> str:
    if not event.strike.hit:
        return f"evaded {event.opponent}"
    return f"was struck by {event.opponent}, {_where(event.strike.wound)}"


def _strike_working(event: StrikeMade | StrikeTaken) -> str:
    result = event.strike
    aim = (
        f"{result.d20} d20{added(result.attack)} attack = {result.d20 + result.attack:,} against {result.evasiveness:,}"
    )
    if not result.hit:
        return f"{aim}: miss"
    rolled = f"{result.damage_roll} rolled" + f" × {result.damage_times:,}" * (result.damage_times != 1)
    harm = f"{result.damage_bonus:,}" if result.damage_roll is None else rolled + added(result.damage_bonus)
    harm = f"critical, ({harm}) × 2" if result.critical else f"hit, {harm}"
    armor = f", armor roll {result.armor_roll} against {result.armor_rating}" if result.armor_rating else ""
    return f"{aim}: {harm} = {result.damage:,}{armor}: {_where(result.wound)}"


def _resistance_rolled(event: ResistanceRolled) -> str:
    verb = "failed to resist" if event.result == "failed" else event.result
    wound = f", {_where(event.wound)}" if event.damage else ""
    return f"{verb} {'magic' if event.against == 'magic' else 'psionics'}{wound}"


def _resistance_working(event: ResistanceRolled) -> str:
    armor = f"armor 1–{event.absorbs_up_to}, " if event.absorbs_up_to else ""
    bands = f"{armor}resistance {event.absorbs_up_to + 1}–{event.resists_up_to}"
    rolled = f"d20 {event.d20} ({bands}): {event.result}"
    return f"{event.damage:,} damage, {rolled}, {_where(event.wound)}" if event.damage else rolled


def _command(event: StrikeMade | StrikeTaken | ResistanceRolled, deed: Recalled) -> Command:
    if isinstance(event, ResistanceRolled):
        return Resist(deed.name, event.damage, event.against == "magic", event.against == "psionic", event.d20)
    made, techs = event.strike, event.techs if isinstance(event, StrikeMade) else ()
    return MakeStrike(deed.name, deed.other, made.d20, made.damage_roll, made.armor_roll, techs, made.bonus)


SUBJECT = Subject(
    events=[StrikeMade, StrikeTaken, ResistanceRolled],
    handlers=[strike, resist],
    checks=[_can_fight],
    applies=[_strike, _take_wound],
    sentences=[_made, _taken, _resistance_rolled],
    workings=[_strike_working, _resistance_working],
    commands=[_command],
)
