"""A cadet's sheet."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import frozen

from projections.basics.advice import unfilled
from projections.basics.layout import Detail, Fact, Facts, Gauge, Layout, Measure, Prose
from projections.basics.terms import total
from projections.basics.wording import counted, sentence
from projections.engine.character import Status
from projections.engine.game import Task, tags_of
from projections.games.academy.advancement import xp_cost
from projections.games.academy.cadet import Cadet
from projections.games.academy.commands import Certify
from projections.games.academy.values import RESISTANCE
from projections.games.academy.vocabulary import (
    CREDITS,
    DERIVED,
    JP,
    MAGICAL_WEAPONS,
    POOLS,
    REST,
    STATS,
    XP,
    species_title,
)
from projections.mechanics import effects
from projections.mechanics.charges import left_in_abilities
from projections.mechanics.effects import effects_row
from projections.mechanics.inventory import Carried, abilities_row, gear_row, on_sheet
from projections.mechanics.levels import classes_row, is_at_level_cap, level_tasks, training_tasks
from projections.mechanics.places import TRAVEL, whereabouts
from projections.mechanics.pools import standing_tasks


class Attack(NamedTuple):
    weapon: str
    total: int


@frozen(kw_only=True)
class CadetSheet:
    name: str
    system: str = "academy"
    status: str
    dead: bool
    down: bool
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
    attacks: list[Attack]
    magical_weapons: list[str]
    unarmed_magical_attack: int
    brk_attack: int
    inventory: list[Carried]
    abilities: list[str]
    ability_charges: dict[str, int]
    effects: list[effects.Running]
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
        health = f"HP {self.current['HP']:,}/{self.derived['HP']:,}" + " (down)" * self.down
        return f"{self.xp:,} XP, {self.credits:,} Cr, {health}"

    @property
    def whereabouts(self) -> str:
        return whereabouts(self.operation, self.site) or "At no site"

    def layout(self) -> Layout:
        return _layout(self)


def sheet(cadet: Cadet) -> CadetSheet:
    values, build = cadet.values, cadet.build
    return CadetSheet(
        name=cadet.name,
        status=str(cadet.status),
        player=cadet.profile.get("player"),
        species=build.species,
        squad=build.squad,
        element=cadet.element,
        level=build.level,
        xp=cadet.total(XP),
        jp=cadet.total(JP),
        credits=cadet.total(CREDITS),
        class_credits=len(cadet.class_credits),
        class_levels_unassigned=cadet.unassigned_levels,
        operation=cadet.operation,
        site=cadet.site,
        dead=cadet.dead,
        down=cadet.is_down,
        npc=cadet.npc,
        xp_for_next_level=None if is_at_level_cap(cadet) else xp_cost(cadet),
        classes=dict(cadet.build.classes),
        stats={stat: values[stat] for stat in STATS},
        modifiers={stat: values.modifier(stat) for stat in STATS},
        derived={key: values[key] for key in DERIVED},
        current={pool: cadet.current(pool) for pool in POOLS},
        defense={mode: total(cadet.defense_terms(mode)) for mode in RESISTANCE},
        attacks=[Attack(weapon, total(terms)) for weapon, terms in values.attacks.items()],
        magical_weapons=[weapon.name for weapon in values.weapons if weapon.kind in MAGICAL_WEAPONS],
        unarmed_magical_attack=total(values.magic_attack),
        brk_attack=total(values.brk_attack),
        inventory=on_sheet(cadet),
        abilities=[REST, *(each.name for each in values.abilities.values() if each.name != REST)],
        ability_charges=left_in_abilities(cadet),
        effects=effects.on_sheet(cadet),
        traits=cadet.profile.get("traits"),
        background=cadet.profile.get("background"),
        bio=cadet.profile.get("bio"),
        next=_what_next(cadet),
    )


def _what_next(cadet: Cadet) -> str | None:
    if waiting := tasks(cadet):
        return sentence("; ".join(task.brief for task in waiting))
    if cadet.status is not Status.ACTIVE:
        return None
    if is_at_level_cap(cadet):
        return "At the highest level."
    return f"{xp_cost(cadet) - cadet.total(XP):,} XP to level {cadet.build.level + 1}."


KINDS = {"classes": "Training", "class_credits": "Training", "abilities": "Abilities"} | TRAVEL


def _layout(sheet: CadetSheet) -> Layout:
    current, derived = sheet.current, sheet.derived
    return Layout(
        name=sheet.name,
        description=sheet.description,
        tags=tags_of(sheet) + ["down"] * sheet.down,
        gauges=[
            Gauge("XP", sheet.xp, sheet.xp_for_next_level, "xp", Measure.PROGRESS),
            Gauge("HP", current["HP"], derived["HP"], "current.HP", Measure.HEALTH),
            *(Gauge(pool, current[pool], derived[pool], f"current.{pool}", is_minor=True) for pool in ("KI", "AR")),
        ],
        counters=[Fact("JP", sheet.jp, "jp"), Fact("Credits", sheet.credits, "credits")],
        tiles=[
            [Fact(stat, score, stat, f"{sheet.modifiers[stat]:+}") for stat, score in sheet.stats.items()],
            [Fact(key, value, key) for key, value in derived.items() if key not in POOLS],
        ],
        rows=[
            Detail("Where", sheet.whereabouts),
            classes_row(sheet.classes),
            Detail("Element", sheet.element and sheet.element.title()),
            Facts("Attack", list(_attacks(sheet))),
            Facts("Defense", [Fact(mode, total, f"defense.{mode}") for mode, total in sheet.defense.items()]),
            gear_row(sheet.inventory),
            abilities_row("Abilities", sheet.abilities, sheet.ability_charges),
            effects_row(sheet.effects),
            Detail("Player", sheet.player),
            Prose("Traits", sheet.traits),
            Prose("Background", sheet.background),
            Prose("Biography", sheet.bio),
        ],
        next=sheet.next,
        place=sheet.whereabouts,
        kinds=KINDS,
    )


def _attacks(sheet: CadetSheet) -> Iterator[Fact]:
    for attack in sheet.attacks[::-1]:
        weapon = attack.weapon
        yield Fact(weapon, attack.total, f"attacks.{weapon}", "magical" if weapon in sheet.magical_weapons else None)
    yield Fact("bare-handed magic", sheet.unarmed_magical_attack, "unarmed_magical_attack")
    yield Fact("BRK", sheet.brk_attack, "brk_attack")


def tasks(cadet: Cadet) -> list[Task]:
    found = standing_tasks(cadet)
    if cadet.status is Status.ACTIVE:
        found += level_tasks(cadet) + training_tasks(cadet, "class-credits", len(cadet.class_credits), "Class Credit")
        if saved := cadet.unassigned_levels:
            brief = f"{counted(saved, 'class level')} to assign"
            found.append(Task("class-level", brief, Certify(cadet.name, unfilled("CLASS")), is_unspent=True))
    return found
