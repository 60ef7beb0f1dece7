"""Items and abilities that the catalog marks as secret. Players read their names, and not what they do."""

from collections.abc import Iterator

from projections.basics.names import key_of
from projections.engine.character import Character
from projections.engine.game import Game
from projections.engine.setting import Setting
from projections.mechanics.definitions import Goods, Thing


def _secret_in(game: Game[Character], setting: Setting) -> Iterator[Goods | Thing]:
    tables = (cls for cls in game.tables if issubclass(cls, Goods | Thing))
    return (each for cls in tables for each in setting.all(cls) if each.secret)


def with_secret_modifiers(setting: Setting) -> frozenset[tuple[str, str]]:
    """The things with secret modifiers, each as its game's system and the key of its name."""
    things = ((game, each) for game in setting.games for each in _secret_in(game, setting))
    return frozenset((game.system, key_of(each.name)) for game, each in things if each.has_secret_modifiers)


def secret_things_of(character: Character) -> dict[str, Goods | Thing]:
    """The secret things that the character has had or knows, or whose effect they are under, by name."""
    had = {*character.inventory, *map(key_of, character.things_in_use)}
    return {
        each.name: each
        for each in _secret_in(character.game, character.setting)
        if key_of(each.name) in had or effect_given_by(each, character)
    }


def effect_given_by(thing: Goods | Thing, character: Character) -> str | None:
    """The name of the thing's effect, if that is secret and running on this character."""
    given = thing.effect if isinstance(thing, Thing) else None
    effect = given and character.effect_called(given.name)
    return effect.name if effect and effect.secret else None


def is_kept_secret(thing: Goods | Thing, character: Character) -> bool:
    return thing.secret and key_of(thing.name) not in character.things_revealed


def secretly_modifying(character: Character) -> list[str]:
    """The things in use whose modifiers players do not see."""
    names = character.things_in_use if character.status else ()
    secret = (name for name in names if character.setting.has_secret_modifiers(character.system, name))
    return [name for name in secret if key_of(name) not in character.things_revealed]
