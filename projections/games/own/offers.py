"""What a GM's own game offers: abilities, class levels and items. An origin is only described."""

from collections.abc import Iterator, Mapping

from projections.basics.formulas import formula, symbol_of
from projections.engine.game import Definition
from projections.engine.setting import Setting
from projections.games.own.character import OwnCharacter, OwnGame
from projections.games.own.definitions import Ability, Attacking, CharacterClass, Item, tables_of
from projections.games.own.events import ClassLevel
from projections.games.own.levels import next_level
from projections.mechanics.abilities import learning
from projections.mechanics.definitions import Listed
from projections.mechanics.offers import (
    Offer,
    Price,
    Shelf,
    cost_per_use,
    for_sale,
    modifier_phrase,
    phrases_of_use,
    slots_taken,
)


def offers(game: OwnGame, setting: Setting) -> Iterator[Offer]:
    tables = tables_of(game.system)
    named = {symbol_of(each.name): each for each in (*setting.all(tables.class_), *setting.all(tables.origin))}
    yield from (_ability(each, game, named) for each in setting.all(tables.ability))
    yield from (_class_level(each, game, setting, named) for each in setting.all(tables.class_))
    yield from (for_sale(each, game, "Items", _item_figures(each)) for each in setting.all(tables.item))
    for origin in setting.all(tables.origin):
        granted = [setting.find(tables.ability, name) for name in origin.grants]
        figures = [
            origin.kind,
            modifier_phrase(origin.modifiers),
            *(f"grants {each.name}" for each in granted if each and not each.secret),
        ]
        yield Offer(definition=origin, heading="Origins", figures=figures)


def held_by(character: OwnCharacter) -> list[Definition]:
    values = character.values
    return [*values.origins, *values.classes, *(each for each, _ in values.known(character.tables.ability))]


def _mentioned(requires: str | None, named: Mapping[str, Listed]) -> list[Listed | None]:
    return [named.get(symbol) for symbol in formula(requires or "0").symbols]


def _ability(ability: Ability, game: OwnGame, named: Mapping[str, Listed]) -> Offer:
    unit, amount = next(iter(ability.price_in(game).items()), (game.money or "", 0))
    return Offer(
        definition=ability,
        heading="Abilities",
        figures=[
            ability.requires and f"needs {ability.requires}",
            cost_per_use(ability),
            modifier_phrase(ability.modifiers),
            *_phrases_of_use(ability),
        ],
        shelf=Shelf.ABILITIES,
        price=Price(game.shown(unit, amount), unit),
        event=learning(ability, game),
        mentions=_mentioned(ability.requires, named),
    )


def _class_level(taken: CharacterClass, game: OwnGame, setting: Setting, named: Mapping[str, Listed]) -> Offer:
    table = tables_of(game.system).ability
    grants = ((level, setting.find(table, name)) for level, names in taken.grants.items() for name in names)
    return Offer(
        definition=taken,
        heading="Classes",
        figures=[
            taken.roll and f"{taken.roll} a level",
            taken.requires and f"needs {taken.requires}",
            modifier_phrase(taken.modifiers),
            *(f"{each.name} at {level}" for level, each in grants if each and not each.secret),
        ],
        shelf=Shelf.CLASSES,
        price=Price(1, "levels"),
        with_next_level=lambda character: next_level(character, ClassLevel(taken.name)),
        mentions=_mentioned(taken.requires, named),
    )


def _item_figures(item: Item) -> list[object]:
    traits = (f"{trait} {amount:,}" for trait, amount in item.traits.items())
    shoots = item.ammunition and f"shoots {item.ammunition}"
    return [slots_taken(item), *traits, modifier_phrase(item.modifiers), shoots, *_phrases_of_use(item)]


def _phrases_of_use(thing: Attacking) -> Iterator[str]:
    if thing.damage:
        yield f"damage {thing.damage}" + ", or half" * bool(thing.otherwise)
    yield from phrases_of_use(thing)
