"""Whether the parts of a game's file fit together. Each mistake is told with its place in the file."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from graphlib import CycleError

import attrs
from attrs import evolve

from ledger.errors import InputError, Words
from ledger.events import Document
from projections.basics import limits
from projections.basics.advice import Amount, Command, joined
from projections.basics.formulas import OWN_WORDS, formula, symbol_of
from projections.basics.names import key_of, match, nearest, pick
from projections.basics.strict import key_in_file, read_strictly
from projections.basics.wording import first_few
from projections.engine.setting import Setting
from projections.games.own.character import OwnGame
from projections.games.own.definitions import (
    Tables,
    tables_of,
)
from projections.games.own.references import require_a_plain_formula
from projections.games.own.rulebook import TRAITS, Rulebook, attack_with
from projections.mechanics.counters import Award, Spend
from projections.mechanics.definitions import Listed
from projections.mechanics.gifts import Give
from projections.mechanics.pools import Damage, Heal
from projections.mechanics.proofreading import Catalog, require_a_sound_rest, require_sound

MOST = dict.fromkeys(["stats", "counters", "pools", "rule", "tables", "rest"], 100) | {"values": 200, "coins": 20}
MOST |= dict.fromkeys(["item", "ability", "foe", "effect"], 5_000) | {"origin": 500, "class": 500}
# Names that every sheet already uses.
RESERVED = ("name", "system", "status", "player", "npc", "level", "current", "inventory", "equipped", "effects")

# For each command that takes amounts, the names of its other options.
Reserved = Mapping[type[Command], Sequence[str]]
Mistakes = Iterator[Words]


def read_rulebook(document: Document, reserved: Reserved) -> Rulebook:
    for key, part in document.items():
        if key.lower() in MOST and isinstance(part, list | dict):
            limits.checked_number(len(part), f"number of entries under {key}", 0, MOST[key.lower()])
    book = _spelled_alike(read_strictly(Rulebook, document))
    _refuse([*_in_names(book), *_in_reserved_words(book, reserved)] or [*_in_references(book)])
    return book


def proofread(game: OwnGame, setting: Setting) -> Rulebook:
    """Checks that the formulas and definitions name only what the game has, and returns the rulebook to store."""
    book, tables = game.book, tables_of(game.system)
    catalog = {cls.table: [each.name for each in getattr(book, key)] for key, cls in tables._asdict().items()}
    for each in not_in_the_file(game.system, book, setting):
        catalog[each.table].append(each.name)
    _refuse([*_in_formulas(game, catalog, setting), *_in_definitions(game, catalog)] or [*_in_circles(book)])
    return evolve(book, item=tuple(each.as_stored_in(game) for each in book.item))


def not_in_the_file(system: str, book: Rulebook, setting: Setting) -> Iterator[Listed]:
    """The definitions that stay in the catalog from an earlier edition, or from a catalog file."""
    for key, cls in tables_of(system)._asdict().items():
        kept = {key_of(each.name) for each in getattr(book, key)}
        yield from (each for each in setting.all(cls) if key_of(each.name) not in kept)


def warnings_about_turns(book: Rulebook) -> Iterator[str]:
    effects = [(each.name, each.effect) for each in (*book.item, *book.ability)]
    effects += [(each.name, each) for each in book.effect]
    idle = [name for name, each in effects if each and (each.turns or each.each_turn or each.skips_turns)]
    if idle and not book.fight:
        yield f"Warning: turns, each_turn and skips_turns never act without a [fight]. See {first_few(idle, 8)}."


def warnings_about_traits(book: Rulebook) -> Iterator[str]:
    """Warns of an unused trait whose name is close to one that a formula uses. Other unused traits may be for show."""
    read = set(re.findall(rf"(?:{'|'.join(TRAITS)})\.(\w+)", repr(book).lower()))
    for item in book.item if read else ():
        for trait in item.traits:
            if symbol_of(trait) not in read and (near := nearest(trait, read, cutoff=0.8)):
                yield f"Warning: no formula reads the trait {trait} of {item.name}. Did you mean {near}?"


def _refuse(mistakes: list[Words]) -> None:
    if mistakes:
        raise InputError(*joined(mistakes, "\n"))


def _spelled_alike(book: Rulebook) -> Rulebook:
    """Spells each name that the file refers to as it was defined."""
    levels, fight = book.levels, book.fight
    return evolve(
        book,
        money=book.money and (match(book.money, book.counters) or book.money),
        coins={match(coin, book.counters) or coin: worth for coin, worth in book.coins.items()},
        fight=fight and evolve(fight, down=fight.down and (match(fight.down, book.modifiable) or fight.down)),
        pools=tuple(dict.fromkeys(match(pool, book.modifiable) or pool for pool in book.pools)),
        levels=levels and evolve(levels, counter=match(levels.counter, book.counters) or levels.counter),
    )


def _in_names(book: Rulebook) -> Mistakes:
    taken = dict.fromkeys((*RESERVED, *OWN_WORDS), "a word of every sheet or formula")
    sections: dict[str, Iterable[str]] = {"stats": book.stats, "counters": book.counters, "values": book.values}
    sections |= {"coins": [each for each in book.coins if each != book.money], "tables": book.tables}
    sections |= {"class": dict.fromkeys(each.name for each in book.class_)}
    for section, names in sections.items():
        for name in names:
            if (symbol := symbol_of(name)) in taken:
                yield (f"{section}: {name}: that is already {taken[symbol]}. Choose another name.",)
            taken.setdefault(symbol, f"a name under {section}")
    for key in ("rule", "rest", *Tables._fields):
        section, seen = key_in_file(key), set()
        for entry in getattr(book, key):
            if key_of(entry.name) in seen:
                yield (f"{section}: {entry.name!r}: it is defined twice. Keep one.",)
            seen.add(key_of(entry.name))


def _in_reserved_words(book: Rulebook, reserved: Reserved) -> Mistakes:
    for section, names, verbs in (
        ("counters", book.counters, (Award, Spend, Give)),
        ("coins", [*book.coins], (Award, Spend, Give)),
        ("pools", book.pools, (Damage, Heal, Spend)),
    ):
        for name in names:
            if verb := next(
                (each for each in verbs if symbol_of(name) in map(symbol_of, reserved.get(each, ()))), None
            ):
                used = verb, " already uses ", Amount(symbol_of(name))
                yield f"{section}: {name}: ", *used, " for something else. Choose another name."


def _in_references(book: Rulebook) -> Mistakes:
    if book.money:
        yield from _under("money", partial(pick, book.money, book.counters, "counter"))
    for pool in book.pools:
        yield from _under("pools", partial(pick, pool, book.modifiable, "stat or value"))
    if book.levels:
        yield from _under("levels: counter", partial(pick, book.levels.counter, book.counters, "counter"))
        yield from _under("levels: needs", book.levels.require_sense)
    if book.coins and book.coins.get(book.money or "") != 1:
        yield ('coins: money must name the smallest of them, which is worth 1, as in money = "cp".',)
    if len(set(book.coins.values())) < len(book.coins):
        yield ("coins: two of them are worth the same. Keep one.",)
    if book.fight:
        yield from _under(
            "fight: down", partial(pick, book.fight.down or next(iter(book.pools), ""), book.pools, "pool")
        )
    elif book.foe:
        yield ("foe: the game has no fights. Add a [fight] section.",)


def _in_formulas(game: OwnGame, catalog: Catalog, setting: Setting) -> Mistakes:
    book, levels = game.book, game.book.levels
    texts = {f"values: {name}": text for name, text in book.values.items()}
    texts |= {f"rule: {rule.name!r}: holds": rule.holds for rule in book.rule}
    texts |= {"levels: requires": levels.requires or "0", "levels: train": str(levels.train)} if levels else {}
    traits = {trait for item in (*book.item, *setting.all(tables_of(game.system).item)) for trait in item.traits}
    for place, text in texts.items():
        yield from _under(place, partial(require_a_plain_formula, text, game, catalog))
        for group, _, trait in (symbol.partition(".") for symbol in formula(text).symbols):
            if group in TRAITS and trait:
                yield from _under(place, partial(pick, trait, sorted(map(symbol_of, traits)), "item with the trait"))
    if fight := book.fight:
        initiative = formula(fight.initiative)
        names = [*game.names_in(initiative, catalog), "d20"]
        yield from _under("fight: initiative", partial(initiative.require_names, names, game.lookups, may_roll=True))
        yield from _under("fight", partial(require_sound, attack_with(fight), game, catalog))


def _in_definitions(game: OwnGame, catalog: Catalog) -> Mistakes:
    for rest in game.book.rest:
        yield from _under(f"rest: {rest.name!r}", partial(require_a_sound_rest, rest, game, catalog))
    for key, cls in tables_of(game.system)._asdict().items():
        for each in getattr(game.book, key):
            place, definition = f"{key_in_file(key)}: {each.name!r}", cls(**attrs.asdict(each, recurse=False))
            yield from _under(place, partial(definition.as_stored_in, game))
            yield from _under(place, partial(require_sound, definition, game, catalog))


def _under(place: str, require: Callable[[], object]) -> Mistakes:
    try:
        require()
    except InputError as error:
        yield error.at(place).words


def _in_circles(book: Rulebook) -> Mistakes:
    try:
        _ = book.working_order
    except CycleError as error:
        circle = error.args[1][::-1]
        yield (f"values: {circle[0]}: it goes in a circle: {' → '.join(circle)}.",)
