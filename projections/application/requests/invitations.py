"""Players' personal links. The log has only the hash of each."""

from collections.abc import Iterator
from hashlib import sha256
from secrets import token_urlsafe

from ledger.entry import BEGINNING
from ledger.errors import InputError, Words
from ledger.events.corrections import Voided
from ledger.events.requests import INVITATION_STREAM, InvitationRevoked, Invited
from projections.application.requests.commands import Invite
from projections.basics import limits
from projections.basics.advice import Input
from projections.basics.names import key_of, suggestion
from projections.engine.campaign import Campaign
from projections.engine.deeds import Decision, Notice, Result, deed
from projections.engine.registry import Subject
from projections.engine.situation import Situation

TOKEN_BYTES = 24


def invitations(campaign: Campaign) -> dict[str, Invited]:
    """The live invitations, by `key_of` the player. A newer entry or a void ends a link, and nothing revives it."""
    entries = campaign.timeline(INVITATION_STREAM).entries
    voided = {each.target for each in entries if isinstance(each.event, Voided)}
    newest = {
        key_of(each.event.player): each for each in entries if isinstance(each.event, Invited | InvitationRevoked)
    }
    return {
        key: each.event for key, each in newest.items() if isinstance(each.event, Invited) and each.seq not in voided
    }


def invitation_of(campaign: Campaign, player: str) -> Invited | None:
    return invitations(campaign).get(key_of(player))


def hash_of(token: str) -> str:
    return sha256(ascii(token).encode()).hexdigest()


def invite(situation: Situation, command: Invite) -> Decision:
    player = limits.checked_name(command.player)
    earlier = invitation_of(situation.campaign, player)
    if not command.revoke:
        token = token_urlsafe(TOKEN_BYTES)
        yield deed(INVITATION_STREAM, Invited(player, hash_of(token), command.trusted), on=BEGINNING)
        yield Result(token)
        yield from [Notice(f"{player}'s old link no longer works.")] * bool(earlier)
    elif command.trusted:
        raise InputError("Give ", Input(Invite, "trusted"), " or ", Input(Invite, "revoke"), ", not both.")
    elif earlier:
        yield deed(INVITATION_STREAM, InvitationRevoked(earlier.player), on=BEGINNING)
    else:
        invited = (each.player for each in invitations(situation.campaign).values())
        raise InputError(f"{player} has no link.{suggestion(player, invited)}")


def _links_that_stay_ended(before: Campaign, after: Campaign) -> Iterator[Words]:
    if INVITATION_STREAM in after.changed_since(before) and after.is_corrected_since(before, INVITATION_STREAM):
        events = (each.event for each in after.timeline(INVITATION_STREAM).standing)
        newest = {key_of(each.player): each for each in events if isinstance(each, Invited | InvitationRevoked)}
        for key, event in newest.items():
            if isinstance(event, Invited) and key not in invitations(after):
                yield "A link that has ended never works again. To make a new one: ", Invite(event.player)


def _told(event: Invited | InvitationRevoked) -> str:
    if isinstance(event, Invited):
        return f"{event.player} was invited" + " as a trusted player" * event.trusted
    return f"{event.player}'s link was revoked"


SUBJECT = Subject(
    events=[Invited, InvitationRevoked], handlers=[invite], sentences=[_told], aftermaths=[_links_that_stay_ended]
)
