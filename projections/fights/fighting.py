"""What a game gives its fights: foes, an order of turns, and the actions."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, cast

from attrs import define

from projections.engine.character import Character, Status
from projections.engine.game import Definition, Game
from projections.engine.values import running
from projections.mechanics.acts import Action
from projections.mechanics.verbs import Choices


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
        return self.can_act or (self.character.status is Status.ACTIVE and self.character.has_turns_while_down)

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

    def reprice(self, combatant: Combatant, cost: int) -> None:  # noqa: B027
        """A turn that was ended at the usual cost came to this instead. Most orders know of no cost."""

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
    # Turns the values that are typed for a made-up foe into those that the game's catalog has.
    foe_values: Callable[[dict[str, int | str]], dict[str, int | str]] = dict


def fighting_in(game: Game[Any]) -> Fighting:
    """A game keeps it when a later edition drops its fights, so that the earlier ones can still be read."""
    return cast(Fighting, game.part(Fighting))
