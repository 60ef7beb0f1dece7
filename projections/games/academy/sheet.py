"""A cadet's sheet, its fields, and where each number on it comes from."""

from typing import Any

from attrs import frozen

from projections.characters import effects
from projections.characters.terms import Explanation, total
from projections.games.academy.advancement import xp_cost
from projections.games.academy.cadet import Cadet
from projections.games.academy.numbers import RESISTANCE
from projections.games.academy.tasks import is_at_level_cap, tasks
from projections.games.academy.vocabulary import DERIVED, MAGICAL_WEAPONS, POOLS, REST, STATS, species_title
from projections.games.game import Fields
from projections.words.wording import sentence


@frozen(kw_only=True)
class CadetSheet:
    name: str
    system: str = "academy"
    status: str
    dead: bool
    npc: bool
    player: str | None
    species: str
    squad: str
    element: str | None
    level: int
    xp: int
    # None at the level cap.
    xp_for_next_level: int | None
    jp: int
    credits: int
    class_credits: int
    class_levels_unassigned: int
    classes: dict[str, int]
    operation: str | None
    site: str | None
    stats: dict[str, int]
    modifiers: dict[str, int]
    derived: dict[str, int]
    current: dict[str, int]
    defense: dict[str, int]
    attacks: list[dict[str, Any]]
    magical_weapons: list[str]
    unarmed_magical_attack: int
    brk_attack: int
    inventory: list[dict[str, Any]]
    abilities: list[str]
    effects: list[dict[str, Any]]
    traits: str | None
    background: str | None
    bio: str | None
    next: str | None

    @property
    def description(self) -> str:
        return f"Level {self.level} {species_title(self.species)} {self.squad}"

    @property
    def brief(self) -> str:
        return f"{self.level} {self.squad}"

    @property
    def tally(self) -> str:
        return f"{self.xp:,} XP, {self.credits:,} Cr, HP {self.current['HP']:,}/{self.derived['HP']:,}"

    @property
    def whereabouts(self) -> str:
        if self.operation:
            return f"Deployed on {self.operation}" + (f", stopping at {self.site}" if self.site else "")
        return f"At {self.site}" if self.site else "At no site"


def _plain_fields(cadet: Cadet) -> Fields:
    build = cadet.build
    return {
        "name": cadet.name,
        "status": cadet.status,
        "player": cadet.profile.get("player"),
        "species": build.species,
        "squad": build.squad,
        "element": cadet.element,
        "level": build.level,
        "xp": cadet.xp,
        "jp": cadet.jp,
        "credits": cadet.credits,
        "class_credits": len(cadet.class_credits),
        "class_levels_unassigned": cadet.unassigned_levels,
        "operation": cadet.deployment.operation if cadet.deployment else None,
        "site": cadet.site,
    }


def sheet(cadet: Cadet) -> CadetSheet:
    numbers = cadet.numbers
    return CadetSheet(
        **_plain_fields(cadet),
        dead=cadet.dead,
        npc=cadet.npc,
        xp_for_next_level=None if is_at_level_cap(cadet) else xp_cost(cadet),
        classes=dict(cadet.build.classes),
        stats={stat: numbers[stat] for stat in STATS},
        modifiers={stat: numbers.modifier(stat) for stat in STATS},
        derived={key: numbers[key] for key in DERIVED},
        current={pool: cadet.current(pool) for pool in POOLS},
        defense={mode: total(cadet.defense_terms(mode)) for mode in RESISTANCE},
        attacks=[{"weapon": weapon, "total": total(terms)} for weapon, terms in numbers.attacks.items()],
        magical_weapons=[weapon.name for weapon in numbers.weapons if weapon.kind in MAGICAL_WEAPONS],
        unarmed_magical_attack=total(numbers.attack_terms(None, "magical")),
        brk_attack=total(numbers.attack_terms(numbers.weapons[0] if len(numbers.weapons) == 1 else None, "brk")),
        inventory=[
            {"item": holding.name, "quantity": holding.quantity, "equipped": key in cadet.build.equipped}
            for key, holding in cadet.inventory.items()
            if holding.quantity
        ],
        abilities=[REST, *(each.name for each in numbers.abilities.values() if each.name != REST)],
        effects=effects.on_sheet(cadet),
        traits=cadet.profile.get("traits"),
        background=cadet.profile.get("background"),
        bio=cadet.profile.get("bio"),
        next=_what_next(cadet),
    )


def _what_next(cadet: Cadet) -> str | None:
    if waiting := tasks(cadet):
        return sentence("; ".join(task.brief for task in waiting))
    if cadet.status != "active":
        return None
    if is_at_level_cap(cadet):
        return "At the highest level."
    return f"{xp_cost(cadet) - cadet.xp:,} XP to level {cadet.build.level + 1}."


def fields(cadet: Cadet) -> Fields:
    # A history asks after every entry, and most entries change only the plain fields.
    inputs = cadet.numbers, cadet.losses, cadet.inventory
    if inputs != cadet.last_worked_out[0]:
        cadet.last_worked_out = inputs, _worked_out_fields(cadet)
    return _plain_fields(cadet) | cadet.last_worked_out[1]


def _worked_out_fields(cadet: Cadet) -> Fields:
    numbers = cadet.numbers
    return {
        **{f"classes.{name}": levels for name, levels in cadet.build.classes.items()},
        **numbers.on_sheet,
        **{f"current.{pool}": cadet.current(pool) for pool in POOLS},
        **{f"defense.{mode}": total(cadet.defense_terms(mode)) for mode in RESISTANCE},
        **{f"attacks.{weapon}": total(terms) for weapon, terms in numbers.attacks.items()},
        **{f"inventory.{each.name}": each.quantity for each in cadet.inventory.values() if each.quantity},
        **{f"equipped.{worn.name}": True for worn in cadet.build.equipped.values()},
        **{f"abilities.{each.name}": True for each in numbers.abilities.values()},
        **effects.as_fields(cadet),
    }


def explain(cadet: Cadet, field: str) -> Explanation | None:
    numbers, (group, _, name) = cadet.numbers, field.partition(".")
    if field == "HP":
        return Explanation(numbers.terms(field), f"(9 + level {cadet.build.level} + CON {numbers['CON']} / 2) × 2")
    if field in numbers.on_sheet and field != "Fame":
        return Explanation(numbers.terms(field))
    if group == "defense":
        return Explanation(cadet.defense_terms(name))
    return Explanation(numbers.attacks[name]) if group == "attacks" else None
