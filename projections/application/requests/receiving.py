"""What becomes of a player's command: where it lands, and who is told what."""

from projections.application.requests import sending, turns
from projections.application.requests.allowed import not_for_players
from projections.application.requests.commands import Answer, Ask, Withdraw
from projections.application.requests.lobby import Outlook
from projections.application.transaction import Transaction
from projections.basics.advice import Command
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Circumstances
from projections.engine.seating import seating_of
from projections.engine.sessions import Session
from projections.fights.commands import Turn
from projections.views.requests import Standing


def receive(campaign: Campaign, outlook: Outlook, command: Command) -> Answer:
    player = outlook.player
    if isinstance(command, Withdraw):
        return sending.withdraw(Transaction(campaign), player.name, command, _at_the_table(campaign, outlook))
    if not isinstance(command, Ask):
        raise not_for_players(type(command))
    key = sending.key_digest(player.name, command.key)
    if earlier := sending.sent_before(campaign, key) or turns.taken_before(campaign, key):
        return earlier
    match command.commands:
        case [Turn() as turn]:
            return turns.take_turn(campaign, outlook.view, outlook.catalog, player.name, turn, key)
    check = sending.checked(campaign, outlook.view, player.name, command, reads_catalog=player.reads_catalog)
    return sending.send(Transaction(campaign), player.name, check, key, _at_the_table(campaign, outlook))


def foresee(campaign: Campaign, outlook: Outlook, command: Command) -> Answer:
    player, view = outlook.player, outlook.view
    if not isinstance(command, Ask):
        raise not_for_players(type(command))
    check = sending.checked(campaign, view, player.name, command, reads_catalog=player.reads_catalog)
    return Answer(None, Standing.WAITING, foreseen=check.foreseen())


def _at_the_table(campaign: Campaign, outlook: Outlook) -> Circumstances:
    """Picks the last open session at which one of the player's characters sits, or else the last open session."""

    def is_theirs(session: Session) -> bool:
        seating = seating_of(campaign, session.date)
        return any(seating.sits_at(each.stream, session.number) for each in outlook.characters)

    playing = [each for gm, each in campaign.sessions.open.items() if not campaign.for_author(gm).session_is_idle]
    table = max(playing, key=lambda each: (is_theirs(each.session), each.seq), default=None)
    return Circumstances(session=table.session.number if table else None)
