"""What a GM can say of a fight."""

from collections.abc import Mapping, Sequence

from attrs import field, frozen

from ledger.events import EMPTY
from projections.basics.advice import Command, Pairs
from projections.mechanics.verbs import Choices


@frozen(kw_only=True)
class Newcomers(Command):
    party: Sequence[str] = ()
    against: Sequence[str] = ()
    # Kinds of foe, with how many of each.
    foes: Pairs = ()
    # Of a foe that is made up on the spot.
    values: Mapping[str, str] = EMPTY
    # Whether players are kept from knowing of the foes.
    hidden: bool = False
    # Totals, by combatant or by kind of foe.
    initiative: Pairs = ()


@frozen(kw_only=True)
class StartFight(Newcomers):
    """With no party, it is everyone."""

    title: str | None = None


class JoinFight(Newcomers):
    __slots__ = ()


@frozen
class LeaveFight(Command):
    names: Sequence[str]


@frozen
class EndFight(Command):
    award: bool = False
    # The character or stash that takes the loot.
    loot: str | None = None
    # What each of the party gains besides, or shares if it is split. It is recorded as an award of its own.
    amounts: Mapping[str, int] = EMPTY
    split: bool = False


@frozen
class Turn(Command):
    """For whoever's turn it is, or out of turn for the combatant named."""

    by: str | None = field(default=None, kw_only=True)


@frozen
class Hit(Turn):
    target: str
    # Bare numbers, which stand for the d20 and then for the game's own dice.
    dice: Sequence[int] = ()
    d20: int | None = None
    bonus: int = 0
    choices: Sequence[Choices] = ()
    weapon: str | None = None


@frozen
class UseInFight(Turn):
    thing: str
    targets: Sequence[str] = ()
    roll: int | None = None
    d20s: Sequence[int] = ()


@frozen
class RestInFight(Turn):
    d4: int | None = None


@frozen
class Assist(Turn):
    ally: str


class PassTurn(Turn):
    __slots__ = ()


@frozen
class DelayTurn(Command):
    # Else whoever is next.
    after: str | None = None


class AlsoATurn(Command):
    """A game's own command for what a combatant can also spend a turn on."""

    __slots__ = ()

    def as_turn(self) -> Turn:
        raise NotImplementedError
