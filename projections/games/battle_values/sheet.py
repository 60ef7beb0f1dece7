"""A fighter's sheet."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import frozen

from projections.basics.names import key_of
from projections.basics.terms import Term, total
from projections.games.battle_values.definitions import ATTRIBUTES, GOLD, POOLS, XP, Weapon
from projections.games.battle_values.fighter import Card, Fighter
from projections.games.battle_values.loadout import Loadout
from projections.mechanics import belongings, effects


class CardFace(NamedTuple):
    """What holds while a battle card is wielded."""

    name: str
    weapon: str | None
    armor: str | None
    attack: int
    damage: str
    evasiveness: int
    initiative: int
    movement: int
    magic_resistance: int
    psionic_resistance: int
    critical: int
    armor_rating: int
    armor_points: int
    armor_points_maximum: int
    MAR: int
    SAR: int
    absorbs_and_resists: Mapping[str, tuple[int, int]]


@frozen(kw_only=True)
class FighterSheet:
    name: str
    system: str = "battle-values"
    status: str
    dead: bool
    down: bool
    npc: bool
    player: str | None
    race: str | None
    job: str | None
    bio: str | None
    level: int
    xp: int
    gold: int
    attributes: dict[str, int]
    values: dict[str, int | None]
    current: dict[str, int | None]
    base_attack: dict[str, int]
    techs: list[str]
    tech_costs: dict[str, int | None]
    powers: list[str]
    card: str | None
    cards: list[CardFace]
    inventory: list[belongings.Carried]
    effects: list[effects.Running]

    @property
    def description(self) -> str:
        return " ".join(filter(None, [f"Level {self.level}", self.race, self.job or "fighter"]))

    @property
    def brief(self) -> str:
        return f"{self.level} {self.job or 'fighter'}"

    @property
    def tally(self) -> str:
        held = [pool for pool in POOLS if self.values[pool] is not None]
        pools = [f"{pool} {self.current[pool]:,}/{self.values[pool]:,}" for pool in held]
        counters = [f"{amount:,} {unit}" for unit, amount in (("XP", self.xp), ("gold", self.gold)) if amount]
        return ", ".join([*pools, *counters]) + " (down)" * self.down

    @property
    def whereabouts(self) -> str:
        return f"Wielding {self.card}" if self.card else "No battle card"


def current_points(fighter: Fighter) -> dict[str, int | None]:
    return {pool: fighter.current(pool) if fighter.values.has(pool) else None for pool in POOLS}


def base_attacks(fighter: Fighter) -> dict[str, list[Term]]:
    """For each type of weapon that the fighter has mastery of, a standing tech for, or a card with."""
    weapons = [fighter.setting.find(Weapon, card.weapon) for card in fighter.cards.values()]
    types = [
        *(tech.weapon_type for tech, _ in fighter.values.techs.values() if tech.is_always_on),
        *(mastery.weapon_type for mastery in fighter.build.masteries.values()),
        *(weapon.type for weapon in weapons if weapon),
    ]
    spellings = {key_of(each): each for each in types if each}
    return {each: fighter.values.table_terms("attack_bonus", each) for each in spellings.values()}


def face_of(fighter: Fighter, card: Card) -> CardFace:
    loadout = Loadout(fighter, card)
    return CardFace(
        name=card.name,
        weapon=card.weapon,
        armor=card.armor,
        attack=loadout["attack"],
        damage=str(loadout.damage),
        evasiveness=loadout["evasiveness"],
        initiative=loadout["initiative"],
        movement=loadout["movement"],
        magic_resistance=loadout["magic_resistance"],
        psionic_resistance=loadout["psionic_resistance"],
        critical=loadout.critical_from,
        armor_rating=loadout.rating(),
        armor_points=loadout.armor_points,
        armor_points_maximum=loadout.armor.points if loadout.armor else 0,
        MAR=loadout.rating("MAR"),
        SAR=loadout.rating("SAR"),
        absorbs_and_resists={against: loadout.resistance_bands(against) for against in ("magic", "psionic")},
    )


def sheet(fighter: Fighter) -> FighterSheet:
    values = fighter.values
    return FighterSheet(
        name=fighter.name,
        status=str(fighter.status),
        player=fighter.profile.get("player"),
        race=fighter.build.race,
        job=fighter.build.job,
        bio=fighter.profile.get("bio"),
        level=fighter.level,
        xp=fighter.total(XP),
        gold=fighter.total(GOLD),
        card=fighter.card.name if fighter.card else None,
        dead=fighter.dead,
        down=fighter.is_down,
        powers=list(fighter.build.powers),
        npc=fighter.npc,
        attributes={key: values[key] for key in ATTRIBUTES},
        values=dict(values.on_sheet),
        current=current_points(fighter),
        base_attack={weapon_type: total(terms) for weapon_type, terms in base_attacks(fighter).items()},
        techs=[tech.name for tech, _ in values.techs.values()],
        tech_costs={tech.name: tech.tp for tech, _ in values.techs.values()},
        cards=[face_of(fighter, card) for card in fighter.cards.values()],
        inventory=belongings.on_sheet(fighter),
        effects=effects.on_sheet(fighter),
    )
