"""A fighter's sheet, its fields, and where each number on it comes from."""

from typing import Any

from attrs import frozen

from projections.characters import effects
from projections.characters.terms import Explanation, Term, total
from projections.games.battle_values.definitions import ATTRIBUTES, CARD_KEYS, POOLS, Weapon
from projections.games.battle_values.fighter import Card, Fighter
from projections.games.battle_values.loadout import Loadout
from projections.games.game import Fields
from projections.words.names import key_of


@frozen(kw_only=True)
class FighterSheet:
    name: str
    system: str = "battle-values"
    status: str
    dead: bool
    npc: bool
    player: str | None
    race: str | None
    job: str | None
    level: int
    attributes: dict[str, int]
    values: dict[str, int | None]
    current: dict[str, int | None]
    base_attack: dict[str, int]
    techs: list[str]
    tech_costs: dict[str, int | None]
    card: str | None
    cards: list[dict[str, Any]]
    effects: list[dict[str, Any]]

    @property
    def description(self) -> str:
        return " ".join(filter(None, [f"Level {self.level}", self.race, self.job or "fighter"]))

    @property
    def brief(self) -> str:
        return f"{self.level} {self.job or 'fighter'}"

    @property
    def tally(self) -> str:
        held = [pool for pool in POOLS if self.values[pool] is not None]
        return ", ".join(f"{pool} {self.current[pool]:,}/{self.values[pool]:,}" for pool in held)

    @property
    def whereabouts(self) -> str:
        return f"Wielding {self.card}" if self.card else "No battle card"


def _plain_fields(fighter: Fighter) -> Fields:
    return {
        "name": fighter.name,
        "status": fighter.status,
        "player": fighter.player,
        "race": fighter.build.race,
        "job": fighter.build.job,
        "level": fighter.level,
        "card": fighter.card.name if fighter.card else None,
    }


def _current(fighter: Fighter) -> dict[str, int | None]:
    return {pool: fighter.current(pool) if fighter.values.has(pool) else None for pool in POOLS}


def _base_attack(fighter: Fighter) -> dict[str, list[Term]]:
    """For each type of weapon that the fighter has mastery of, a standing tech for, or a card with."""
    weapons = [fighter.setting.find(Weapon, card.weapon) for card in fighter.cards.values()]
    types = [
        *(tech.weapon_type for tech, _ in fighter.values.techs.values() if tech.is_always_on),
        *(mastery.weapon_type for mastery in fighter.build.masteries.values()),
        *(weapon.type for weapon in weapons if weapon),
    ]
    spellings = {key_of(each): each for each in types if each}
    return {each: fighter.values.table_terms("attack_bonus", each) for each in spellings.values()}


def _card(fighter: Fighter, card: Card) -> dict[str, Any]:
    loadout = Loadout(fighter, card)
    return {
        "name": card.name,
        "weapon": card.weapon,
        "armor": card.armor,
        **{key: loadout[key] for key in CARD_KEYS},
        "damage": str(loadout.damage),
        "critical": loadout.critical_from,
        "armor_rating": loadout.rating(),
        "armor_points": loadout.armor_points,
        "armor_points_maximum": loadout.armor.points if loadout.armor else 0,
        "MAR": loadout.rating("MAR"),
        "SAR": loadout.rating("SAR"),
        "absorbs_and_resists": {against: loadout.resistance_bands(against) for against in ("magic", "psionic")},
    }


def sheet(fighter: Fighter) -> FighterSheet:
    values = fighter.values
    return FighterSheet(
        **_plain_fields(fighter),
        dead=fighter.dead,
        npc=fighter.npc,
        attributes={key: values[key] for key in ATTRIBUTES},
        values=dict(values.on_sheet),
        current=_current(fighter),
        base_attack={weapon_type: total(terms) for weapon_type, terms in _base_attack(fighter).items()},
        techs=[tech.name for tech, _ in values.techs.values()],
        tech_costs={tech.name: tech.tp for tech, _ in values.techs.values()},
        cards=[_card(fighter, card) for card in fighter.cards.values()],
        effects=effects.on_sheet(fighter),
    )


def fields(fighter: Fighter) -> Fields:
    values = fighter.values
    return {
        **_plain_fields(fighter),
        **{key: values[key] for key in ATTRIBUTES},
        **values.on_sheet,
        **{f"current.{pool}": points for pool, points in _current(fighter).items()},
        **{f"base_attack.{weapon_type}": total(terms) for weapon_type, terms in _base_attack(fighter).items()},
        **{f"techs.{tech.name}": True for tech, _ in values.techs.values()},
        **{
            f"cards.{card.name}.{key}": value
            for card in fighter.cards.values()
            for key, value in _card(fighter, card).items()
            if key not in ("name", "armor_points_maximum", "absorbs_and_resists")
        },
        **effects.as_fields(fighter),
    }


def explain(fighter: Fighter, field: str) -> Explanation | None:
    group, _, name = field.partition(".")
    card, _, key = name.rpartition(".")
    if field in ATTRIBUTES or field in fighter.values.on_sheet:
        return Explanation(fighter.values.terms(field))
    if group == "base_attack":
        return Explanation(_base_attack(fighter)[name])
    if group == "cards" and key in CARD_KEYS:
        loadout = Loadout(fighter, fighter.cards[key_of(card)])
        formula = f"{loadout.weapon.name} {loadout.weapon.damage}" if key == "damage" and loadout.weapon else None
        return Explanation(loadout.terms(key), formula)
    return None


def card_face(card: dict[str, Any]) -> dict[str, tuple[str, str]]:
    """A card as it is read in a fight, with nothing left to add up. Each line has its text and its field."""
    critical = "20" if card["critical"] == 20 else f"{card['critical']}–20"
    armor = f"roll 1–{card['armor_rating']}, " if card["armor_rating"] else ""
    face = {
        "Attack": (f"d20{card['attack']:+}", "attack"),
        "Damage": (f"{card['damage']}, ×2 on {critical}", "damage"),
        "Evasiveness": (str(card["evasiveness"]), "evasiveness"),
        "Initiative": (str(card["initiative"]), "initiative"),
        "Movement": (str(card["movement"]), "movement"),
    }
    if card["armor"]:
        face["Armor"] = f"{armor}{card['armor_points']}/{card['armor_points_maximum']} pts", "armor_points"
    for label, against in (("Magic", "magic"), ("Psionics", "psionic")):
        absorbs, resists = card["absorbs_and_resists"][against]
        bands = [f"armor 1–{absorbs}"] * bool(absorbs) + [f"half {absorbs + 1}–{resists}"] * (resists > absorbs)
        face[label] = ", ".join(bands) or "no resistance", f"{against}_resistance"
    return face
