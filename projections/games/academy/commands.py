"""The commands that only a cadet has."""

from collections.abc import Mapping, Sequence

from attrs import field, frozen

from ledger.events import EMPTY
from projections.basics.advice import BY_NAME, Command, Pairs
from projections.fights.commands import AlsoATurn, Hit, RestInFight, Turn
from projections.mechanics.verbs import Choices


@frozen(kw_only=True)
class Enroll(Command):
    name: str
    squad: str
    scores: Mapping[str, int]
    scores_are_final: bool = False
    species: str = "human"
    element: str | None = None
    profile: Mapping[str, str] = EMPTY
    npc: bool = False
    approved: bool = False
    level: int = 1
    xp: int = 0
    jp: int | None = None
    credits: int | None = None
    fame: int = 0
    classes: Pairs = field(default=(), metadata=BY_NAME)


@frozen(kw_only=True)
class CadetRevision(Choices):
    squad: str | None = None
    species: str | None = None
    element: str | None = None
    scores: Mapping[str, int] = EMPTY
    scores_are_final: bool = False


@frozen
class Certify(Command):
    character: str
    class_name: str


@frozen
class Unlock(Command):
    character: str
    class_name: str


@frozen
class Retrain(Command):
    character: str
    stats: Sequence[str] = ()
    classes: Sequence[str] = ()
    abilities: Sequence[str] = ()


@frozen
class Manner:
    """How an attack is made, as far as the GM has said."""

    magical: bool = False
    brk: bool = False
    element: str | None = None
    d20: int | None = None


@frozen
class CadetHit(Choices):
    magical: bool = False
    brk: bool = False
    element: str | None = None


@frozen
class MakeAttack(AlsoATurn):
    purpose = "attack"
    character: str
    target: str | None
    manner: Manner = Manner()
    weapon: str | None = None
    bonus: int = 0
    # Given in place of a target, for a foe with no sheet.
    defense_total: int | None = None

    def as_turn(self) -> Turn:
        choices = CadetHit(self.manner.magical, self.manner.brk, self.manner.element)
        return Hit(self.target or "", d20=self.manner.d20, bonus=self.bonus, choices=[choices], weapon=self.weapon)


@frozen
class Defend(Command):
    purpose = "defend"
    character: str
    attack_total: int
    manner: Manner = Manner()


@frozen
class Rest(AlsoATurn):
    purpose = "rest"
    character: str
    d4: int | None = None

    def as_turn(self) -> Turn:
        return RestInFight(self.d4)
