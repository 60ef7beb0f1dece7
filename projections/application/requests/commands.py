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
    # What the sender calls it. The same key again records nothing.
    key: str | None = None


@frozen
class Withdraw(Command):
    request: int


class Foreseen(NamedTuple):
    """What a request would do to one character, as far as its player can know."""

    # None for a new one.
    before: Sheet | None
    after: Sheet
    difference: Difference


class Answer(NamedTuple):
    """All that a player is told. A receipt is for the GM, since it shows true numbers."""

    # None for a turn that was recorded, and in a dry run.
    request: int | None
    status: Standing
    is_repeat: bool = False
    # In a dry run. None if it names something that the player cannot look up.
    foreseen: Sequence[Foreseen] | None = None


@frozen
class AddRequest(Command):
    """One that reached the GM some other way."""

    player: str
    commands: Sequence[Command] = ()


@frozen
class GrantRequests(Command):
    requests: Sequence[int] = ()
    # All that wait and break no rule.
    everything: bool = False


@frozen
class DeclineRequest(Command):
    request: int
    reason: str | None = None


@frozen
class Invite(Command):
    """Its outcome is the token, which is told this once."""

    player: str
    trusted: bool = False
    revoke: bool = False
