"""Putting items on and taking them off."""

from attrs import frozen

from ledger.errors import Words
from ledger.events import Event
from ledger.events.holdings import Equipped, Unequipped
from projections.basics.advice import Command
from projections.basics.names import key_of
from projections.basics.violations import Violation, Violations
from projections.engine.character import Character, Status
from projections.engine.deeds import Decision, deed
from projections.engine.game import WrongGame
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.engine.values import Worn
from projections.mechanics.belongings import defined, known_item, must_own, take_off
from projections.mechanics.status import must_be_active


@frozen
class Equip(Command):
    purpose = "equip"
    character: str
    item: str


def equip(situation: Situation, command: Equip) -> Decision:
    wearer = one_who_equips(situation.character(command.character))
    return [deed(wearer.stream, *putting_on(situation, wearer, known_item(wearer, command.item)))]


def putting_on(situation: Situation, wearer: Character, item: str) -> list[Event]:
    """What holds its slot comes off first. A ruling is how both are worn."""
    rivals = () if situation.circumstances.ruling else _rivals(wearer, item)
    return [*(Unequipped(each) for each in rivals if key_of(each) != key_of(item)), Equipped(item)]


@frozen
class Unequip(Command):
    purpose = "unequip"
    character: str
    item: str


def unequip(situation: Situation, command: Unequip) -> Decision:
    wearer = one_who_equips(situation.character(command.character))
    return [deed(wearer.stream, Unequipped(known_item(wearer, command.item)))]


def one_who_equips(character: Character) -> Character:
    game = character.game
    if not game.equips or game.role_of(character.stream) is not game.member:
        raise WrongGame(character.name, character.role, game, "equips nothing")
    return character


def must_have_equipped(character: Character, name: str, way_out: Words = ()) -> Violations:
    yield from must_own(character, name)
    if key_of(name) not in character.equipped:
        yield Violation("not-equipped", f"{character.name} does not have {name} equipped.", way_out)


def _can_equip(character: Character, event: Equipped) -> Violations:
    yield from must_be_active(character, Status.PENDING)
    yield from must_own(character, event.item)
    rivals = _rivals(character, event.item)
    for rival, slot in rivals.items():
        way_out = "Free it first: ", Unequip(character.name, rival)
        yield Violation("slot-taken", f"{character.name}'s {slot} slot holds {rival}.", way_out)
    if not rivals and key_of(event.item) in character.equipped:
        yield Violation("already-equipped", f"{character.name} already has {event.item} equipped.")


def _rivals(character: Character, item: str) -> dict[str, str]:
    """The items that hold a slot which it needs, each with that slot."""
    wanted, others = _slots_of(character, item), character.equipped.values()
    return {worn.name: slot for worn in others for slot in _slots_of(character, worn.name) if slot in wanted}


def _slots_of(character: Character, name: str) -> list[str]:
    item = defined(character, name)
    return [key_of(slot) for slot in item.slots] if item else []


def _can_unequip(character: Character, event: Unequipped) -> Violations:
    yield from must_be_active(character, Status.PENDING)
    yield from must_have_equipped(character, event.item)


def _equip(character: Character, event: Equipped, seq: int) -> None:
    character.equipped = {**character.equipped, key_of(event.item): Worn(event.item, seq)}


def _unequip(character: Character, event: Unequipped, seq: int) -> None:
    take_off(character, event.item)


def _told(event: Equipped | Unequipped) -> str:
    return f"{'equipped' if isinstance(event, Equipped) else 'unequipped'} {event.item}"


def _command(event: Equipped | Unequipped, deed: Recalled) -> Command:
    last = deed.events[-1]
    return Equip(deed.name, last.item) if isinstance(last, Equipped) else Unequip(deed.name, event.item)


SUBJECT = Subject(
    events=[Equipped, Unequipped],
    handlers=[equip, unequip],
    checks=[_can_equip, _can_unequip],
    applies=[_equip, _unequip],
    sentences=[_told],
    commands=[_command],
)
