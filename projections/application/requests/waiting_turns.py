"""A turn that waits as a request. It stands for its character's next turn in that fight, and for no other."""

from attrs import evolve

from ledger.errors import InputError
from projections.basics.violations import Objection, Refused, Violation
from projections.engine.campaign import Campaign
from projections.engine.character import Character
from projections.engine.fights import open_fight
from projections.engine.situation import Situation
from projections.fights.commands import Turn
from projections.fights.finding import fight_in
from projections.views.requests import Request, requests_of, turns_held_up


def first_free(campaign: Campaign, due: list[Character]) -> Character | None:
    """The first of those due who has no turn waiting.

    A waiting turn blocks the next even once it is really due, or the player would learn when a secret turn ended."""
    held_up = turns_held_up(requests_of(campaign).values())
    free = next((each for each in due if each.stream not in held_up), None)
    if due and not free:
        where = f"{due[0].name}'s turn is with the GM, as request {held_up[due[0].stream]}."
        raise InputError(f"{where} To do something else, withdraw it on the Fight page.")
    return free


def as_granted(situation: Situation, turn: Request, command: Turn) -> Turn:
    """The command that grants a waiting turn. Out of turn it needs a ruling, and then leaves the order alone."""
    campaign = situation.campaign
    if not (turn.actor and turn.fight):
        raise InputError(f"It is too late: {command.by} has since had that turn, or is no longer in that fight.")
    if not (own := open_fight(campaign)) or own.stream != turn.fight:
        raise InputError(f"It is a turn in {campaign.timeline(turn.fight).entries[0].author}'s fight, not in yours.")
    fight, name = fight_in(situation)[0], campaign.directory.name_of(turn.actor)
    if fight.passes_by_itself:
        # This passes over combatants who cannot take their turns.
        list(fight.starts_of_turns())
    if fight.actor and fight.actor.stream == turn.actor:
        return evolve(command, by=None)
    if situation.circumstances.ruling:
        return evolve(command, by=name)
    message = f"It is {fight.actor.name if fight.actor else 'nobody'}'s turn, not {name}'s."
    raise Refused([Objection(Violation("out-of-turn", message, "Grant it when their turn has come."))])
