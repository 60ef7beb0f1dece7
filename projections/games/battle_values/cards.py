"""Writing, wielding and removing battle cards, and the wear of their armor."""

from math import ceil
from typing import cast

from attrs import evolve

from ledger.advice import Blank, Step
from ledger.events import Event
from projections.basics import limits
from projections.basics.names import key_of, match, suggestion
from projections.basics.violations import Violation, Violations
from projections.basics.wording import counted, listed
from projections.engine.deeds import Deed, deed
from projections.engine.draft import Draft
from projections.engine.sentences import as_it_went, step_of, tell
from projections.games.battle_values.definitions import Armor, Weapon, must_be_defined
from projections.games.battle_values.events import ArmorDamaged, ArmorRepaired, CardRemoved, CardWielded, CardWritten
from projections.games.battle_values.fighter import RULES, Card, Fighter, battle_values, fighter_called
from projections.games.battle_values.loadout import Loadout
from projections.mechanics.party import Who, gather
from projections.mechanics.pools import drained, remaining, restored
from projections.mechanics.status import must_be_active


def _spelling(fighter: Fighter, card: str) -> str:
    return match(card, [each.name for each in fighter.cards.values()]) or limits.checked_name(card)


def write(draft: Draft, name: str, card: str, weapon: str | None = None, armor: str | None = None) -> list[Deed]:
    fighter = fighter_called(draft, name)
    event = CardWritten(
        _spelling(fighter, card),
        weapon and fighter.setting.require(Weapon, weapon).name,
        armor and fighter.setting.require(Armor, armor).name,
    )
    return [deed(fighter.stream, event)]


def wield(draft: Draft, name: str, card: str) -> list[Deed]:
    fighter = fighter_called(draft, name)
    return [deed(fighter.stream, CardWielded(_spelling(fighter, card)))]


def remove(draft: Draft, name: str, card: str) -> list[Deed]:
    fighter = fighter_called(draft, name)
    return [deed(fighter.stream, CardRemoved(_spelling(fighter, card)))]


def damage_armor(draft: Draft, who: Who, points: int) -> list[Deed]:
    points = limits.checked_number(points, "number of points", 0)
    fighters = cast(list[Fighter], gather(draft, who, battle_values(draft)))
    return [deed(each.stream, ArmorDamaged(each.card.armor if each.card else None, points)) for each in fighters]


def wear_down(fighter: Fighter, name: str | None, points: int) -> None:
    if points and (armor := fighter.setting.find(Armor, name)):
        fighter.wear = drained(fighter.wear, key_of(armor.name), armor.points, points)


def repair(draft: Draft, name: str, armor: str, points: int | None = None) -> list[Deed]:
    fighter = fighter_called(draft, name)
    points = points and limits.checked_number(points, "number of points", 0)
    return [deed(fighter.stream, ArmorRepaired(fighter.setting.require(Armor, armor).name, points))]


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
    way_out = "To write one: ", Step("fighter card", fighter.name, Blank("CARD"), weapon=Blank("W"), armor=Blank("A"))
    return Violation("no-card", f"{fighter.name} has no battle card{lacks}", way_out)


@RULES.check
def _can_write(fighter: Fighter, event: CardWritten) -> Violations:
    yield from must_be_active(fighter)
    yield from must_be_defined(fighter.setting, {Weapon: event.weapon, Armor: event.armor})
    yield from must_be_able_to_lift(fighter, Card(event.card, event.weapon))


@RULES.check
def _has_the_card(fighter: Fighter, event: CardWielded | CardRemoved) -> Violations:
    yield from must_be_active(fighter)
    if (card := fighter.cards.get(key_of(event.card))) is None:
        near = suggestion(event.card, [each.name for each in fighter.cards.values()])
        yield no_card(fighter, f" called {event.card}.{near}")
    elif isinstance(event, CardWielded):
        yield from must_be_able_to_lift(fighter, card)


@RULES.check
def _has_the_armor(fighter: Fighter, event: ArmorRepaired | ArmorDamaged) -> Violations:
    yield from must_be_active(fighter)
    if event.armor is None:
        yield no_card(fighter, " in hand with armor on it.")
    elif not match(event.armor, [*fighter.wear, *(card.armor for card in fighter.cards.values() if card.armor)]):
        yield no_card(fighter, f" with {event.armor}.")


@RULES.apply
def _write(fighter: Fighter, event: CardWritten, seq: int) -> None:
    _take_up(fighter, Card(event.card, event.weapon, event.armor))
    fighter.wielded = fighter.wielded or key_of(event.card)


@RULES.apply
def _wield(fighter: Fighter, event: CardWielded, seq: int) -> None:
    if card := fighter.cards.get(key_of(event.card)):
        _take_up(fighter, card)
        fighter.wielded = key_of(event.card)


@RULES.apply
def _remove(fighter: Fighter, event: CardRemoved, seq: int) -> None:
    fighter.cards = {key: card for key, card in fighter.cards.items() if key != key_of(event.card)}
    fighter.wielded = fighter.wielded if fighter.card else None


@RULES.apply
def _damage(fighter: Fighter, event: ArmorDamaged, seq: int) -> None:
    wear_down(fighter, event.armor, event.points)


def _take_up(fighter: Fighter, card: Card) -> None:
    """Only a ruling gets a heavy weapon this far, and it then covers the strikes too."""
    waived = card.weight_waived or Loadout(fighter, card).is_too_heavy
    fighter.cards = {**fighter.cards, key_of(card.name): card._replace(weight_waived=waived)}


@RULES.apply
def _repair(fighter: Fighter, event: ArmorRepaired, seq: int) -> None:
    if armor := fighter.setting.find(Armor, event.armor):
        points = armor.points if event.points is None else event.points
        fighter.wear = restored(fighter.wear, key_of(armor.name), armor.points, points)


@as_it_went.register
def _within_the_armor(event: ArmorDamaged | ArmorRepaired, fighter: Fighter) -> Event:
    if event.points is None or (armor := fighter.setting.find(Armor, event.armor)) is None:
        return event
    left = remaining(fighter.wear, key_of(armor.name), armor.points)
    return evolve(event, points=min(event.points, left if isinstance(event, ArmorDamaged) else armor.points - left))


@tell.register
def _written(event: CardWritten) -> str:
    return f"wrote the battle card {event.card} ({listed(filter(None, [event.weapon or 'bare hands', event.armor]))})"


@tell.register
def _wielded(event: CardWielded) -> str:
    return f"switched to the card {event.card}"


@tell.register
def _removed(event: CardRemoved) -> str:
    return f"gave up the battle card {event.card}"


@tell.register
def _damaged(event: ArmorDamaged) -> str:
    return f"lost {counted(event.points, 'point')} of {event.armor or 'armor'}"


@tell.register
def _repaired(event: ArmorRepaired) -> str:
    return f"repaired {event.armor} " + ("in full" if event.points is None else f"by {counted(event.points, 'point')}")


@step_of.register
def _step(event: CardWritten | CardWielded | CardRemoved | ArmorDamaged | ArmorRepaired) -> Step:
    match event:
        case CardWritten(card, weapon, armor):
            return Step("fighter card", card, weapon=weapon, armor=armor)
        case CardWielded(card):
            return Step("fighter wield", card)
        case CardRemoved(card):
            return Step("fighter card", card, remove=True)
        case ArmorDamaged(points=points):
            return Step("fighter damage", armor=points)
    return Step("fighter repair", event.armor, points=event.points)
