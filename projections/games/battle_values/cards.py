"""Writing, wielding and removing battle cards, and the wear of their armor."""

from math import ceil
from typing import cast

from attrs import evolve

from ledger.errors import InputError
from ledger.events import Event
from projections.basics import limits
from projections.basics.advice import Command, Input, unfilled
from projections.basics.names import key_of, match, suggestion
from projections.basics.violations import Violation, Violations
from projections.basics.wording import counted, listed
from projections.engine.character import Status
from projections.engine.deeds import Decision, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.games.battle_values.commands import DamageFighters, Repair, Wield, WriteCard
from projections.games.battle_values.definitions import Armor, Weapon, must_be_defined
from projections.games.battle_values.events import ArmorDamaged, ArmorRepaired, CardRemoved, CardWielded, CardWritten
from projections.games.battle_values.fighter import Card, Fighter, battle_values, fighter_called
from projections.games.battle_values.loadout import Loadout
from projections.mechanics.party import Who, gather
from projections.mechanics.pools import Damage, damage_or_heal, drained, remaining, restored
from projections.mechanics.status import must_be_active


def _spelling(fighter: Fighter, card: str) -> str:
    return match(card, [each.name for each in fighter.cards.values()]) or limits.checked_name(card)


def write(situation: Situation, command: WriteCard) -> Decision:
    if command.remove and (command.weapon or command.armor):
        remove, weapon, armor = (Input(WriteCard, each) for each in ("remove", "weapon", "armor"))
        raise InputError(remove, " takes the whole card. Leave out ", weapon, " and ", armor, ".")
    fighter = fighter_called(situation, command.character)
    if command.remove:
        return [deed(fighter.stream, CardRemoved(_spelling(fighter, command.card)))]
    event = CardWritten(
        _spelling(fighter, command.card),
        command.weapon and fighter.setting.require(Weapon, command.weapon).name,
        command.armor and fighter.setting.require(Armor, command.armor).name,
    )
    return [deed(fighter.stream, event)]


def wield(situation: Situation, command: Wield) -> Decision:
    fighter = fighter_called(situation, command.character)
    return [deed(fighter.stream, CardWielded(_spelling(fighter, command.card)))]


def damage(situation: Situation, command: DamageFighters) -> Decision:
    if command.amounts or command.armor is None:
        yield from damage_or_heal(situation, Damage(of_fighters(command.who), command.amounts))
    if command.armor is not None:
        points = limits.checked_number(command.armor, "number of points", 0)
        for each in cast(list[Fighter], (yield from gather(situation, command.who, battle_values(situation)))):
            yield deed(each.stream, ArmorDamaged(each.card.armor if each.card else None, points))


def of_fighters(who: Who) -> Who:
    """Makes "everyone" mean the fighters, and not the characters of the campaign's first game."""
    return evolve(who, game="battle-values") if who.everyone else who


def wear_down(fighter: Fighter, name: str | None, points: int) -> None:
    if points and (armor := fighter.setting.find(Armor, name)):
        fighter.wear = drained(fighter.wear, key_of(armor.name), armor.points, points)


def repair(situation: Situation, command: Repair) -> Decision:
    fighter = fighter_called(situation, command.character)
    points = command.points and limits.checked_number(command.points, "number of points", 0)
    return [deed(fighter.stream, ArmorRepaired(fighter.setting.require(Armor, command.armor).name, points))]


def must_be_able_to_lift(fighter: Fighter, card: Card) -> Violations:
    loadout = Loadout(fighter, card)
    if loadout.weapon and loadout.is_too_heavy and not card.weight_waived:
        yield Violation(
            "weapon-weight",
            f"{loadout.weapon.name} weighs {loadout.weapon.weight:,}, "
            f"and {fighter.name}'s limit is {loadout.weight_limit:,} (twice PS).",
            size=ceil(loadout.weapon.weight - loadout.weight_limit),
        )


def no_card(fighter: Fighter, lacks: str) -> Violation:
    way_out = "To write one: ", WriteCard(fighter.name, unfilled("CARD"), weapon=unfilled("W"), armor=unfilled("A"))
    return Violation("no-card", f"{fighter.name} has no battle card{lacks}", way_out)


def _can_write(fighter: Fighter, event: CardWritten) -> Violations:
    yield from must_be_active(fighter, Status.PENDING)
    yield from must_be_defined(fighter.setting, {Weapon: event.weapon, Armor: event.armor})
    yield from must_be_able_to_lift(fighter, Card(event.card, event.weapon))


def _has_the_card(fighter: Fighter, event: CardWielded | CardRemoved) -> Violations:
    yield from must_be_active(fighter)
    if (card := fighter.cards.get(key_of(event.card))) is None:
        near = suggestion(event.card, [each.name for each in fighter.cards.values()])
        yield no_card(fighter, f" called {event.card}.{near}")
    elif isinstance(event, CardWielded):
        yield from must_be_able_to_lift(fighter, card)


def _has_the_armor(fighter: Fighter, event: ArmorRepaired | ArmorDamaged) -> Violations:
    yield from must_be_active(fighter)
    if event.armor is None:
        yield no_card(fighter, " in hand with armor on it.")
    elif not match(event.armor, [*fighter.wear, *(card.armor for card in fighter.cards.values() if card.armor)]):
        yield no_card(fighter, f" with {event.armor}.")


def _write(fighter: Fighter, event: CardWritten, seq: int) -> None:
    _take_up(fighter, Card(event.card, event.weapon, event.armor))
    fighter.wielded = fighter.wielded or key_of(event.card)


def _wield(fighter: Fighter, event: CardWielded, seq: int) -> None:
    if card := fighter.cards.get(key_of(event.card)):
        _take_up(fighter, card)
        fighter.wielded = key_of(event.card)


def _remove(fighter: Fighter, event: CardRemoved, seq: int) -> None:
    fighter.cards = {key: card for key, card in fighter.cards.items() if key != key_of(event.card)}
    fighter.wielded = fighter.wielded if fighter.card else None


def _damage(fighter: Fighter, event: ArmorDamaged, seq: int) -> None:
    wear_down(fighter, event.armor, event.points)


def _take_up(fighter: Fighter, card: Card) -> None:
    """Stores the card. A weapon that is too heavy got here by a ruling, which then covers its strikes too."""
    waived = card.weight_waived or Loadout(fighter, card).is_too_heavy
    fighter.cards = {**fighter.cards, key_of(card.name): card._replace(weight_waived=waived)}


def _repair(fighter: Fighter, event: ArmorRepaired, seq: int) -> None:
    if armor := fighter.setting.find(Armor, event.armor):
        points = armor.points if event.points is None else event.points
        fighter.wear = restored(fighter.wear, key_of(armor.name), armor.points, points)


def _within_the_armor(event: ArmorDamaged | ArmorRepaired, fighter: Fighter) -> Event:
    if event.points is None or (armor := fighter.setting.find(Armor, event.armor)) is None:
        return event
    left = remaining(fighter.wear, key_of(armor.name), armor.points)
    return evolve(event, points=min(event.points, left if isinstance(event, ArmorDamaged) else armor.points - left))


def _written(event: CardWritten) -> str:
    return f"wrote the battle card {event.card} ({listed(filter(None, [event.weapon or 'bare hands', event.armor]))})"


def _wielded(event: CardWielded) -> str:
    return f"switched to the card {event.card}"


def _removed(event: CardRemoved) -> str:
    return f"gave up the battle card {event.card}"


def _damaged(event: ArmorDamaged) -> str:
    return f"lost {counted(event.points, 'point')} of {event.armor or 'armor'}"


def _repaired(event: ArmorRepaired) -> str:
    return f"repaired {event.armor} " + ("in full" if event.points is None else f"by {counted(event.points, 'point')}")


def _command(event: CardWritten | CardWielded | CardRemoved | ArmorDamaged | ArmorRepaired, deed: Recalled) -> Command:
    match event:
        case CardWritten(card, weapon, armor):
            return WriteCard(deed.name, card, weapon, armor)
        case CardWielded(card):
            return Wield(deed.name, card)
        case CardRemoved(card):
            return WriteCard(deed.name, card, remove=True)
        case ArmorDamaged(points=points):
            return DamageFighters(Who([deed.name]), armor=points)
    return Repair(deed.name, event.armor, event.points)


SUBJECT = Subject(
    events=[CardWritten, CardWielded, CardRemoved, ArmorDamaged, ArmorRepaired],
    handlers=[write, wield, damage, repair],
    checks=[_can_write, _has_the_card, _has_the_armor],
    applies=[_write, _wield, _remove, _damage, _repair],
    sentences=[_written, _wielded, _removed, _damaged, _repaired],
    as_it_went=[_within_the_armor],
    commands=[_command],
)
