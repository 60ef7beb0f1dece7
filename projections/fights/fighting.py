"""What a game gives its fights: foes, an order of turns, and the actions."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from attrs import define

from ledger.errors import InputError
from projections.engine.character import Character, Status
from projections.engine.game import Definition, Game
from projections.engine.values import Effect, running
from projections.mechanics.acts import Action
from projections.mechanics.verbs import Choices


def acts_on(character: Character, effect: Effect) -> bool:
    """Whether what it does each turn could move anything. One who is down has no more health to lose."""
    if not character.is_down:
        return bool(effect.each_turn)
    moves = (pool != character.game.health or amount > 0 for pool, amount in effect.each_turn.items())
    return character.lingers and any(moves)


@define(eq=False)
class Combatant:
    character: Character
    is_against: bool
    # Players watch the fight and do not know that this one is in it.
    is_lurking: bool = False
    initiative: int | None = None

    @property
    def stream(self) -> str:
        return self.character.stream

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def can_act(self) -> bool:
        return self.character.status is Status.ACTIVE and not self.character.is_down

    @property
    def has_turns(self) -> bool:
        """One who is down has them for as long as an effect could count down or act."""
        character = self.character
        if self.can_act or not (character.lingers and character.status is Status.ACTIVE):
            return self.can_act
        return any(each.turns or acts_on(character, each) for each in running(character.effects, character.date))

    @property
    def may_get_up(self) -> bool:
        health, effects = self.character.game.health or "", running(self.character.effects, self.character.date)
        return self.has_turns and any(each.each_turn.get(health, 0) > 0 for each in effects)


class Order(ABC):
    """Whose turn it is. It holds only streams and what can be replaced whole, so a shallow copy can look ahead."""

    # What the board calls the number that `figure` gives.
    heading: str
    round = 1

    @abstractmethod
    def move_on(self, combatants: Sequence[Combatant]) -> Combatant:
        """To the next turn. They come in the order of joining, and at least one has turns."""

    @abstractmethod
    def end_turn(self, combatant: Combatant, combatants: Sequence[Combatant], cost: int | None) -> None:
        """After a correction, it may be the turn of somebody who was not due."""

    @abstractmethod
    def drop(self, combatant: Combatant) -> None:
        """They are down, or have left."""

    @abstractmethod
    def figure(self, combatant: Combatant) -> int: ...


class Fighting(NamedTuple):
    foe_table: type[Definition]
    order: Callable[[], Order]
    # Each takes the situation, the actor, and then what its handler in `turns` gives it. All games have hit and use.
    actions: Mapping[str, Callable[..., Action]]
    # The game's own choices in a hit, and those of them that bare numbers stand for after the d20.
    hit_choices: type[Choices]
    hit_dice: Sequence[str]
    # For the board: the pools that a combatant has, and what an attack meets, under short names.
    pools: Callable[[Any], Sequence[str]]
    defenses: Callable[[Any], Mapping[str, int]]
    # In a game that rolls it: a newcomer's initiative.
    initiative: Callable[[Any], int] | None = None


def fighting_in(game: Game[Any]) -> Fighting:
    if (fighting := game.part(Fighting)) is None:
        raise InputError(f"{game.title} has no rules for fights.")
    return fighting
