"""A stash: a holder of money and items that is nobody's own, in any game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ledger.advice import Step
from ledger.events.holdings import Awarded
from ledger.events.story import LeftOver, StashOpened
from projections.basics import limits, wording
from projections.basics.fields import NAME, Fields, counter_field
from projections.engine.character import SHARED_RULES, Character, Role
from projections.engine.deeds import Deed, deed
from projections.engine.draft import Draft
from projections.engine.game import Game
from projections.engine.rules import Rules
from projections.engine.sentences import step_of, tell
from projections.games import PRINTED, system_of
from projections.mechanics import belongings
from projections.mechanics.amounts import Amounts
from projections.mechanics.counters import gain
from projections.mechanics.every_game import carried_fields
from projections.mechanics.party import game_called, party_game
from projections.story import STASH, is_stash

RULES = Rules[Character](SHARED_RULES)


def open_stash(draft: Draft, name: str, game: str | None = None) -> list[Deed]:
    previous, name = draft.previous(StashOpened), limits.checked_name(name)
    own = game_called(draft, game) if game else draft.setting.game(previous.system) if previous else party_game(draft)
    number = draft.debut_stream(own, name).partition(":")[2]
    return [deed(f"{own.system}{STASH}{number}", StashOpened(name, own.system))]


def left_over(draft: Draft, party: Sequence[Character], amounts: Amounts) -> Deed | None:
    """For the one stash of the party's game. An award that is recorded again settles its remainder again."""
    game, position = party[0].game, draft.position()
    money = {unit: amount for unit, amount in amounts.items() if unit == game.money and amount > 0}
    if earlier := _earlier_remainder(draft, party):
        return deed(earlier, LeftOver(money))
    stashes = [
        stream
        for stream, listing in draft.campaign.directory.listings.items()
        if is_stash(stream) and system_of(stream) == game.system and listing.namings[0].position < position
    ]
    # Players see the stash, so it must not tell them what hidden characters shared.
    is_public = not all(each.hidden for each in party)
    return deed(stashes[0], LeftOver(money)) if money and len(stashes) == 1 and is_public else None


def _earlier_remainder(draft: Draft, party: Sequence[Character]) -> str | None:
    """The stash that had it, unless only some of the shares are being replaced."""
    if draft.circumstances.replace is None:
        return None
    leads = [each.lead for each in draft.campaign.deeds([draft.circumstances.replace]).played() if each.standing]
    is_whole = {each.stream for each in leads if isinstance(each.event, Awarded)} <= {each.stream for each in party}
    return next((each.stream for each in leads if is_whole and isinstance(each.event, LeftOver)), None)


@RULES.apply
def _keep(stash: Character, event: LeftOver, seq: int) -> None:
    gain(stash, event.amounts)


@dataclass(frozen=True)
class StashSheet:
    name: str
    system: str
    counters: dict[str, int]
    inventory: list[belongings.Carried]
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


def _holdings(stash: Character) -> dict[str, int]:
    units = (each.name for each in stash.game.counters)
    return {unit: stash.total(unit) for unit in units if unit == stash.game.money or stash.total(unit)}


def _sheet(stash: Character) -> StashSheet:
    return StashSheet(stash.name, stash.system, _holdings(stash), belongings.on_sheet(stash), stash.system in PRINTED)


def _fields(stash: Character) -> Fields:
    money = {counter_field(unit): amount for unit, amount in _holdings(stash).items()}
    return {NAME: stash.name, **money, **carried_fields(stash)}


ROLE = Role(noun="stash", blank=Character, rules=RULES, sheet=_sheet, fields=_fields)


def role_in(game: Game[Any]) -> Role[Character]:
    return ROLE


@tell.register
def _opened(event: StashOpened) -> str:
    return "was opened as a stash"


@tell.register
def _kept(event: LeftOver) -> str:
    return f"kept the {money} left over" if (money := wording.amounts(event.amounts)) else "had nothing left over"


@step_of.register
def _step(event: StashOpened) -> Step:
    return Step("stash open", event.name, game=event.system)
