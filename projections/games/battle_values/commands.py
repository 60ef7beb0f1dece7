"""The commands that only a fighter has."""

from collections.abc import Mapping, Sequence

from attrs import frozen

from ledger.events import EMPTY
from projections.basics.advice import Command
from projections.fights.commands import AlsoATurn, Hit, Turn
from projections.mechanics.amounts import Amounts
from projections.mechanics.party import Who
from projections.mechanics.verbs import Choices


@frozen(kw_only=True)
class AddFighter(Command):
    name: str
    attributes: Mapping[str, int]
    level: int = 1
    hp_rolls: Sequence[int] = ()
    tp_rolls: Sequence[int] = ()
    pools: Mapping[str, int] = EMPTY
    race: str | None = None
    job: str | None = None
    player: str | None = None
    npc: bool = False
    bio: str | None = None
    pending: bool = False


@frozen(kw_only=True)
class FighterRevision(Choices):
    """Empty text removes a race or a job."""

    attributes: Mapping[str, int] = EMPTY
    pools: Mapping[str, int] = EMPTY
    race: str | None = None
    job: str | None = None


@frozen
class FighterLevel(Choices):
    hp_roll: int | None = None
    tp_roll: int | None = None
    extra_tp: int = 0
    techs: Sequence[str] = ()


@frozen
class SetMastery(Command):
    character: str
    weapon_type: str
    attack: int | None = None
    damage: int | None = None


@frozen
class WriteCard(Command):
    purpose = "equip"
    character: str
    card: str
    weapon: str | None = None
    armor: str | None = None
    remove: bool = False


@frozen
class Wield(Command):
    purpose = "unequip"
    character: str
    card: str


@frozen
class DamageFighters(Command):
    who: Who
    amounts: Amounts = EMPTY
    # Points of the wielded armor.
    armor: int | None = None


@frozen
class Repair(Command):
    character: str
    armor: str
    points: int | None = None


@frozen
class FighterHit(Choices):
    damage_roll: int | None = None
    armor_roll: int | None = None
    techs: Sequence[str] = ()


@frozen
class MakeStrike(AlsoATurn):
    purpose = "attack"
    character: str
    target: str
    d20: int | None = None
    damage_roll: int | None = None
    armor_roll: int | None = None
    techs: Sequence[str] = ()
    bonus: int = 0

    def as_turn(self) -> Turn:
        choices = FighterHit(self.damage_roll, self.armor_roll, self.techs)
        return Hit(self.target, d20=self.d20, bonus=self.bonus, choices=[choices])


@frozen
class Resist(Command):
    purpose = "defend"
    character: str
    damage: int
    magic: bool = False
    psionic: bool = False
    d20: int | None = None


@frozen
class BeginDay(Command):
    purpose = "rest"
    names: Sequence[str] = ()
    everyone: bool = False
