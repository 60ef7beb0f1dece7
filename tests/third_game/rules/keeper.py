"""A keeper inside a fold, with a sheet and fields."""

from attrs import define, frozen

from projections.basics.fields import CURRENT, LEVEL, PLAIN, Field, Fields, counter_field
from projections.basics.layout import Fact, Gauge, Layout, Measure
from projections.basics.terms import Explanation, Term, total
from projections.engine.character import Character
from projections.engine.game import tags_of
from projections.mechanics.every_game import standing_fields

OIL, NERVE = "Oil", "Nerve"


@define
class Keeper(Character):
    wits: int = 0
    lamps: int = 0

    def nerve_terms(self) -> list[Term]:
        return [Term("wits", self.wits), Term("lamps", 2 * self.lamps)]

    def maximum(self, pool: str) -> int:
        return total(self.nerve_terms())


@frozen
class KeeperSheet:
    name: str
    system: str
    status: str
    dead: bool
    npc: bool
    level: int
    oil: int
    nerve: int
    current_nerve: int

    description = "Keeper"
    whereabouts = ""

    @property
    def brief(self) -> str:
        return f"Keeper {self.level}"

    @property
    def tally(self) -> str:
        return f"{self.oil} Oil"

    def layout(self) -> Layout:
        return _layout(self)


def sheet(keeper: Keeper) -> KeeperSheet:
    standing = keeper.name, keeper.system, str(keeper.status), keeper.dead, keeper.npc
    return KeeperSheet(*standing, keeper.lamps, keeper.total(OIL), keeper.maximum(NERVE), keeper.current(NERVE))


def fields(keeper: Keeper) -> Fields:
    return {
        **standing_fields(keeper),
        LEVEL: keeper.lamps,
        counter_field(OIL): keeper.total(OIL),
        PLAIN.field(NERVE): keeper.maximum(NERVE),
        CURRENT.field(NERVE): keeper.current(NERVE),
    }


def explain(keeper: Keeper, field: Field) -> Explanation | None:
    return Explanation(keeper.nerve_terms()) if field == NERVE else None


def _layout(sheet: KeeperSheet) -> Layout:
    return Layout(
        name=sheet.name,
        description=sheet.description,
        tags=tags_of(sheet),
        gauges=[Gauge("Nerve", sheet.current_nerve, sheet.nerve, "current.Nerve", Measure.HEALTH)],
        counters=[Fact("Oil", sheet.oil, "oil"), Fact("Lamps", sheet.level, "level")],
    )
