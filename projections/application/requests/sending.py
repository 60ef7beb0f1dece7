"""A request on its way in: from a player, or pasted by the GM."""

from collections.abc import Callable

from ledger.chain import digest
from ledger.errors import InputError
from ledger.events.requests import REQUEST_STREAM, RequestSent, RequestWithdrawn
from projections.application.requests.allowed import Permits
from projections.application.requests.checking import Check
from projections.application.requests.commands import AddRequest, Answer, Ask, GrantRequests, Withdraw
from projections.application.requests.granting import grant, obstacle_to, still_waiting
from projections.application.requests.invitations import invitation_of
from projections.application.transaction import Transaction
from projections.basics import limits
from projections.basics.names import key_of
from projections.basics.wording import counted
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Circumstances
from projections.engine.deeds import deed
from projections.engine.moments import moment_of
from projections.engine.registry import Subject
from projections.fights.commands import Turn
from projections.mechanics.asking import NotAllowed
from projections.views.gm import GmView
from projections.views.players import PlayersView, players_view
from projections.views.requests import Request, Standing, requests_of, waiting

MOST_COMMANDS, MOST_WAITING = 50, 20


class TooMany(InputError):
    """The log never forgets, so what a player can add to it is limited."""


def key_digest(player: str, key: str | None) -> str | None:
    return None if key is None else digest((key_of(player), ascii(key)))[:32]


def sent_before(campaign: Campaign, key: str | None) -> Answer | None:
    """The answer to an earlier request with this key. A voided one counts too, so that a retry cannot bring it back."""
    for sent in _ever_sent(campaign) if key else ():
        if sent.key == key:
            request = requests_of(campaign).get(sent.request)
            return Answer(sent.request, request.status if request else Standing.WITHDRAWN, is_repeat=True)
    return None


def _ever_sent(campaign: Campaign) -> list[RequestSent]:
    return [each.event for each in campaign.timeline(REQUEST_STREAM).entries if isinstance(each.event, RequestSent)]


def checked(campaign: Campaign, view: PlayersView, player: str, ask: Ask, *, reads_catalog: bool) -> Check:
    if not 0 < len(ask.commands) <= MOST_COMMANDS:
        raise InputError(f"A request has from 1 to {MOST_COMMANDS} commands, and this one has {len(ask.commands):,}.")
    if any(isinstance(each, Turn) for each in ask.commands):
        raise NotAllowed("A turn in a fight is sent by itself, and by its player.")
    return Check(campaign, view, player, ask.commands, reads_catalog=reads_catalog)


def send(transaction: Transaction, player: str, check: Check, key: str | None, circumstances: Circumstances) -> Answer:
    request = record(transaction, lambda number: check.as_request(number, key), circumstances)
    invitation = invitation_of(transaction.campaign, player)
    when = Circumstances(circumstances.on, circumstances.session, circumstances.before)
    is_trusted = invitation and invitation.trusted and check.is_whole and check.is_earned
    if is_trusted and not obstacle_to(transaction.campaign, request, when):
        grant(transaction, request, when)
        return Answer(request.number, Standing.GRANTED)
    require_room(transaction.campaign, player)
    return Answer(request.number, Standing.WAITING)


def record(transaction: Transaction, numbered: Callable[[int], RequestSent], circumstances: Circumstances) -> Request:
    """A number is never used again, since players remember theirs. A replacement keeps it."""
    campaign = transaction.campaign
    with transaction.drafting(circumstances) as draft:
        if replaced := draft.previous(RequestSent):
            sent = numbered(still_waiting(requests_of(campaign), replaced.request).number)
        else:
            sent = numbered(max((each.request for each in _ever_sent(campaign)), default=0) + 1)
        draft.record([deed(REQUEST_STREAM, sent, on=draft.date_of_change)])
    return Request(sent)


def require_room(campaign: Campaign, player: str) -> None:
    if sum(each.is_from(player) for each in waiting(requests_of(campaign))) > MOST_WAITING:
        raise TooMany(f"{player} has {MOST_WAITING} requests waiting, which is the limit. One must be answered first.")


def withdraw(transaction: Transaction, player: str, command: Withdraw, circumstances: Circumstances) -> Answer:
    own = {number: each for number, each in requests_of(transaction.campaign).items() if each.is_from(player)}
    if command.request in own and own[command.request].status is Standing.WITHDRAWN:
        return Answer(command.request, Standing.WITHDRAWN, is_repeat=True)
    sent = still_waiting(own, command.request).sent
    with transaction.drafting(circumstances) as draft:
        draft.record([deed(REQUEST_STREAM, RequestWithdrawn(sent.request, sent.player), on=draft.date_of_change)])
    return Answer(sent.request, Standing.WITHDRAWN)


def add_request(transaction: Transaction, command: AddRequest, circumstances: Circumstances) -> None:
    """The request is checked as if the player had sent it, so the GM can safely pass on any refusal."""
    campaign, player = transaction.campaign, limits.checked_name(command.player)
    whole = GmView(campaign, moment_of(campaign, None))
    view = players_view(whole, whole.known_to_players, with_story=True)
    check = checked(campaign, view, player, Ask(command.commands), reads_catalog=True)
    if circumstances.replace is None and (twin := _waiting_twin(campaign, check.as_request(0, None))):
        transaction.outcome = {"request": twin.number, "status": twin.status.value}
        transaction.notices.append((f"{twin.sent.player} has asked for this already, in request {twin.number}.",))
        transaction.notices.append(("To grant it: ", GrantRequests([twin.number])))
        return
    answer = send(transaction, player, check, None, circumstances)
    transaction.outcome = {"request": answer.request, "status": answer.status.value}
    if answer.request and answer.status is Standing.WAITING:
        transaction.notices += [("  ", each) for each in command.commands]
        transaction.notices.append(("To grant it: ", GrantRequests([answer.request])))


def _waiting_twin(campaign: Campaign, sent: RequestSent) -> Request | None:
    """A waiting request with the same commands. Pasted lines have no key, so only their content shows a repeat."""
    recalled = Permits(campaign.setting_history.latest).recalled
    own = (each for each in waiting(requests_of(campaign)) if each.is_from(sent.player))
    return next((each for each in own if recalled(each.sent.commands) == recalled(sent.commands)), None)


def _sent(event: RequestSent) -> str:
    return f"{event.player} sent request {event.request}, of {counted(len(event.commands), 'command')}"


SUBJECT = Subject(events=[RequestSent], procedures=[add_request], sentences=[_sent])
