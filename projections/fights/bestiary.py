"""The foes that a GM asks for: which kinds they are, of which game, and what each is called."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, islice
from typing import Any

import attrs

from ledger.codec import CONVERTER
from ledger.errors import InputError
from projections.basics import limits
from projections.basics.advice import Input, Page, Pairs, unfilled
from projections.basics.names import by_words, key_of, match, pick_by_words
from projections.engine.game import Definition, Game
from projections.engine.setting import Setting
from projections.fights.commands import StartFight
from projections.fights.fighting import fighting_in
from projections.mechanics.catalog import checked_definition

# In one fight, over all its length.
MOST_FOES = 100


def _kinds_in(game: Game[Any], setting: Setting) -> dict[str, Definition]:
    return {each.name: each for cls in game.tables if cls.table.endswith(".foe") for each in setting.all(cls)}


def games_with(kind: str, setting: Setting) -> list[Game[Any]]:
    fits = {game: by_words(kind, _kinds_in(game, setting)) for game in setting.games}
    exact = [game for game, names in fits.items() if key_of(kind) in map(key_of, names)]
    return exact or [game for game, names in fits.items() if names]


def kinds_called(
    foes: Pairs, game: Game[Any], setting: Setting, met: Sequence[Definition] = ()
) -> list[tuple[Definition, int]]:
    """From the catalog, or else from those that were made up earlier in the fight."""
    kinds, counts = {each.name: each for each in met} | _kinds_in(game, setting), dict[str, int]()
    advice = (
        "See ",
        Page.CATALOG,
        ", or make one up with ",
        Input(StartFight, "values", {game.health: unfilled("N")}),
        ".",
    )
    for text, number in foes:
        name = pick_by_words(text, kinds, f"foe of {game.title} called", advice)
        counts[name] = counts.get(name, 0) + limits.checked_number(number, "number of foes", 1, MOST_FOES)
    return [(kinds[name], number) for name, number in counts.items()]


def made_up(foes: Pairs, values: Mapping[str, str], game: Game[Any], setting: Setting) -> list[tuple[Definition, int]]:
    """Read as a catalog's entry would be, over the one of that name if there is one. It takes keys such as xp too."""
    if len(foes) != 1:
        raise InputError(
            Input(StartFight, "values"), " describes one kind of foe. Give one ", Input(StartFight, "foes"), " with it."
        )
    table, (name, number) = fighting_in(game).foe_table, foes[0]
    fields: dict[str, Any] = {each.name: each.default for each in attrs.fields(table)}  # type: ignore[arg-type]
    written: dict[str, Any] = {"name": name, "values": {}}
    for key, text in values.items():
        if key_of(key) in fields.keys() - {"name", "values"}:
            is_list = fields[key_of(key)] == ()
            written[key_of(key)] = [each.strip() for each in text.split(",")] if is_list else _typed(text)
        else:
            written["values"][key.replace("-", "_")] = _typed(text)
    written["values"] = fighting_in(game).foe_values(written["values"])
    if listed := setting.find(table, name):
        written = _over(CONVERTER.unstructure(listed), written)
    try:
        kind = checked_definition(written, table, game, setting)
    except InputError as error:
        raise error.at(name[: limits.NAME]) from None
    return [(kind, limits.checked_number(number, "number of foes", 1, MOST_FOES))]


def _over(listed: dict[str, Any], written: dict[str, Any]) -> dict[str, Any]:
    kept = {key: value for key, value in listed["values"].items() if not match(key, written["values"])}
    return listed | written | {"name": listed["name"], "values": kept | written["values"]}


def _typed(text: str) -> int | bool | str:
    if text.removeprefix("-").removeprefix("+").isdecimal() and len(text) < limits.NAME:
        return int(text)
    return {"true": True, "yes": True, "false": False, "no": False}.get(text.lower(), text)


def names_for(kind: str, number: int, taken: set[str], former: Sequence[str] = ()) -> Iterator[str]:
    """Several are numbered, and so is one whose name is in use. `taken` holds keys, and grows by these.

    The first of a kind keeps the name that it had among the `former` ones, and so keeps its wounds too."""
    is_alone = match(kind, former) or (number == 1 and not match(f"{kind} 1", former))
    if is_alone and not taken & {key_of(kind), key_of(f"{kind} 1")}:
        taken |= {key_of(kind), key_of(f"{kind} 1")}
        number -= 1
        yield kind
    for name in islice((name for each in count(1) if key_of(name := f"{kind} {each}") not in taken), number):
        taken.add(key_of(name))
        yield name
