"""A fighter inside a fold."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import define, field

from projections.engine.character import Character
from projections.engine.game import Game
from projections.engine.situation import Situation
from projections.engine.values import Abilities
from projections.games.battle_values.definitions import TABLE_FOR
from projections.games.battle_values.values import Build, FighterValues
from projections.mechanics.pools import Losses


class Card(NamedTuple):
    name: str
    weapon: str | None = None
    armor: str | None = None
    # A ruling let the fighter take up this weapon though it was too heavy.
    weight_waived: bool = False


@define
class Fighter(Character):
    build: Build = field(factory=Build)
    # These three use the `key_of` a name. Wear is kept by armor, so cards with the same armor share it.
    cards: Mapping[str, Card] = field(factory=dict)
    wielded: str | None = None
    wear: Losses = field(factory=dict)

    @property
    def values(self) -> FighterValues:
        return self.worked_out(FighterValues, self.build)

    @property
    def level(self) -> int:
        return len(self.build.levels)

    @property
    def card(self) -> Card | None:
        return self.cards.get(self.wielded or "")

    @property
    def abilities(self) -> Abilities:
        return self.values.abilities

    @property
    def things_in_use(self) -> list[str]:
        on_cards = (name for card in self.cards.values() for name in (card.weapon, card.armor) if name)
        return [*super().things_in_use, *dict.fromkeys(on_cards)]

    def value(self, name: str) -> int:
        """The fighter's own value, without any card."""
        return self.values[TABLE_FOR.get(name, name)]

    def maximum(self, pool: str) -> int:
        return self.values[pool]


def battle_values(situation: Situation) -> Game[Fighter]:
    return situation.setting.game("battle-values")


def fighter_called(situation: Situation, name: str) -> Fighter:
    return situation.character(name, battle_values(situation))
