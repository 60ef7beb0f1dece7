"""What becomes of a player's command: where it lands, and who is told what."""

from collections.abc import Callable

from attrs import field, frozen

from projections.application.requests import sending
from projections.application.requests.allowed import not_for_players
from projections.application.requests.commands import Answer, Ask, Withdraw
from projections.application.transaction import Transaction
from projections.basics import limits
from projections.basics.advice import Command
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Circumstances
from projections.views.players import PlayersView
from projections.views.requests import Standing


@frozen
class Player:
    name: str = field(converter=limits.checked_name)
    # Whether the GM lets players look up what they do not have.
    reads_catalog: bool = False


def receive(campaign: Campaign, seen: Callable[[], PlayersView], player: Player, command: Command) -> Answer:
    if isinstance(command, Withdraw):
        return sending.withdraw(Transaction(campaign), player.name, command, _at_the_table(campaign))
    if not isinstance(command, Ask):
        raise not_for_players(type(command))
    key = sending.key_digest(player.name, command.key)
    if earlier := sending.sent_before(campaign, key):
        return earlier
    check = sending.checked(campaign, seen(), player.name, command, reads_catalog=player.reads_catalog)
    return sending.send(Transaction(campaign), player.name, check, key, _at_the_table(campaign))


def foresee(campaign: Campaign, view: PlayersView, player: Player, command: Command) -> Answer:
    if not isinstance(command, Ask):
        raise not_for_players(type(command))
    check = sending.checked(campaign, view, player.name, command, reads_catalog=player.reads_catalog)
    return Answer(None, Standing.WAITING, foreseen=check.foreseen())


def _at_the_table(campaign: Campaign) -> Circumstances:
    """In the session that was opened last, of those that are being played."""
    for gm, opening in sorted(campaign.sessions.open.items(), key=lambda pair: -pair[1].seq):
        if not campaign.for_author(gm).session_is_idle:
            return Circumstances(session=opening.session.number)
    return Circumstances()
