"""Foes exist only in their fight. A game folds one as a character of its own, with values as written."""

import re
from collections.abc import Mapping
from typing import Any, Protocol, TypeVar, cast

from attrs import frozen

from ledger.codec import CONVERTER
from ledger.events.fights import FoeAppeared
from projections.basics.fields import CHARGES, CURRENT, HEADLINE, NAME, PLAIN, Field, Fields
from projections.basics.layout import Detail, Fact, Gauge, Layout, Measure
from projections.basics.terms import Explanation, Term, total
from projections.engine.character import Character
from projections.engine.game import Role
from projections.engine.values import Learned
from projections.mechanics import effects
from projections.mechanics.charges import left_in_abilities
from projections.mechanics.definitions import FoeKind
from projections.mechanics.effects import effects_row
from projections.mechanics.every_game import effect_fields
from projections.mechanics.pools import standing_tasks

K = TypeVar("K", bound=FoeKind)


class Foe(Protocol):
    @property
    def kind(self) -> FoeKind: ...
    @property
    def numbers(self) -> Mapping[str, list[Term]]:
        """Those that its sheet shows, its pools among them. A key may be a field of the game's own characters."""

    @property
    def particulars(self) -> Mapping[str, str | None]:
        """The rest of its sheet, by label."""


@frozen(kw_only=True)
class FoeSheet:
    name: str
    system: str
    kind: str
    status: str = "active"
    dead: bool = False
    npc: bool = True
    level: int = 1
    down: bool
    xp: int
    values: dict[str, int]
    current: dict[str, int]
    particulars: dict[str, str]
    effects: list[effects.Running]

    description = brief = "Foe"
    whereabouts = "In a fight"

    @property
    def tally(self) -> str:
        return ", ".join(f"{pool} {points:,}/{self.values[pool]:,}" for pool, points in self.current.items())

    def layout(self) -> Layout:
        return _layout(self)


def foe_role(blank: type[Character]) -> Role[Any]:
    return Role(noun="foe", blank=blank, sheet=_sheet, fields=_fields, explain=_explain, tasks=standing_tasks)


def _sheet(character: Character) -> FoeSheet:
    foe = cast(Foe, character)
    values = {key: total(terms) for key, terms in foe.numbers.items()}
    particulars = {**foe.particulars, "Loot": ", ".join(foe.kind.loot), "About": foe.kind.description}
    return FoeSheet(
        name=character.name,
        system=character.system,
        kind=foe.kind.name,
        level=character.level,
        down=character.is_down,
        xp=foe.kind.xp,
        values=values,
        current={pool: character.current(pool) for pool in character.game.pools_by_rank if pool in values},
        particulars={label: text for label, text in particulars.items() if text},
        effects=effects.on_sheet(character),
    )


def _fields(character: Character) -> Fields:
    sheet = _sheet(character)
    return {
        NAME: character.name,
        **{_field(key, character): value for key, value in sheet.values.items()},
        **{CURRENT.field(pool): points for pool, points in sheet.current.items()},
        **{CHARGES.field(name): left for name, left in left_in_abilities(character).items()},
        **effect_fields(character),
    }


def _field(key: str, foe: Character) -> Field:
    return key if isinstance(key, Field) else (HEADLINE if key == foe.game.health else PLAIN).field(key)


def _explain(character: Character, field: Field) -> Explanation | None:
    terms = cast(Foe, character).numbers.get(field)
    return None if terms is None else Explanation(terms)


def _layout(sheet: FoeSheet) -> Layout:
    values = {key: value for key, value in sheet.values.items() if key not in sheet.current}
    return Layout(
        name=sheet.name,
        description=sheet.description,
        tags=["down"] * sheet.down,
        gauges=[
            Gauge(pool, points, sheet.values[pool], f"current.{pool}", Measure.RESERVE if index else Measure.HEALTH)
            for index, (pool, points) in enumerate(sheet.current.items())
        ],
        tiles=[[Fact(re.sub("[_.]", " ", key), value, key) for key, value in values.items()]],
        rows=[
            *(Detail(label, text) for label, text in sheet.particulars.items()),
            effects_row(sheet.effects),
            Detail("Worth", f"{sheet.xp:,} XP" if sheet.xp else None),
        ],
    )


def come_as(foe: Character, cls: type[K], event: FoeAppeared, seq: int) -> K:
    """What any game's foe begins with. Its kind is the game's to keep."""
    kind = CONVERTER.structure(event.definition, cls)
    foe.fight, foe.learned = event.fight, tuple(Learned(table.table, name, seq) for table, name in kind.known)
    foe.lingers = event.lingers
    return kind
