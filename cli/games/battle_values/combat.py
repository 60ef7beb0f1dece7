"""Strikes, and the points that a fighter loses and regains."""

from typing import Annotated

from cli.games.battle_values import DAILY_POOLS, POOLS
from cli.games.battle_values.career import Card
from cli.games.battle_values.fights import ArmorRoll, DamageRoll, Techs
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
from cli.invocation.recording import Recording
from cli.terminal.tables import answer
from ledger.errors import InputError
from projections.basics.wording import added
from projections.games.battle_values import cards, condition, initiative, strikes
from projections.mechanics import counters, pools
from projections.mechanics.party import Who

Points = Annotated[dict[str, int], From(amounts_in(POOLS))]
DailyPoints = Annotated[dict[str, int], From(amounts_in(DAILY_POOLS))]


def fighter_wield(draft: Recording, fighter: Character, card: Card) -> None:
    """Switch to another battle card.

    registrar fighter wield Garrick Field
    """
    draft.record(cards.wield(draft, fighter, card))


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
        for turn in initiative.order(view.characters(names, view.setting_history.latest.game("battle-values")))
    ]
    answer(form, "order", {"place": "Place", "name": "Fighter", "initiative": "Initiative", "working": ""}, rows, "")


def fighter_strike(
    draft: Recording,
    fighter: Character,
    target: Annotated[str, character("TARGET", "Who is struck at.")],
    d20: D20 = None,
    damage_roll: DamageRoll = None,
    armor_roll: ArmorRoll = None,
    techs: Techs = None,
    bonus: Annotated[int, number("--bonus", "Added to the attack roll.")] = 0,
) -> None:
    """Strike with the wielded card.

    registrar fighter strike Garrick Bandit --d20 15 --damage-roll 5
    """
    draft.record(
        strikes.strike(draft, fighter, target, strikes.Rolls(d20, damage_roll, armor_roll), techs or (), bonus)
    )


def fighter_resist(
    draft: Recording,
    fighter: Character,
    damage: Annotated[int, number("--damage", "The damage before resistance.", 0)],
    magic: Annotated[bool, switch("--magic", "It is magic.")] = False,
    psionic: Annotated[bool, switch("--psionic", "It is psionics.")] = False,
    d20: D20 = None,
) -> None:
    """Roll to resist magic or psionics.

    registrar fighter resist Garrick --magic --damage 9 --d20 11
    """
    if magic == psionic:
        raise InputError("Give either --magic or --psionic.")
    draft.record(strikes.resist(draft, fighter, "magic" if magic else "psionic", damage, d20))


def fighter_use(
    draft: Recording, fighter: Character, thing: Thing, targets: Targets = None, roll: Roll = None, d20s: D20s = None
) -> None:
    """Use a power, an item, or a tech outside a strike, paying what it costs.

    registrar fighter use Garrick "Second Wind"
    """
    draft.record(condition.use(draft, fighter, thing, targets or (), roll, d20s or ()))


def fighter_spend(
    draft: Recording,
    fighter: Character,
    amounts: DailyPoints,
) -> None:
    """Spend TP, MP or SP.

    registrar fighter spend Ilse --mp 4 --note "Marsh light"
    """
    draft.record(counters.spend(draft, fighter, amounts))


def fighter_damage(
    draft: Recording,
    who: Members,
    amounts: Points,
    armor: Annotated[int | None, number("--armor", "Points of the wielded armor.", 0)] = None,
) -> None:
    """Lower current HP, or wear the wielded armor. It stops at 0.

    registrar fighter damage Garrick --hp 3
    """
    if amounts or armor is None:
        draft.record(pools.damage(draft, _of_fighters(who), amounts))
    if armor is not None:
        draft.record(cards.damage_armor(draft, who, armor))


def fighter_heal(draft: Recording, who: Members, amounts: Points) -> None:
    """Raise current HP. It stops at the maximum.

    registrar fighter heal Garrick --hp 6
    """
    draft.record(pools.heal(draft, _of_fighters(who), amounts))


def _of_fighters(who: Who) -> Who:
    """Else --all would mean the campaign's first game."""
    return who._replace(game="battle-values") if who.everyone else who


def fighter_repair(
    draft: Recording,
    fighter: Character,
    armor: Annotated[str, name("ARMOR", "The armor.")],
    points: Annotated[int | None, number("--points", "How many armor points. All if not given.", 0)] = None,
) -> None:
    """Restore armor points.

    registrar fighter repair Garrick "Warded Mail" --points 10
    """
    draft.record(cards.repair(draft, fighter, armor, points))


def fighter_new_day(
    draft: Recording,
    names: Annotated[list[str] | None, character("[NAME...]", "The fighters.")] = None,
    everyone: Annotated[bool, switch("--all", "Every active fighter, NPCs too.")] = False,
) -> None:
    """Restore TP, MP and SP, but not HP or armor.

    registrar fighter new-day --all
    """
    draft.record(condition.new_day(draft, names or (), everyone))
