"""Putting items on and taking them off."""

from ledger.advice import Step, Words
from ledger.events.holdings import Equipped, Unequipped
from projections.basics.names import key_of
from projections.basics.violations import Violation, Violations
from projections.engine.character import SHARED_RULES, Character, Status
from projections.engine.deeds import Deed, deed
from projections.engine.draft import Draft
from projections.engine.game import WrongGame
from projections.engine.sentences import step_of, tell
from projections.engine.values import Worn
from projections.mechanics.belongings import defined, known_item, must_own, take_off
from projections.mechanics.status import must_be_active


def equip(draft: Draft, name: str, item: str) -> list[Deed]:
    wearer = one_who_equips(draft.character(name))
    return [deed(wearer.stream, Equipped(known_item(wearer, item)))]


def unequip(draft: Draft, name: str, item: str) -> list[Deed]:
    wearer = one_who_equips(draft.character(name))
    return [deed(wearer.stream, Unequipped(known_item(wearer, item)))]


def one_who_equips(character: Character) -> Character:
    game = character.game
    if not game.equips or game.role_of(character.stream) is not game.member:
        raise WrongGame(character.name, character.role, game, "equips nothing")
    return character


def must_have_equipped(character: Character, name: str, way_out: Words = ()) -> Violations:
    yield from must_own(character, name)
    if key_of(name) not in character.equipped:
        yield Violation("not-equipped", f"{character.name} does not have {name} equipped.", way_out)


@SHARED_RULES.check
def _can_equip(character: Character, event: Equipped) -> Violations:
    yield from must_be_active(character, Status.PENDING)
    yield from must_own(character, event.item)
    wanted = _slots_of(character, event.item)
    rivals = {
        worn.name: slot
        for worn in character.equipped.values()
        for slot in _slots_of(character, worn.name)
        if slot in wanted
    }
    for rival, slot in rivals.items():
        way_out = "Free it first: ", Step("unequip", character.name, rival)
        yield Violation("slot-taken", f"{character.name}'s {slot} slot holds {rival}.", way_out)
    if not rivals and key_of(event.item) in character.equipped:
        yield Violation("already-equipped", f"{character.name} already has {event.item} equipped.")


def _slots_of(character: Character, name: str) -> list[str]:
    item = defined(character, name)
    return [key_of(slot) for slot in item.slots] if item else []


@SHARED_RULES.check
def _can_unequip(character: Character, event: Unequipped) -> Violations:
    yield from must_be_active(character, Status.PENDING)
    yield from must_have_equipped(character, event.item)


@SHARED_RULES.apply
def _equip(character: Character, event: Equipped, seq: int) -> None:
    character.equipped = {**character.equipped, key_of(event.item): Worn(event.item, seq)}


@SHARED_RULES.apply
def _unequip(character: Character, event: Unequipped, seq: int) -> None:
    take_off(character, event.item)


@tell.register
def _told(event: Equipped | Unequipped) -> str:
    return f"{'equipped' if isinstance(event, Equipped) else 'unequipped'} {event.item}"


@step_of.register
def _step(event: Equipped | Unequipped) -> Step:
    return Step("equip" if isinstance(event, Equipped) else "unequip", event.item)
