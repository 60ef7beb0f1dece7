"""The sheet of a character of a GM's own game."""

from collections.abc import Iterable
from typing import NamedTuple

from attrs import frozen

from projections.basics.formulas import UNKNOWN
from projections.basics.layout import Detail, Fact, Gauge, Layout, Measure
from projections.engine.game import tags_of
from projections.games.own.character import OwnCharacter
from projections.mechanics import belongings, effects
from projections.mechanics.belongings import gear_row
from projections.mechanics.effects import effects_row


class Progress(NamedTuple):
    counter: str
    # For the next level. None at the highest.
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
    stats: dict[str, int | str]
    counters: dict[str, int]
    values: dict[str, int | str]
    current: dict[str, int | str]
    inventory: list[belongings.Carried]
    effects: list[effects.Running]

    @property
    def description(self) -> str:
        return f"Level {self.level} {self.noun}" if self.progress else self.noun[:1].upper() + self.noun[1:]

    @property
    def brief(self) -> str:
        return f"{self.level} {self.noun}" if self.progress else self.noun

    @property
    def tally(self) -> str:
        pools = [f"{pool} {points}/{self.maximum(pool)}" for pool, points in self.current.items() if self.maximum(pool)]
        counters = [f"{amount:,} {counter}" for counter, amount in self.counters.items() if amount]
        return ", ".join([*pools, *counters]) or "Nothing"

    @property
    def whereabouts(self) -> str:
        return ""

    def maximum(self, pool: str) -> int | str:
        return (self.stats | self.values)[pool]

    def layout(self) -> Layout:
        return _layout(self)


def figures(character: OwnCharacter, keys: Iterable[str], unknown: str = UNKNOWN) -> dict[str, int | str]:
    values = character.values
    return {key: unknown if (number := values.number(key)) is None else number for key in keys}


def current_points(character: OwnCharacter, unknown: str = UNKNOWN) -> dict[str, int | str]:
    maxima = figures(character, character.book.pools)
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
        stats=figures(character, book.stats),
        counters={counter: character.total(counter) for counter in book.counters},
        values=figures(character, book.values),
        current=current_points(character),
        inventory=belongings.on_sheet(character),
        effects=effects.on_sheet(character),
    )


def _layout(sheet: OwnSheet) -> Layout:
    gauges = _gauges(sheet)
    gauged = [gauge.label for gauge in gauges]
    tiles = [
        [Fact(key, figure, key) for key, figure in run.items() if key not in gauged]
        for run in (sheet.stats, sheet.values)
    ]
    return Layout(
        name=sheet.name,
        description=f"{sheet.description} of {sheet.game}",
        tags=tags_of(sheet),
        gauges=gauges,
        counters=[Fact(name, amount, name.lower()) for name, amount in sheet.counters.items() if name not in gauged],
        tiles=[run for run in tiles if run],
        rows=[gear_row(sheet.inventory), effects_row(sheet.effects), Detail("Player", sheet.player)],
    )


def _gauges(sheet: OwnSheet) -> list[Gauge]:
    """The first pool is taken for health. One with no value has no bar."""
    pools = [
        Gauge(pool, points, int(sheet.maximum(pool)), f"current.{pool}", Measure.RESERVE if index else Measure.HEALTH)
        for index, (pool, points) in enumerate(sheet.current.items())
        if isinstance(points, int)
    ]
    if sheet.progress is None:
        return pools
    counter, needs = sheet.progress
    return [Gauge(counter, sheet.counters[counter], needs, counter.lower(), Measure.PROGRESS), *pools]
