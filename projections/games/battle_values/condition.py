"""Using techs and items, and the new day that renews their points."""

from collections.abc import Sequence

from attrs import evolve

from ledger.advice import Option, Step, see
from ledger.errors import InputError
from projections.characters import acts
from projections.characters.belongings import known_names
from projections.characters.character import Status
from projections.characters.pools import drain, refill
from projections.characters.status import must_be_active, require_names_or_all
from projections.games.battle_values.definitions import DAILY_POOLS, Tech
from projections.games.battle_values.events import DayBegan, StrikeMade, TechUsed
from projections.games.battle_values.fighter import RULES, Fighter, battle_values, fighter_called
from projections.recording.deeds import Deed, deed
from projections.recording.draft import Draft
from projections.rules.findings import Breach, Breaches, not_enough
from projections.words.names import key_of, match
from projections.words.sentences import as_it_went, step_of, tell


def use(draft: Draft, name: str, thing: str, targets: Sequence[str] = (), roll: int | None = None) -> list[Deed]:
    fighter = fighter_called(draft, name)
    if not fighter.setting.find(Tech, thing) and match(thing, known_names(fighter)):
        return acts.use_item(draft, name, thing, targets, roll)
    found = fighter.setting.require(Tech, thing)
    if targets or roll is not None:
        raise InputError(f"{found.name} takes no target and no ", Option("roll"), ".")
    return [deed(fighter.stream, TechUsed(found.name, found.tp or 0))]


def new_day(draft: Draft, names: Sequence[str], everyone: bool = False) -> list[Deed]:
    """Everyone means NPCs too, since the same day dawns for all."""
    require_names_or_all(names, everyone)
    game = battle_values(draft)
    fighters = draft.characters(list(names), game) or [
        each for each in draft.everyone(game) if each.status is Status.ACTIVE
    ]
    if not fighters:
        raise InputError("There is no active fighter.", *see("roster"))
    return [deed(fighter.stream, DayBegan()) for fighter in fighters]


@RULES.check
def _is_active(fighter: Fighter, event: TechUsed | DayBegan) -> Breaches:
    return must_be_active(fighter)


@RULES.check
def _can_use_tech(fighter: Fighter, event: TechUsed | StrikeMade) -> Breaches:
    for tech in event.techs:
        if key_of(tech) not in fighter.values.techs:
            way_out = "To learn it: ", Step("learn", fighter.name, tech)
            yield Breach("not-known", f"{fighter.name} does not know {tech}.", way_out)
    yield from not_enough(fighter.name, "TP", fighter.current("TP"), event.tp)


@RULES.apply
def _use_tech(fighter: Fighter, event: TechUsed | StrikeMade, seq: int) -> None:
    drain(fighter, "TP", event.tp)


@RULES.apply
def _begin_day(fighter: Fighter, event: DayBegan, seq: int) -> None:
    refill(fighter, DAILY_POOLS)


@as_it_went.register
def _as_paid(event: TechUsed, fighter: Fighter) -> TechUsed:
    return evolve(event, tp=min(event.tp, fighter.current("TP")))


@tell.register
def _used(event: TechUsed) -> str:
    return f"used {event.tech}" + (f" for {event.tp:,} TP" if event.tp else "")


@tell.register
def _day_began(event: DayBegan) -> str:
    return "began a new day"


@step_of.register
def _step(event: TechUsed | DayBegan) -> Step:
    return Step("use", event.tech) if isinstance(event, TechUsed) else Step("fighter new-day")
