"""The sheet of a character of a GM's own game."""

from collections.abc import Iterable
from typing import NamedTuple

from attrs import frozen

from projections.basics.formulas import UNKNOWN
from projections.basics.layout import Detail, Fact, Gauge, Layout, Measure
from projections.basics.money import Money
from projections.basics.wording import counted
from projections.engine.game import tags_of
from projections.games.own.character import OwnCharacter
from projections.mechanics import effects
from projections.mechanics.charges import left_in_abilities
from projections.mechanics.effects import effects_row
from projections.mechanics.inventory import Carried, abilities_row, gear_row, on_sheet
from projections.mechanics.levels import classes_row
from projections.mechanics.places import TRAVEL, whereabouts


class Progress(NamedTuple):
    counter: str
    # The amount needed for the next level. None at the highest.
    needs: int | None


@frozen(kw_only=True)
class OwnSheet:
    name: str
    system: str
    game: str
    noun: str
    status: str
    dead: bool
    npc: bool
    player: str | None
    level: int
    # None in a game without levels.
    progress: Progress | None
    # The name of each origin, by its kind.
    origins: dict[str, str]
    classes: dict[str, int]
    stat_points: int
    down: bool
    stats: dict[str, int | str]
    counters: dict[str, int]
    values: dict[str, int | str]
    current: dict[str, int | str]
    inventory: list[Carried]
    abilities: list[str]
    ability_charges: dict[str, int]
    effects: list[effects.Running]
    operation: str | None
    site: str | None

    @property
    def description(self) -> str:
        what = " ".join([*self.origins.values(), "/".join(self.classes) or self.noun])
        return f"Level {self.level} {what}" if self.progress else what[:1].upper() + what[1:]

    @property
    def brief(self) -> str:
        what = "/".join(self.classes) or self.noun
        return f"{self.level} {what}" if self.progress else what

    @property
    def tally(self) -> str:
        pools = [f"{pool} {points}/{self.maximum(pool)}" for pool, points in self.current.items() if self.maximum(pool)]
        counters = [
            str(amount) if isinstance(amount, Money) else f"{amount:,} {counter}"
            for counter, amount in self.counters.items()
            if amount
        ]
        return (", ".join([*pools, *counters]) or "Nothing") + " (down)" * self.down

    @property
    def whereabouts(self) -> str:
        return whereabouts(self.operation, self.site)

    def maximum(self, pool: str) -> int | str:
        return (self.stats | self.values)[pool]

    def layout(self) -> Layout:
        return _layout(self)


def figures(character: OwnCharacter, keys: Iterable[str], unknown: str = UNKNOWN) -> dict[str, int | str]:
    values = character.values
    return {key: unknown if (number := values.number(key)) is None else number for key in keys}


def totals(character: OwnCharacter) -> dict[str, int]:
    return {counter: character.game.shown(counter, character.total(counter)) for counter in character.book.counters}


def current_points(character: OwnCharacter, unknown: str = UNKNOWN) -> dict[str, int | str]:
    maxima = figures(character, character.game.pools_by_rank)
    return {pool: unknown if most == UNKNOWN else character.current(pool) for pool, most in maxima.items()}


def sheet(character: OwnCharacter) -> OwnSheet:
    book, level, levels = character.book, character.build.level, character.book.levels
    return OwnSheet(
        name=character.name,
        system=character.system,
        game=book.name,
        noun=book.noun,
        status=str(character.status),
        dead=character.dead,
        npc=character.npc,
        player=character.profile.get("player"),
        level=level,
        progress=Progress(levels.counter, book.needs(level + 1).get(levels.counter)) if levels else None,
        origins=dict(character.build.origins),
        classes=character.build.classes,
        stat_points=character.stat_points,
        down=character.is_down and character.game.has_fights,
        stats=figures(character, book.stats),
        counters=totals(character),
        values=figures(character, book.values),
        current=current_points(character),
        inventory=on_sheet(character),
        abilities=[each.name for each in character.abilities.values()],
        ability_charges=left_in_abilities(character),
        effects=effects.on_sheet(character),
        operation=character.operation,
        site=character.site,
    )


KINDS = {"classes": "Training", "stat_points": "Training", "abilities": "Abilities"}


def _layout(sheet: OwnSheet) -> Layout:
    gauges = _gauges(sheet)
    gauged = [*(gauge.label for gauge in gauges), *(pool for pool in sheet.current if sheet.maximum(pool) == 0)]
    tiles = [
        [Fact(key, figure, key) for key, figure in run.items() if key not in gauged]
        for run in (sheet.stats, sheet.values)
    ]
    place = whereabouts(sheet.operation, sheet.site) or None
    return Layout(
        name=sheet.name,
        description=f"{sheet.description} of {sheet.game}",
        tags=tags_of(sheet) + ["down"] * sheet.down,
        gauges=gauges,
        counters=[
            Fact("Purse" if isinstance(amount, Money) else name, amount, name.lower())
            for name, amount in sheet.counters.items()
            if name not in gauged
        ],
        tiles=[run for run in tiles if run],
        rows=[
            Detail("Where", place),
            classes_row(sheet.classes),
            Detail("To spend", counted(sheet.stat_points, "stat point") if sheet.stat_points else None),
            gear_row(sheet.inventory),
            abilities_row("Abilities", sheet.abilities, sheet.ability_charges),
            effects_row(sheet.effects),
            Detail("Player", sheet.player),
        ],
        place=place,
        kinds=KINDS | TRAVEL,
    )


def _gauges(sheet: OwnSheet) -> list[Gauge]:
    """The first pool is health. One with no value, or a maximum of 0, has no bar."""
    pools = [
        Gauge(pool, points, int(sheet.maximum(pool)), f"current.{pool}", Measure.RESERVE if index else Measure.HEALTH)
        for index, (pool, points) in enumerate(sheet.current.items())
        if isinstance(points, int) and sheet.maximum(pool)
    ]
    if sheet.progress is None:
        return pools
    counter, needs = sheet.progress
    return [Gauge(counter, sheet.counters[counter], needs, counter.lower(), Measure.PROGRESS), *pools]
