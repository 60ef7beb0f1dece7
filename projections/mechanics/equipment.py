"""Putting items on and taking them off."""

from itertools import combinations

from attrs import frozen

from ledger.errors import InputError, Words
from ledger.events import Event
from ledger.events.holdings import Equipped, Unequipped
from projections.basics.advice import Command
from projections.basics.names import key_of, match
from projections.basics.violations import Violation, Violations
from projections.engine.character import Character, Status
from projections.engine.deeds import Decision, Notice, deed
from projections.engine.game import Goods, WrongGame
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.engine.values import Worn
from projections.mechanics.belongings import defined, known_item, known_names, must_own, take_off
from projections.mechanics.status import must_be_active


@frozen
class Equip(Command):
    purpose = "equip"
    character: str
    item: str


def equip(situation: Situation, command: Equip) -> Decision:
    wearer = one_who_equips(situation.character(command.character))
    items = _all_to_wear(wearer) if _means_all(wearer, command.item) else [known_item(wearer, command.item)]
    deeds = [deed(wearer.stream, *putting_on(situation, wearer, item)) for item in items]
    return deeds or [Notice(f"{wearer.name} has nothing more to equip.")]


def _means_all(wearer: Character, text: str) -> bool:
    return key_of(text) in ("all", "everything") and not match(text, known_names(wearer))


def _all_to_wear(wearer: Character) -> list[str]:
    """The gear that is carried and whose slot is free. Where two things want one slot, the GM must choose."""
    spare = [each.name for key, each in wearer.inventory.items() if each.quantity and key not in wearer.equipped]
    gear = [name for name in spare if _is_gear(defined(wearer, name)) and not _rivals(wearer, name)]
    for first, second in combinations(gear, 2):
        if set(_slots_of(wearer, first)) & set(_slots_of(wearer, second)):
            lead = f"{wearer.name} cannot have both {first} and {second} equipped. Choose first: "
            raise InputError(lead, Equip(wearer.name, first), " or ", Equip(wearer.name, second))
    return gear


def _is_gear(item: Goods | None) -> bool:
    return bool(item and (item.slots or any(getattr(item, key, None) for key in ("modifiers", "dam", "is_weapon"))))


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
    worn = [each.name for each in wearer.equipped.values()]
    items = worn if _means_all(wearer, command.item) else [known_item(wearer, command.item)]
    return [deed(wearer.stream, Unequipped(item)) for item in items] or [Notice(f"{wearer.name} has nothing equipped.")]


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
