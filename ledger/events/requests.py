"""What players send, how it is answered, and who is invited to send it."""

from collections.abc import Mapping

from attrs import frozen

from ledger.events import EMPTY, Document, Event, event

REQUEST_STREAM, TURN_STREAM, INVITATION_STREAM = "requests", "players-turns", "invitations"


@event("request-sent")
@frozen
class RequestSent(Event):
    request: int
    player: str
    # As the player gave them.
    commands: tuple[Document, ...]
    # What each name meant to the player: the stream of each character, and the full name of anything else.
    characters: Mapping[str, str] = EMPTY
    names: Mapping[str, str] = EMPTY
    # A digest of the sender's own key for it, so that sending it again records nothing.
    key: str | None = None


class Answered(Event):
    __slots__ = ()
    request: int


@event("request-granted")
@frozen
class RequestGranted(Answered):
    request: int
    player: str
    # How many entries carried it out. They come just before this one.
    entries: int


@event("request-declined")
@frozen
class RequestDeclined(Answered):
    request: int
    player: str
    reason: str | None = None


@event("request-withdrawn")
@frozen
class RequestWithdrawn(Answered):
    request: int
    player: str


@event("turn-sent")
@frozen
class TurnSent(Event):
    """Marks the deed of a turn that a player took."""

    player: str
    key: str | None = None


@event("player-invited")
@frozen
class Invited(Event):
    player: str
    token_hash: str
    trusted: bool = False


@event("invitation-revoked")
@frozen
class InvitationRevoked(Event):
    player: str
