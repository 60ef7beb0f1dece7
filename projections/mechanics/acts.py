"""What an ability or an item does to its targets, in any game."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from itertools import zip_longest
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

from attrs import evolve

from ledger.errors import InputError
from ledger.events.careers import AbilityUsed
from ledger.events.character import EffectAdded
from ledger.events.holdings import ItemUsed
from projections.basics.advice import Input, Page, given_in, unfilled
from projections.basics.dice import D20, Dice
from projections.basics.formulas import formula
from projections.basics.names import as_spelled, by_words, key_of, match, pick_by_words, suggestion
from projections.basics.numbers import read_number
from projections.basics.terms import Term
from projections.basics.wording import counted
from projections.engine.character import Character
from projections.engine.deeds import Notice, Part, Result
from projections.engine.game import Game
from projections.engine.situation import Situation
from projections.engine.streams import foe_name
from projections.mechanics.belongings import defined, held, known_names
from projections.mechanics.definitions import Ability, Item, Thing, effects_of, keyed_under
from projections.mechanics.effects import added_to, terms_of
from projections.mechanics.figures import Reckoning
from projections.mechanics.paying import costs_for
from projections.mechanics.secrecy import Reveal
from projections.mechanics.secret_things import is_kept_secret
from projections.mechanics.trade import Drop
from projections.mechanics.verbs import Use

C = TypeVar("C", bound=Character)
T = TypeVar("T", bound=Thing)


class Action(NamedTuple):
    parts: Sequence[Part] = ()
    # What it takes off a turn meter. None is the usual cost.
    cost: int | None = None
    remarks: Sequence[Notice | Result] = ()


class Attempt(NamedTuple, Generic[C, T]):
    """The use of an ability or an item on one target."""

    situation: Situation
    user: C
    thing: T
    target: C
    # The die that was thrown for this target, if any.
    die: int | None
    reckoning: Reckoning


class Reach(Enum):
    NONE = auto()
    # It has every result except a resistible effect.
    PARTIAL = auto()
    FULL = auto()


class Landing(NamedTuple):
    action: Action = Action()
    reach: Reach = Reach.FULL


class Acting(NamedTuple):
    """What a game says about using its abilities and items."""

    abilities: Sequence[type[Ability]]
    # Works out the attack of a thing that `strikes`.
    strike: Callable[[Attempt[Any, Any]], Landing]
    # What is thrown for each target.
    die: Dice = D20


def acting_in(game: Game[Any]) -> Acting:
    return cast(Acting, game.part(Acting))


def names_of_the_die(game: Game[Any]) -> list[str]:
    return ["d20", "die"] if acting_in(game).die == D20 else ["die"]


class Using(Protocol):
    """The fields that the commands for a use share, in a fight or out of one."""

    @property
    def thing(self) -> str: ...
    @property
    def targets(self) -> Sequence[str]: ...
    @property
    def roll(self) -> int | None: ...
    @property
    def d20s(self) -> Sequence[int]: ...


U = TypeVar("U", bound=Using)


def using(situation: Situation, user: Character, given: Using, targets: Sequence[Character]) -> Action:
    thing = with_catalog_effect(thing_called(user, given.thing), user)
    if thing.strikes and not targets:
        raise InputError(f"{thing.name} attacks, so it needs a TARGET.")
    replaced = situation.previous(AbilityUsed) or situation.previous(ItemUsed)
    attempts = attempts_of(situation, user, thing, targets or [user], given.d20s)
    roll = roll_for(attempts, given.roll, replaced.roll if replaced else None)
    own = Reckoning(user, thing.name)
    used = _used(user, thing, tuple(each.name for each in targets), roll, own)
    turn_cost = own.amount("AP", thing.turn_cost, least=0) if isinstance(thing, Ability) else 0
    actions = [carry_out(attempt) for attempt in attempts]
    workings = dict.fromkeys(each.working() for each in (own, *(attempt.reckoning for attempt in attempts)))
    used = evolve(used, working="; ".join(filter(None, workings)) or None)
    parts = [Part(user.stream, used), *(part for action in actions for part in action.parts)]
    remarks = [*(actions[0].remarks if len(actions) == 1 else ())]
    bearers = [each.target for each, action in zip(attempts, actions, strict=True) if _gives_an_effect(action)]
    if is_kept_secret(thing, user) and (shown := [each.name for each in bearers if not foe_name(each.stream)]):
        way_out = Reveal(shown[0], thing.name)
        remarks.append(Notice(f"{thing.name} is secret, so players do not see its effect. To show it: ", way_out))
    return Action(parts, turn_cost or None, remarks)


def _gives_an_effect(action: Action) -> bool:
    return any(isinstance(part.event, EffectAdded) for part in action.parts)


def with_bare_dice(situation: Situation, user: Character, command: U) -> U:
    """Takes numbers among the targets as dice: first a die for each target, if those are thrown, then the roll."""
    numbers = [each for each in command.targets if each.isdecimal() and not situation.campaign.directory.fitting(each)]
    if not numbers:
        return command
    targets, thing = [each for each in command.targets if each not in numbers], thing_called(user, command.thing)
    due = len(targets) if thing.throws_a_die and not command.d20s else 0
    if not due <= len(numbers) <= due + (command.roll is None):
        roll, d20 = (Input(Use, each, unfilled("N")) for each in ("roll", "d20s"))
        raise InputError(
            "Give a d20 for each target and then the roll, or say which is which with ", d20, " and ", roll, "."
        )
    dice = list(map(read_number, numbers))
    given_roll = next(iter(dice[due:]), command.roll)
    return cast(U, evolve(cast(Any, command), targets=targets, d20s=dice[:due] or command.d20s, roll=given_roll))


def thing_called(user: Character, text: str) -> Ability | Item:
    """Finds an ability or an item by name. If several fit, it prefers one that the user has."""
    abilities = [each for cls in acting_in(user.game).abilities for each in user.setting.all(cls)]
    names = [*(each.name for each in abilities), *known_names(user)]
    known = [each for each in abilities if user.knows(type(each), each.name)]
    had = [name for name in by_words(text, names) if held(user, name) or match(name, (each.name for each in known))]
    name = pick_by_words(text, had or names, "ability or item", ("See ", Page.CATALOG, "."))
    for ability in known if held(user, name) else [*known, *abilities]:
        if key_of(ability.name) == key_of(name):
            return ability
    if isinstance(item := defined(user, name), Item) and item.is_usable:
        return item
    why = "does nothing when it is used." if item else "is not in the catalog, so it does nothing."
    near = "" if item else suggestion(name, (each for each in known_names(user) if defined(user, each)))
    raise InputError(f"{name} {why}{near} To use it up: ", Drop(user.name, name))


def with_catalog_effect(thing: T, user: Character) -> T:
    """Fills in the thing's effect from the catalog's effect of the same name."""
    effect = thing.effect
    if not (effect and (kind := user.setting.find(effects_of(user.system), effect.name))):
        return thing
    return evolve(thing, effect=evolve(evolve(kind, **given_in(effect)), name=kind.name))


def _used(
    user: Character, thing: Ability | Item, targets: tuple[str, ...], roll: int | None, reckoning: Reckoning
) -> AbilityUsed | ItemUsed:
    if isinstance(thing, Ability):
        return thing.used_as(thing.name, costs_for(user, thing.costs, reckoning), targets, roll)
    # One bomb hits many, but one potion heals one.
    doses = len(targets) if targets and thing.heal and thing.is_used_up and not thing.strikes else 1
    return ItemUsed(thing.name, thing.is_used_up, targets, roll, doses, charges=int(bool(thing.charges)))


def attempts_of(
    situation: Situation, user: Character, thing: Thing, targets: Sequence[Character], given: Sequence[int]
) -> list[Attempt[Character, Thing]]:
    """One attempt for each target, with its die.

    A replacement keeps the die that each target had. A new target takes the die of one who was dropped.
    """
    if given and not thing.throws_a_die:
        raise InputError(f"{thing.name or 'That attack'} needs no d20. Leave out ", Input(Use, "d20s"), ".")
    # An amendment changes the whole use, so with too few dice they would go to the wrong targets.
    if len(given) > len(targets) or (situation.circumstances.is_amendment and 0 < len(given) < len(targets)):
        raise InputError(
            f"{thing.name} has {counted(len(targets), 'target')}. Give one ", Input(Use, "d20s"), " for each."
        )
    thrown = {each.stream: die for each in situation.predecessors() if (die := each.event.die_thrown) is not None}
    spare = (die for stream, die in thrown.items() if all(each.stream != stream for each in targets))
    attempts = []
    for target, typed in zip_longest(targets, given):
        kept = thrown[target.stream] if target.stream in thrown else next(spare, None)
        die = acting_in(user.game).die.roll(typed, kept) if thing.throws_a_die else None
        names = {} if die is None else dict.fromkeys(names_of_the_die(user.game), die)
        attempts.append(
            Attempt(situation, user, thing, target, die, Reckoning(user, thing.name or "That attack", target, **names))
        )
    return attempts


def roll_for(attempts: Sequence[Attempt[Character, Thing]], given: int | None, kept: int | None) -> int | None:
    """Rolls the thing's dice once for all its targets."""
    thing = attempts[0].thing
    dice, *others = dict.fromkeys(each.reckoning.dice_in(thing.figures.values()) for each in attempts)
    if others:
        raise InputError(f"{thing.name} throws {dice} at one target and {others[0]} at another. Use it on each alone.")
    if given is not None and not dice.count:
        raise InputError(f"{thing.name or 'That attack'} has no dice. Leave out the number that you gave as its roll.")
    roll = dice.roll(given, kept) if dice.count else None
    for attempt in attempts:
        attempt.reckoning.roll = roll
    return roll


def carry_out(attempt: Attempt[Character, Thing]) -> Action:
    """Works out the attack, healing and effect for one target.

    The attack's working stays in the reckoning, unless the game has put it in an event of its own.
    """
    thing, target, game = attempt.thing, attempt.target, attempt.target.game
    action, reach = acting_in(game).strike(attempt) if thing.strikes else Landing()
    parts, reckoning = [*action.parts], attempt.reckoning.afresh()
    if reach is not Reach.NONE and (heal := as_spelled(thing.heal, game.pools)):
        parts.append(Part(target.stream, game.healed(reckoning.amounts(heal, least=0), reckoning.working())))
    effect = thing.effect
    if effect and (reach is Reach.FULL or (reach is Reach.PARTIAL and not effect.resistible)):
        terms = terms_of(effect, game, reckoning)
        added = added_to(
            target, effect.name, terms._replace(secret=terms.secret or is_kept_secret(thing, attempt.user))
        )
        parts.append(Part(target.stream, evolve(added, working=reckoning.working())))
    return action._replace(parts=parts)


def formulas_of(user: Character, name: str) -> list[Term]:
    """The formulas of an ability that the user knows, with the user's numbers filled in."""
    acting = user.game.part(Acting)
    known = (user.setting.find(cls, name) for cls in (acting.abilities if acting else ()) if user.knows(cls, name))
    if (ability := next(filter(None, known), None)) is None:
        return []
    if user.secret_now is not None and is_kept_secret(ability, user):
        return []

    def filled_in(text: str) -> str:
        return formula(text).filled_in(user.number, only_known=True)

    figures = with_catalog_effect(ability, user).figures | keyed_under("cost", ability.costs)
    return [
        Term(f"{key.replace(':', '')}: {' = '.join(dict.fromkeys([text, filled_in(text)]))}", 0)
        for key, text in figures.items()
        if isinstance(text, str)
    ]
