"""What a player can send, and what a GM can say of it."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import frozen

from projections.basics.advice import Command
from projections.engine.game import Sheet
from projections.views.overview import Difference
from projections.views.requests import Standing


@frozen
class Ask(Command):
    """A player's commands, to be granted all or none. A turn in a fight comes alone."""

    commands: Sequence[Command]
    # The sender's own name for this request. Sending the same key again records nothing.
    key: str | None = None


@frozen
class Withdraw(Command):
    request: int


class Foreseen(NamedTuple):
    """What a request would do to one character, as far as its player can know."""

    # It is None for a new character.
    before: Sheet | None
    after: Sheet
    difference: Difference


class Answer(NamedTuple):
    """All that a player is told. A receipt is for the GM, since it shows true numbers."""

    # None for a turn that was recorded, and in a dry run.
    request: int | None
    status: Standing
    is_repeat: bool = False
    # Only a dry run has this, and only if the player can look up everything that the request names.
    foreseen: Sequence[Foreseen] | None = None


@frozen
class AddRequest(Command):
    """Records a request that reached the GM some other way, such as by chat."""

    player: str
    commands: Sequence[Command] = ()


@frozen
class GrantRequests(Command):
    requests: Sequence[int] = ()
    # Grant every waiting request that breaks no rule.
    everything: bool = False


@frozen
class DeclineRequest(Command):
    request: int
    reason: str | None = None


@frozen
class Invite(Command):
    """Invites a player. The outcome has their token, which is never shown again."""

    player: str
    trusted: bool = False
    revoke: bool = False
