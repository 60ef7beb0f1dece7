"""A player's turn in a fight. It is recorded at once, at the table of the GM whose fight it is."""

import sys
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from typing import cast

from attrs import evolve

from ledger.entry import Sender
from ledger.errors import InputError
from ledger.events.fights import OfFight
from ledger.events.requests import TURN_STREAM, RequestSent, TurnSent
from projections.application.requests import allowed, sending
from projections.application.requests.allowed import Permits
from projections.application.requests.commands import Answer
from projections.application.requests.waiting_turns import first_free
from projections.application.transaction import Transaction
from projections.basics.names import by_words, match, only_one, suggestion
from projections.basics.violations import Objection, Refused
from projections.engine.campaign import Campaign
from projections.engine.character import Character
from projections.engine.circumstances import Circumstances
from projections.engine.deeds import Decision, Deed, Part
from projections.engine.fights import fitting, open_fight
from projections.engine.registry import Subject
from projections.fights.commands import Turn
from projections.fights.finding import fight_in
from projections.mechanics.asking import Asking, NotAllowed
from projections.views.forms import Catalog
from projections.views.own_characters import due_to_act, holdings_of
from projections.views.players import PlayersView
from projections.views.requests import Standing


def taken_before(campaign: Campaign, key: str | None) -> Answer | None:
    is_repeat = key and campaign.log.of_kinds([TurnSent.kind], holding=key)
    return Answer(None, Standing.GRANTED, is_repeat=True) if is_repeat else None


def take_turn(
    campaign: Campaign, view: PlayersView, catalog: Catalog, player: str, command: Turn, key: str | None
) -> Answer:
    """Records a player's turn. If only a secret forbids the turn, it waits as a request."""
    permits = Permits(view.setting_history.latest)
    permits.require(command)
    actor = first_free(campaign, due_to_act(view, player))
    if not (actor and actor.fight):
        raise NotAllowed("It is not your turn.")
    on_board = [each.name for each in view.boards[actor.fight].combatants]
    names = {each: _combatant(each, on_board) for each in permits.names_in(command, allowed.characters)}
    things = {each: _thing_of(actor, each) for each in permits.names_in(command, allowed.things)}
    command = permits.renamed(permits.renamed(command, allowed.characters, names), allowed.things, things)
    table = campaign.for_author(campaign.timeline(actor.fight).entries[0].author)
    try:
        if _is_recorded(Transaction(table), actor, command, TurnSent(player, key)):
            return Answer(None, Standing.GRANTED)
    except InputError:
        described = [each.definition.name for each in catalog.offers[actor.system]]
        if all(match(each, described) or each not in holdings_of(actor) for each in things.values()):
            raise
    stored, session = (permits.stored(evolve(command, by=actor.name)),), table.open_session
    transaction = Transaction(campaign)
    request = sending.record(
        transaction,
        lambda number: RequestSent(number, player, stored, {actor.name: actor.stream}, key=key),
        Circumstances(session=session.number if session else None),
    )
    sending.require_room(transaction.campaign, player)
    return Answer(request.number, Standing.WAITING)


def _combatant(text: str, on_board: list[str]) -> str:
    if not (fits := fitting(text, on_board)):
        raise InputError(f'Nobody in this fight is called "{text}".{suggestion(text, on_board)}')
    return only_one(text, fits)


def _thing_of(actor: Character, text: str) -> str:
    asking = actor.game.part(Asking)
    offered = (each.value for question in (asking.attack(actor) if asking else ()) for each in question.options)
    if not (fits := by_words(text, own := [*holdings_of(actor), *offered])):
        raise InputError(f'{actor.name} has nothing called "{text}".{suggestion(text, own)}')
    return only_one(text, fits)


def _is_recorded(transaction: Transaction, seen: Character, command: Turn, mark: TurnSent) -> bool:
    if not (fight := open_fight(transaction.campaign)) or fight.stream != seen.fight:
        return False
    draft = transaction.begin(Circumstances(sender=Sender(mark.player)))
    is_due = (actor := fight_in(draft)[0].actor) is not None and actor.stream == seen.stream
    handler = cast(Callable[..., Decision], draft.campaign.registry.handlers[type(command)])
    deeds = [
        each for each in handler(draft, command if is_due else evolve(command, by=seen.name)) if isinstance(each, Deed)
    ]
    if objections := list(_known_objections(seen, deeds[0].parts)):
        raise Refused(objections)
    if not is_due:
        return False
    draft.record([deeds[0]._replace(parts=(*deeds[0].parts, Part(TURN_STREAM, mark))), *deeds[1:]])
    transaction.stage(draft)
    try:
        transaction.settle()
    except Refused:
        return False
    return True


def _known_objections(seen: Character, parts: Iterable[Part]) -> Iterator[Objection]:
    """The rules that the action breaks on the sheet as its player sees it."""
    own = (event for stream, event in parts if stream == seen.stream and not isinstance(event, OfFight))
    if (action := next(own, None)) and not action.is_secret:
        seen = copy(seen)
        seen.seq = sys.maxsize
        for check in seen.setting.registry.rules(type(seen), type(action)).checks:
            yield from map(Objection, check(seen, action))


def _sent(event: TurnSent) -> str:
    return f"a turn that {event.player} played"


SUBJECT = Subject(events=[TurnSent], sentences=[_sent])
