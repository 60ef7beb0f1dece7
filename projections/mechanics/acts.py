"""Things that act: what an item, an ability or a tech does to those whom it is used on."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple, Protocol

from attrs import frozen

from ledger.errors import InputError
from ledger.events import EMPTY
from ledger.events.holdings import ItemUsed
from projections.basics import limits
from projections.basics.advice import Command, Input, Look, Page
from projections.basics.dice import Dice
from projections.basics.names import match, pick, suggestion
from projections.basics.strict import Name, between, text_or_number
from projections.basics.violations import Violation, Violations
from projections.basics.wording import counted, listed
from projections.engine.character import Character
from projections.engine.deeds import Decision, Deed, Notice, Part, Result
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.engine.streams import foe_name
from projections.mechanics.belongings import defined, goods_text, known_item, known_names, must_own, stock
from projections.mechanics.effects import Terms, added_to
from projections.mechanics.pools import must_be_standing
from projections.mechanics.status import must_be_active
from projections.mechanics.trade import Drop
from projections.mechanics.verbs import Learn, Use


def _with_one_roll(heal: Mapping[str, str]) -> Mapping[str, str]:
    if sum(bool(Dice.read(amount).count) for amount in heal.values()) > 1:
        raise InputError("only one pool can have dice. Give the others a number.")
    if any(Dice.read(amount).plus < 0 and not Dice.read(amount).count for amount in heal.values()):
        raise InputError("it cannot be below 0.")
    return heal


# By pool, as dice or a number.
Healing = Annotated[
    Mapping[Name, Annotated[Any, lambda amount: str(Dice.read(text_or_number(amount)))]], _with_one_roll
]


@frozen
class Bestowed:
    """The effect that a thing puts its targets under."""

    name: Name
    modifiers: Mapping[Name, int] = EMPTY
    turns: Annotated[int, between(1, limits.AMOUNT)] | None = None
    each_turn: Mapping[Name, int] = EMPTY


class Action(NamedTuple):
    parts: Sequence[Part] = ()
    # What it takes off a turn meter, where that is not the usual.
    cost: int | None = None
    remarks: Sequence[Notice | Result] = ()


class Acting(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def heal(self) -> Mapping[str, str]: ...
    @property
    def effect(self) -> Bestowed | None: ...


def require_known_keys(thing: Acting, pools: Sequence[str], modifier_keys: Sequence[str]) -> None:
    for pool in thing.heal:
        pick(pool, pools, "pool to heal called")
    for key in thing.effect.modifiers if thing.effect else ():
        pick(key, modifier_keys, "modifier")
    for pool in thing.effect.each_turn if thing.effect else ():
        pick(pool, pools, "pool for each_turn called")


def d20s_for(
    name: str,
    targets: Sequence[Character],
    d20s: Sequence[int],
    thrown: Mapping[str, int],
    *,
    attacks: bool,
    rolls: bool,
) -> list[int | None]:
    """One for each whom a thing acts on, which is its user if nobody else. Those not given are left to be rolled.

    A replacement keeps those that were `thrown`, by stream. A new target takes the die of one who was dropped."""
    if attacks and not targets:
        raise InputError(f"{name} attacks, so it needs a TARGET.")
    if d20s and not rolls:
        raise InputError(f"{name} needs no d20. Leave out ", Input(Use, "d20s"), ".")
    if len(d20s) > len(targets):
        raise InputError(f"{name} has {counted(len(targets), 'target')}. Give one ", Input(Use, "d20s"), " for each.")
    spare = (d20 for stream, d20 in thrown.items() if all(each.stream != stream for each in targets))
    kept = [thrown.get(each.stream) or next(spare, None) for each in targets]
    return [*d20s, *kept[len(d20s) :]] or [None]


def not_known(user: Character, thing: str) -> Violation:
    """A foe cannot learn, so its way out is to look up what it knows."""
    to_look, to_learn = ("See ", Look(Page.SHEET, user.name), "."), ("To learn it: ", Learn(user.name, thing))
    return Violation("not-known", f"{user.name} does not know {thing}.", to_look if foe_name(user.stream) else to_learn)


def use_item(situation: Situation, command: Use) -> Decision:
    """A supply, which is an item with no slot, is used up."""
    user: Character = situation.character(command.character)
    item = known_item(user, command.thing)
    found: Any = defined(user, item)
    if not (getattr(found, "heal", None) or getattr(found, "effect", None)):
        listed_items = [each for each in known_names(user) if defined(user, each)]
        why = "neither heals nor gives an effect." if found else "is not in the catalog, so it does nothing."
        near = "" if found else suggestion(item, listed_items)
        raise InputError(f"{item} {why}{near} To use it up: ", Drop(user.name, item))
    others, replaced = situation.characters(list(command.targets), user.game), situation.previous(ItemUsed)
    roll = rolled(found, command.roll, replaced.roll if replaced else None)
    names = tuple(each.name for each in others)
    used = ItemUsed(item, False, names, roll) if found.slots else using_up(found, names, roll, attacks=False)
    results = [part for target in others or [user] for part in acting_on(target, found, roll)]
    return [Deed((Part(user.stream, used), *results))]


def using_up(supply: Acting, targets: tuple[str, ...], roll: int | None, *, attacks: bool) -> ItemUsed:
    """One bomb hits many, but one potion heals one."""
    return ItemUsed(supply.name, True, targets, roll, len(targets) if targets and supply.heal and not attacks else 1)


def rolled(thing: Acting, given: int | None, kept: int | None, damage: str | None = None) -> int | None:
    """Once for all of its targets."""
    dice = next((dice for dice in map(Dice.read, [damage or "0", *thing.heal.values()]) if dice.count), None)
    if dice is None and given is not None:
        raise InputError(f"{thing.name} has no dice. Leave out ", Input(Use, "roll"), ".")
    return dice.roll(given, kept) if dice else None


def acting_on(target: Character, thing: Acting, roll: int | None) -> list[Part]:
    game, parts = target.game, []
    if heal := _as_spelled(thing.heal, game.pools):
        parts.append(Part(target.stream, game.healed({pool: amount_of(dice, roll) for pool, dice in heal.items()})))
    if effect := thing.effect:
        terms = Terms(
            modifiers=list(_as_spelled(effect.modifiers, game.modifier_keys).items()),
            turns=effect.turns,
            each_turn=list(_as_spelled(effect.each_turn, game.pools).items()),
        )
        parts.append(Part(target.stream, added_to(target, effect.name, terms)))
    return parts


def amount_of(text: str, roll: int | None) -> int:
    dice = Dice.read(text)
    return max(0, dice.plus + dice.worth(roll or 0))


def on_whom(targets: Sequence[str]) -> str:
    return f" on {listed(targets)}" if targets else ""


def _as_spelled(table: Mapping[str, Any], keys: Sequence[str]) -> dict[str, Any]:
    return {key: value for written, value in table.items() if (key := match(written, keys))}


def _can_use(character: Character, event: ItemUsed) -> Violations:
    yield from must_be_active(character)
    yield from must_be_standing(character)
    yield from must_own(character, event.item, event.quantity)


def _use(character: Character, event: ItemUsed, seq: int) -> None:
    if event.is_used_up:
        stock(character, event.item, -event.quantity)


def _used(event: ItemUsed) -> str:
    return f"used {goods_text(event.item, event.quantity)}{on_whom(event.targets)}"


def _roll(event: ItemUsed) -> str | None:
    return None if event.roll is None else f"{event.roll:,} rolled"


def _command(event: ItemUsed, deed: Recalled) -> Command:
    return Use(deed.name, event.item, event.targets, event.roll)


SUBJECT = Subject(
    events=[ItemUsed],
    checks=[_can_use],
    applies=[_use],
    sentences=[_used],
    workings=[_roll],
    commands=[_command],
)
