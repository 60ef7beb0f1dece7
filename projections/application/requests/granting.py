"""Answering a request. A grant decides its commands again, in the true campaign and on the grant's date."""

from collections.abc import Iterable
from typing import Any

from attrs import evolve

from ledger.entry import Entry, Sender
from ledger.errors import InputError
from ledger.events import Debut
from ledger.events.requests import REQUEST_STREAM, RequestDeclined, RequestGranted, RequestWithdrawn
from projections.application.requests import allowed
from projections.application.requests.allowed import Permits
from projections.application.requests.commands import DeclineRequest, GrantRequests
from projections.application.requests.waiting_turns import as_granted
from projections.application.transaction import Transaction
from projections.basics import limits
from projections.basics.advice import Command, Input, Page, see
from projections.basics.violations import Refused
from projections.engine.campaign import Campaign
from projections.engine.character import Character, Status
from projections.engine.circumstances import Circumstances
from projections.engine.deeds import Decision, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.fights.commands import Turn
from projections.mechanics.status import Approve
from projections.views.own_characters import is_played_by
from projections.views.requests import STANDING_AFTER, Request, requests_in, requests_of, waiting


def grant_requests(transaction: Transaction, command: GrantRequests, circumstances: Circumstances) -> None:
    if bool(command.requests) == command.everything:
        raise InputError("Say which: one or more numbers, or ", Input(GrantRequests, "everything"), ".")
    if circumstances.replace is not None:
        raise InputError("A grant replaces nothing. Leave out ", Input(Circumstances, "replace"), ".")
    if command.everything:
        _grant_all(transaction, circumstances)
    for number in dict.fromkeys(command.requests):
        grant(transaction, still_waiting(requests_of(transaction.campaign), number), circumstances)


def _grant_all(transaction: Transaction, circumstances: Circumstances) -> None:
    """A request that is refused goes on waiting, and does not hold up the others."""
    if not (requests := waiting(requests_of(transaction.campaign))):
        raise InputError("No request is waiting.")
    obstacles = []
    for request in requests:
        if obstacle := obstacle_to(transaction.campaign, request, circumstances):
            obstacles.append(obstacle)
            transaction.notices.append((f"Request {request.number} cannot be granted, and waits.", *see(Page.REQUESTS)))
        else:
            grant(transaction, request, circumstances)
    if len(obstacles) == len(requests):
        raise obstacles[0]


def obstacle_to(campaign: Campaign, request: Request, circumstances: Circumstances) -> Refused | InputError | None:
    with campaign.log.on_trial():
        try:
            grant(Transaction(campaign), request, circumstances)
        except (Refused, InputError) as obstacle:
            return obstacle
    return None


def grant(transaction: Transaction, request: Request, circumstances: Circumstances) -> None:
    sent, start = request.sent, len(transaction.entries)
    permits = Permits(transaction.campaign.setting_history.latest)
    marked = evolve(circumstances, sender=Sender(sent.player, sent.request))
    directory = transaction.campaign.directory
    names = {**sent.names, **{name: directory.name_of(stream) or name for name, stream in sent.characters.items()}}
    try:
        if not (commands := permits.recalled(sent.commands)):
            raise InputError("It is for a game that the campaign no longer plays.")
        for command in (permits.renamed(each, allowed.named, names) for each in commands):
            situation = transaction.begin(circumstances)
            _require_own(situation, permits.names_in(command, allowed.own), sent.player)
            due = as_granted(situation, request, command) if isinstance(command, Turn) else command
            carry_out(transaction, due, sent.player, marked)
    except (Refused, InputError) as obstacle:
        if isinstance(obstacle, InputError) and any(isinstance(each, Input) for each in obstacle.words):
            obstacle = InputError(*obstacle.words, " A grant takes no such option, so type the command yourself.")
        raise obstacle.at(f"Request {sent.request}") from None
    granted = RequestGranted(sent.request, sent.player, len(transaction.entries) - start)
    with transaction.drafting(Circumstances(circumstances.on, circumstances.session, circumstances.before)) as draft:
        draft.record([deed(REQUEST_STREAM, granted)])


def _require_own(situation: Situation, names: Iterable[str], player: str) -> None:
    for name in names:
        character: Character = situation.character(name)
        if not is_played_by(character, player):
            raise InputError(f"{character.name} is no longer {player}'s character.")


def is_joining(command: Command, campaign: Campaign) -> bool:
    return any(isinstance(command, game.joining) for game in campaign.setting_history.latest.games)


def carry_out(transaction: Transaction, command: Any, player: str, circumstances: Circumstances) -> None:
    """Executes a command. If it brings in a character, that character is the player's and is approved."""
    if not is_joining(command, transaction.campaign):
        transaction.execute(command, circumstances)
        return
    theirs = {"player": player} if hasattr(command, "player") else {"profile": {**command.profile, "player": player}}
    transaction.execute(evolve(command, **theirs), circumstances)
    name = next(each.event.name for each in reversed(transaction.entries) if isinstance(each.event, Debut))
    if transaction.begin(circumstances).character(name).status is Status.PENDING:
        transaction.execute(Approve([name]), evolve(circumstances, note=None, gm_note=None, ruling=None))


def still_waiting(requests: dict[int, Request], number: int) -> Request:
    if (request := requests.get(number)) is None:
        raise InputError(f"There is no request {number}.", *see(Page.REQUESTS))
    if request.answer:
        raise InputError(f"Request {number} was already {request.status}.", *see(Page.REQUESTS))
    return request


def decline(situation: Situation, command: DeclineRequest) -> Decision:
    outgoing = situation.outgoing(REQUEST_STREAM)
    standing = (each for each in situation.campaign.timeline(REQUEST_STREAM).standing if each not in outgoing)
    sent = still_waiting(requests_in(standing), command.request).sent
    reason = limits.checked_text(command.reason or "", noun="reason").strip() or None
    yield deed(REQUEST_STREAM, RequestDeclined(sent.request, sent.player, reason), on=situation.date_of_change)


def carried_out_by(entry: Entry) -> range:
    """The entries that a grant recorded. Voiding the grant voids them too."""
    return range(entry.seq - (entry.event.entries if isinstance(entry.event, RequestGranted) else 0), entry.seq)


def _answered(event: RequestGranted | RequestDeclined | RequestWithdrawn) -> str:
    reason = f": {event.reason}" if isinstance(event, RequestDeclined) and event.reason else ""
    return f"request {event.request} from {event.player} was {STANDING_AFTER[type(event)]}{reason}"


def _command(event: RequestDeclined, deed: Recalled) -> Command:
    return DeclineRequest(event.request, event.reason)


SUBJECT = Subject(
    events=[RequestGranted, RequestDeclined, RequestWithdrawn],
    handlers=[decline],
    procedures=[grant_requests],
    sentences=[_answered],
    commands=[_command],
)
