"""Whether the parts of a game's file fit together. Each mistake is told with its place in the file."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from graphlib import CycleError

from attrs import evolve

from ledger.errors import InputError, Words
from ledger.events import Document
from projections.basics import limits
from projections.basics.advice import Amount, Command, joined
from projections.basics.formulas import OWN_WORDS, formula, symbol_of
from projections.basics.names import key_of, match, pick
from projections.basics.strict import read_strictly
from projections.games.own.rulebook import Rulebook
from projections.mechanics.counters import Award, Spend
from projections.mechanics.gifts import Give
from projections.mechanics.pools import Damage, Heal

MOST = {"stats": 100, "counters": 100, "values": 200, "pools": 100, "rule": 100, "item": 5_000}
# A sheet or a formula has these already.
RESERVED = (
    "name",
    "system",
    "status",
    "player",
    "npc",
    "level",
    "current",
    "inventory",
    "equipped",
    "effects",
    *OWN_WORDS,
)

# For each operation that takes amounts, the names of its other options.
Reserved = Mapping[type[Command], Sequence[str]]
Mistakes = Iterator[Words]


def read_rulebook(document: Document, reserved: Reserved) -> Rulebook:
    for key, part in document.items():
        if key.lower() in MOST and isinstance(part, list | dict):
            limits.checked_number(len(part), f"number of entries under {key}", 0, MOST[key.lower()])
    book = _spelled_alike(read_strictly(Rulebook, document))
    mistakes = (
        [*_in_names(book), *_in_reserved_words(book, reserved)] or [*_in_references(book)] or [*_in_circles(book)]
    )
    if mistakes:
        raise InputError(*joined(mistakes, "\n"))
    return book


def _spelled_alike(book: Rulebook) -> Rulebook:
    """A name that is mentioned takes the letter case in which it was defined."""
    levels = book.levels
    return evolve(
        book,
        money=book.money and (match(book.money, book.counters) or book.money),
        pools=tuple(dict.fromkeys(match(pool, book.modifiable) or pool for pool in book.pools)),
        levels=levels and evolve(levels, counter=match(levels.counter, book.counters) or levels.counter),
    )


def _in_names(book: Rulebook) -> Mistakes:
    taken = dict.fromkeys(RESERVED, "a word of every sheet or formula")
    for section, names in {"stats": book.stats, "counters": book.counters, "values": book.values}.items():
        for name in names:
            if (symbol := symbol_of(name)) in taken:
                yield (f"{section}: {name}: that is already {taken[symbol]}. Choose another name.",)
            taken.setdefault(symbol, f"a name under {section}")
    for section, entries in (("rule", book.rule), ("item", book.item)):
        seen = set()
        for entry in entries:
            if key_of(entry.name) in seen:
                yield (f"{section}: {entry.name!r}: it is defined twice. Keep one.",)
            seen.add(key_of(entry.name))


def _in_reserved_words(book: Rulebook, reserved: Reserved) -> Mistakes:
    for section, names, verbs in (
        ("counters", book.counters, (Award, Spend, Give)),
        ("pools", book.pools, (Damage, Heal, Spend)),
    ):
        for name in names:
            if verb := next(
                (each for each in verbs if symbol_of(name) in map(symbol_of, reserved.get(each, ()))), None
            ):
                used = verb, " already uses ", Amount(symbol_of(name))
                yield f"{section}: {name}: ", *used, " for something else. Choose another name."


def _in_references(book: Rulebook) -> Mistakes:
    names = ["level", *book.counters, *book.modifiable]
    if book.money:
        yield from _under("money", partial(pick, book.money, book.counters, "counter"))
    for pool in book.pools:
        yield from _under("pools", partial(pick, pool, book.modifiable, "stat or value"))
    if book.levels:
        yield from _under("levels: counter", partial(pick, book.levels.counter, book.counters, "counter"))
        yield from _under("levels: needs", book.levels.require_sense)
    for name, text in book.values.items():
        yield from _under(f"values: {name}", partial(formula(text).require_names, names))
    for rule in book.rule:
        yield from _under(f"rule: {rule.name!r}: holds", partial(formula(rule.holds).require_names, names))
    for item in book.item:
        yield from _under(f"item: {item.name!r}", partial(book.require_known_names, item))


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
