"""A turn that waits as a request. It stands for its character's next turn in that fight, and for no other."""

from typing import NamedTuple

from attrs import evolve

from ledger.errors import InputError
from ledger.events.fights import EnteredFight, LeftFight, TurnEnded
from ledger.events.requests import REQUEST_STREAM, RequestSent
from projections.basics.violations import Objection, Refused, Violation
from projections.engine.campaign import Campaign
from projections.engine.character import Character
from projections.engine.fights import open_fight
from projections.engine.situation import Situation
from projections.fights.commands import Turn
from projections.fights.finding import fight_in
from projections.views.requests import requests_of, waiting


class WaitingTurn(NamedTuple):
    # Its character's stream.
    actor: str
    # None once the character has had that turn, or is out of that fight.
    fight: str | None


def waiting_turns(campaign: Campaign) -> dict[int, WaitingTurn]:
    """By the request's number."""
    actors = {each.number: actor for each in waiting(requests_of(campaign)) if (actor := _actor_of(each.sent))}
    return {
        sent.request: WaitingTurn(actor, _fight_still_owed(campaign, actor, entry.seq))
        for entry in campaign.timeline(REQUEST_STREAM).standing
        if isinstance(sent := entry.event, RequestSent) and (actor := actors.get(sent.request))
    }


def _actor_of(sent: RequestSent) -> str | None:
    """A turn comes alone, and only a turn says whom it is by."""
    return sent.characters.get(sent.commands[0].get("by", ""))


def _fight_still_owed(campaign: Campaign, actor: str, asked_at: int) -> str | None:
    for entry in reversed(campaign.timeline(actor).standing):
        if isinstance(event := entry.event, EnteredFight | TurnEnded | LeftFight):
            # A correction has a new number, but keeps its place.
            return None if isinstance(event, LeftFight) or entry.place[0] > asked_at else event.fight
    return None


def first_free(campaign: Campaign, due: list[Character]) -> Character | None:
    """One whose turn waits sends no other, even if it has really come by now: the difference would tell a secret."""
    held_up = {each.actor: number for number, each in waiting_turns(campaign).items() if each.fight}
    free = next((each for each in due if each.stream not in held_up), None)
    if due and not free:
        where = f"{due[0].name}'s turn is with the GM, as request {held_up[due[0].stream]}."
        raise InputError(f"{where} To do something else, withdraw it on the Fight page.")
    return free


def as_granted(situation: Situation, request: int, command: Turn) -> Turn:
    """It takes its character's turn. Only a ruling lets it be played at another time, which leaves the order alone."""
    campaign = situation.campaign
    turn = waiting_turns(campaign).get(request)
    if not (turn and turn.fight):
        raise InputError(f"It is too late: {command.by} has since had that turn, or is no longer in that fight.")
    if not (own := open_fight(campaign)) or own.stream != turn.fight:
        raise InputError(f"It is a turn in {campaign.timeline(turn.fight).entries[0].author}'s fight, not in yours.")
    fight, name = fight_in(situation)[0], campaign.directory.name_of(turn.actor)
    if fight.passes_by_itself:
        # Those who cannot take their turns do not hold it up.
        list(fight.starts_of_turns())
    if fight.actor and fight.actor.stream == turn.actor:
        return evolve(command, by=None)
    if situation.circumstances.ruling:
        return evolve(command, by=name)
    message = f"It is {fight.actor.name if fight.actor else 'nobody'}'s turn, not {name}'s."
    raise Refused([Objection(Violation("out-of-turn", message, "Grant it when their turn has come."))])
