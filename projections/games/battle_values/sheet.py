"""A fighter's sheet."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import frozen

from projections.basics.layout import CardLayout, Detail, Fact, Facts, Gauge, Layout, Measure, Prose
from projections.basics.names import key_of
from projections.basics.terms import Term, total
from projections.engine.game import tags_of
from projections.games.battle_values.commands import WriteCard
from projections.games.battle_values.definitions import ATTRIBUTES, GOLD, POOLS, XP, Weapon
from projections.games.battle_values.fighter import Card, Fighter
from projections.games.battle_values.loadout import Loadout
from projections.mechanics import effects
from projections.mechanics.charges import left_in_abilities
from projections.mechanics.effects import effects_row
from projections.mechanics.figures import value_for
from projections.mechanics.inventory import Carried, abilities_row, gear_row, on_sheet
from projections.mechanics.places import TRAVEL, whereabouts


class CardFace(NamedTuple):
    """The numbers on a battle card."""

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
    ability_charges: dict[str, int]
    card: str | None
    cards: list[CardFace]
    inventory: list[Carried]
    effects: list[effects.Running]
    operation: str | None
    site: str | None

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
        return whereabouts(self.operation, self.site) or (f"Wielding {self.card}" if self.card else "No battle card")

    def layout(self) -> Layout:
        return _layout(self)


def current_points(fighter: Fighter) -> dict[str, int | None]:
    return {pool: fighter.current(pool) if fighter.values.has(pool) else None for pool in POOLS}


def base_attacks(fighter: Fighter) -> dict[str, list[Term]]:
    """The attack terms for each weapon type that the fighter has a mastery, an always-on tech or a card for."""
    weapons = [fighter.setting.find(Weapon, card.weapon) for card in fighter.cards.values()]
    types = [
        *(tech.weapon_type for tech, _ in fighter.values.techs if tech.is_always_on),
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
        powers=list(fighter.values.powers),
        npc=fighter.npc,
        attributes={key: values[key] for key in ATTRIBUTES},
        values=dict(values.on_sheet),
        current=current_points(fighter),
        base_attack={weapon_type: total(terms) for weapon_type, terms in base_attacks(fighter).items()},
        techs=[tech.name for tech, _ in values.techs],
        ability_charges=left_in_abilities(fighter),
        tech_costs={tech.name: tech.tp and value_for(fighter, tech.tp) for tech, _ in values.techs},
        cards=[face_of(fighter, card) for card in fighter.cards.values()],
        inventory=on_sheet(fighter),
        effects=effects.on_sheet(fighter),
        operation=fighter.operation,
        site=fighter.site,
    )


KINDS = {"techs": "Techs", "powers": "Powers", "base_attack": "Training", "card": "Battle cards"}


def _layout(sheet: FighterSheet) -> Layout:
    values = sheet.values
    bonuses = [Fact(key, f"{values[f'{key}_bonus']:+}", f"{key}_bonus") for key in ("attack", "damage")]
    resistances = {"magic": "magic_resistance", "psionics": "psionic_resistance"}
    costs = {name: f"{tp} TP" for name, tp in sheet.tech_costs.items() if tp}
    place = whereabouts(sheet.operation, sheet.site) or None
    return Layout(
        name=sheet.name,
        description=sheet.description,
        tags=tags_of(sheet) + ["down"] * sheet.down,
        gauges=[
            Gauge(
                pool, points, values[pool] or 0, f"current.{pool}", Measure.HEALTH if pool == "HP" else Measure.RESERVE
            )
            for pool, points in sheet.current.items()
            if points is not None
        ],
        counters=[fact for fact in (Fact("XP", sheet.xp, "xp"), Fact("Gold", sheet.gold, "gold")) if fact.value],
        tiles=[[Fact(key, score, key) for key, score in sheet.attributes.items()]],
        rows=[
            Detail("Where", place),
            Facts(
                "Values",
                [*bonuses, *(Fact(key, values[key], key) for key in ("evasiveness", "initiative", "movement"))],
            ),
            Facts("Resistance", [Fact(label, values[key], key) for label, key in resistances.items()]),
            Facts(
                "Base attack", [Fact(kind, f"{n:+}", f"base_attack.{kind}") for kind, n in sheet.base_attack.items()]
            ),
            abilities_row("Techs", sheet.techs, sheet.ability_charges, costs),
            abilities_row("Powers", sheet.powers, sheet.ability_charges),
            gear_row(sheet.inventory),
            effects_row(sheet.effects),
            Detail("Player", sheet.player),
            Prose("Biography", sheet.bio),
        ],
        cards=[_card(card, card.name == sheet.card) for card in sheet.cards],
        advice=() if sheet.cards else ("Write a battle card with ", WriteCard, "."),
        place=place,
        kinds=KINDS | TRAVEL,
    )


def _card(card: CardFace, is_wielded: bool) -> CardLayout:
    return CardLayout(
        card.name,
        " · ".join(filter(None, [card.weapon or "Bare hands", card.armor])),
        [Fact(label, text, f"cards.{card.name}.{key}") for label, (text, key) in _lines(card).items()],
        "wielded" if is_wielded else None,
    )


def _lines(card: CardFace) -> dict[str, tuple[str, str]]:
    """The text and the field of each line of a card, by label."""
    critical = "20" if card.critical == 20 else f"{card.critical}–20"
    armor = f"roll 1–{card.armor_rating}, " if card.armor_rating else ""
    face = {
        "Attack": (f"d20{card.attack:+}", "attack"),
        "Damage": (f"{card.damage}, ×2 on {critical}", "damage"),
        "Evasiveness": (str(card.evasiveness), "evasiveness"),
        "Initiative": (str(card.initiative), "initiative"),
        "Movement": (str(card.movement), "movement"),
    }
    if card.armor:
        face["Armor"] = f"{armor}{card.armor_points}/{card.armor_points_maximum} pts", "armor_rating"
    for label, against in (("Magic", "magic"), ("Psionics", "psionic")):
        absorbs, resists = card.absorbs_and_resists[against]
        bands = [f"armor 1–{absorbs}"] * bool(absorbs) + [f"half {absorbs + 1}–{resists}"] * (resists > absorbs)
        face[label] = ", ".join(bands) or "no resistance", f"{against}_resistance"
    return face
