"""A stash: a holder of money and items that is nobody's own, in any game."""

from dataclasses import dataclass
from typing import Any

from attrs import frozen

from ledger.events.story import LeftOver, StashOpened
from projections.basics import limits, wording
from projections.basics.advice import Command
from projections.basics.fields import NAME, Fields, counter_field
from projections.basics.layout import Fact, Layout
from projections.basics.money import Money
from projections.engine.character import Character
from projections.engine.deeds import Decision, deed
from projections.engine.game import Role
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.engine.streams import STASH
from projections.mechanics.counters import gain
from projections.mechanics.every_game import carried_fields
from projections.mechanics.inventory import Carried, gear_row, on_sheet
from projections.mechanics.party import game_called, party_game


@frozen
class OpenStash(Command):
    name: str
    game: str | None = None


def open_stash(situation: Situation, command: OpenStash) -> Decision:
    previous, name = situation.previous(StashOpened), limits.checked_name(command.name)
    own = (
        game_called(situation, command.game)
        if command.game
        else situation.setting.game(previous.system)
        if previous
        else party_game(situation)
    )
    number = situation.debut_stream(own, name).partition(":")[2]
    return [deed(f"{own.system}{STASH}{number}", StashOpened(name, own.system))]


def _keep(stash: Character, event: LeftOver, seq: int) -> None:
    gain(stash, event.amounts)


@dataclass(frozen=True)
class StashSheet:
    name: str
    system: str
    counters: dict[str, int]
    inventory: list[Carried]
    is_of_a_printed_game: bool

    status, dead, npc, level = "active", False, False, 0
    description, brief, whereabouts = "Stash", "Stash", ""

    @property
    def tally(self) -> str:
        items = sum(each.quantity for each in self.inventory)
        money = [wording.in_units(amount, unit) for unit, amount in self.counters.items()]
        return ", ".join([*money, *[wording.counted(items, "item")] * bool(items)]) or "Empty"

    def _asdict(self) -> dict[str, Any]:
        """As on a character's sheet, money has a key of its own in a printed game, and is in `counters` in a GM's."""
        by_key = {unit.lower(): amount for unit, amount in self.counters.items()}
        money = by_key if self.is_of_a_printed_game else {"counters": self.counters}
        return {"name": self.name, "system": self.system, **money, "inventory": self.inventory}

    def layout(self) -> Layout:
        return _layout(self)


def _holdings(stash: Character) -> dict[str, int]:
    units = (each.name for each in stash.game.counters)
    return {
        unit: stash.game.shown(unit, stash.total(unit))
        for unit in units
        if unit == stash.game.money or stash.total(unit)
    }


def _sheet(stash: Character) -> StashSheet:
    return StashSheet(stash.name, stash.system, _holdings(stash), on_sheet(stash), stash.game.is_printed)


def _fields(stash: Character) -> Fields:
    money = {stash.game.counter_field(unit): amount for unit, amount in _holdings(stash).items()}
    return {NAME: stash.name, **money, **carried_fields(stash)}


ROLE = Role(noun="stash", blank=Character, sheet=_sheet, fields=_fields)


def _opened(event: StashOpened) -> str:
    return "was opened as a stash"


def _kept(event: LeftOver) -> str:
    return f"kept the {money} left over" if (money := wording.amounts(event.amounts)) else "had nothing left over"


def _command(event: StashOpened, deed: Recalled) -> Command:
    return OpenStash(event.name, event.system)


def _layout(sheet: StashSheet) -> Layout:
    return Layout(
        name=sheet.name,
        description=sheet.description,
        counters=[
            Fact("Purse" if isinstance(amount, Money) else unit[:1].upper() + unit[1:], amount, counter_field(unit))
            for unit, amount in sheet.counters.items()
        ],
        rows=[gear_row(sheet.inventory)._replace(label="Items")],
    )


SUBJECT = Subject(
    events=[StashOpened, LeftOver],
    handlers=[open_stash],
    applies=[_keep],
    sentences=[_opened, _kept],
    commands=[_command],
)
