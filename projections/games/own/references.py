"""Checking one definition of a GM's own game, for names that the game lacks and keys that would do nothing."""

from itertools import chain

from ledger.errors import InputError
from projections.basics.formulas import formula, symbol_of
from projections.basics.names import pick
from projections.basics.strict import mistakes_under
from projections.games.own.character import OwnGame
from projections.games.own.definitions import Ability, Attacking, CharacterClass, FoeKind, Item, Origin, tables_of
from projections.games.own.rulebook import FightRules, attack_with
from projections.mechanics.proofreading import Catalog, require_sound


def require_a_plain_formula(text: str, game: OwnGame, catalog: Catalog) -> None:
    formula(text).require_names(game.names_in(formula(text), catalog), game.lookups)


def check_references(definition: object, game: OwnGame, catalog: Catalog) -> None:
    book, tables = game.book, tables_of(game.system)
    for key in definition.modifiers if isinstance(definition, Item | Ability | Origin | CharacterClass) else ():
        pick(key, book.modifiable, "modifier")
    if isinstance(definition, Ability | CharacterClass) and definition.requires:
        with mistakes_under("requires"):
            require_a_plain_formula(definition.requires, game, catalog)
    if isinstance(definition, Ability):
        with mistakes_under("price"):
            if len(definition.price_in(game)) > 1:
                raise InputError("it can be in one counter only.")
    if isinstance(definition, Attacking):
        _require_keys_that_count(definition, game)
    match definition:
        case Origin() | CharacterClass():
            lists = definition.grants.values() if isinstance(definition, CharacterClass) else [definition.grants]
            for name in chain(*lists):
                pick(name, catalog[tables.ability.table], "ability", "Define it under [[ability]].")
        case Item(ammunition=str(ammunition)):
            pick(ammunition, catalog[tables.item.table], "item", "Define it under [[item]].")
        case FoeKind():
            for key in definition.values:
                pick(symbol_of(key), map(symbol_of, book.modifiable), "stat or value")
    if isinstance(definition, FoeKind) or (isinstance(definition, Item) and definition.is_weapon):
        require_sound(attack_with(book.fight or FightRules(), definition), game, catalog)


def _require_keys_that_count(thing: Attacking, game: OwnGame) -> None:
    is_weapon = isinstance(thing, Item) and thing.is_weapon
    if thing.damage and not game.health:
        raise InputError("damage: the game has no pool for it to go to. Name one under pools.")
    if thing.lands and formula(thing.lands).has_dice and thing.damage and formula(thing.damage).has_dice:
        raise InputError(
            "lands: damage has dice too, and one roll cannot be for both. For the die that is thrown for each target, "
            'write d20 with no count, or give [fight] a key such as die = "2d6" and write die.'
        )
    if thing.otherwise and not (thing.lands or is_weapon):
        raise InputError("otherwise: it says what happens where lands is false. Give lands too.")
    if thing.critical and not thing.damage and thing.name:
        raise InputError("critical: it doubles the dice of damage. Give damage too.")
    if isinstance(thing, Item) and thing.ammunition and not is_weapon:
        raise InputError("ammunition: only a weapon spends it, which is an item with a slot and damage.")
    if is_weapon and (thing.heal or thing.targets):
        raise InputError("An item with a slot and damage is a weapon, which attacks one target and heals nobody.")
