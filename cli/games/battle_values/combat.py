"""Strikes, and the points that a fighter loses and regains."""

from typing import Annotated

from cli.games.battle_values import DAILY_POOLS, GAME, POOLS
from cli.games.battle_values.career import Card
from cli.games.battle_values.choices import ArmorRoll, DamageRoll, Techs
from cli.invocation import options
from cli.invocation.acts import D20s, Roll, Targets, Thing
from cli.invocation.amounts import amounts_in
from cli.invocation.option_groups import From
from cli.invocation.options import (
    D20,
    Character,
    Characters,
    character,
    name,
    number,
    switch,
)
from cli.invocation.party import Members
from cli.invocation.reading import Form, Reading
from cli.terminal.tables import answer
from projections.basics.wording import added
from projections.games.battle_values import initiative
from projections.games.battle_values.cards import of_fighters
from projections.games.battle_values.commands import BeginDay, DamageFighters, MakeStrike, Repair, Resist, Wield
from projections.mechanics.counters import Spend
from projections.mechanics.pools import Heal
from projections.mechanics.verbs import Use

Points = Annotated[dict[str, int], From(amounts_in(POOLS))]
DailyPoints = Annotated[dict[str, int], From(amounts_in(DAILY_POOLS))]


def fighter_wield(character: Character, card: Card) -> Wield:
    """Switch to another battle card.

    registrar fighter wield Garrick Field
    """
    return Wield(character, card)


def fighter_order(view: Reading, names: Characters, form: Form) -> None:
    """Show who goes first. It records nothing.

    registrar fighter order Garrick Bandit
    """
    rows = [
        {
            "place": turn.place,
            "name": turn.name,
            "initiative": turn.initiative,
            "tied": turn.tied,
            "working": f"{turn.terms[0].amount} from {turn.terms[0].label}"
            + "".join(f"{added(term.amount)} {term.label}" for term in turn.terms[1:])
            + (", tied" if turn.tied else ""),
        }
        for turn in initiative.order(view.characters(names, view.setting_history.latest.game(GAME)))
    ]
    answer(form, "order", {"place": "Place", "name": "Fighter", "initiative": "Initiative", "working": ""}, rows, "")


def fighter_strike(
    character: Character,
    target: Annotated[str, options.character("TARGET", "Who is struck at.")],
    d20: D20 = None,
    damage_roll: DamageRoll = None,
    armor_roll: ArmorRoll = None,
    techs: Techs = None,
    bonus: Annotated[int, number("--bonus", "Added to the attack roll.")] = 0,
) -> MakeStrike:
    """Strike with the wielded card.

    registrar fighter strike Garrick Bandit --d20 15 --damage-roll 5
    """
    return MakeStrike(character, target, d20, damage_roll, armor_roll, techs or (), bonus)


def fighter_resist(
    character: Character,
    damage: Annotated[int, number("--damage", "The damage before resistance.", 0)],
    magic: Annotated[bool, switch("--magic", "It is magic.")] = False,
    psionic: Annotated[bool, switch("--psionic", "It is psionics.")] = False,
    d20: D20 = None,
) -> Resist:
    """Roll to resist magic or psionics.

    registrar fighter resist Garrick --magic --damage 9 --d20 11
    """
    return Resist(character, damage, magic, psionic, d20)


def fighter_use(
    character: Character, thing: Thing, targets: Targets = None, roll: Roll = None, d20s: D20s = None
) -> Use:
    """Use a power, an item, or a tech outside a strike, paying what it costs.

    registrar fighter use Garrick "Second Wind"
    """
    return Use(character, thing, targets or (), roll, d20s or (), game=GAME)


def fighter_spend(
    character: Character,
    amounts: DailyPoints,
) -> Spend:
    """Spend TP, MP or SP.

    registrar fighter spend Ilse --mp 4 --note "Marsh light"
    """
    return Spend(character, amounts)


def fighter_damage(
    who: Members,
    amounts: Points,
    armor: Annotated[int | None, number("--armor", "Points of the wielded armor.", 0)] = None,
) -> DamageFighters:
    """Lower current HP, or wear the wielded armor. It stops at 0.

    registrar fighter damage Garrick --hp 3
    """
    return DamageFighters(who, amounts, armor)


def fighter_heal(who: Members, amounts: Points) -> Heal:
    """Raise current HP. It stops at the maximum.

    registrar fighter heal Garrick --hp 6
    """
    return Heal(of_fighters(who), amounts)


def fighter_repair(
    character: Character,
    armor: Annotated[str, name("ARMOR", "The armor.")],
    points: Annotated[int | None, number("--points", "How many armor points. All if not given.", 0)] = None,
) -> Repair:
    """Restore armor points.

    registrar fighter repair Garrick "Warded Mail" --points 10
    """
    return Repair(character, armor, points)


def fighter_new_day(
    names: Annotated[list[str] | None, character("[NAME...]", "The fighters.")] = None,
    everyone: Annotated[bool, switch("--all", "Every active fighter, NPCs too.")] = False,
) -> BeginDay:
    """Restore TP, MP and SP, but not HP or armor.

    registrar fighter new-day --all
    """
    return BeginDay(names or (), everyone)
