"""Writing and wielding battle cards, and mending their armor."""

from projections.characters.pools import restored
from projections.characters.status import must_be_active
from projections.games.battle_values.definitions import Armor, Weapon, must_be_defined
from projections.games.battle_values.events import ArmorRepaired, CardWielded, CardWritten
from projections.games.battle_values.fighter import RULES, Card, Fighter
from projections.games.battle_values.loadout import Loadout
from projections.rules.findings import Breach, Breaches
from projections.words.names import key_of, match, quoted, suggestion
from projections.words.sentences import tell
from projections.words.wording import counted, listed


def _spelling(fighter: Fighter, card: str) -> str:
    return match(card, [each.name for each in fighter.cards.values()]) or card


def write(fighter: Fighter, card: str, weapon: str | None, armor: str | None) -> CardWritten:
    return CardWritten(
        _spelling(fighter, card),
        weapon and fighter.setting.require(Weapon, weapon).name,
        armor and fighter.setting.require(Armor, armor).name,
    )


def wield(fighter: Fighter, card: str) -> CardWielded:
    return CardWielded(_spelling(fighter, card))


def repair(fighter: Fighter, armor: str, points: int | None) -> ArmorRepaired:
    return ArmorRepaired(fighter.setting.require(Armor, armor).name, points)


def must_be_able_to_lift(fighter: Fighter, card: Card) -> Breaches:
    loadout = Loadout(fighter, card)
    if loadout.weapon and loadout.is_too_heavy and not card.weight_waived:
        yield Breach(
            "weapon-weight",
            f"{loadout.weapon.name} weighs {loadout.weapon.weight:,}, "
            f"and {fighter.name}'s limit is {loadout.weight_limit:,} (twice PS).",
        )


def no_card(fighter: Fighter, lacks: str) -> Breach:
    way_out = f"To write one: registrar fighter card {quoted(fighter.name)} CARD --weapon W --armor A"
    return Breach("no-card", f"{fighter.name} has no battle card{lacks}", way_out)


@RULES.check
def _can_write(fighter: Fighter, event: CardWritten) -> Breaches:
    yield from must_be_active(fighter)
    yield from must_be_defined(fighter.setting, {Weapon: event.weapon, Armor: event.armor})
    yield from must_be_able_to_lift(fighter, Card(event.card, event.weapon))


@RULES.check
def _can_wield(fighter: Fighter, event: CardWielded) -> Breaches:
    yield from must_be_active(fighter)
    if card := fighter.cards.get(key_of(event.card)):
        yield from must_be_able_to_lift(fighter, card)
    else:
        near = suggestion(event.card, [each.name for each in fighter.cards.values()])
        yield no_card(fighter, f" called {event.card}.{near}")


@RULES.check
def _can_repair(fighter: Fighter, event: ArmorRepaired) -> Breaches:
    yield from must_be_active(fighter)
    if not match(event.armor, [*fighter.wear, *(card.armor for card in fighter.cards.values() if card.armor)]):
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


def _take_up(fighter: Fighter, card: Card) -> None:
    """Only a ruling gets a heavy weapon this far, and it then covers the strikes too."""
    waived = card.weight_waived or Loadout(fighter, card).is_too_heavy
    fighter.cards = {**fighter.cards, key_of(card.name): card._replace(weight_waived=waived)}


@RULES.apply
def _repair(fighter: Fighter, event: ArmorRepaired, seq: int) -> None:
    if armor := fighter.setting.find(Armor, event.armor):
        points = armor.points if event.points is None else event.points
        fighter.wear = restored(fighter.wear, key_of(armor.name), armor.points, points)


@tell.register
def _written(event: CardWritten) -> str:
    return f"wrote the battle card {event.card} ({listed(filter(None, [event.weapon or 'bare hands', event.armor]))})"


@tell.register
def _wielded(event: CardWielded) -> str:
    return f"switched to the card {event.card}"


@tell.register
def _repaired(event: ArmorRepaired) -> str:
    return f"repaired {event.armor} " + ("in full" if event.points is None else f"by {counted(event.points, 'point')}")
